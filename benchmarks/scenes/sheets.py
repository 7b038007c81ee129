"""The forms that a sheet offers only while something is the matter with her."""

from collections.abc import Iterator

from benchmarks.pages import Page
from benchmarks.scenes.stage import Stage, page
from chronicle.house_rules.services import change_rule
from sheets.beast import sins, trials
from sheets.blood.feeding import Meal, feed
from sheets.blood.torpor import take_damage
from sheets.creation.models import Draft
from sheets.diablerie import services as diablerie
from sheets.endings import services as endings
from sheets.models import Condition, State
from sheets.purchases.services import ask
from sheets.rolls.casting import Hand
from sheets.states.services import set_state
from sheets.vitals.services import change_pool, take_wound

NINES = Hand(dice=lambda count: [9] * count)
ONES = Hand(dice=lambda count: [1] * count)


def drafts(stage: Stage) -> Iterator[Page]:
    draft = Draft.objects.filter(chronicle=stage.chronicle, stage="submitted").earliest("pk")
    yield page(stage.storyteller, "approve_draft", draft.pk)
    yield page(stage.storyteller, "return_draft", draft.pk)


def purchases(stage: Stage) -> Iterator[Page]:
    teller = stage.storyteller
    flaw = stage.chronicle.book.group["flaws"].names[0]
    pupil = stage.extra("The Pupil", traits={("flaws", flaw): 1})
    yield page(teller, "reprove", pupil.pk, group="flaws", name=flaw)
    if not stage.chronicle.book.advancement.tutors:
        change_rule(teller, ("advancement", "tutors"), True, reason="Nobody learns alone")
    lesson = ask(teller, pupil, ("disciplines", "Obfuscate"), tutor=stage.hers)
    yield page(stage.player, "lesson", lesson.pk)


def wounds(stage: Stage) -> Iterator[Page]:
    teller, her = stage.storyteller, stage.hers
    take_wound(teller, her, "lethal")
    yield page(stage.player, "heal_acting", her.pk, kind="lethal")
    if her.blood:
        change_pool(teller, her, "blood", -1)
    feed(teller, her, Meal("Adult", 1, carried="gin", nights=2))
    carried = Condition.objects.filter(character=her, kind="carried").latest("pk")
    yield page(teller, "carried", her.pk, carried.pk)
    burnt = stage.extra("The Burnt")
    take_damage(teller, burnt, "aggravated", len(stage.chronicle.book.health) + 1, knowing=True)
    yield page(teller, "spare", burnt.pk)


def beast(stage: Stage) -> Iterator[Page]:
    teller, sinner, sleeper = stage.storyteller, stage.extra("The Sinner"), stage.extra("The Old")
    sin = sins.note_sin(teller, sinner, 1, "The night porter")
    trials.make_test(teller, sin, ONES)
    yield page(teller, "trial_mark", sin.pk)
    set_state(teller, sleeper, State.TORPOR, seen=sleeper.state, reason="Asleep for a century")
    rite = diablerie.begin(teller, stage.extra("The Leech"), sleeper, reason="Found her first")
    diablerie.drain(teller, rite, sleeper.blood)
    while rite.step != "done":
        diablerie.contest(teller, rite, NINES)
        rite.refresh_from_db()
    yield page(teller, "diablerie_elder", rite.pk)


def ending(stage: Stage) -> Iterator[Page]:
    teller, her, plan = stage.storyteller, stage.extra("The Departed"), endings.Plan(State.RETIRED)
    endings.end(
        teller, her, plan, seal=endings.preview(teller, her, plan).seal, reason="Moved away"
    )
    yield page(teller, "ending", her.pk)
