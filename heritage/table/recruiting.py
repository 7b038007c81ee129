"""The row, and what each recruit would do."""

from dataclasses import dataclass

from chronicle.figures import listed, plain
from heritage.cards.rules.phrases import WORDS
from heritage.engine.rules import battlegrounds
from heritage.engine.rules.bloodline import childer, coterie, generation, joins_as_ally, serves
from heritage.engine.rules.counting import meets
from heritage.engine.rules.legality import obstacle
from heritage.engine.rules.naming import faction_name
from heritage.engine.rules.play import Play
from heritage.engine.rules.row import abilities, cost_of
from heritage.engine.rules.schemes import leaders_for
from heritage.engine.rules.scoring import viewpoint
from heritage.engine.rules.state import Ancilla, Kin, Move, State
from heritage.table.sitting import Offer, Sitting, points


@dataclass(frozen=True)
class Slot:
    card: str
    name: str
    ancilla: Ancilla | None
    cost: int
    marks: list[str]
    ally: bool = False
    preview: tuple[tuple[str, str], ...] = ()
    offers: tuple[Offer, ...] = ()
    why_not: str = ""


def row_of(at: Sitting) -> list[Slot]:
    return [_slot(at, card) for card in at.state.row]


def _slot(at: Sitting, card: str) -> Slot:
    state, names = at.state, at.addressed
    marks = [f"Reserved for {names[state.reserved[card]]}"] if card in state.reserved else []
    marks += [f"Forced on {names[n]}" for n, s in enumerate(state.seats) if s.compelled == card]
    known = (card, at.title(card), state.ancillae.get(card), cost_of(state, card), marks)
    if not at.plays or state.phase != "play":
        return Slot(*known)
    moves = at.moves_to("recruit", card)
    tried = Move("recruit", card, at.seat.clan)
    why_not = "" if moves else obstacle(at.box, state, at.me, tried)
    if not moves and at.moves_to("recruit", at.seat.compelled):
        why_not = f"You are compelled to recruit {at.title(at.seat.compelled)}."
    offers = tuple(sire_offer(at, move, card, move.by) for move in moves)
    ally = joins_as_ally(state, at.seat, card)
    return Slot(*known, ally, preview(at, card, cost_of(state, card)), offers, why_not)


def _joined(at: Sitting, card: str, sire: str) -> State:
    after = at.state.copy()
    after.seats[at.me].line.append(Kin(card, sire, joins_as_ally(at.state, at.seat, card)))
    return after


def preview(at: Sitting, card: str, cost: int) -> tuple[tuple[str, str], ...]:
    """The engine plays her onto a copy of what this reader can see."""
    person, after = at.box.people[card], _joined(at, card, at.seat.clan)
    play = Play(at.box, after, lambda n: 0)
    battlegrounds.activate(play, viewpoint(at.me), card)
    lines = [("Cost", f"{cost} Power. You have {at.seat.power}." if cost else "Free.")]
    if person.rank:
        lines.append(("High and Low", _marker(person.rank, after, play)))
    lines.append(("The Beast", _beast(at, after, play)))
    if person.origin:
        whose = "any faction"
        if person.origin != "many":
            whose = f"{faction_name(person.origin)} ({WORDS[person.origin]})"
        lines.append(("The Princes", f"You may move an envoy of {whose}."))
    gain = points(at.gain(after) - cost) or "No change"
    before = "her abilities and any envoy" if abilities(at.box, after, card) else "any envoy"
    return (*lines, ("Your score", f"{gain}, before {before}."))


def _marker(rank: str, after: State, play: Play) -> str:
    if any(event.kind == "strike" for event in play.events):
        return f"A strike: every {rank} character gains Power, and the marker resets."
    if leader := battlegrounds.winning_rank(after):
        return f"The marker moves toward {rank}, and {leader} leads by {abs(after.marker)}."
    return f"The marker moves toward {rank}, to neutral."


def _beast(at: Sitting, after: State, play: Play) -> str:
    was, now = at.seat, after.seats[at.me]
    if now.step != was.step:
        step = plain(now.step, signed=True)
        moves = f"{'rises' if now.step > was.step else 'sinks'} to step {step}"
    elif now.light != was.light:
        moves = f"crosses to the {'light' if now.light else 'dark'} side"
    else:
        moves = "stays at the end of the track"
    if now.temper == was.temper:
        return f"A match: your token {moves}."
    draws = " You draw a scheme." if any(event.kind == "draw" for event in play.events) else ""
    return f"Your token turns {now.temper} and {moves}.{draws}"


def sire_offer(at: Sitting, move: Move, card: str, under: str) -> Offer:
    """Where she goes matters for coteries and missions, so each sire says what she would open."""
    box, after = at.box, _joined(at, card, under)
    sire = at.state.find(under)[1]
    brood = [at.title(kin.card) for kin in childer(at.seat, sire)]
    notes = [f"Generation {generation(at.seat, sire)}" if sire.under else "Your leader"]
    notes[0] += f", sire of {listed(brood)}" if brood else ""
    notes[0] += ". Exhausted, so leads no coterie." if sire.exhausted else "."
    members = coterie(after.seats[at.me], sire)
    schemes = [
        box.schemes[key].name
        for key in (*at.seat.hand, *box.open_schemes)
        if serves(box, members, box.schemes[key].needs)
        and not serves(box, coterie(at.seat, sire), box.schemes[key].needs)
        and not leaders_for(box, at.state, at.me, key)
    ]
    notes += [f"Makes a coterie for {listed(schemes, 3)}."] if schemes else []
    whose = viewpoint(at.me)
    missions = [
        mission.name
        for mission in (box.missions[key] for key in (at.seat.claimed, *at.state.missions) if key)
        if meets(box, after, whose, mission.fulfil)
        and not meets(box, at.state, whose, mission.fulfil)
    ]
    notes += [f"Meets the terms of {listed(missions)}."] if missions else []
    # No picture: late in a game there are fifty of these.
    return Offer(move, f"Under {at.title(under)}", notes, [box.people[under].type])
