"""Cards as they stand for particular characters."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from karma.cards.models import Prize
from karma.cards.rules.choices import Winner, why_useless
from karma.cards.rules.deck import Card
from karma.cards.using import Evidence, evidence
from karma.chapters.models import Chapter
from sheets.characters.reading import characters_for, sheet_of
from sheets.characters.rules import TraitKey
from sheets.models import Character, Creature, Trait


@dataclass(frozen=True)
class Record:
    """Her sheet, with what shows that she used each trait in one chapter."""

    winner: Winner
    evidence: Mapping[TraitKey, Evidence]


def _records(book: Rulebook, chapter: Chapter, ids: Collection[int]) -> dict[int, Record]:
    traits: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    rows = Trait.objects.filter(character__in=ids, rating__gt=0)
    for pk, group, name, dots in rows.values_list("character_id", "group", "name", "rating"):
        traits[pk][group, name] = dots
    characters = Character.objects.in_bulk(ids)
    sheets = {pk: sheet_of(her, traits[pk]) for pk, her in characters.items()}
    used = evidence(book, chapter, sheets)
    return {
        pk: Record(Winner(sheets[pk], her.kind == Creature.MORTAL, used[pk]), used[pk])
        for pk, her in characters.items()
    }


def record_of(book: Rulebook, chapter: Chapter, character: Character) -> Record:
    return _records(book, chapter, [character.pk])[character.pk]


def useless(
    chapter: Chapter, characters: Iterable[Character], cards: Iterable[Card]
) -> dict[int, dict[str, str]]:
    """By character id, then card key: why she has no legal choice."""
    book, dealt = chapter.chronicle.book, list(cards)
    return {
        pk: {card.key: why for card in dealt if (why := why_useless(book, record.winner, card))}
        for pk, record in _records(book, chapter, [each.pk for each in characters]).items()
    }


def prizes_of(me: Member) -> QuerySet[Prize]:
    """The cards won by characters whose sheets she may read."""
    won = Prize.objects.filter(character__in=characters_for(me)).exclude(stage="")
    return won.select_related("character", "chapter").order_by("pk")


def prizes_for(me: Member, chapter: Chapter) -> list[Prize]:
    return list(prizes_of(me).filter(chapter=chapter))
