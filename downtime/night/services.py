"""Turning the night: whole or not at all, and once."""

import logging
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from hashlib import sha256

from django.db import transaction
from django.urls import reverse

from chronicle.calendar.services import spend_due_turn
from chronicle.dice.source import Dice, roll
from chronicle.figures import counted, listed, long_date
from chronicle.journal.writing import Actor, OpenEntry, open_entry
from chronicle.models import Chronicle, Entry
from chronicle.notices.services import Word, tell, tell_staff
from chronicle.refusal import Refusal
from downtime.ground.rent import rents_fall_due
from downtime.night.cards import Card
from downtime.night.reading import TURN, rely_on_tonight, span
from downtime.night.reckoning import (
    Reckoning,
    hungry_among,
    last_night_settled,
    reckon,
    starving,
    with_meals,
)
from downtime.night.rules import nights_left, paid_and_charged
from downtime.orders.feeding import feed
from salon.offices.seating import terms_run_out
from sheets.blood.renewals import renewals_fall_due
from sheets.vitals.services import all_fall_into_torpor, set_wounds

logger = logging.getLogger("nightledger.nights")


def turn_night(
    actor: Actor, night: date, *, skip_to: date | None = None, dice: Dice | None = roll
) -> tuple[Entry, list[Card]]:
    """Settle `night` and open the next. Naming the night is what makes a repeat harmless.

    `dice` roll the hunts of standing orders. With none, nobody's orders are followed.
    """
    with open_entry(actor, TURN, "") as entry:
        entry.for_everyone = True
        chronicle = entry.chronicle
        check_still(chronicle, night)
        last = last_night_settled(chronicle, skip_to)
        reckonings = reckon(chronicle, skip_to=skip_to)
        entry.record.title = f"{'Skipped' if skip_to else 'Settled'} {span(night, last)}"
        rely_on_tonight(entry)
        entry.set(chronicle, "night", last + timedelta(days=1))
        with entry.routine():
            if dice:
                reckonings = _follow_orders(entry, reckonings, dice)
            for reckoning in reckonings:
                _settle(entry, reckoning)
            fallen = [each.character for each in reckonings if each.waking and each.waking.torpor]
            all_fall_into_torpor(entry, fallen, chronicle.night)
        cards = [each.card for each in reckonings]
        entry.record.detail |= {"last": last.isoformat(), **_totals(cards)}
        renewals_fall_due(entry, since=night)
        terms_run_out(entry)
        rents_fall_due(entry, since=night)
        spend_due_turn(chronicle)
        tell(_warnings(chronicle, reckonings))
        _report_torpor(chronicle, cards)
        warn_of_hunger(chronicle)
    return entry.record, cards


def log_turn(chronicle: Chronicle, entry: Entry) -> None:
    """For the turns that a server makes. A command prints its own account."""
    cards = counted(entry.detail["cards"], "card")
    line = f"{chronicle.slug}: {entry.title}, {cards}, by the {entry.role}"
    transaction.on_commit(lambda: logger.info(line))


def check_still(chronicle: Chronicle, night: date) -> None:
    if chronicle.night != night:
        raise Refusal(
            f"That was for {long_date(night)}, and the night is now {long_date(chronicle.night)}. "
            "Nothing was settled twice."
        )


def _totals(cards: list[Card]) -> dict[str, int]:
    return {
        "cards": len(cards),
        **paid_and_charged([part.amount for card in cards for part in card.parts or ()]),
        "hurt": sum(card.is_hurt for card in cards),
        "hunts": sum(bool(card.meal and card.meal.ground) for card in cards),
    }


def _follow_orders(entry: OpenEntry, reckonings: list[Reckoning], dice: Dice) -> list[Reckoning]:
    hungry = hungry_among(entry.chronicle, reckonings)
    # Waking comes before anything else, so one who had no blood hunts with the wound.
    for each in hungry:
        entry.set(each.character, "blood", each.waking.blood)
        set_wounds(entry, each.character, each.waking.wounds)
    return with_meals(reckonings, feed(entry, hungry, dice))


def _settle(entry: OpenEntry, reckoning: Reckoning) -> None:
    character, card, waking = reckoning.character, reckoning.card, reckoning.waking
    blood = character.blood if card.blood is None else card.blood
    # The card rides on her purse line, or on her blood where the chronicle keeps no purses.
    if card.parts is None:
        entry.set(character, "blood", blood, detail=card.stored())
    else:
        entry.set(character, "purse", card.purse, detail=card.stored())
        entry.set(character, "blood", blood)
    if waking and waking.starved:
        set_wounds(entry, character, waking.wounds)


def _warnings(chronicle: Chronicle, reckonings: Iterable[Reckoning]) -> Iterator[Word]:
    roster, words = reverse("roster", args=[chronicle.slug]), chronicle.book.words
    for each in reckonings:
        character, waking = each.character, each.waking
        if not (waking and character.player_id):
            continue
        left = nights_left(chronicle.book, character.blood)
        if each.card.is_hurt:
            text = f"{character} {words.put(each.card.waking_words.lower())}."
        elif left == 0:
            text = f"{character} has run dry. Feed, or she will be wounded when she next wakes."
        elif left:
            text = f"{character} will run dry in {counted(left, 'night')}. Feed soon."
        else:
            continue
        if meal := each.card.meal:
            text += f" Standing orders: {' '.join(meal.told(words))}"
        yield Word(character.player_id, text, f"{roster}{character.pk}/")


def _report_torpor(chronicle: Chronicle, cards: Iterable[Card]) -> None:
    if fallen := {card.character_id: card.name for card in cards if card.waking == "fell"}:
        where = f"{reverse('roster', args=[chronicle.slug])}?show=torpor"
        tell_staff(
            chronicle.pk,
            f"{listed([*fallen.values()])} fell into torpor from hunger.",
            where,
            about=fallen,
        )


def warn_of_hunger(chronicle: Chronicle) -> None:
    """Tell staff whom the next turn would wound: once for each night and set of names."""
    if hungry := dict(starving(chronicle).values_list("pk", "name")):
        names = list(hungry.values())
        tell_staff(
            chronicle.pk,
            f"Turning {long_date(chronicle.night)} would wound {listed(names)}: "
            f"no {chronicle.book.words.blood} is left.",
            reverse("nights", args=[chronicle.slug]),
            topic=f"hunger {chronicle.night} {sha256(repr(names).encode()).hexdigest()}",
            about=hungry,
        )
