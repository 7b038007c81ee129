"""Everything on some sheets that one reader may see, in a fixed number of queries."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q, QuerySet

from chronicle.journal.reading import lines_for
from chronicle.models import Member
from desk.imports.cargo import XpChange
from desk.imports.reading import player_names, remarks_of
from salon.boons import seeing
from salon.boons.rules import OUTSTANDING
from sheets.blood.models import Bond
from sheets.blood.reading import known_to
from sheets.characters.reading import characters_for
from sheets.characters.rules import TraitKey
from sheets.items.reading import items_for
from sheets.models import Character, Trait
from sheets.notes.reading import all_notes_for

XP = ("xp_earned", "xp_unspent")


class Owing(NamedTuple):
    rank: str
    partner: str
    she_owes: bool
    since: date
    terms: str


class Card(NamedTuple):
    name: str
    text: str
    secret: str


@dataclass
class Dossier:
    character: Character
    player: str
    passages: dict[str, str]
    traits: dict[TraitKey, int] = field(default_factory=dict)
    history: list[XpChange] = field(default_factory=list)
    # Strongest first.
    bonds: dict[str, int] = field(default_factory=dict)
    boons: list[Owing] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    staff_notes: list[str] = field(default_factory=list)


def gather(reader: Member, characters: QuerySet[Character]) -> list[Dossier]:
    readable = characters_for(reader).filter(pk__in=[each.pk for each in characters])
    rows = list(readable.select_related("coterie").order_by("name", "pk"))
    ids = [each.pk for each in rows]
    players, passages = player_names(reader.chronicle_id), remarks_of(ids)
    found = {each.pk: Dossier(each, players.get(each.pk, ""), passages[each.pk]) for each in rows}
    traits = Trait.objects.filter(character__in=ids, rating__gt=0)
    for pk, group, name, rating in traits.values_list("character", "group", "name", "rating"):
        found[pk].traits[group, name] = rating
    bonds = Bond.objects.filter(thrall__in=ids, steps__gt=0).select_related("regnant")
    bonds = reader.sift(bonds, "regnant", unless=Q(thrall__player=reader))
    for bond in bonds.order_by("-steps", "pk"):
        found[bond.thrall_id].bonds.setdefault(known_to(reader, bond.regnant), bond.steps)
    boons = seeing.readable(reader).filter(Q(debtor__in=ids) | Q(creditor__in=ids))
    for boon in boons.filter(stage__in=OUTSTANDING).select_related("debtor", "creditor"):
        for her, other in ((boon.debtor, boon.creditor), (boon.creditor, boon.debtor)):
            if her.pk in found:
                owes, partner = her.pk == boon.debtor_id, known_to(reader, other)
                found[her.pk].boons.append(Owing(boon.rank, partner, owes, boon.since, boon.terms))
    for item in items_for(reader).filter(character__in=ids).order_by("name", "pk"):
        secret = item.secret if reader.oversees(item.character_id) else ""
        found[item.character_id or 0].cards.append(Card(item.name, item.text, secret))
    for note in all_notes_for(reader).filter(character__in=ids).order_by("pk"):
        found[note.character_id].staff_notes.append(note.text)
    _add_histories(reader, found)
    return list(found.values())


def _add_histories(reader: Member, found: dict[int, Dossier]) -> None:
    lines = lines_for(reader, list(found)).filter(
        Q(field__in=XP) | Q(born__isnull=False), subject=Character.subject, subject_id__in=found
    )
    columns = "subject_id", "entry_id", "entry__at", "entry__title", "entry__reason"
    zone = reader.chronicle.zone
    changes: dict[tuple[int, int, object], XpChange] = {}
    for pk, entry, at, title, reason, name, before, after, born, detail in lines.order_by(
        "pk"
    ).values_list(*columns, "field", "before", "after", "born", "detail"):
        said = detail if isinstance(detail, dict) else {}
        day: date | None = at.astimezone(zone).date()
        if born:
            earned, unspent = (Decimal(str(born.get(each, 0))) for each in XP)
            if earned or unspent:
                changes[pk, entry, "born"] = XpChange(day, earned, unspent, "Starting XP")
            continue
        if "imported" in said:
            day, reason = None, said.get("remark", "")
        else:
            # A reason may speak of someone whom the reader is shut out of.
            reason = ": ".join(filter(None, (title, "" if reader.shut_out_of else reason)))
        if dated := said.get("day") or said.get("earned_on"):
            day = date.fromisoformat(dated)
        key = pk, entry, said.get("imported")
        change = changes.get(key) or XpChange(day, Decimal(0), Decimal(0), reason)
        amount = Decimal(str(after)) - Decimal(str(before))
        changes[key] = (
            replace(change, earned=change.earned + amount)
            if name == XP[0]
            else replace(change, unspent=change.unspent + amount)
        )
    for (pk, _, _), change in changes.items():
        found[pk].history.append(change)
