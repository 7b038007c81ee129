"""What she can do with her turn, and what she can spend at any time."""

from dataclasses import dataclass, field

from chronicle.figures import counted, listed, total
from combat.dice.rules import actions, attacks, grips, pools
from combat.dice.rules import gear as arms
from combat.dice.rules.gear import rules_of
from combat.dice.rules.state import PRONE, Intent
from combat.dice.rules.turns import STANCES, bound, driven, pinned, stopped
from combat.dice.showing import Table, offer, terms
from combat.fights.staging import Button, button
from combat.tracker.rules.health import felled
from combat.tracker.rules.state import Fighter
from sheets.rolls.rules import specialties
from sheets.vitals.rules import worst_level

UP_FRONT = 6


@dataclass
class Turn:
    id: str
    name: str
    ladder: str
    intent: Intent
    stopped: str
    why_not: str = ""
    target: str = ""
    targets: list[Button] = field(default_factory=list)
    first: list[Button] = field(default_factory=list)
    rest: list[Button] = field(default_factory=list)
    barred: list[Button] = field(default_factory=list)
    others: list[Button] = field(default_factory=list)
    other_roll: list[Button] = field(default_factory=list)
    cover: list[Button] = field(default_factory=list)
    boosts: list[Button] = field(default_factory=list)
    # For the form that sets her intent.
    shoots: bool = False
    sprays: list[tuple[str, str]] = field(default_factory=list)
    specialties: list[str] = field(default_factory=list)
    set_up: str = ""

    @property
    def kept(self) -> list[tuple[str, object]]:
        """Her intent for attacks, which the form for another pool must send again."""
        names = {"yards", "rounds", "called", "position", "scope", "specialty"}
        fields = self.intent.model_dump(include=names, exclude_defaults=True)
        return [
            *fields.items(),
            *(("others", id) for id, _ in self.sprays if id in self.intent.others),
        ]


def ladder(sight: Table, her: Fighter) -> str:
    """What her next action would cost."""
    book, scene, footing = sight.book, sight.scene, sight.scene.footing(her)
    if down := felled(book, her.body):
        return f"{down}."
    lost, added = pools.rung(book, scene, her)
    if footing.stance == "defence":
        lost, added = footing.actions, 0
    elif footing.stance:
        return STANCES[footing.stance]
    hindrances = pools.hindrances(book, scene, her)
    added += total(hindrances)
    costs = [f"−{counted(lost, 'die', 'dice')}"] * bool(lost)
    if added:
        why = ", ".join(part.label.lower() for part in hindrances)
        costs.append(f"+{added} difficulty" + f" ({why})" * bool(why))
    what = "In full defence. Next defence" if footing.stance else "Next action"
    return f"{what}: {', '.join(costs) or 'no penalty'}"


def boosts(sight: Table, her: Fighter) -> list[Button]:
    book, scene, body, found = sight.book, sight.scene, her.body, []
    footing, hers = scene.footing(her), {"fighter": her.id, "at": scene.round_stamp}
    if body.down or body.staked:
        return []
    if body.willpower and not pools.has_used(scene, her, pools.WILLPOWER):
        on = footing.intent.will
        note = "on her next roll" if on else "for a success"
        found.append(button("Willpower", "Will", "on" * on, note, on=not on, **hers))
        level = worst_level(book, body.wounds)
        if level and level.dice and not (body.frenzied or pools.STEELED in footing.paid):
            found.append(button("Ignore wounds", "Resolve", "", "1 Willpower", **hers))
        if body.frenzied and pools.STEERED not in footing.paid:
            found.append(button("Steer the Beast", "Resolve", "", "Willpower", steer=1, **hers))
    prices = {pools.CELERITY: rules_of(book).celerity_blood, pools.POTENCE: book.rolls.sure_blood}
    for power, price in prices.items():
        if pools.dots(book, her, power) and power not in footing.paid:
            found.append(button(power, "Surge", "", f"{price} blood", power=power, **hers))
    return found


def turn_of(sight: Table, her: Fighter) -> Turn:
    book, scene, footing = sight.book, sight.scene, sight.scene.footing(her)
    turn = Turn(her.id, her.who.name, ladder(sight, her), footing.intent, stopped(book, scene, her))
    turn.boosts = boosts(sight, her)
    if turn.stopped:
        return turn
    hers = {"fighter": her.id, "at": scene.moment_stamp}
    others = [each for each in sight.seen if each is not her]
    wanted = footing.opening if pinned(scene, her) and footing.opening else footing.intent.target
    them = next((e for e in others if e.id == wanted), others[0] if len(others) == 1 else None)
    turn.targets = [
        button(sight.name(e.id), "Face", "on" * (e is them), fighter=her.id, target=e.id)
        for e in (others if len(others) > 1 else ())
    ]
    offered = _grappling(sight, her, hers)
    if them:
        turn.target = sight.name(them.id)
        for each in attacks.open_to(book, scene, her, them):
            gear = each.gear.key if each.gear else ""
            fields = {"manoeuvre": each.name, "target": them.id, "gear": gear, **hers}
            label = each.title
            if each.manoeuvre.kind == "strafe":
                swept = [e for e in others if e is them or e.id in footing.intent.others]
                label += f", at {listed([sight.name(e.id) for e in swept], 4)}"
            offered.append(offer(label, "Attack", each.plan, **fields))
    open_ones = [each for each in offered if not each.style]
    turn.first, turn.rest = open_ones[:UP_FRONT], open_ones[UP_FRONT:]
    turn.barred = [each for each in offered if each.style]
    # One reason that bars every attack is said once. Staff keep the buttons, to overrule it.
    turn.why_not = driven(scene, her, attacking=True) or attacks.out_of_attacks(book, scene, her)
    turn.why_not = turn.why_not or ("" if footing.opening else pinned(scene, her))
    if turn.why_not and not sight.viewer.runs:
        turn.barred = [each for each in turn.barred if "do=Attack" not in each.fields]
    if pinned(scene, her):
        turn.targets = []
    turn.others = _others(sight, her, them, hers)
    _set_up(sight, her, turn, [each for each in others if each is not them], hers)
    return turn


def _grappling(sight: Table, her: Fighter, hers: dict[str, str]) -> list[Button]:
    book, scene, footing, found = sight.book, sight.scene, sight.scene.footing(her), []
    drinking = footing.feeding and not pools.has_used(scene, her, pools.FED)
    if drinking and not grips.cannot_press(book, scene, her, scene.fighter(footing.feeding)):
        found.append(button("Keep feeding", "Drink", "", f"{rules_of(book).feeding} blood", **hers))
    for n, grip in enumerate(scene.grips_of(her)):
        them = scene.fighter(grip.other_than(her))
        name = sight.name(them.id)
        if grip.kind == "clinch":
            spent = grips.cannot_press(book, scene, her, them)
            note = spent or "Strength damage, with no attack roll"
            found.append(button(f"Crush {name}", "Crush", spent and "barred", note, grip=n, **hers))
        if grip.is_hold_by(her) or felled(book, them.body):
            found.append(button(f"Let go of {name}", "LetGo", "", "no action", grip=n, **hers))
        else:
            plan = grips.wrestling(book, scene, her, "action")
            struggle = offer(f"Break free of {name}", "BreakFree", plan, grip=n, **hers)
            if sight.knows(them.id):
                against = terms(grips.wrestling(book, scene, them, "reflex"))
                struggle = struggle._replace(note=f"{struggle.note}, against {against}")
            found.append(struggle)
    if bonds := footing.bonds:
        label = f"Break {bonds.name.lower()}"
        if sight.viewer.runs or not bonds.secret:
            label += f": {bonds.gained} of {bonds.needed}"
        plan = grips.straining(book, scene, her, bonds)
        found.append(offer(label, "Strain", plan, pinned(scene, her), **hers))
    return found


def _others(sight: Table, her: Fighter, them: Fighter | None, hers: dict[str, str]) -> list[Button]:
    book, scene, footing, found = sight.book, sight.scene, sight.scene.footing(her), []
    if pinned(scene, her):
        return []
    held = [] if bound(scene, her) else arms.to_hand(scene, her)
    if her.body.fleeing:
        found.append(button("Flee", "Other", what="Flees", **hers))
    if PRONE in her.conditions:
        found.append(button("Get up", "Rise", **hers))
    if not actions.hindered(book, scene, her, whole_turn=True):
        guns, whole = [each for each in held if arms.is_ranged(each)], "her turn, and no defence"
        low = [gun for gun in guns if arms.rounds_in(scene, her, gun) < (gun.clip or 1)]
        for gun in low:
            found.append(button(f"Reload: {gun.name}", "Reload", "", whole, gear=gun.key, **hers))
        if len(low) > 1:
            both = {"gear": low[0].key, "second": low[1].key, **hers}
            found.append(button("Reload two guns", "Reload", "", "1 Willpower", **both))
        if guns and them:
            found.append(button("Aim", "Aim", "", "+1 die a turn", target=them.id, **hers))
        found.append(button("Full defence", "FullDefence", "", "until her next turn", **hers))
    for gear in arms.owned(scene, her):
        if gear.key in footing.dropped:
            found.append(button(f"Pick up: {gear.name}", "PickUp", gear=gear.key, **hers))
    if them and grips.at_her_mercy(book, scene, them) and not scene.footing(them).bonds:
        for gear in filter(arms.is_a_restraint, held):
            found.append(
                button(f"Bind: {gear.name}", "Bind", target=them.id, gear=gear.key, **hers)
            )
    if them and (them.body.staked or scene.footing(them).bonds):
        label = "Draw the stake" if them.body.staked else "Unbind her"
        found.append(button(label, "Free", target=them.id, **hers))
    return found


def _set_up(
    sight: Table, her: Fighter, turn: Turn, bystanders: list[Fighter], hers: dict[str, str]
) -> None:
    book, scene, footing = sight.book, sight.scene, sight.scene.footing(her)
    rules, intent = rules_of(book), footing.intent
    guns = [each for each in arms.to_hand(scene, her) if arms.is_ranged(each)]
    turn.shoots, turn.specialties = bool(guns), specialties(her.body.sheet)
    if any(gun.automatic for gun in guns):
        turn.sprays = [(each.id, sight.name(each.id)) for each in bystanders]
    yards = rules.shooting.usual_yards if intent.yards is None else intent.yards
    said = [counted(yards, "yard")] * turn.shoots + [
        intent.called,
        intent.position,
        intent.specialty,
    ]
    turn.set_up = ", ".join(filter(None, said))
    turn.cover = [
        button(name or "No cover", "Cover", "on" * (name == footing.cover), cover=name, **hers)
        for name in ("", *rules.cover)
    ]
    if intent.attribute:
        names = (intent.attribute, intent.ability)
        plan = actions.other_plan(book, scene, her, names, intent.difficulty)
        asked = {"attribute": names[0], "ability": names[1], "difficulty": intent.difficulty}
        turn.other_roll = [offer(" + ".join(filter(None, names)), "Other", plan, **asked, **hers)]
    turn.other_roll.append(button("Act with no roll", "Other", **hers))
