"""The live engine's part of the page."""

from typing import Any

from chronicle.figures import listed
from combat.fights.staging import OUT_OF_TURN, Button, Extras, Sight, Stage, button
from combat.live import moments
from combat.live.duels import Duel, duel_of
from combat.live.rules import damage
from combat.live.rules.powers import knows, rules_of, wound_penalty
from combat.live.rules.retests import CLAIMED
from combat.live.rules.rounds import PHASES
from combat.live.rules.state import Blow, LiveScene
from combat.live.rules.traits import CATEGORIES, current
from combat.tracker.rules.health import felled
from combat.tracker.rules.state import Fighter

Live = Sight[LiveScene]
REACHES = (
    ("near", "In person"),
    ("scope", "Through a scope"),
    ("electronics", "Through electronics"),
)
BONUSES = (
    ("item", "An item"),
    ("specialisation", "A specialisation"),
    ("discipline", "A Discipline"),
    ("merit", "A merit (the best counts)"),
    ("body", "A merit that changes the body"),
    ("fetish", "A fetish (the best counts)"),
    ("other", "Something else"),
)


def live_stage(sight: Live) -> Stage:
    scene, rules, duel = sight.scene, rules_of(sight.book), duel_of(sight)
    declaring = bool(scene.round) and scene.phase == "declare"
    parts: dict[str, Any] = {
        "duel": duel,
        "busy": scene.busy and sight.viewer.runs,
        "declaring": declaring,
        "declarings": moments.declarings(sight) if declaring else [],
        "moments": [] if scene.busy else moments.moments(sight),
        "order": moments.order(sight),
        "pre_emptions": moments.pre_emptions(sight),
        "blows": [] if scene.challenges else _blows(sight),
        "inklings": _inklings(sight),
        "actors": [(her.id, her.who.name) for her in sight.hers],
        "deeds": list(rules.deeds),
        "abilities": sight.book.group["abilities"].names,
        "categories": CATEGORIES,
        "steps": range(rules.movement.steps + 1),
        "off_hand": rules.off_hand,
        "celerity_blood": rules.celerity_blood,
        "run_against": rules.movement.run_against,
        "reaches": REACHES,
        "bonuses": BONUSES,
        "sources": (*CLAIMED.items(), ("situation", "Another situation")),
    }
    call, hers = _call(sight, duel, parts)
    cards = {her.id: _extras(sight, her) for her in sight.seen}
    return Stage(
        "combat/live", _when(sight, parts), call, hers and not sight.viewer.runs, cards, parts
    )


def _when(sight: Live, parts: dict[str, Any]) -> str:
    scene = sight.scene
    if not scene.round:
        return ""
    # A phase in which only the hidden act would give them away.
    phase = PHASES.get(scene.phase) if parts["order"] else None
    return f"Round {scene.round} · {phase}" if phase else f"Round {scene.round}"


def _call(sight: Live, duel: Duel | None, parts: dict[str, Any]) -> tuple[str, bool]:
    """The line that tells the room what is happening, and whether it waits on the viewer."""
    if duel:
        attackers = (
            f"A mob of {len(duel.pairings)}" if duel.mob else duel.pairings[0].corners[0].name
        )
        defender = duel.pairings[0].corners[1].name.replace("The narrator", "the narrator")
        return f"{attackers} against {defender}", duel.waits_on_her
    if parts["blows"]:
        return f"A blow reaches {parts['blows'][0]['name']}", True
    if acting := parts["moments"]:
        if not sight.viewer.runs and any(each.hers for each in acting):
            return "Your moment", True
        names = [each.name for each in acting]
        return f"{listed(names, 3)} {'act' if len(names) > 1 else 'acts'}", False
    if parts["declaring"] and not sight.scene.busy:
        waiting = any(not each.said for each in parts["declarings"])
        return (
            "Declare your action" if waiting and not sight.viewer.runs else "Declarations"
        ), waiting
    if sight.scene.round or sight.scene.busy or sight.scene.alone:
        return "Waiting for the narrator" if not sight.viewer.runs else "Nearly settled", False
    return "The scene is gathering", False


def _blows(sight: Live) -> list[dict[str, Any]]:
    return [
        {
            "id": blow.id,
            "name": sight.name(blow.fighter),
            "levels": damage.in_words(blow),
            "buttons": _answers(sight, sight.scene.fighter(blow.fighter), blow),
        }
        for blow in sight.scene.blows
        if sight.knows(blow.fighter)
    ]


def _answers(sight: Live, her: Fighter, blow: Blow) -> list[Button]:
    rules, answers = rules_of(sight.book), [button("Take it", "Take", "primary")]
    for power in damage.soaks_open(sight.book, her, blow):
        name, paid = power.title(), "a tie will do"
        answers.append(button(name, "Soak", "", "needs a win", power=power))
        answers.append(
            button(f"{name}, spending stamina", "Soak", "", paid, power=power, stamina=1)
        )
    if knows(sight.book, her, "aegis"):
        willpower = f"{rules.aegis_willpower} permanent Willpower"
        physical = f"{rules.aegis_physical} permanent Physical Traits"
        answers.append(button("Aegis", "Aegis", "", willpower, pay="willpower"))
        answers.append(button("Aegis", "Aegis", "", physical, pay="physical"))
    return answers


def _inklings(sight: Live) -> list[dict[str, Any]]:
    return [
        {"id": each.id, "name": sight.name(each.fighter), "noticed": each.noticed}
        for each in sight.scene.inklings
        if sight.knows(each.fighter)
    ]


def _extras(sight: Live, her: Fighter) -> Extras:
    book, scene, body = sight.book, sight.scene, her.body
    majestic = her.id in scene.majestic
    extras = Extras(tags=["Celerity"] * (her.id in scene.quick) + ["Majesty"] * majestic)
    if not sight.viewer.knows(her):
        return extras
    extras.tags += ["Ignoring wounds"] * (her.id in scene.steeled)
    extras.tags += ["Aegis"] * (her.id in scene.shielded)
    offers = extras.buttons
    for category in CATEGORIES:
        title, full = category.title(), sum(body.traits.get(category, {}).values())
        extras.figures.append((title, f"{current(body, category)}/{full}"))
        if any(body.spent.get(category, {}).values()) and title not in body.renewed:
            offers.append(button(f"Renew {title}", "Renew", "", "1 Willpower", category=category))
    lost = any(body.spent.get("physical", {}).values())
    if lost and knows(book, her, "prowess") and "Prowess" not in body.renewed:
        offers.append(button("Renew strength", "Prowess", "", "Prowess"))
    if wound_penalty(book, scene, her)[0]:
        offers.append(button("Ignore wounds", "Steel", "", "1 Willpower"))
    if knows(book, her, "majesty"):
        offers.append(button("Drop Majesty" if majestic else "Majesty", "Majesty", on=not majestic))
    if not scene.round and knows(book, her, "alacrity") and her.id not in scene.quick:
        offers.append(button("Celerity", "Quicken", "", f"{rules_of(book).celerity_blood} blood"))
    if sight.viewer.runs and scene.now and not felled(book, body):
        offers.append(
            button("Act now", "Interject", "", "overrules the order", overrule=OUT_OF_TURN)
        )
    return extras
