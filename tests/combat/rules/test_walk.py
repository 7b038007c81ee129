"""Any command, from anyone, at any moment. Plain seeds, since most steps are refused and cheap."""

import random
from typing import get_args

import pytest

from chronicle.refusal import Refusal
from combat.live.rules.deeds import MOVES
from combat.live.rules.state import LiveScene
from tests.support.scenes import COMMANDS, NARRATOR, ONLOOKER, Fight

PLAYERS = ("Ann", "Bea", "Cat", "Dot")
IN_A_CHALLENGE = (
    *("Thrown", "Show", "Show", "Show", "Again", "Again", "Cancel", "Compare", "Settle", "Accept"),
    *("Stance", "CallNegative", "ClaimStatus", "AnswerStatus"),
)
NAMES = ("Physical", "Melee", "Brawl", "Clumsy", "Shy", "Darkness", "Range", "Might", "Willpower")


def cast():
    fight = Fight().add("Ann", Celerity=5, Potence=5, Melee=2, Dominate=1, Shy=1, status=2)
    fight.add("Bea", Fortitude=5, Presence=5, Tough=2, Brawl=1, Clumsy=1, status=1, blood=2)
    fight.add("Cat", Physical=2, Social=1, Celerity=2, Fortitude=4, lethal=5, willpower=1)
    fight.add("Dot", Physical=15, Dementation=1, Potence=2, hidden=True)
    fight.do("AddExtras", who="two guards")
    return fight


def likely(scene):
    if scene.challenge:
        return IN_A_CHALLENGE
    if scene.blows:
        return ("Take", "Soak", "Soak", "Aegis")
    if scene.pending:
        return ("Attack", "Attack", "Attack", "Move", "PreEmpt", "Notice")
    return ("Declare", "Declare", "Countdown", "Attack") if scene.round else ("Begin", "Attack")


def plausible(fight, rng, do):
    scene = fight.scene
    people = [str(each) for each in scene.fighters]
    deeds = [*fight.book.challenges.deeds, *MOVES, "social", "Juggle", *["Weapon", "Presence"] * 4]
    choices = {
        **dict.fromkeys(("fighter", "target", "riposte", "to"), people),
        **dict.fromkeys(("name", "ability", "label", "condition", "alias", "text"), NAMES),
        **dict.fromkeys(("deed", "extra"), deeds),
        "power": NAMES,
        "kind": ("Guard",),
        "who": ("a fledgling", "two hunters"),
        "bid": ("Status", "Blood", "Intensity", "Quick", "Witty"),
        "allies": [rng.sample(people, 2)],
        "slot": [slot.id for slot in (*scene.now, *scene.now, *scene.pending[:2])],
        "blow": [blow.id for blow in scene.blows],
        "inkling": [inkling.id for inkling in scene.inklings],
        "harm": ("bashing", "lethal", "aggravated"),
        "points": (-1, 0, 1),
        "overrule": ("Because",),
    }
    fields = {}
    for name, field in COMMANDS[do].model_fields.items():
        if name in ("at", "bout") or not (field.is_required() or rng.random() < 0.5):
            continue
        words = [each for each in get_args(field.annotation) if isinstance(each, str)]
        figures = (True, False) if field.annotation is bool else (0, 1, 2, 3, 9)
        fields[name] = rng.choice(words or choices.get(name, figures) or ["gone"])
    return fields | {"nth": rng.randrange(len(scene.challenge.bouts)) if scene.challenge else 0}


def check(scene):
    assert LiveScene.model_validate_json(scene.model_dump_json()) == scene
    for her in scene.fighters:
        body, wounds = her.body, her.body.wounds
        pools = [body.blood, body.willpower, body.status, her.blood_this_turn]
        pools += [wounds.bashing, wounds.lethal, wounds.aggravated, *body.raised.values()]
        pools += [
            n for held in (*body.traits.values(), *body.spent.values()) for n in held.values()
        ]
        assert min(pools) >= 0


def bring_on(fight):
    """To the top of the next round, with nothing overruled."""
    for _ in range(200):
        scene = fight.scene
        bouts = scene.challenge.bouts if scene.challenge else []
        if undecided := [n for n, bout in enumerate(bouts) if not bout.outcome]:
            nth = undecided[0]
            fight.do("Compare" if bouts[nth].tied else "Thrown", nth=nth, won="attacker")
        elif bouts:
            fight.do("Settle")
        elif scene.blows:
            fight.do("Take", blow=scene.blows[0].id)
        elif scene.phase != "declare":
            fight.do("Move", slot=scene.now[0].id, how="Wait")
        else:
            return
    pytest.fail("The scene is wedged.")


def walk(seed, steps):
    fight, rng = cast(), random.Random(seed)
    anything = [name for name in COMMANDS if name != "End"]
    for step in range(1, steps + 1):
        do = rng.choice(likely(fight.scene) if rng.random() < 0.7 else anything)
        by = NARRATOR if rng.random() < 0.7 else rng.choice(PLAYERS)
        fight.draws, fight.seconds = rng.randrange(12), step * 10
        try:
            fight.do(do, by, **plausible(fight, rng, do))
        except Refusal:
            pass
        else:
            check(fight.scene)
        if step % 100 == 0:
            scene, told = fight.scene, len(fight.events)
            bring_on(fight)
            fight.do("End")
            fight.scene, fight.events = scene, fight.events[:told]
    public = fight.log(ONLOOKER)
    assert not any(str(her) in public for her in map(fight.__getitem__, PLAYERS) if her.hidden)
    assert not any(word in fight.log(by) for by in PLAYERS for word in ("Totals", "Overruled"))
    return fight


@pytest.mark.parametrize("seed", range(8))
def test_a_scene_survives_anything_and_can_always_be_brought_on(seed):
    walk(seed, 400)
