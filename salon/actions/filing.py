"""Filing, editing and withdrawing an action."""

from dataclasses import dataclass, replace

from django.urls import reverse

from chronicle.figures import counted, total
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member, Period
from chronicle.notices.services import Word, tell
from chronicle.periods.models import Stage
from chronicle.periods.reading import require_open
from chronicle.refusal import Refusal
from salon.actions import aiming, reading, rules
from salon.actions.models import Action, Clue
from salon.actions.rules import Funding, Verb
from salon.actions.sitting import Sitting
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import tell_player
from sheets.models import Character
from sheets.purchases.requests import check_approver
from sheets.seats.reading import in_use

CHANGED = "That action has been edited or withdrawn since. Look at her actions again."


@dataclass(frozen=True)
class Plan:
    sphere: str
    verb: Verb
    # For a Favour, its level.
    points: int
    target: Character | None = None
    clue: Clue | None = None
    words: str = ""


def file(
    member: Member,
    character: Character,
    period: Period,
    plan: Plan,
    *,
    replacing: Action | None = None,
    regardless: str = "",
) -> Action:
    """`regardless` is a storyteller's reason to file late, or against a holder unknown to her."""
    code, title = ("edit", "Edited") if replacing else ("file", "Filed")
    with open_entry(member, f"influence.{code}", f"{title} an influence action") as entry:
        character, period = _admit(entry, member, character, period, regardless)
        sitting = Sitting(entry.chronicle, period)
        aimed = plan.verb in rules.AIMED and plan.target
        action = Action(
            period=period,
            character=character,
            sphere=plan.sphere,
            verb=plan.verb.value,
            points=plan.points,
            target=entry.load(aimed) if aimed else None,
            clue=plan.clue if plan.verb == Verb.TRACE else None,
            words=plan.words,
        )
        old = _standing(entry, replacing) if replacing else None
        if old and (old.character_id, old.period_id) != (character.pk, period.pk):
            raise Refusal(CHANGED)
        _check(sitting, action, old)
        if action.target and not (old and old.target_id == action.target_id):
            unknown = aiming.objection(
                entry.chronicle, character, plan.sphere, plan.verb, action.target
            )
            refuse_or_override(entry, member, character, unknown, regardless)
        if old:
            entry.set(old, "points", 0)
        entry.create(action)
        _tell_player(entry, member, action, title)
        if plan.verb == Verb.LEND or (old and old.verb == Verb.LEND):
            tell_borrowers(entry, period, sitting.funding)
    return action


def withdraw(member: Member, action: Action) -> None:
    with open_entry(member, "influence.withdraw", "Withdrew an influence action") as entry:
        _, period = _admit(entry, member, action.character, action.period, "")
        action = _standing(entry, action)
        before = Sitting(entry.chronicle, period).funding
        entry.set(action, "points", 0)
        _tell_player(entry, member, action, "Withdrew")
        if action.verb == Verb.LEND:
            tell_borrowers(entry, period, before)


def _admit(
    entry: OpenEntry, member: Member, character: Character, period: Period, regardless: str
) -> tuple[Character, Period]:
    character, period = entry.load(character), entry.load(period)
    refuse_unless(may_play(member, character), character)
    if not in_use(entry.chronicle):
        raise Refusal("This chronicle does not use Influence.")
    try:
        require_open(entry.chronicle, period)
    except Refusal as late:
        if period.stage not in (Stage.OPEN, Stage.CLOSED):
            raise
        refuse_or_override(entry, member, character, str(late), regardless)
    return character, period


def refuse_or_override(
    entry: OpenEntry, member: Member, character: Character, rule: str, why: str
) -> None:
    """`rule` is the one that her filing breaks, if any. A storyteller's reason sets it aside."""
    if not rule:
        return
    if not (member.is_storyteller and why.strip()):
        raise Refusal(rule)
    check_approver(entry, member, character)
    entry.record.reason = why
    entry.depart_from([rule])


def _standing(entry: OpenEntry, action: Action) -> Action:
    action = entry.load(action)
    if not action.points:
        raise Refusal(CHANGED)
    return action


def _check(sitting: Sitting, action: Action, old: Action | None) -> None:
    place = action.character_id, action.sphere
    stake = sitting.stakes.get(place)
    if not stake or not (stake.level or stake.reach):
        raise Refusal(f"{action.character} holds nothing in {action.sphere}.")
    if action.clue:
        hers = reading.open_clues(action.character).filter(sphere=action.sphere)
        if not hers.filter(pk=action.clue.pk).exists():
            raise Refusal(f"That is not an open trail of hers in {action.sphere}.")
    others = [d for d in sitting.deeds if d.place == place and not (old and d.key == old.pk)]
    book, purse = sitting.chronicle.book, sitting.funding.purses[place]
    deed = reading.deed_of(action)
    if old and old.verb == action.verb and action.points <= old.points:
        # Overspent by a withdrawn loan, she may still cut back a step at a time.
        over = rules.spent(book, [*others, deed]) - total(purse)
        purse = (*purse, replace(purse[0], amount=max(over, 0)))
    if objection := rules.objection(book, stake, purse, others, deed):
        raise Refusal(objection)


def _tell_player(entry: OpenEntry, actor: Member, action: Action, did: str) -> None:
    her = entry.load(action.character)
    text = f"{actor} {did.lower()} an action in {action.sphere} for {her}."
    tell_player(actor, her, text, _page(entry, her))


def tell_borrowers(entry: OpenEntry, period: Period, before: Funding) -> None:
    """Tell each whose loans have changed what she has now, and never from whom."""
    after = Sitting(entry.chronicle, period).funding
    for place, purse in after.purses.items():
        lent = rules.on_loan(purse)
        if lent == rules.on_loan(before.purses.get(place, ())):
            continue
        her = entry.load_all(Character, [place[0]])[0]
        text = f"{her} now has {counted(lent, 'point')} of {place[1]} on loan for {period}."
        if any(each.why for each in after.deeds if each.deed.place == place):
            text += " She has filed more than she can pay for."
        if her.player_id and not her.is_gone:
            tell([Word(her.player_id, text, _page(entry, her))])


def _page(entry: OpenEntry, character: Character) -> str:
    return f"{reverse('influence_actions', args=[entry.chronicle.slug])}?as={character.pk}"
