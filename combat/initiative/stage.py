"""The initiative list's part of the page."""

from typing import Any, NamedTuple

from chronicle.rulebooks.schema import Rulebook
from combat.fights.staging import Button, Extras, Place, Sight, Stage, button
from combat.fights.turn_taking import from_now, whose_turn
from combat.initiative.rules.state import ListScene
from combat.initiative.rules.turns import rated, rules_of, working
from combat.tracker.rules.health import felled
from combat.tracker.rules.state import Fighter
from sheets.vitals.rules import DAMAGE

View = Sight[ListScene]
ENDING = "Conditions are lifted. Wounds, and what was spent, stay on the sheets."


class Entrant(NamedTuple):
    id: str
    name: str
    total: int | None
    working: str


def initiative_stage(sight: View) -> Stage:
    scene, runs = sight.scene, sight.viewer.runs
    acting = scene.fighter(scene.turn) if scene.turn else None
    parts: dict[str, Any] = {
        "order": _order(sight),
        "formula": formula(sight.book),
        "usual_trait": next(iter(rules_of(sight.book).traits), ""),
        "spending": [] if runs else [(her.who.name, _spending(sight, her)) for her in sight.hers],
    }
    if acting and sight.knows(acting.id):
        parts["turn_stamp"] = scene.moment_stamp
    if runs:
        parts["entrants"] = [_entrant(sight, her) for her in scene.present]
        parts["harms"] = [button(kind.title(), "Wound", kind=kind) for kind in DAMAGE]
    call, hers = whose_turn(sight, acting)
    cards = {her.id: _extras(sight, her) for her in sight.hers}
    when = f"Round {scene.round}" if scene.round else ""
    return Stage("combat/initiative", when, call, hers and not runs, cards, parts, ENDING)


def formula(book: Rulebook) -> str:
    rules = rules_of(book)
    terms = [*rules.traits, *[f"{rules.dice}d{rules.sides}"] * bool(rules.dice)]
    return (" + ".join(terms) or "0") + ", less her wound penalty" * rules.wounds


def _entrant(sight: View, her: Fighter) -> Entrant:
    score = sight.scene.scores.get(her.id)
    parts = score.parts if score else rated(sight.book, her)
    return Entrant(her.id, her.who.name, score.total if score else None, working(parts))


def _order(sight: View) -> list[Place]:
    scene, viewer, places = sight.scene, sight.viewer, []
    for her in scene.order if scene.round and not scene.over else ():
        if not viewer.sees(her):
            continue
        score, down = scene.scores[her.id], bool(felled(sight.book, her.body))
        said = [f"initiative {score.total}: {working(score.parts)}"] * viewer.plays(her)
        place = Place(
            sight.name(her.id),
            now=her.id == scene.turn,
            done=her.id != scene.turn and (her.id in scene.acted or down),
            down=down,
            hers=viewer.plays(her),
            count=score.total if viewer.runs else None,
            doing=" · ".join([*her.marked, *said]),
        )
        places.append(place)
    return from_now(places)


def _spending(sight: View, her: Fighter) -> list[Button]:
    words, body = sight.book.words, her.body
    pools = (("blood", words.blood, body.blood), ("willpower", words.willpower, body.willpower))
    hers = {"fighter": her.id, "at": sight.scene.round_stamp, "points": -1}
    return [
        button(f"Spend 1 {word}", "Pool", "", f"{left} left", pool=pool, **hers)
        for pool, word, left in pools
        if left
    ]


def _extras(sight: View, her: Fighter) -> Extras:
    scene, extras = sight.scene, Extras()
    if score := scene.scores.get(her.id):
        extras.figures.append(("Initiative", str(score.total)))
    waits = scene.round and scene.turn != her.id and not felled(sight.book, her.body)
    if sight.viewer.runs and waits:
        extras.buttons.append(button("Act now", "GiveTurn", at=scene.moment_stamp))
    return extras
