"""The dice engine's part of the page."""

from typing import Any

from combat.dice import offers
from combat.dice.clashes import Clash, clash_of
from combat.dice.rules import blood, pools
from combat.dice.rules import gear as arms
from combat.dice.rules.actions import rollable
from combat.dice.rules.beast import PERILS, virtue_test
from combat.dice.rules.damage import EFFECTS
from combat.dice.rules.gear import rules_of
from combat.dice.rules.grips import wrestling
from combat.dice.rules.turns import has_a_turn
from combat.dice.showing import Table, offer, terms
from combat.fights.staging import OUT_OF_TURN, Button, Extras, Place, Stage, button
from combat.fights.turn_taking import from_now, whose_turn
from combat.tracker.rules.health import carried, felled
from combat.tracker.rules.state import Fighter
from sheets.blood.rules import healing
from sheets.vitals.rules import DAMAGE


def dice_stage(sight: Table) -> Stage:
    book, scene, runs = sight.book, sight.scene, sight.viewer.runs
    rules, clash = rules_of(book), clash_of(sight)
    acting = scene.fighter(scene.turn) if scene.turn and not scene.exchange else None
    turn = offers.turn_of(sight, acting) if acting and sight.knows(acting.id) else None
    dreads = _dreads(sight)
    parts: dict[str, Any] = {
        "clash": clash,
        "turn": turn,
        "turn_stamp": scene.moment_stamp if turn else "",
        "turn_heals": _healing(sight, acting) if acting and turn else [],
        "dreads": dreads,
        "due": [each["id"] for each in dreads if each["due"]],
        "order": _order(sight),
        "ladders": [(h.who.name, offers.ladder(sight, h)) for h in sight.hers if not runs],
        "rules": rules,
        "attributes": rollable(book, book.rolls.attribute_groups),
        "abilities": rollable(book, book.rolls.ability_groups),
    }
    if runs:
        parts["actors"] = [(her.id, her.who.name) for her in scene.present]
        parts["extras_defend"], parts["effects"] = scene.extras_defend, EFFECTS.items()
        parts["triggers"], parts["harms"] = book.beast.frenzy, [(kind, kind) for kind in DAMAGE]
    call, hers = _call(sight, clash, acting)
    cards = {her.id: _extras(sight, her) for her in sight.seen}
    when = f"Round {scene.round}" if scene.round else ""
    waits = hers or any(each["due"] for each in dreads)
    return Stage("combat/dice", when, call, waits and not runs, cards, parts)


def _call(sight: Table, clash: Clash | None, acting: Fighter | None) -> tuple[str, bool]:
    if clash:
        return clash.call, any(side.buttons for side in clash.sides)
    return whose_turn(sight, acting)


def _order(sight: Table) -> list[Place]:
    scene = sight.scene
    places = [
        Place(
            sight.name(her.id),
            now=her.id == scene.turn,
            done=her.id != scene.turn and (her.id in scene.acted or not has_a_turn(her)),
            down=bool(felled(sight.book, her.body)),
            hers=sight.viewer.plays(her),
            count=scene.footing(her).initiative[0] if sight.viewer.runs else None,
            doing=f"initiative {scene.footing(her).initiative[0]}" * sight.viewer.plays(her),
        )
        for her in (scene.order if scene.round and not scene.over else ())
        if sight.sees(her.id)
    ]
    return from_now(places)


def _dreads(sight: Table) -> list[dict[str, Any]]:
    book, scene, found = sight.book, sight.scene, []
    for dread in (each for each in scene.dreads if sight.knows(each.fighter)):
        her, test = scene.fighter(dread.fighter), virtue_test(book, scene, dread)
        due, buttons = dread.due <= scene.round, []
        if due:
            buttons.append(offer(f"Roll {test.virtue}", "Resist", test.plan, dread=dread.id))
            buttons.append(button("Give in", "GiveIn", dread=dread.id))
        if sight.viewer.runs:
            buttons.append(button("No roll", "Spare", "", "unseen, or past", dread=dread.id))
        held = f" {dread.successes} of {test.successes} successes"
        held += "." if due else f", until round {dread.due}."
        found.append(
            {
                "id": dread.id,
                "due": due,
                "title": f"{her} faces {PERILS[dread.peril]}",
                "note": f"{dread.cause}." + held * (sight.viewer.runs or not dread.secret),
                "open": due and (not sight.viewer.runs or her.id == scene.turn),
                "buttons": buttons,
                "boosts": [b for b in offers.boosts(sight, her) if due and b.label == "Willpower"],
            }
        )
    return found


def _healing(sight: Table, her: Fighter) -> list[Button]:
    book, scene, found = sight.book, sight.scene, []
    hers = {"fighter": her.id, "at": scene.round_stamp}
    for kind in carried(her.body) if her.body.kind != "mortal" else ():
        label, price = f"Heal {kind}", f"{healing(book, kind).blood} blood"
        if healing(book, kind).rest:
            continue
        if blood.heals_freely(book, scene, her):
            found.append(button(label, "Heal", "", price, kind=kind, **hers))
            continue
        if blood.may_rest(scene, her):
            note = f"{price}; no action or defence"
            found.append(button(label, "Heal", "", note, kind=kind, **hers))
        plan = blood.healing_plan(book, scene, her)
        found.append(offer(f"{label} and act, {price}", "Heal", plan, kind=kind, acting=1, **hers))
    return found


def _tags(sight: Table, her: Fighter) -> list[str]:
    """What anyone in the room can see of her."""
    scene, footing = sight.scene, sight.scene.footing(her)
    tags = ["Celerity"] * (pools.CELERITY in footing.paid)
    tags += ["Full defence"] * (footing.stance == "defence")
    for grip in scene.grips_of(her):
        both = [scene.fighter(grip.holder), scene.fighter(grip.victim)]
        if sight.viewer.follows(both):
            held = "Held" if grip.victim == her.id else "Holding"
            tags.append("In a clinch" if grip.kind == "clinch" else held)
    tags += ["Bound"] * bool(footing.bonds) + [footing.cover] * bool(footing.cover)
    return [] if scene.over else list(dict.fromkeys(tags))


def _extras(sight: Table, her: Fighter) -> Extras:
    book, scene, footing = sight.book, sight.scene, sight.scene.footing(her)
    extras = Extras(tags=_tags(sight, her))
    if not sight.knows(her.id):
        extras.tags += ["Staked"] * her.body.staked
        return extras
    extras.tags += ["Potence"] * (pools.POTENCE in footing.paid and not scene.over)
    extras.healing, extras.buttons = _healing(sight, her), offers.boosts(sight, her)
    notes, worn = [], arms.armour_on(scene, her)
    for gear in arms.to_hand(scene, her):
        if arms.is_ranged(gear):
            notes.append(f"{gear.name} ({arms.rounds_in(scene, her, gear)} loaded)")
        else:
            notes.append(gear.name + " (worn)" * (gear is worn))
        if gear.armour and (sight.viewer.runs or not scene.round):
            label, key = ("Take off", "") if gear is worn else ("Put on", gear.key)
            extras.buttons.append(button(f"{label}: {gear.name}", "Wear", gear=key))
    counting = scene.round and not (scene.over or felled(book, her.body))
    said = [", ".join(notes), offers.ladder(sight, her) if counting else ""]
    if any(grip.holder == her.id or grip.kind == "clinch" for grip in scene.grips_of(her)):
        said.append(f"Holding on: {terms(wrestling(book, scene, her, 'reflex'))}")
    extras.note = " · ".join(filter(None, said))
    if pools.dots(book, her, pools.CELERITY) and "speed" not in footing.paid:
        price = f"{rules_of(book).celerity_blood} blood"
        extras.buttons.append(button("A burst of speed", "Surge", "", price, power="speed"))
    if sight.viewer.runs:
        extras.buttons += _rulings(sight, her)
    return extras


def _rulings(sight: Table, her: Fighter) -> list[Button]:
    scene, footing, found = sight.scene, sight.scene.footing(her), []
    if her.body.frenzied:
        found.append(button("The frenzy passes", "Calm"))
    if her.body.staked or footing.bonds:
        found.append(button("Draw the stake" if her.body.staked else "Unbind her", "Loose"))
    if scene.grips_of(her):
        found.append(button("End her grapple", "Loose", grips=1))
    if scene.round and scene.turn != her.id and has_a_turn(her) and not scene.exchange:
        note = "overrules the order"
        found.append(
            button("Act now", "GiveTurn", "", note, at=scene.moment_stamp, overrule=OUT_OF_TURN)
        )
    covers = [name for name in ("", *rules_of(sight.book).cover) if name != footing.cover]
    return found + [
        button(f"Cover: {name.lower() or 'none'}", "Cover", cover=name) for name in covers
    ]
