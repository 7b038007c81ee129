"""The challenge in hand, as one viewer may see it and act in it."""

from dataclasses import dataclass, field

from chronicle.figures import Part, counted, total
from combat.fights.staging import Button, Sight, button
from combat.live.rules import damage, deeds
from combat.live.rules.bouts import HOW, THE_NARRATOR, audience
from combat.live.rules.powers import knows, rules_of, wound_penalty
from combat.live.rules.retests import counters, has_used
from combat.live.rules.state import ROLES, Bout, Challenge, LiveScene, Role, facing
from combat.live.rules.throws import signs_open
from combat.live.rules.totals import parts_of, wins_ties
from combat.live.rules.traits import bids_open, called

Live = Sight[LiveScene]


@dataclass
class Corner:
    role: Role
    name: str
    won: bool
    lost: bool
    chosen: bool
    retests: list[str]
    # The rest is filled in only for whoever holds this side.
    hers: bool = False
    has_traits: bool = False
    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    signs: list[Button] = field(default_factory=list)
    # What the moment most likely calls for, and what it seldom does.
    first: list[Button] = field(default_factory=list)
    more: list[Button] = field(default_factory=list)
    may_cancel: bool = False
    may_claim: bool = False
    may_carry: bool = False
    bid: str = ""
    bids: list[str] = field(default_factory=list)
    ability: str = ""
    abilities: list[str] = field(default_factory=list)
    under: int = 0
    negatives: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return total(self.parts)


@dataclass
class Pairing:
    id: str
    stamp: str
    corners: list[Corner]
    state: str
    carrier: str
    calls: list[Button]
    rulings: list[Button]


@dataclass
class Duel:
    id: str
    title: str
    rulings: list[str]
    pairings: list[Pairing]
    # For the narrator alone.
    stamp: str = ""
    endings: list[Button] = field(default_factory=list)
    hurts: bool = False

    @property
    def mob(self) -> bool:
        return len(self.pairings) > 1

    @property
    def waits_on_her(self) -> bool:
        corners = (corner for pairing in self.pairings for corner in pairing.corners)
        return any(corner.signs or (corner.lost and corner.first) for corner in corners)


def duel_of(sight: Live) -> Duel | None:
    if not (challenge := sight.scene.challenge):
        return None
    if not (bouts := [bout for bout in challenge.bouts if _follows(sight, challenge, bout)]):
        return None
    told = any(sight.knows(bout.attacker.fighter) for bout in bouts)
    shown = challenge.model_copy(update={"bouts": bouts})
    duel = Duel(
        challenge.id,
        deeds.title_of(sight.book, shown, told=told),
        deeds.rulings(sight.book, shown, told=told),
        [_pairing(sight, challenge, bout) for bout in bouts],
    )
    # The defender throws once against a mob, so she is asked once.
    waiting = [p for p, b in zip(duel.pairings, bouts, strict=True) if not (b.thrown or b.outcome)]
    for pairing in waiting[1:]:
        pairing.corners[1].signs, pairing.corners[1].parts = [], []
    if sight.viewer.runs:
        duel.stamp, duel.endings = challenge.stamp, _endings(sight, challenge)
        duel.hurts = challenge.purpose == "deed" and any(bout.passed for bout in bouts)
    return duel


def _follows(sight: Live, challenge: Challenge, bout: Bout) -> bool:
    among = audience(sight.scene, challenge, bout)
    return among is None or any(map(sight.viewer.knows, among))


def _name(sight: Live, bout: Bout, role: Role) -> str:
    fighter = bout.side(role).fighter
    return sight.name(fighter) if fighter else THE_NARRATOR


def _pairing(sight: Live, challenge: Challenge, bout: Bout) -> Pairing:
    names = {role: _name(sight, bout, role) for role in ROLES}
    calls = []
    if bout.outcome:
        state = f"{names[bout.outcome.winner]} {HOW[bout.outcome.how]}."
    elif bout.tied:
        state = "A tie. Declare any Status before totals are compared."
        calls = [button("Compare totals", "Compare", "primary")]
    else:
        state = "Throw again." if bout.thrown else "Throw."
        won = {role: button(f"{names[role]} won", "Thrown", won=role) for role in ROLES}
        calls = [won["attacker"], button("Tie", "Thrown", "tie", won="tie"), won["defender"]]
    rulings = [button(f"Rule for {names[role]}", "Award", won=role) for role in ROLES]
    carrier = f"Carrier attack{bout.carrier_kind and ': '}{bout.carrier_kind}" * bout.carrier
    corners = [_corner(sight, challenge, bout, role) for role in ROLES]
    runs = sight.viewer.runs
    return Pairing(bout.id, bout.stamp, corners, state, carrier, calls * runs, rulings * runs)


def _corner(sight: Live, challenge: Challenge, bout: Bout, role: Role) -> Corner:
    book, scene, side, runs = sight.book, sight.scene, bout.side(role), sight.viewer.runs
    winner = bout.outcome.winner if bout.outcome else None
    corner = Corner(
        role,
        _name(sight, bout, role),
        won=winner == role,
        lost=winner == facing(role),
        chosen=bool(side.sign),
        retests=[
            each.name + " (cancelled)" * (each.source == "cancelled") for each in side.retests
        ],
    )
    if not (sight.knows(side.fighter) if side.fighter else runs):
        return corner
    corner.hers = True
    if not challenge.simple:
        corner.parts = parts_of(book, scene, challenge, bout, role, as_told=not runs)
    if bout.awaits_a_throw and not side.sign:
        signs = signs_open(book, scene, challenge, side)
        corner.signs = [button(sign.title(), "Show", sign, sign=sign) for sign in signs]
    if corner.lost:
        _offer_retests(sight, challenge, bout, corner)
    elif bout.earlier and bout.earlier.winner == role:
        names = counters(book, scene, bout, role)
        corner.first += [button(f"Cancel with {name}", "Cancel", name=name) for name in names]
        corner.may_cancel = runs
    if side.fighter:
        _offer_claims(sight, challenge, bout, corner)
    return corner


def _offer_retests(sight: Live, challenge: Challenge, bout: Bout, corner: Corner) -> None:
    side, runs = bout.side(corner.role), sight.viewer.runs
    if not (runs or bout.accepted):
        corner.first.append(button("Accept the result", "Accept", "primary"))
    if bout.outcome and bout.outcome.how == "relented":
        return
    corner.may_claim = True
    offers = [("an overbid", button("Overbid", "Again", source="overbid"))] * (not challenge.simple)
    if side.fighter:
        her, first = sight.scene.fighter(side.fighter), []
        if left := her.body.unspent("abilities").get(side.ability):
            retest = button(
                f"Retest: {side.ability}", "Again", "", f"{left} left", source="ability"
            )
            first.append((side.ability, retest))
        if left := her.body.willpower:
            retest = button("Retest: Willpower", "Again", "", f"{left} left", source="willpower")
            first.append(("Willpower", retest))
        physical = challenge.category == "physical" and not challenge.blow
        if physical and knows(sight.book, her, "might"):
            first.append(("Might", button("Retest: Might", "Again", "", "final", source="might")))
        corner.first += [each for name, each in first if not has_used(side, name)]
    if runs and corner.role == "attacker" and bout.defender.fighter:
        offers.append(("Caught Off Guard", button("Caught Off Guard", "Again", source="surprise")))
    for name in rules_of(sight.book).retests.situations:
        offers.append((name, button(name, "Again", source="situation", name=name)))
    corner.more += [each for name, each in offers if not has_used(side, name)]


def _offer_claims(sight: Live, challenge: Challenge, bout: Bout, corner: Corner) -> None:
    book, scene, category = sight.book, sight.scene, challenge.category
    side, other = bout.side(corner.role), bout.side(facing(corner.role))
    her, fresh = scene.fighter(side.fighter), not (bout.thrown or bout.outcome)
    corner.has_traits = not challenge.simple and (sight.viewer.runs or not bout.outcome)
    corner.bid, corner.ability, corner.under = side.bid, side.ability, side.under
    corner.bids = bids_open(book, her, category)
    corner.abilities = sorted({*her.body.traits.get("abilities", {}), side.ability} - {""})
    if side.risks and side.bid:
        more = f", and risks {counted(side.risks - 1, 'more', 'more')}" * (side.risks > 1)
        corner.notes.append(
            "Her bid is safe" if side.unpaid else f"Bids {called(side.bid, category)}{more}"
        )
    if not challenge.simple:
        if power := wins_ties(book, scene, challenge, side):
            corner.notes.append(f"{power}: wins ties")
        level, penalty = wound_penalty(book, scene, her)
        corner.notes += [f"{level}: loses ties"] * penalty.loses_ties
    if not other.fighter:
        return
    if fresh:
        if corner.role == "defender":
            corner.first.append(button("Relent", "Relent", "quiet"))
        names = book.group[f"negative_{category}"].names
        corner.negatives = [name for name in names if name not in side.calls]
    attack = corner.role == "attacker" and challenge.purpose == "deed" and category == "physical"
    corner.may_carry = attack and (not bout.carrier_kind if bout.carrier else fresh)
    if category != "social" or (bout.outcome and not sight.viewer.runs):
        return
    subtle = deeds.deed_of(book, challenge.deed).subtle
    # Only the one who uses a subtle power knows that it is one.
    if not (bout.compared or (subtle and sight.knows(bout.attacker.fighter))):
        claimed = {each.kind for each in side.standing}
        for kind, amount in (("sect", her.body.status), ("clan", her.body.clan_status)):
            if amount and kind not in claimed:
                claim = button(f"Declare {kind} Status", "ClaimStatus", "", f"+{amount}", kind=kind)
                corner.first.append(claim)
    if standing := {each.kind for each in other.standing if not each.answer}:
        corner.notes.append("Her opponent has declared Status")
        corner.first += [
            button("Ignore her Status", "AnswerStatus", "", "a breach", answer="ignore"),
            button("Never heard of her", "AnswerStatus", answer="unknown"),
            *[button("Not of her sect", "AnswerStatus", answer="outsider")] * ("sect" in standing),
        ]


def _endings(sight: Live, challenge: Challenge) -> list[Button]:
    if not all(bout.outcome for bout in challenge.bouts):
        return []
    endings = [button("Settle it", "Settle", "primary wide", _at_stake(sight, challenge))]
    if len(challenge.bouts) > 1 and challenge.category == "physical":
        for bout in challenge.bouts:
            if not bout.passed:
                label = f"Settle, and hurt {sight.name(bout.attacker.fighter)}"
                endings.append(button(label, "Settle", riposte=bout.attacker.fighter))
    return endings


def _at_stake(sight: Live, challenge: Challenge) -> str:
    bout, deed = challenge.bouts[0], deeds.deed_of(sight.book, challenge.deed)
    if len(challenge.bouts) > 1 or not bout.passed:
        return ""
    kind, levels = damage.dealt(sight.book, sight.scene.fighter(bout.attacker.fighter), deed)
    return f"a blow of {levels} {kind}" if levels else ""
