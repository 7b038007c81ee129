"""Any command, from anyone, at any moment. Plain seeds, since a refused step is cheap."""

import json
import random
import re
from copy import copy
from functools import cache
from typing import get_args

import pytest

from chronicle.refusal import Refusal
from combat.dice.rules import attacks, damage
from combat.dice.rules.engine import DICE
from combat.dice.rules.gear import owned, rounds_in
from combat.dice.rules.readying import Arm
from combat.dice.rules.state import DiceScene
from combat.dice.rules.turns import has_a_turn
from combat.tracker.rules.play import Chance, carry_out
from combat.tracker.rules.roster import Enter
from sheets.characters.rules import blood_max
from tests.support.dice_scenes import COMMANDS, DiceFight, ware
from tests.support.scenes import NARRATOR, ONLOOKER

SEEDS, STEPS = range(12), 250
PLAYERS = ("Ann", "Bea", "Cat", "Dot")
CUFFS = "Police handcuffs"
AT_STAGE = {
    "defence": ("Defend",) * 5 + ("FullDefence",),
    "damage": ("RollDamage",) * 8 + ("Rescore", "Amend"),
    "confirm": ("Confirm",) * 8 + ("Rescore", "Amend"),
}


def cast(rng, seed):
    fight = DiceFight({"combat": {"each_round": rng.random() < 0.5}})
    fight.add("Ann", Celerity=3, Potence=2, gear=["Stake", "Small SMG", "Light revolver", CUFFS])
    fight.add(
        "Bea", Fortitude=2, Protean=2, blood=4, gear=["Crossbow", "Kevlar vest", "Axe", CUFFS]
    )
    fight.add("Cat", kind="ghoul", lethal=2, willpower=1, gear=["Molotov cocktail", "Stun gun"])
    fight.add("Dot", hidden=True, Potence=3, gear=["Sword", "Heavy chain"])
    fight.do("AddExtras", who="a guard")
    fight.run(Arm(fighters=[fight["Guard"].id], gear=ware("Shotgun")))
    # Most open with an ambush, since chance seldom strings these together.
    if seed % 2:
        fight.hit("Ann", "Bea", "Hold").hit("Ann", "Bea", "Bite to feed")
        fight.hit("Dot", "Cat", "Disarm", "Sword", dealt=4)
        fight.do("Bind", fighter="Dot", target="Guard", gear="Heavy chain", overrule="He submits")
    elif seed % 4:
        fight.hit("Dot", "Bea", "Clinch")
    else:
        fight.hit("Ann", "Dot", "Disarm", "Stake", dealt=4)
    fight.do("Mark", fighter="Dot", condition="Prone")
    fight.source = rng.randrange
    return fight


def likely(fight):
    scene = fight.scene
    if scene.exchange:
        return AT_STAGE[fight.stage]
    if not scene.round and fight.footing("Ann").feeding:
        return ("Begin", "Drink")
    if not scene.turn:
        return ("Begin", "Attack", "Clear", "PickUp")
    footing = scene.footings[scene.turn]
    invited = {
        ("Resist", "Resist", "GiveIn", "Spare", "ForAll", "ForAll"): scene.dreads,
        ("BreakFree", "Crush", "LetGo", "Bind"): scene.grips_of(fight[fight.turn]),
        ("Drink",) * 4: footing.feeding,
        ("Strain", "Strain"): footing.bonds,
        ("PickUp",) * 4: footing.dropped,
        ("Free", "Loose", "Loose"): any(each.bonds for each in scene.footings.values()),
        ("Calm", "Resolve"): fight[fight.turn].body.frenzied,
        ("Clear", "Heal"): fight[fight.turn].body.wounds.total,
        ("Rise",) * 4: fight[fight.turn].conditions,
        ("Reload",) * 4: footing.loaded,
        ("Rate", "Rate"): fight[fight.turn].is_extra,
        ("Attack",) * 5: not footing.attacks,
        ("EndTurn", "EndTurn", "GiveTurn"): True,
    }
    return [do for names, fitting in invited.items() if fitting for do in names]


def plausible(fight, rng, do):
    scene, rules = fight.scene, fight.book.combat
    people = [str(each) for each in scene.fighters]
    her = fight[fight.turn if fight.turn and rng.random() < 0.8 else rng.choice(people)]
    gear, footing = [each.key for each in owned(scene, her)], scene.footing(her)
    choices = {
        **dict.fromkeys(("target", "to"), people),
        **dict.fromkeys(("gear", "second"), gear + footing.dropped * 4),
        **dict.fromkeys(("name", "attribute"), ("Strength", "Dexterity", "Wits", "Luck")),
        **dict.fromkeys(("condition", "alias", "text", "what"), ("Prone", "{0} }")),
        **dict.fromkeys(("faces", "their_faces"), ("9 1 6", "0 8 7 6 2 1", *[""] * 8)),
        "fighter": [str(her)],
        "others": [rng.sample(people, 2)],
        "ability": ("Brawl", "Occult"),
        "specialty": ("Brawl: Boxing",),
        "kind": ("Guard",),
        "who": ("a fledgling",),
        "manoeuvre": [*rules.manoeuvres, "Juggle"],
        "defence": [*rules.defences],
        "called": [*rules.called_shots],
        "position": [*rules.positions],
        "cover": [*rules.cover],
        "cause": ("A torch", "Taunts", "Smell of blood"),
        "dread": [dread.id for dread in scene.dreads],
        "effects": [rng.sample(list(damage.EFFECTS), 2)],
        "harm": ("fire", "bashing", "lethal", "aggravated"),
        "points": (-1, 0, 1),
        "overrule": ("Because", ""),
    }
    fields = {}
    if do == "Drink":
        choices["fighter"] = [name for name in people if fight.footing(name).feeding]
    for name, field in COMMANDS[do].model_fields.items():
        if name in ("at", "mark") or not (field.is_required() or rng.random() < 0.5):
            continue
        words = [each for each in get_args(field.annotation) if isinstance(each, str)]
        figures = (True, False) if field.annotation is bool else (0, 1, 2, 3, 9)
        fields[name] = rng.choice(words or choices.get(name, figures) or ["gone"])
    if do == "PickUp" and footing.dropped:
        fields["gear"] = footing.dropped[0]
    if do in ("Attack", "Bind") and footing.opening:
        fields["target"] = str(scene.fighter(footing.opening))
    if do == "Attack" and rng.random() < 0.9:
        found = attacks.open_to(fight.book, scene, her, fight[fields["target"]])
        able = [each for each in found if not each.plan.obstacle]
        # Weighted, since much else follows only from these.
        rare = [each for each in able if each.name in ("Hold", "Clinch", "Bite to feed", "Disarm")]
        chosen = rng.choice(able + rare * 4 or found)
        fields |= {"manoeuvre": chosen.name, "gear": chosen.gear.key if chosen.gear else ""}
    return fields | {"nth": rng.randrange(len(scene.exchange.marks)) if scene.exchange else 0}


def check(fight):
    book, scene = fight.book, fight.scene
    for her in scene.fighters:
        body = her.body
        assert 0 <= body.blood <= blood_max(book, vampire=body.vampire, generation=body.generation)
        assert 0 <= body.willpower <= body.permanent_willpower
        assert min(fight.wounds(str(her))) >= 0 and body.wounds.total <= len(book.health)
        for gun in owned(scene, her):
            assert 0 <= rounds_in(scene, her, gun) <= (gun.clip or 1) + gun.chambered
    if scene.round and not scene.exchange:
        assert bool(scene.turn) == any(map(has_a_turn, scene.present))


def bring_to_an_end(fight):
    """On a copy, with nothing overruled."""
    fight = copy(fight)
    fight.events, fight.history, fight.source = [], [*fight.history], lambda sides: 7
    while exchange := fight.scene.exchange:
        if exchange.stage == "confirm":
            fight.do("Confirm")
        elif exchange.stage == "defence":
            fight.do("Defend", nth=[mark.answered for mark in exchange.marks].index(False))
        else:
            fight.do("RollDamage", nth=[mark.rolled for mark in exchange.marks].index(False))
    if fight.turn:
        before = fight.scene.round, fight.turn
        assert (fight.do("EndTurn").scene.round, fight.turn) != before
    return fight.do("End")


@cache
def walk(seed):
    rng = random.Random(seed)
    fight, anything = cast(rng, seed), [name for name in COMMANDS if name != "End"]
    for step in range(STEPS):
        do = rng.choice(likely(fight) if rng.random() < 0.7 else anything)
        by = NARRATOR if rng.random() < 0.8 else rng.choice(PLAYERS)
        try:
            fight.do(do, by, **plausible(fight, rng, do))
        except Refusal:
            continue
        check(fight)
        if step % 8 == 0:
            bring_to_an_end(fight)
            assert DiceScene.model_validate_json(fight.scene.model_dump_json()) == fight.scene
    return fight


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_survives_anything_and_replays_to_the_same_state(seed):
    fight, scene = bring_to_an_end(walk(seed)), DiceScene()
    kinds = COMMANDS | {"Enter": Enter, "Arm": Arm}
    for command, by, chance in fight.history:
        stored = json.dumps(command.model_dump(mode="json", exclude_defaults=True))
        again = kinds[type(command).__name__].model_validate(json.loads(stored))
        kept = Chance.model_validate_json(chance.model_dump_json())
        drawn, kept.drawn = kept.drawn, []
        play = carry_out(fight.book, scene, again, by, kept, lambda _, drawn=drawn: drawn.pop(0))
        DICE.after(play)
        scene = play.scene
        assert not drawn
    assert scene == fight.scene


@pytest.mark.parametrize("seed", SEEDS)
def test_no_player_reads_what_is_not_hers(seed):
    fight = walk(seed)
    assert not re.search("initiative|at difficulty|Soak|Willpower", fight.log(ONLOOKER))
    for name in PLAYERS:
        log = fight.log(name)
        assert set(re.findall(r"(.*) has initiative", log)) <= {name}
        assert not re.search("in secret|Overruled", log)


def test_every_command_succeeds_somewhere():
    steps = (step for seed in SEEDS for step in bring_to_an_end(walk(seed)).history)
    assert set(COMMANDS) - {type(command).__name__ for command, _, _ in steps} == set()
