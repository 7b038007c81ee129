"""Taking a diablerie through its steps, one entry for each move."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from chronicle.figures import counted, listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast import outcomes
from sheets.beast.models import ELDER, TAINT
from sheets.beast.telling import tell_of
from sheets.blood.bonds import drink
from sheets.characters.reading import refuse_unless, sheet_of, traits_of
from sheets.characters.rules import TraitKey
from sheets.characters.staff import flag_own
from sheets.conditions import services as conditions
from sheets.diablerie import reading, rules, spoils
from sheets.diablerie.models import Diablerie, Moment
from sheets.diablerie.rules import Effect, Step
from sheets.models import Character, State
from sheets.purchases.teaching import learned_by_diablerie
from sheets.rolls.casting import Hand, cast, check_terms, throw
from sheets.rolls.models import Roll
from sheets.rolls.reading import standing_of
from sheets.states.services import set_state
from sheets.vitals.rules import wound
from sheets.vitals.services import fall_into_torpor, set_wounds

# The victim's player reads the title and reason of the entry that destroys her.
NEUTRAL_TITLE, NEUTRAL_REASON = "Settled by the storytellers", "A storyteller's ruling"


def begin(
    storyteller: Member,
    attacker: Character,
    victim: Character,
    *,
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> Diablerie:
    with open_entry(
        storyteller, "diablerie.begin", "A draining began", reason=reason, staff_note=staff_note
    ) as entry:
        attacker, victim, book = entry.load(attacker), entry.load(victim), entry.chronicle.book
        _check_parties(storyteller, attacker, victim)
        if not reading.is_helpless(book, victim):
            if not override:
                raise Refusal(
                    f"{victim} must first be incapacitated or in torpor. If she is helpless in "
                    "some other way, tick “Override the rules”."
                )
            entry.record.override = True
        flag_own(entry, [attacker, victim])
        where = {"character": attacker, "victim": victim, "night": entry.chronicle.night}
        rite = entry.create(Diablerie(step=Step.BLOOD.value, **where))
        said = "The victim is helpless."
        if book.diablerie.humanity and not attacker.path:
            cost = f"The attempt costs {book.diablerie.humanity} Humanity"
            tell_of(storyteller, attacker, None, f"{attacker} attempts diablerie. {cost}.")
            left = outcomes.lose_humanity(entry, attacker, book.diablerie.humanity)
            said += f" {cost}, leaving {left or 'none: she is in Wassail'}."
        _record(entry, rite, said)
    return rite


def drain(
    storyteller: Member,
    rite: Diablerie,
    points: int,
    *,
    shown: str | None = None,
    despite: str = "",
) -> None:
    with _moving(storyteller, rite, shown) as (entry, rite):
        _check_uninterrupted(entry, rite, despite)
        _advance(entry, storyteller, rite, rules.Drain(points))


def break_off(storyteller: Member, rite: Diablerie, *, shown: str | None = None) -> None:
    with _moving(storyteller, rite, shown) as (entry, rite):
        interrupted = bool(reading.interruption(entry.chronicle.book, rite))
        _advance(entry, storyteller, rite, rules.Stop(interrupted))


def contest(
    storyteller: Member, rite: Diablerie, hand: Hand, *, shown: str | None = None, despite: str = ""
) -> None:
    """The challenge, roll or simple test that the present step asks for."""
    with _moving(storyteller, rite, shown) as (entry, rite):
        _check_uninterrupted(entry, rite, despite)
        roll = Roll(purpose=f"Diablerie, {rite.get_step_display().lower()}")
        command: rules.Command
        if rite.step == Step.SOUL and entry.chronicle.book.diablerie.contest == "dice":
            plan = reading.soul_roll(
                entry.chronicle.book, standing_of(entry.chronicle, rite.character)
            )
            if plan.obstacle:
                raise Refusal(plan.obstacle)
            result = cast(entry, storyteller, rite.character, plan, hand, roll)
            command = rules.Rolled(result.successes, result.botch)
            said = f"Rolled {' '.join(map(str, roll.faces))}."
        else:
            command = throw(entry, storyteller, rite.character, hand, roll)
            said = f"{roll.remarks[0]}."
        _advance(entry, storyteller, rite, command, said)


def name_spoils(
    storyteller: Member, rite: Diablerie, chosen: Sequence[TraitKey], *, shown: str | None = None
) -> None:
    """Put the prize or the price on her sheet."""
    with _moving(storyteller, rite, shown) as (entry, rite):
        book, attacker = entry.chronicle.book, rite.character
        offer = reading.offer_of(book, rite)
        if offer is None:
            raise Refusal("There is no prize or price to name at this step.")
        if len(chosen) != offer.picks or not set(chosen) <= set(offer.options):
            raise Refusal(f"{offer.what} Make {counted(offer.picks, 'choice')} from the list.")
        theirs = traits_of(rite.victim)
        for key in chosen:
            if key[0] in book.rolls.ability_groups and chosen.count(key) > theirs[key]:
                raise Refusal(f"The victim had only {key[1]} {theirs[key]}. Choose another too.")
        if len(chosen) > 1 and not spoils.fits(book, sheet_of(attacker), chosen):
            raise Refusal("That would take her over her generation's limit. Spread the points.")
        for key in chosen:
            _gain(entry, attacker, key)
        what = listed([name for _, name in chosen]) or "nothing, as there is nothing to take"
        _advance(entry, storyteller, rite, rules.Named(what))


def add_elders_effect(
    storyteller: Member, rite: Diablerie, effect: str, nights: int | None = None
) -> None:
    with _moving(storyteller, rite, None) as (entry, rite):
        if rite.step != Step.DONE:
            raise Refusal("An elder's effects follow only from a completed diablerie.")
        until = entry.chronicle.night + timedelta(days=nights - 1) if nights else None
        conditions.begin(entry, rite.character, ELDER, effect, until=until)
        _record(entry, rite, f"The elder's effect: {effect}")
        tell_of(storyteller, rite.character, None, f"{rite.character} is changed: {effect}")


def grant_texts(storyteller: Member, rite: Diablerie, discipline: str) -> None:
    with _moving(storyteller, rite, None) as (entry, rite):
        if discipline not in reading.may_study(entry.chronicle.book, rite):
            raise Refusal(
                "She can study only what the victim knew, once the diablerie is complete."
            )
        said = f"She has the texts, and may study {discipline} without a tutor."
        if rite.moments.filter(text=said).exists():
            raise Refusal(f"She already has the texts for {discipline}.")
        learned_by_diablerie(entry, rite.character, discipline)
        _record(entry, rite, said)
        tell_of(storyteller, rite.character, None, f"{rite.character}: {said}")


def _check_parties(storyteller: Member, attacker: Character, victim: Character) -> None:
    if attacker.pk == victim.pk:
        raise Refusal("She cannot drain herself. Name another victim.")
    for each in (attacker, victim):
        refuse_unless(storyteller.is_storyteller, each)
        if not each.is_vampire:
            raise Refusal(f"Diablerie takes two vampires, and {each} is a {each.kind}.")
    if attacker.state == State.TORPOR:
        raise Refusal(f"{attacker} is in torpor. Wake her first.")
    if Diablerie.objects.filter(victim=victim, step__in=rules.DRAINING).exists():
        raise Refusal(f"{victim} is already being drained. Finish that, or break it off.")
    if Diablerie.objects.filter(character=attacker, step__in=rules.UNDER_WAY).exists():
        raise Refusal(f"{attacker} is in the middle of another diablerie. Finish that first.")


def _check_uninterrupted(entry: OpenEntry, rite: Diablerie, despite: str) -> None:
    """`despite` is the storyteller's reason for going on anyway."""
    if not (why_not := reading.interruption(entry.chronicle.book, rite)):
        return
    if not despite.strip():
        raise Refusal(f"{why_not} Break it off, or give a reason to override the rules.")
    entry.record.override = True
    entry.record.reason, entry.record.staff_note = NEUTRAL_REASON, despite


@contextmanager
def _moving(
    storyteller: Member, rite: Diablerie, shown: str | None
) -> Iterator[tuple[OpenEntry, Diablerie]]:
    with open_entry(storyteller, "diablerie.move", "The draining went on") as entry:
        rite = entry.load(rite)
        rite.character, rite.victim = entry.load_all(Character, [rite.character_id, rite.victim_id])
        refuse_unless(storyteller.is_storyteller, rite.character)
        if not rite.step:
            raise Refusal("This diablerie has been reversed.")
        check_terms(shown, reading.terms_of(entry.chronicle.book, rite))
        # Moves are reversed newest first.
        entry.rely_on_births(Diablerie, [rite.pk])
        entry.rely_on_value(rite, "turn")
        entry.add(rite, "turn", 1)
        flag_own(entry, [rite.character, rite.victim])
        yield entry, rite


def _advance(
    entry: OpenEntry, storyteller: Member, rite: Diablerie, command: rules.Command, said: str = ""
) -> None:
    facts = reading.facts_of(entry.chronicle, rite.character, rite.victim)
    try:
        progress, events = rules.advance(entry.chronicle.book, rite.progress, facts, command)
    except rules.OutOfTurn:
        now = rite.get_step_display().lower()
        raise Refusal(f"That move does not belong to this step ({now}).") from None
    # The step moves first, or the victim's death would stop the diablerie that caused it.
    for name, value in asdict(progress).items():
        entry.set(rite, name, str(value) if isinstance(value, str) else value)
    for event in events:
        _apply(entry, storyteller, rite, event)
    _record(entry, rite, " ".join([said, *(event.text for event in events)]).strip())
    if not rite.under_way:
        text = f"{rite.character}'s diablerie is {rite.get_step_display().lower()}."
        tell_of(storyteller, rite.character, None, text)


def _apply(entry: OpenEntry, storyteller: Member, rite: Diablerie, event: rules.Event) -> None:
    book, attacker, victim = entry.chronicle.book, rite.character, rite.victim
    match event.effect:
        case Effect.DRINK:
            drink(entry, attacker, victim, event.amount)
        case Effect.WOUND:
            if event.amount and event.amount >= reading.health_left(book, victim):
                fall_into_torpor(entry, victim, entry.chronicle.night)
            wounds = victim.wounds
            for _ in range(event.amount):
                wounds = wound(book, wounds, "lethal")
            set_wounds(entry, victim, wounds)
        case Effect.DESTROY:
            entry.record.title, why = NEUTRAL_TITLE, "Final Death"
            set_state(storyteller, victim, State.DESTROYED, seen=victim.state, reason=why)
        case Effect.TAINT:
            until = entry.chronicle.night + timedelta(days=book.diablerie.taint_nights - 1)
            conditions.begin(entry, attacker, TAINT, "Aura tainted by diablerie", until=until)
        case Effect.GENERATION:
            entry.set(attacker, "generation", event.amount)


def _gain(entry: OpenEntry, attacker: Character, key: TraitKey) -> None:
    book, (group, name) = entry.chronicle.book, key
    if group == "derangements":
        outcomes.derange_for_a_time(entry, attacker, name)
        return
    outcomes.change_trait(entry, attacker, key, book.group[group].points.get(name, 1))
    clan = book.clans.get(attacker.clan)
    if group == "disciplines" and not (clan and name in clan.disciplines):
        learned_by_diablerie(entry, attacker, name)


def _record(entry: OpenEntry, rite: Diablerie, text: str) -> None:
    entry.create(Moment(diablerie=rite, text=text), about=rite.character_id)
