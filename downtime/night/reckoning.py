"""Working out a night for everyone in a fixed number of queries, for the preview and the turn."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from chronicle.figures import Part, long_date, total
from chronicle.models import Chronicle, Feeding
from chronicle.refusal import Refusal
from downtime.night.cards import Card
from downtime.night.means import EveryonesMeans
from downtime.night.rules import Means, Waking, takings, wake
from downtime.orders.feeding import Hungry, foresee, who_wakes_hungry
from downtime.orders.meals import Meal
from sheets.models import Character, Creature, State
from sheets.vitals.rules import Wounds

LONGEST_SKIP = 3660
NEEDED = (
    *("chronicle_id", "name", "kind", "state", "player_id", "awaits", "torpor_since"),
    *("purse", "blood", "bashing", "lethal", "aggravated"),
    *("predator_type", "clan", "generation", "acknowledged", "willpower"),
)


@dataclass(frozen=True, slots=True)
class Reckoning:
    character: Character
    card: Card
    waking: Waking | None


class Rising(NamedTuple):
    blood: int
    # A key of `WAKINGS`.
    word: str = ""
    waking: Waking | None = None


def settled_characters(chronicle: Chronicle) -> QuerySet[Character]:
    return settled_in(chronicle.pk)


def settled_in(chronicle_id: int) -> QuerySet[Character]:
    return Character.objects.filter(
        Q(player__active=True) | Q(settles=True),
        chronicle_id=chronicle_id,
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


class Turn:
    """What turning tonight does to any one character, before she feeds."""

    def __init__(self, chronicle: Chronicle, skip_to: date | None = None) -> None:
        self.chronicle, self.skipping = chronicle, bool(skip_to)
        self.last = last_night_settled(chronicle, skip_to)
        self.means = EveryonesMeans(chronicle) if chronicle.has_holdings else None

    def takings(self, means: Means) -> tuple[Part, ...]:
        return tuple(takings(self.chronicle.book, means, self.chronicle.night, self.last))

    def rise(self, state: str, kind: str, blood: int, *damage: int) -> Rising:
        """`damage` is her bashing, lethal and aggravated."""
        book, nightly = self.chronicle.book, self.chronicle.feeding == Feeding.NIGHTLY
        if state == State.TORPOR:
            if nightly and not self.skipping and book.night.torpor_spends_blood:
                blood = max(blood - book.night.waking_blood, 0)
            return Rising(blood, "torpor")
        if kind != Creature.VAMPIRE or not nightly:
            return Rising(blood)
        if self.skipping:
            return Rising(blood, "fed")
        waking = wake(book, blood, Wounds(*damage))
        word = "fell" if waking.torpor else "starved" if waking.starved else "woke"
        return Rising(waking.blood, word, waking)

    def reckon(self, her: Character) -> Reckoning:
        parts = self.takings(self.means.of(her.pk)) if self.means else None
        rising = self.rise(her.state, her.kind, her.blood, her.bashing, her.lethal, her.aggravated)
        card = Card(
            her.pk,
            her.name,
            parts,
            purse=her.purse + total(parts or ()),
            blood=rising.blood if her.is_vampire else None,
            blood_spent=her.blood - rising.blood,
            waking=rising.word,
        )
        return Reckoning(her, card, rising.waking)


def reckon(chronicle: Chronicle, *, skip_to: date | None = None) -> list[Reckoning]:
    turn = Turn(chronicle, skip_to)
    return [turn.reckon(each) for each in settled_characters(chronicle).only(*NEEDED)]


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
