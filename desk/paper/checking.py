"""Whether a sheet or a card that someone holds out is still good."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from chronicle.models import Entry, Line, Member
from desk.paper.cards import card_facts
from desk.paper.models import Imprint
from desk.paper.rules import Change, changes
from desk.paper.sheet import PaperSheet
from sheets.characters.reading import characters_for
from sheets.items.models import Item
from sheets.models import Character

CURRENT, DATED, PASSED_ON, VOID = "Current", "Out of date", "Passed on", "Void"


@dataclass(frozen=True)
class Verdict:
    word: str
    why: str
    changed: list[Change] = field(default_factory=list)
    # Figures that have moved in play, which do not date the paper.
    moved: list[Change] = field(default_factory=list)
    # The entry by which a card left her hands, and who has it now.
    entry: Entry | None = None
    holder: Character | None = None

    @property
    def good(self) -> bool:
        return self.word == CURRENT


def imprints_for(reader: Member) -> QuerySet[Imprint]:
    found = Imprint.objects.filter(character__in=characters_for(reader))
    related = ("character__player", "character__coterie", "item__ware", "player", "printed_by")
    return found.select_related(*related)


def verdict(reader: Member, imprint: Imprint) -> Verdict:
    return _of_card(reader, imprint, imprint.item) if imprint.item else _of_sheet(reader, imprint)


def _of_sheet(reader: Member, imprint: Imprint) -> Verdict:
    her = imprint.character
    if her.is_gone:
        return Verdict(VOID, f"{her} is {her.get_state_display().lower()}.")
    sheet = PaperSheet(reader.chronicle, her)
    changed, moved = changes(imprint.facts, sheet.facts), changes(imprint.figures, sheet.figures)
    if imprint.player_id != her.player_id:
        was, now = (str(each or "The storytellers") for each in (imprint.player, her.player))
        changed.insert(0, Change("Player", was, now))
    if changed:
        return Verdict(DATED, "Her sheet has changed since this was printed.", changed, moved)
    return Verdict(CURRENT, "Her traits and particulars are as printed.", moved=moved)


def _of_card(reader: Member, imprint: Imprint, item: Item) -> Verdict:
    her = imprint.character
    if item.held:
        if her.is_gone:
            return Verdict(VOID, f"It was {her}'s, who is {her.get_state_display().lower()}.")
        if changed := changes(imprint.facts, card_facts(reader.chronicle, item)):
            return Verdict(DATED, f"{her} holds it, but what it says has changed.", changed)
        return Verdict(CURRENT, f"{her} holds it.")
    entry, later = _parting(item)
    while later and not later.held:
        _, later = _parting(later)
    if not later:
        return Verdict(VOID, "Nobody holds it any longer.", entry=entry)
    if not later.character_id:
        return Verdict(VOID, "It is in the storytellers' box.", entry=entry)
    holder = characters_for(reader).filter(pk=later.character_id).first()
    why = f"{holder or 'Someone else'} holds it now, and needs a new card for it."
    return Verdict(PASSED_ON, why, entry=entry, holder=holder)


def _parting(item: Item) -> tuple[Entry | None, Item | None]:
    """The entry that emptied this card, and the card that it made in its place."""
    lines = Line.objects.filter(subject=Item.subject).order_by("pk")
    last = lines.filter(subject_id=item.pk).select_related("entry").last()
    if not last:
        return None, None
    # A bequest moves many cards in one entry, each made just after the old one is emptied.
    made = lines.filter(entry=last.entry, pk__gt=last.pk, born__isnull=False).first()
    if not made:
        return last.entry, None
    same = Item.objects.filter(pk=made.subject_id, pk__gt=item.pk, name=item.name)
    return last.entry, same.first()
