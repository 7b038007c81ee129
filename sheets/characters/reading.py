"""Loading characters, within what the reader may see or do."""

from collections import defaultdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Case, CharField, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce, Concat
from django.shortcuts import get_object_or_404

from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.models import GONE
from sheets.characters.rules import Sheet, TraitKey
from sheets.models import Character, Trait

# Null for the storytellers' characters.
PLAYER_NAME = Coalesce(
    "player__name",
    Case(When(~Q(awaits=""), then=Concat("awaits", Value(" (unclaimed)")))),
    output_field=CharField(),
)


def characters_for(member: Member) -> QuerySet[Character]:
    """The characters whose sheets she may read."""
    characters = Character.objects.filter(chronicle_id=member.chronicle_id)
    return member.sift(characters, "pk") if member.is_staff else characters.filter(player=member)


def character_or_404(member: Member, pk: int) -> Character:
    return get_object_or_404(characters_for(member), pk=pk)


def played_by(member: Member) -> QuerySet[Character]:
    return Character.objects.filter(player=member).order_by("name")


def still_played_by(member: Member) -> QuerySet[Character]:
    """Her characters who have not left play."""
    return played_by(member).exclude(state__in=GONE)


def named(member: Member, name: str) -> Character | None:
    """The readable character with this name, or the only one whose name contains it."""
    characters = characters_for(member)
    if exact := characters.filter(name__iexact=name).first():
        return exact
    close = list(characters.filter(name__icontains=name)[:2])
    return close[0] if len(close) == 1 else None


def may_play(member: Member, character: Character) -> bool:
    """Whether she may act as this character: make her rounds, spend her money and XP."""
    return character.player_id == member.pk or (
        member.is_storyteller and member.oversees(character.pk)
    )


def may_tend(member: Member, character: Character) -> bool:
    """Whether she may change this character's blood, Willpower and health."""
    return character.player_id == member.pk or (
        member.runs_scenes and member.oversees(character.pk)
    )


def forbid_unless(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied("Your role can read this sheet, but not make this change.")


def tended_or_404(member: Member, pk: int) -> Character:
    """Forbidden to one who may only read her sheet."""
    character = character_or_404(member, pk)
    forbid_unless(may_tend(member, character))
    return character


def refuse_unless(allowed: bool, character: Character) -> None:
    """The same check under the lock, since she may have changed hands or left play."""
    if not allowed:
        raise Refusal(f"{character} is not yours to change.")
    if character.is_gone:
        raise Refusal(f"{character} is {character.get_state_display().lower()}.")


def traits_of(character: Character) -> dict[TraitKey, int]:
    rows = Trait.objects.filter(character=character, rating__gt=0)
    return {
        (group, name): dots for group, name, dots in rows.values_list("group", "name", "rating")
    }


def limiting_traits(book: Rulebook, among: QuerySet[Trait]) -> dict[int, dict[TraitKey, int]]:
    """By character, the traits that say how much her pools hold."""
    groups = [key[0] for key in (book.sources.willpower, book.sources.reserve) if key]
    rows = among.filter(group__in=groups).values_list("character_id", "group", "name", "rating")
    traits: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    for pk, group, name, dots in rows:
        traits[pk][group, name] = dots
    return traits


def sheet_of(character: Character, traits: dict[TraitKey, int] | None = None) -> Sheet:
    return Sheet(
        traits=traits_of(character) if traits is None else traits,
        vampire=character.is_vampire,
        played=character.is_played,
        clan=character.clan,
        generation=character.generation,
        acknowledged=character.acknowledged,
        wounds=character.wounds,
    )


def withdrawn_ids(chronicle_id: int) -> QuerySet[Any]:
    """Those whom an undone import made. Only the audit still speaks of them."""
    return Character.every_row_of(chronicle_id).filter(withdrawn=True).values("pk")
