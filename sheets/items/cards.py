"""Issuing cards, taking them away and using them up."""

from django.db import transaction

from chronicle.journal.tracking import Audience
from chronicle.journal.writing import OpenEntry, lock, open_entry
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.items.models import TOOLS, Answer, Item, ItemOffer, Sort, Ware
from sheets.items.reading import held_items, open_offers
from sheets.models import Character


def issue(
    member: Member,
    character: Character,
    *,
    name: str,
    text: str = "",
    sort: str = Sort.THING.value,
    work: str = "",
    ware: Ware | None = None,
    secret: str = "",
    reason: str,
) -> Item:
    """A card that the story gives her, for nothing. With a `ware`, it has that entry's figures."""
    title = "Confirmed a true name" if sort == Sort.CONFIRMATION else "Issued an item card"
    with open_entry(member, "item.issue", title, reason=reason) as entry:
        character = entry.load(character)
        refuse_unless(member.runs_scenes, character)
        if sort == Sort.CONFIRMATION and not member.is_storyteller:
            raise Refusal("Only a storyteller's confirmation stands in for a true name's card.")
        if ware:
            ware = entry.load(ware)
            if sort == Sort.THING:
                sort, work = ware.sort, ware.work
            entry.rely_on_births(Ware, [ware.pk])
        if sort in TOOLS and not work:
            raise Refusal("Say what work a kit or a workspace is for.")
        flag_own(entry, [character])
        tell_player(member, character, f"{character} has a new card, {name}: {reason}")
        card = Item(character=character, ware=ware, name=name, text=text, secret=secret)
        card.sort, card.work = str(sort), work if sort in TOOLS else ""
        card.since = entry.chronicle.night
        return entry.create(card)


def take_away(member: Member, item: Item, *, reason: str, staff_note: str = "") -> None:
    """It goes to the storytellers' box. A true name goes to nobody."""
    with open_entry(
        member, "item.take", "Took an item card away", reason=reason, staff_note=staff_note
    ) as entry:
        item, character = held(entry, item)
        if not member.runs_scenes:
            raise Refusal("Only a storyteller or a narrator takes a card away.")
        if item.is_a_name:
            let_go(entry, item)
        else:
            move(entry, item, None)
        flag_own(entry, [character])
        tell_player(member, character, f"{character} no longer has {item}: {reason}")


def hand_on(
    member: Member, item: Item, to: Character, *, reason: str, staff_note: str = ""
) -> None:
    """From the storytellers' box."""
    with open_entry(
        member, "item.hand_on", "Handed over an item card", reason=reason, staff_note=staff_note
    ) as entry:
        item, to = entry.load(item), entry.load(to)
        refuse_unless(member.runs_scenes, to)
        if item.character_id or not item.held:
            raise Refusal(f"{item} is not in the storytellers' box.")
        move(entry, item, to)
        flag_own(entry, [to])
        tell_player(member, to, f"{to} has a new card, {item}: {reason}")


def use_up(member: Member, item: Item, *, reason: str = "") -> None:
    with open_entry(member, "item.use_up", "Used up an item", reason=reason) as entry:
        item, character = held(entry, item)
        refuse_unless(may_play(member, character), character)
        if item.is_a_name:
            raise Refusal("A true name is not used up. Only staff can take its card away.")
        let_go(entry, item)


def write_secret(member: Member, item: Item, secret: str, *, seen: str) -> None:
    with transaction.atomic():
        lock(member.chronicle_id)
        item = Item.objects.get(pk=item.pk, chronicle_id=member.chronicle_id)
        if not member.runs_scenes:
            raise Refusal("Only a storyteller or a narrator writes on a card.")
        if not item.held:
            raise Refusal(f"{item} has changed hands since this page was opened.")
        if item.secret not in (seen, secret):
            raise Refusal(f"While you were writing, the note became “{item.secret}”. Reload it.")
        Item.objects.filter(pk=item.pk).update(secret=secret)


@written_once
def _held_by(her: int) -> Rows:
    return held_items().filter(character=her).values_list("pk", flat=True)


def bequeath(
    entry: OpenEntry, character: Character, heir: Character | None, *, quietly: bool = False
) -> None:
    """She is leaving play. Her true names stay with her, and no heir can carry off a workspace."""
    for item in entry.load_all(Item, _held_by(character.pk)):
        if not item.is_a_name:
            move(entry, item, None if item.sort == Sort.WORKSPACE else heir, quietly=quietly)


def held(entry: OpenEntry, item: Item) -> tuple[Item, Character]:
    item = entry.load(item)
    if not (item.held and item.character):
        raise Refusal(f"{item} has changed hands since this page was opened.")
    return item, entry.load(item.character)


def move(entry: OpenEntry, item: Item, to: Character | None, *, quietly: bool = False) -> Item:
    """`quietly` keeps the entry, with its title and reason, out of the new holder's history."""
    let_go(entry, item)
    kept = ("ware_id", "name", "text", "sort", "work", "secret")
    copy = {field: getattr(item, field) for field in kept}
    card = Item(character=to, since=entry.chronicle.night, **copy)
    if quietly:
        card.readers = Audience.STAFF
    return entry.create(card)


def let_go(entry: OpenEntry, item: Item) -> None:
    lapse_offers(entry, item=item)
    entry.set(item, "held", False)
    # A reversal stands for ever, so what it relied on could never be mended.
    if not entry.record.reverses_id:
        entry.rely_on_births(Item, [item.pk])


def lapse_offers(entry: OpenEntry, **which: Item | Character) -> None:
    waiting = open_offers(entry.chronicle.pk).filter(**which).values_list("pk", flat=True)
    for offer in entry.load_all(ItemOffer, waiting):
        entry.set(offer, "answer", Answer.LAPSED.value)
