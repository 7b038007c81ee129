"""Working out a night for everyone in a fixed number of queries, for the preview and the turn."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import Q, QuerySet

from chronicle.figures import long_date, total
from chronicle.models import Chronicle, Feeding
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.models import Fief, Holding
from downtime.night.cards import Card
from downtime.night.rules import Means, Waking, takings, wake
from downtime.orders.feeding import Hungry, foresee, who_wakes_hungry
from downtime.orders.meals import Meal
from sheets.characters.rules import RESOURCES
from sheets.models import Character, Creature, State, Trait, Upkeep

LONGEST_SKIP = 3660
NEEDED = (
    *("chronicle_id", "name", "kind", "state", "player_id", "torpor_since"),
    *("purse", "blood", "bashing", "lethal", "aggravated"),
    *("predator_type", "clan", "generation", "acknowledged", "willpower"),
)


@dataclass(frozen=True, slots=True)
class Reckoning:
    character: Character
    card: Card
    waking: Waking | None


def settled_characters(chronicle: Chronicle) -> QuerySet[Character]:
    return Character.objects.filter(
        Q(player__active=True) | Q(settles=True),
        chronicle=chronicle,
        state__in=[State.IN_PLAY, State.TORPOR],
    ).order_by("name")


def starving(chronicle: Chronicle) -> QuerySet[Character]:
    """Those whom the next turn would wound."""
    night = chronicle.book.night
    if chronicle.feeding != Feeding.NIGHTLY or not night.hunger_damage:
        return Character.objects.none()
    return settled_characters(chronicle).filter(
        kind=Creature.VAMPIRE, state=State.IN_PLAY, blood__lt=night.waking_blood
    )


def last_night_settled(chronicle: Chronicle, skip_to: date | None) -> date:
    if not skip_to:
        return chronicle.night
    if skip_to <= chronicle.night:
        raise Refusal(f"Choose a night after {long_date(chronicle.night)}.")
    if (skip_to - chronicle.night).days > LONGEST_SKIP:
        raise Refusal(f"One skip covers at most {LONGEST_SKIP:,} nights, which is ten years.")
    return skip_to - timedelta(days=1)


def reckon(chronicle: Chronicle, *, skip_to: date | None = None) -> list[Reckoning]:
    book, first, last = chronicle.book, chronicle.night, last_night_settled(chronicle, skip_to)
    means = _means(chronicle) if chronicle.has_holdings else None
    nightly = chronicle.feeding == Feeding.NIGHTLY
    found = []
    for character in settled_characters(chronicle).only(*NEEDED):
        parts = None if means is None else tuple(takings(book, means[character.pk], first, last))
        blood, waking, word = character.blood, None, ""
        if character.state == State.TORPOR:
            word = "torpor"
            if nightly and not skip_to and book.night.torpor_spends_blood:
                blood = max(blood - book.night.waking_blood, 0)
        elif character.is_vampire and nightly and skip_to:
            word = "fed"
        elif character.is_vampire and nightly:
            waking = wake(book, blood, character.wounds)
            blood = waking.blood
            word = "fell" if waking.torpor else "starved" if waking.starved else "woke"
        card = Card(
            character.pk,
            character.name,
            parts,
            purse=character.purse + total(parts or ()),
            blood=blood if character.is_vampire else None,
            blood_spent=character.blood - blood,
            waking=word,
        )
        found.append(Reckoning(character, card, waking))
    return found


def preview(chronicle: Chronicle, *, skip_to: date | None = None) -> list[Card]:
    """The cards that a turn would post, short of the dice of those who will hunt."""
    reckonings = reckon(chronicle, skip_to=skip_to)
    meals = foresee(chronicle, hungry_among(chronicle, reckonings))
    return [each.card for each in with_meals(reckonings, meals)]


def hungry_among(chronicle: Chronicle, reckonings: list[Reckoning]) -> list[Hungry]:
    return who_wakes_hungry(chronicle, ((each.character, each.waking) for each in reckonings))


def with_meals(reckonings: list[Reckoning], meals: dict[int, Meal]) -> list[Reckoning]:
    return [
        replace(each, card=each.card.after(meal))
        if (meal := meals.get(each.character.pk))
        else each
        for each in reckonings
    ]


def _means(chronicle: Chronicle) -> dict[int, Means]:
    sites, fiefs, upkeep = defaultdict(list), defaultdict(list), defaultdict(list)
    holdings = Holding.rows_of(chronicle.pk).filter(tier=Tier.FIXTURE).order_by("site__name")
    for pk, holder_id, name, nightly in holdings.values_list(
        "character_id", "site__holder_id", "site__name", "site__nightly"
    ):
        sites[pk].append((name, nightly, Tier.UNCONTESTED if holder_id == pk else Tier.FIXTURE))
    held = Fief.rows_of(chronicle.pk).filter(holder__isnull=False).order_by("name")
    for pk, name, nightly in held.values_list("holder_id", "name", "nightly"):
        fiefs[pk].append((name, nightly))
    costs = Upkeep.rows_of(chronicle.pk).filter(monthly__gt=0).order_by("pk")
    for pk, name, monthly in costs.values_list("character_id", "name", "monthly"):
        upkeep[pk].append((name, monthly))
    rated = Trait.rows_of(chronicle.pk).filter(group=RESOURCES[0], name=RESOURCES[1])
    resources = dict(rated.values_list("character_id", "rating"))
    means: dict[int, Means] = defaultdict(Means)
    for pk in {*sites, *fiefs, *upkeep, *resources}:
        best_first = sorted(sites[pk], key=lambda site: -site[2])
        means[pk] = Means(resources.get(pk, 0), best_first, fiefs[pk], upkeep[pk])
    return means
