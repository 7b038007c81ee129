"""The acts that move permanent Status. Each joins the caller's entry and charges nothing.

Whether `right` is truly hers, and what it costs, is the caller's to check.
"""

from collections.abc import Sequence
from dataclasses import replace

from chronicle.journal.writing import OpenEntry
from chronicle.models import Role
from chronicle.refusal import Refusal
from salon.status import rules
from salon.status.holding import adopt, put_on, row_for, take_off, tally
from salon.status.models import Deed, Hold, Honour
from salon.status.reading import gained_this_story, marks_of
from salon.status.recording import Right, check_about, depart, record, tell_of, who
from salon.status.rules import ACKNOWLEDGED, Mark
from salon.status.temporary import recall_unbacked
from sheets.characters.rules import cap
from sheets.models import Character
from sheets.purchases.rules import awaits_payment, counts_once
from sheets.roster.naming import public_name

RESTORABLE = (Hold.STRIPPED, Hold.FORFEITED, Hold.PAID)


def grant(
    entry: OpenEntry,
    to: Character,
    right: Right,
    *,
    name: str = "",
    clan: str = "",
    deed: Deed = Deed.GRANTED,
) -> Honour:
    """One trait, or one dot to be paid for. With `clan` it is that clan's Status."""
    book, to = entry.chronicle.book, entry.load(to)
    name = rules.spelt(book, name, clan)
    if not name:
        raise Refusal("Name the trait that she gains.")
    if name == ACKNOWLEDGED:
        raise Refusal("Acknowledgment is an act of its own. Name another trait.")
    if right.by == to:
        raise Refusal("She cannot give Status to herself.")
    broken = _bars_to_gain(entry, to, clan, acknowledges=False)
    if not right.of_office:
        broken += rules.over_the_limit(book, who(entry, to), gained_this_story(to, clan))
    depart(entry, broken, right)
    row = row_for(entry, to, name, clan)
    honour = Honour(character=to, trait=row, name=row.name, clan=clan)
    put_on(entry, honour, f"{deed.label.lower()} {right}")
    record(entry, to, deed, right, honour=honour, limited=not right.of_office)
    tell_of(entry, to, f"{to} gained {honour}, {honour.told}.{_to_pay(entry, honour)}")
    return honour


def acknowledge(entry: OpenEntry, character: Character, right: Right) -> Honour:
    """The first Status: a trait, or a dot to be paid for. It opens doors at once."""
    book, character = entry.chronicle.book, entry.load(character)
    check_about(entry, character)
    if character.acknowledged:
        raise Refusal(f"{who(entry, character)} is already Acknowledged.")
    if right.by == character:
        raise Refusal("She cannot Acknowledge herself.")
    depart(entry, _not_kindred(entry, character), right)
    unrecorded = [mark for mark in marks_of(character) if not mark.honour_id]
    if written := rules.next_to_go(unrecorded, name=ACKNOWLEDGED):
        entry.set(character, "acknowledged", True)
        return account_for(entry, character, replace(written, acknowledges=True), right)
    lost = Honour.objects.filter(character=character, acknowledges=True, state__in=RESTORABLE)
    again = lost.order_by("pk").last()
    if again and not (again.trait_id and _at_cap(entry, character, "")):
        honour = entry.load(again)
    else:
        full = bool(_at_cap(entry, character, ""))
        row = None if full else row_for(entry, character, ACKNOWLEDGED, "")
        honour = Honour(character=character, trait=row, name=ACKNOWLEDGED, acknowledges=True)
    put_on(entry, honour, str(right))
    record(entry, character, Deed.ACKNOWLEDGED, right, honour=honour)
    news = f"{character} is Acknowledged in the {book.status.sect}, {right}."
    tell_of(entry, character, news + _to_pay(entry, honour))
    return honour


def account_for(entry: OpenEntry, character: Character, mark: Mark, right: Right) -> Honour:
    """Write the record for something that is already on her sheet."""
    if mark.honour_id:
        raise Refusal(f"{mark.name} is already on record.")
    honour = adopt(entry, character, mark, f"put on record as given {right}")
    tally([character])
    deed = Deed.ACKNOWLEDGED if mark.acknowledges else Deed.GRANTED
    record(entry, character, deed, right, honour=honour, moves=False)
    return honour


def strip(
    entry: OpenEntry,
    character: Character,
    right: Right,
    *,
    name: str = "",
    clan: str = "",
    honour: Honour | None = None,
    token: str = "",
) -> Honour:
    """Take this honour or `Mark.token`, or a trait by name, or else her newest."""
    character = entry.load(character)
    check_about(entry, character)
    marks = marks_of(character)
    mark = chosen(entry, character, marks, f"h{honour.pk}" if honour else token, name, clan)
    broken = []
    if mark.office:
        broken.append(f"{mark.name} comes with her office, and cannot be stripped while it lasts.")
    others = any(each.ordinary and not each.clan for each in marks)
    if mark.acknowledges and others and entry.chronicle.book.status.acknowledgment_first:
        broken.append("Acknowledgment is the last Status to go. Strip her others first.")
    depart(entry, broken, right)
    lost = _lose(entry, character, mark, Deed.STRIPPED, right)
    doors = " Doors that were open to her are closed." if mark.acknowledges else ""
    what = "her Acknowledgment" if mark.acknowledges else lost
    tell_of(entry, character, f"{character} was stripped of {what} {right}.{doors}")
    return lost


def restore(entry: OpenEntry, honour: Honour, right: Right) -> Honour:
    """Give back what she lost. A dot that she had paid for comes back paid."""
    honour = entry.load(honour)
    (character,) = entry.load_all(Character, [honour.character_id])
    if honour.state not in RESTORABLE or honour.office:
        raise Refusal(f"{honour} is not hers to have back: she holds it, or gave it up.")
    if honour.acknowledges and character.acknowledged:
        raise Refusal(f"{who(entry, character)} is already Acknowledged.")
    broken = _bars_to_gain(entry, character, honour.clan, acknowledges=honour.acknowledges)
    depart(entry, broken, right)
    put_on(entry, honour, f"restored {right}")
    record(entry, character, Deed.RESTORED, right, honour=honour)
    tell_of(entry, character, f"{character} has {honour} again, {honour.told}.")
    return honour


def restorable(character: Character) -> list[Honour]:
    """What she has lost and could have back, newest first. It includes clan Status."""
    lost = Honour.objects.filter(character=character, state__in=RESTORABLE, office="")
    return [it for it in lost.order_by("-pk") if not (it.acknowledges and character.acknowledged)]


def cede(
    entry: OpenEntry,
    giver: Character,
    to: Character,
    right: Right,
    *,
    name: str = "",
    clan: str = "",
    willing: bool = True,
) -> Honour:
    """Move one trait or dot. Unwillingly, it is lost to her, as in a wager or a humiliation."""
    giver, to = entry.load(giver), entry.load(to)
    mark = _spared(entry, giver, name, clan)
    going, coming = (Deed.CEDED, Deed.RECEIVED) if willing else (Deed.FORFEITED, Deed.WON)
    gained = grant(entry, to, replace(right, by=giver), name=mark.name, clan=clan, deed=coming)
    told = f"{'ceded' if willing else 'lost'} to {public_name(to)}"
    lost = _lose(entry, giver, mark, going, replace(right, by=to), told)
    tell_of(entry, giver, f"{giver} no longer has {lost}: it was {told}.")
    return gained


def pay_permanent(
    entry: OpenEntry,
    character: Character,
    right: Right,
    count: int = 1,
    *,
    name: str = "",
    clan: str = "",
) -> list[Honour]:
    """She gives up permanent Status as a price: the named trait first, then her newest."""
    character = entry.load(character)
    if (has := rules.spare(marks_of(character), clan)) < count:
        raise Refusal(
            f"This costs {count} permanent Status, and {who(entry, character)} has {has} to pay "
            "with. Acknowledgment and an office's traits cannot be spent."
        )
    return [
        _lose(
            entry, character, _spared(entry, character, "" if n else name, clan), Deed.PAID, right
        )
        for n in range(count)
    ]


def invest(
    entry: OpenEntry, character: Character, office: str, names: Sequence[str], right: Right
) -> list[Honour]:
    """Put an office's traits on her. `office` is its title, which `divest` must be given."""
    book, character = entry.chronicle.book, entry.load(character)
    honours = []
    for name in names:
        row = row_for(entry, character, name, "") if book.status.offices_on_sheet else None
        honour = Honour(character=character, trait=row, name=name, office=office, was_paid=True)
        honours.append(put_on(entry, honour, f"as {office}"))
        record(entry, character, Deed.INVESTED, right, honour=honour)
    return honours


def divest(entry: OpenEntry, character: Character, office: str, right: Right) -> list[Honour]:
    """Take that office's traits off her. What she granted while she held it stays."""
    character = entry.load(character)
    if character.is_gone and not right.why:
        # The entry's own reason tells how she ended, and the record is public.
        right = replace(right, why="She no longer holds the office.")
    return [
        _lose(entry, character, mark, Deed.DIVESTED, right, f"as {office}")
        for mark in marks_of(character)
        if mark.office == office
    ]


def _lose(
    entry: OpenEntry, character: Character, mark: Mark, deed: Deed, right: Right, told: str = ""
) -> Honour:
    told = told or f"{deed.label.lower()} {right}"
    honour = take_off(entry, character, mark, Hold(deed.value), told)
    record(entry, character, deed, right, honour=honour)
    if not character.is_gone:
        recall_unbacked(entry, character)
    return honour


def chosen(
    entry: OpenEntry,
    character: Character,
    marks: Sequence[Mark],
    token: str,
    name: str = "",
    clan: str = "",
) -> Mark:
    if token:
        if mark := next((each for each in marks if each.token == token), None):
            return mark
        raise Refusal(f"{who(entry, character)}'s Status has just changed. Choose again.")
    if mark := rules.next_to_go(marks, clan, name):
        return mark
    raise Refusal(f"{who(entry, character)} has no {name or 'Status'} to lose.")


def _spared(entry: OpenEntry, character: Character, name: str, clan: str) -> Mark:
    spare = [mark for mark in marks_of(character) if mark.counts and mark.ordinary]
    if not (mark := rules.next_to_go(spare, clan, name)):
        raise Refusal(
            f"{who(entry, character)} has no {name or 'Status'} to give up. "
            "Acknowledgment, an office's traits and unpaid dots cannot be."
        )
    return mark


def _bars_to_gain(entry: OpenEntry, to: Character, clan: str, *, acknowledges: bool) -> list[str]:
    check_about(entry, to)
    broken = _not_kindred(entry, to) + _at_cap(entry, to, clan)
    first = entry.chronicle.book.status.acknowledgment_first
    if first and not (clan or acknowledges or to.acknowledged):
        broken.append(f"{who(entry, to)} must be Acknowledged before she can gain other Status.")
    return broken


def _not_kindred(entry: OpenEntry, character: Character) -> list[str]:
    if not entry.chronicle.book.status.for_kindred:
        return []
    # What she is, is no part of her public face, so a player's act cannot test it.
    if character.is_vampire or entry.record.role == Role.PLAYER:
        return []
    return [f"Status is for Kindred, and {character} is a {character.kind}."]


def _at_cap(entry: OpenEntry, character: Character, clan: str) -> list[str]:
    book = entry.chronicle.book
    limit = cap(book, book.group[rules.group_of(clan)], character.generation)
    held = sum(mark.clan == clan and mark.trait_id is not None for mark in marks_of(character))
    if limit is None or held < limit:
        return []
    return [f"{who(entry, character)} has {held} Status, paid or not, and the limit is {limit}."]


def _to_pay(entry: OpenEntry, honour: Honour) -> str:
    hollow = (
        awaits_payment(entry.chronicle.book, rules.group_of(honour.clan)) and not honour.was_paid
    )
    said = counts_once(entry.chronicle.book, "The dot")
    return f" {said}" if hollow and honour.trait_id else ""
