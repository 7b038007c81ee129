"""Buying from the catalogue: plain things at once, the rest by request."""

from chronicle.figures import dollars
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.reading import may_play, refuse_unless, sheet_of
from sheets.characters.staff import flag_own, tell_player
from sheets.items import reading, rules
from sheets.items.approval import check_approver, tell_storytellers
from sheets.items.models import Answer, Item, Requisition, Ware
from sheets.models import Character


def buy(
    member: Member,
    character: Character,
    ware: Ware,
    *,
    quoted: int,
    way: str = "",
    account: str = "",
) -> Item | Requisition:
    """`quoted` is the price that she was shown."""
    with open_entry(member, "item.buy", "Bought equipment") as entry:
        character, ware, chronicle = entry.load(character), entry.load(ware), entry.chronicle
        refuse_unless(may_play(member, character), character)
        _check_price(entry, ware, quoted)
        way = way if ware.access else ""
        if found := reading.obstacles(chronicle, character, sheet_of(character), ware, way):
            raise Refusal(" ".join(found))
        if not rules.needs_approval(chronicle.book, reading.terms_of(ware)):
            entry.record.title = f"Bought {ware}"
            return _hand_over(entry, character, ware)
        if ware.access and not (way and account.strip()):
            raise Refusal(
                f"{ware} has Access {ware.access}. Choose a rating, and say how it gets her one."
            )
        if reading.open_requests(chronicle.pk).filter(character=character, ware=ware).exists():
            raise Refusal(f"{character} has already asked for {ware}, and awaits an answer.")
        entry.record.action, entry.record.title = "item.ask", f"Asked for {ware}"
        entry.rely_on_births(Ware, [ware.pk])
        asked = entry.create(
            Requisition(character=character, ware=ware, quoted=quoted, way=way, account=account)
        )
        url = member.url("requisition", asked.pk)
        tell_storytellers(member, f"{character} asks for {ware}.", url, character)
        return asked


def sell_regardless(
    storyteller: Member, character: Character, ware: Ware, *, quoted: int, reason: str
) -> Item:
    """She pays the price and has it now, whatever the rules ask."""
    with open_entry(storyteller, "item.buy", f"Bought {ware}", reason=reason) as entry:
        character, ware = entry.load(character), entry.load(ware)
        refuse_unless(storyteller.is_storyteller, character)
        check_approver(entry, storyteller, character)
        _check_price(entry, ware, quoted)
        entry.record.override = True
        _tell_her(storyteller, character, f"{character} has bought {ware}. {reason}")
        return _hand_over(entry, character, ware)


def approve(
    storyteller: Member,
    asked: Requisition,
    *,
    quoted: int,
    scene_played: bool = False,
    override: bool = False,
    reason: str = "",
    staff_note: str = "",
) -> Item:
    title = f"Approved the purchase of {asked}"
    with open_entry(
        storyteller, "item.approve", title, reason=reason, staff_note=staff_note
    ) as entry:
        character, ware = _answer(entry, asked, Answer.AGREED)
        refuse_unless(storyteller.is_storyteller, character)
        check_approver(entry, storyteller, character)
        _check_price(entry, ware, quoted)
        chronicle = entry.chronicle
        found = reading.obstacles(chronicle, character, sheet_of(character), ware, asked.way)
        if rules.costs_a_scene(chronicle.book, reading.terms_of(ware)) and not scene_played:
            found.append("Exotica cost a scene. Confirm that it has been played.")
        if found and not override:
            raise Refusal(f"{' '.join(found)} To approve it anyway, override with a reason.")
        entry.record.override = bool(found)
        paid = f", for {dollars(quoted)}" if quoted else ""
        _tell_her(storyteller, character, f"{character} has her {ware}{paid}. {reason}")
        return _hand_over(entry, character, ware)


def decline(storyteller: Member, asked: Requisition, *, reason: str, staff_note: str = "") -> None:
    title = f"Declined a request for {asked}"
    with open_entry(
        storyteller, "item.decline", title, reason=reason, staff_note=staff_note
    ) as entry:
        character, ware = _answer(entry, asked, Answer.DECLINED)
        refuse_unless(storyteller.is_storyteller, character)
        if not reason.strip():
            raise Refusal("Give a reason for declining. Her player will read it.")
        flag_own(entry, [character])
        _tell_her(storyteller, character, f"{character} cannot have {ware}: {reason}")


def withdraw(member: Member, asked: Requisition) -> None:
    with open_entry(member, "item.withdraw", f"Withdrew a request for {asked}") as entry:
        character, _ = _answer(entry, asked, Answer.WITHDRAWN)
        refuse_unless(may_play(member, character), character)


def _answer(entry: OpenEntry, asked: Requisition, answer: Answer) -> tuple[Character, Ware]:
    asked = entry.load(asked)
    if asked.answer != Answer.WAITING:
        raise Refusal(f"That request is no longer waiting: it is {asked.answer or 'reversed'}.")
    entry.set(asked, "answer", answer.value)
    entry.rely_on_births(Requisition, [asked.pk])
    return entry.load(asked.character), entry.load(asked.ware)


def _check_price(entry: OpenEntry, ware: Ware, quoted: int) -> None:
    price = reading.price_of(entry.chronicle, ware)
    if price != quoted:
        raise Refusal(f"The price of {ware} is now {dollars(price)}. Look again before you go on.")


def _hand_over(entry: OpenEntry, character: Character, ware: Ware) -> Item:
    price = reading.price_of(entry.chronicle, ware)
    entry.add(character, "purse", -price)
    entry.rely_on_births(Ware, [ware.pk])
    return entry.create(
        Item(
            character=character,
            ware=ware,
            name=ware.name,
            sort=ware.sort,
            work=ware.work,
            paid=price if entry.chronicle.has_holdings else None,
            since=entry.chronicle.night,
        )
    )


def _tell_her(storyteller: Member, character: Character, text: str) -> None:
    tell_player(storyteller, character, text.strip(), storyteller.url("items", character.pk))
