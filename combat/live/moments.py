"""Declarations, the order and whose moment it is, as one viewer may see them."""

from dataclasses import dataclass, field

from chronicle.figures import counted
from combat.fights.staging import Button, Place, Sight, button
from combat.live.rules import deeds
from combat.live.rules.powers import is_ambidextrous, knows, rules_of, wields
from combat.live.rules.state import Declaration, LiveScene, Plan, Slot
from combat.live.rules.traits import current
from combat.tracker.rules.health import felled
from combat.tracker.rules.state import Fighter

Live = Sight[LiveScene]


@dataclass
class Declaring:
    id: str
    name: str
    said: str
    plan: Declaration
    deeds: list[tuple[str, str]]
    extras: list[str]
    targets: list[tuple[str, str]]
    has_celerity: bool
    quick: bool
    off_hand_costs: bool


@dataclass
class Moment:
    id: str
    name: str
    doing: str
    # The rest is filled in only for whoever acts.
    hers: bool = False
    deed: str = ""
    deeds: list[str] = field(default_factory=list)
    target: str = ""
    steps: int = 0
    attacks: list[Button] = field(default_factory=list)
    targets: list[tuple[str, str]] = field(default_factory=list)
    allies: list[tuple[str, str]] = field(default_factory=list)
    moves: list[Button] = field(default_factory=list)


def targets(sight: Live, her: Fighter) -> list[tuple[str, str]]:
    return [(each.id, sight.viewer.calls(each)) for each in sight.seen if each is not her]


def _in_words(sight: Live, plan: Plan) -> str:
    aimed = plan.target and plan.deed not in deeds.MOVES and sight.sees(plan.target)
    words = [f"{plan.deed} at {sight.name(plan.target)}" if aimed else plan.deed]
    words += [counted(plan.steps, "step")] * bool(plan.steps) + ["a carrier attack"] * plan.carrier
    return ", ".join(words)


def declarings(sight: Live) -> list[Declaring]:
    book, scene, found = sight.book, sight.scene, []
    for her in sight.hers:
        if felled(book, her.body):
            continue
        plain = deeds.plainest(book)
        said = scene.declared.get(her.id)
        plan = said or scene.last_declared.get(her.id)
        plan = plan or Declaration(main=Plan(deed=plain), extra=plain)
        moves = (
            (deeds.RISE, deeds.WAIT) if deeds.is_prone(her) else (deeds.MOVE, deeds.RUN, deeds.WAIT)
        )
        offered = [
            (name, f"{name} · on {current(her.body, deeds.category_of(book, name))}")
            for name in (*deeds.open_to(book, her), *moves)
        ]
        words = [_in_words(sight, said.main), *["off hand"] * said.off_hand] if said else []
        found.append(
            Declaring(
                her.id,
                her.who.name,
                ", ".join(words + ["Celerity"] * (bool(said) and her.id in scene.quick)),
                plan if said else _afresh(plan),
                offered,
                deeds.open_to(book, her, extra=True),
                targets(sight, her),
                knows(book, her, "alacrity"),
                her.id in scene.quick,
                not is_ambidextrous(book, her),
            )
        )
    return found


def _afresh(last: Declaration) -> Declaration:
    return Declaration(main=Plan(deed=last.main.deed, target=last.main.target), extra=last.extra)


def _doing(sight: Live, slot: Slot, *, now: bool) -> str:
    if sight.knows(slot.fighter):
        return _in_words(sight, slot.plan)
    if now and deeds.deed_of(sight.book, slot.plan.deed).obvious:
        return _in_words(sight, Plan(deed=slot.plan.deed, target=slot.plan.target))
    return ""


def order(sight: Live) -> list[Place]:
    """A count is a Trait total, so a player is told only her own."""
    scene, now = sight.scene, {slot.id for slot in sight.scene.now}
    places = []
    # Those who have acted come last, so that a long list starts with what matters.
    for slot in sorted(scene.slots, key=lambda slot: (not slot.done, slot.place), reverse=True):
        her = scene.fighter(slot.fighter)
        if sight.viewer.sees(her):
            doing = "" if slot.done else _doing(sight, slot, now=slot.id in now)
            if doing and sight.viewer.plays(her) and not slot.depth:
                doing += f", on {slot.own_count}"
            places.append(
                Place(
                    sight.viewer.calls(her),
                    now=slot.id in now,
                    done=slot.done,
                    down=bool(felled(sight.book, her.body)) and not slot.assured,
                    hers=sight.viewer.plays(her),
                    count=slot.count if sight.viewer.runs else None,
                    doing=doing,
                    pre_empts=bool(slot.depth),
                )
            )
    return places


def moments(sight: Live) -> list[Moment]:
    return [_moment(sight, slot) for slot in sight.scene.now if sight.sees(slot.fighter)]


def _moment(sight: Live, slot: Slot) -> Moment:
    book, scene, her = sight.book, sight.scene, sight.scene.fighter(slot.fighter)
    moment = Moment(slot.id, sight.name(her.id), _doing(sight, slot, now=True))
    if not sight.viewer.knows(her):
        return moment
    plan, category = slot.plan, deeds.category_of(book, slot.plan.deed)
    moment.hers, moment.deed, moment.steps = True, plan.deed, plan.steps
    moment.target, moment.targets = plan.target, targets(sight, her)
    moment.deeds = [
        name
        for name in deeds.open_to(book, her, extra=scene.phase != "main")
        if sight.viewer.runs or deeds.category_of(book, name) == category
    ]
    if plan.deed not in deeds.MOVES:
        aimed = [each for each in moment.targets if each[0] == plan.target]
        named = aimed or moment.targets
        moment.attacks = [
            button(f"Challenge {name}", "Attack", "primary", target=id)
            if len(named) == 1
            else button(name, "Attack", target=id)
            for id, name in named
        ]
    joining = scene.pending if sight.viewer.runs else scene.now
    moment.allies = [
        (each.fighter, sight.name(each.fighter))
        for each in joining
        if each.fighter != her.id and sight.knows(each.fighter)
    ]
    rule = rules_of(book).movement
    labels = {deeds.MOVE: f"Move {rule.steps} steps", deeds.RUN: f"Run {rule.run_steps}"}
    labels = {deeds.RISE: "Rise"} if deeds.is_prone(her) else labels
    labels = {**(labels if category == "physical" else {}), deeds.WAIT: "Pass"}
    moment.moves = [
        button(label, "Move", "primary" * (how == plan.deed), how=how)
        for how, label in labels.items()
    ]
    return moment


def pre_emptions(sight: Live) -> list[Button]:
    book, scene = sight.book, sight.scene
    bouts = [bout for challenge in scene.challenges for bout in challenge.bouts]
    begun = any(bout.thrown or bout.attacker.calls or bout.defender.calls for bout in bouts)
    if scene.phase != "main" or scene.blows or begun:
        return []
    pending = scene.pending
    ahead = [
        slot
        for slot in pending
        if slot.count == pending[0].count
        and any(sight.sees(each.fighter) for each in scene.now)
        and (not bouts or any(bout.slot == slot.id for bout in bouts))
        and sight.sees(slot.fighter)
        and deeds.deed_of(book, slot.plan.deed).obvious
    ]
    found = []
    for own in pending:
        her = scene.fighter(own.fighter)
        if (
            sight.knows(her.id)
            and wields(book, scene, her, "alacrity")
            and not felled(book, her.body)
        ):
            for slot in ahead:
                if own.place < slot.place:
                    label = f"{her} pre-empts {sight.name(slot.fighter)}"
                    found.append(button(label, "PreEmpt", fighter=her.id, slot=slot.id))
    return found
