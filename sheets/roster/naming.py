"""Naming another character without learning anything that the town does not know."""

from typing import Any

from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce, NullIf
from django.shortcuts import get_object_or_404

from chronicle.members.models import Rows
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.models import GONE
from sheets.models import Character

UNKNOWN = "someone unknown"
ABOUT = Q(revealed=True) & ~Q(state__in=GONE, announced=True)
# What it takes to name her to any reader, and to place her at court.
FACE = (
    *("chronicle", "player", "name", "known_as", "revealed", "state", "announced"),
    *("clan", "claimed_clan", "acknowledged"),
)


def with_faces(rows: Rows, *paths: str) -> Rows:
    """Join the characters on these paths. A whole one costs more to ask for than a small query."""
    own = (field.name for field in rows.model._meta.concrete_fields)
    faces = (f"{path}__{field}" for path in paths for field in FACE)
    return rows.select_related(*paths).only(*own, *faces)


def name_for(reader: Member, character: Character) -> str:
    if reader.oversees(character.pk) or character.player_id == reader.pk:
        return character.name
    return public_name(character)


def public_name(character: Character) -> str:
    return character.public_name if character.revealed else UNKNOWN


def _about_town(reader: Member) -> QuerySet[Any, Any]:
    """To a player, someone whose end is not announced is still about."""
    everyone = Character.objects.filter(chronicle_id=reader.chronicle_id)
    public = Coalesce(NullIf("known_as", Value("")), F("name"))
    if not reader.is_staff:
        return everyone.filter(ABOUT).annotate(called=public)
    shut = Q(pk__in=reader.shut_out_of)
    known = everyone.filter(shut & ABOUT | ~shut & ~Q(state__in=GONE))
    return known.annotate(called=Case(When(shut, then=public), default=F("name")))


def names_like(reader: Member, text: str) -> list[str]:
    found = _about_town(reader).filter(called__icontains=text)
    return list(found.order_by("called").values_list("called", flat=True).distinct()[:12])


def called(reader: Member, name: str) -> Character:
    """The one character who goes by this name. Part of a name is not enough to act on."""
    found: list[Character] = list(_about_town(reader).filter(called__iexact=name)[:2])
    if not found:
        raise Refusal(f"Nobody in play is called “{name}”. Choose a name from the list.")
    if len(found) > 1:
        raise Refusal(f"More than one character goes by “{name}”. Ask a storyteller to do this.")
    return found[0]


def about_town_or_404(reader: Member, pk: int) -> Character:
    """By id, one of those whom `called` would find by name."""
    found: Character = get_object_or_404(_about_town(reader), pk=pk)
    return found


def face(character: Character) -> str:
    """Her public name, to begin a sentence."""
    return character.public_name if character.revealed else "Someone unknown"
