"""What a position is worth to one seat, in points: her prospects less her rivals'."""

from functools import cached_property
from math import exp

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import FACTIONS
from heritage.computer.rules import ambitions
from heritage.computer.rules.coteries import scheming_worth
from heritage.computer.rules.odds import colour_points, turns_left
from heritage.engine.rules import row
from heritage.engine.rules.scoring import score
from heritage.engine.rules.state import Seat, State

# The parts of a score that are weighed by their odds, and not as they stand.
UNSETTLED = ("clans", "princes", "claim")
# What a pick from the row usually brings, a lost scheme usually costs, and an ability gives.
USUAL_PICK, FORBIDDEN, ABILITY = 3.0, 1.5, 1.0
# A rival this many points ahead of another matters e times as much.
THREAT = 12


class Judge:
    """It lasts for one decision, and keeps what it worked out about the position before it."""

    def __init__(self, box: Box, state: State, place: int) -> None:
        self.box, self.before, self.place = box, state, place
        self._held: dict[int, float] = {}

    @cached_property
    def weights(self) -> list[float]:
        """By seat: 1 for her own, and −1 shared among her rivals, most to whoever leads."""
        state = self.before
        leads = [
            len(seat.line) + seat.power - seat.infamy + seat.step * state.rules.step_points
            for seat in state.seats
        ]
        threats = {n: exp((leads[n] - max(leads)) / THREAT) for n in state.rivals_of(self.place)}
        whole = sum(threats.values())
        return [-threats[n] / whole if n in threats else 1.0 for n in range(len(leads))]

    @cached_property
    def stakes(self) -> dict[str, float]:
        """For each rank and origin, how much she gains on her rivals if it wins."""
        stakes = dict.fromkeys(("", "high", "low", "many", *FACTIONS), 0.0)
        for seat, weight in zip(self.before.seats, self.weights, strict=True):
            for kin in seat.line:
                if not kin.torpid:
                    person = self.box.people[kin.card]
                    stakes[person.rank] += weight
                    stakes[person.origin] += weight
        for need, care in ambitions.wanted(self.box, self.before, self.place):
            if need.least:
                stakes[need.count.colour] += care
        return stakes

    @cached_property
    def faction_stakes(self) -> list[float]:
        """Only the lead scores, so one faction's gain is the others' loss."""
        stakes = [self.stakes[faction] for faction in FACTIONS]
        return [stake - sum(stakes) / len(stakes) for stake in stakes]

    def worth(self, state: State) -> float:
        """For comparing positions within this decision, and no other."""
        box, colours, value = self.box, colour_points(state), 0.0
        people = box.people
        up_next = (state.turn + state.recruited) % len(state.seats)
        for place, (seat, weight) in enumerate(zip(state.seats, self.weights, strict=True)):
            points = self._holdings(state, place)
            for kin in seat.line:
                if not kin.torpid:
                    person = people[kin.card]
                    points += colours[person.rank] + colours[person.origin]
            if turns_left(state, place) or (place == state.turn and not state.recruited):
                points -= FORBIDDEN * seat.forbidden
                if place == up_next or seat.compelled:
                    picks = self.picks(state, place, colours)
                    best = max(picks.values(), default=0.0)
                    points += picks.get(seat.compelled, best) - USUAL_PICK
            value += weight * points
        return value + self._hopes(state, colours)

    def appeal(self, state: State, seat: Seat, card: str, colours: dict[str, float]) -> float:
        """A glance at what recruiting her would bring, before her price."""
        person, step = self.box.people[card], state.rules.step_points
        points = colours[person.rank] + colours[person.origin]
        points += 0.75 * step if person.temper == seat.temper else -0.5 * step
        if ancilla := state.ancillae.get(card):
            points += ABILITY * (len(person.effects) + len(person.stars) + len(ancilla.boons))
        return points

    def picks(self, state: State, place: int, colours: dict[str, float]) -> dict[str, float]:
        """The appeal of each card that she can afford, less its price."""
        seat, cards = state.seats[place], row.open_to(state, place)
        power = seat.power
        return {
            card: self.appeal(state, seat, card, colours) - cost
            for card in cards
            if (cost := row.cost_of(state, card)) <= power
        }

    def _holdings(self, state: State, place: int) -> float:
        """A rival's count only by how they have changed: most moves leave her as she was, and
        scoring her is the dearest part of judging."""
        if place == self.place:
            return self._count_holdings(state, place)
        if state.seats[place] == self.before.seats[place]:
            return 0.0
        if place not in self._held:
            self._held[place] = self._count_holdings(self.before, place)
        return self._count_holdings(state, place) - self._held[place]

    def _count_holdings(self, state: State, place: int) -> float:
        box, seat, turns = self.box, state.seats[place], turns_left(state, place)
        points: float = sum(
            part.amount for part in score(box, state, place) if part.kind not in UNSETTLED
        )
        if turns and seat.light:
            points += state.rules.step_points / 2
        return points + scheming_worth(box, seat, turns) + ambitions.claim_worth(box, state, place)

    def _hopes(self, state: State, colours: dict[str, float]) -> float:
        box, place = self.box, self.place
        seat = state.seats[place]
        points = ambitions.board_worth(box, state, place)
        for key in seat.fulfilled:
            points += ambitions.CAMPAIGN * (box.missions[key].claim is not None)
        for kin in seat.line:
            now = state.ancillae.get(kin.card)
            if now and now is not (was := self.before.ancillae.get(kin.card)):
                points += ambitions.STATUS * (len(now.boons) - (len(was.boons) if was else -1))
        if turns_left(state, place):
            kept = [card for card, by in state.reserved.items() if by == place]
            best = max((self.appeal(state, seat, card, colours) for card in kept), default=0.0)
            points += 0.3 * best
        return points
