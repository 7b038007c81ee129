"""A card passes between characters only when both agree."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.reading import refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.items import cards
from sheets.items.approval import tell_storytellers
from sheets.items.models import Answer, Item, ItemOffer, Sort
from sheets.items.reading import asleep, open_offers, speaks_for
from sheets.models import Character, State
from sheets.roster.naming import name_for, public_name


def why_it_stays(item: Item) -> str:
    if item.is_a_name:
        return "A true name cannot be transferred. Whoever wants it must learn it in play."
    return "A workspace does not travel." if item.sort == Sort.WORKSPACE else ""


def offer(member: Member, item: Item, to: Character) -> ItemOffer:
    with open_entry(member, "item.offer", "Offered an item card") as entry:
        (item, giver), to = cards.held(entry, item), entry.load(to)
        refuse_unless(speaks_for(member, giver), giver)
        if why_not := asleep(giver) or why_it_stays(item):
            raise Refusal(why_not)
        if to == giver:
            raise Refusal(f"{giver} holds it already. Name someone else.")
        # Refusing a player would tell her of an end that has not been announced.
        if to.is_gone and (to.announced or member.oversees(to.pk)):
            raise Refusal(f"{name_for(member, to)} has left play.")
        if open_offers(entry.chronicle.pk).filter(item=item).exists():
            raise Refusal(f"{item} is already on offer. Withdraw that offer first.")
        if not to.is_gone:
            _tell(member, to, f"{public_name(giver)} offers {to} a card: {item}.")
        return entry.create(ItemOffer(item=item, character=giver, to=to))


def accept(member: Member, offered: ItemOffer) -> Item:
    with open_entry(member, "item.pass", "An item card changed hands") as entry:
        to = entry.load(offered.to)
        refuse_unless(speaks_for(member, to), to)
        if why_not := asleep(to):
            raise Refusal(why_not)
        _answer(entry, offered, Answer.AGREED)
        item, giver = cards.held(entry, offered.item)
        if giver.state == State.TORPOR:
            raise Refusal("Its holder cannot hand it over now. Wait, or ask a storyteller.")
        if member.is_storyteller and speaks_for(member, giver):
            flag_own(entry, [giver, to])
        _tell(member, giver, f"{public_name(to)} took {item} from {giver}.")
        return cards.move(entry, item, to)


def decline(member: Member, offered: ItemOffer) -> None:
    with open_entry(member, "item.refuse", "An item card was declined") as entry:
        to, giver = entry.load(offered.to), offered.character
        refuse_unless(speaks_for(member, to), to)
        _answer(entry, offered, Answer.DECLINED)
        _tell(member, giver, f"{public_name(to)} declined {offered} from {giver}.")


def withdraw(member: Member, offered: ItemOffer) -> None:
    with open_entry(member, "item.take_back", "Withdrew the offer of an item card") as entry:
        giver = entry.load(offered.character)
        refuse_unless(speaks_for(member, giver), giver)
        _answer(entry, offered, Answer.WITHDRAWN)


def _answer(entry: OpenEntry, offered: ItemOffer, answer: Answer) -> None:
    offered = entry.load(offered)
    if offered.answer != Answer.WAITING:
        raise Refusal(f"The offer of {offered} no longer stands.")
    entry.set(offered, "answer", answer.value)
    entry.rely_on_births(ItemOffer, [offered.pk])


def _tell(member: Member, character: Character, text: str) -> None:
    text, url = text[0].upper() + text[1:], member.url("items", character.pk)
    if character.player_id:
        tell_player(member, character, text, url)
    else:
        tell_storytellers(member, text, url, character)
