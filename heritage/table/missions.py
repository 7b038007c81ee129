"""The missions, with her progress toward each."""

from collections.abc import Sequence
from dataclasses import dataclass

from chronicle.figures import plain
from heritage.campaign.book import the_story
from heritage.cards.rules.kinds import Mission
from heritage.cards.rules.vocabulary import Need
from heritage.cards.rules.wording import needs_text
from heritage.engine.rules.counting import count, meets
from heritage.engine.rules.legality import obstacle
from heritage.engine.rules.scoring import viewpoint
from heritage.engine.rules.state import Move
from heritage.table.sitting import Offer, Sitting


@dataclass(frozen=True)
class Term:
    text: str
    has: int | None = None
    least: int | None = None
    met: bool = False

    @property
    def progress(self) -> str:
        has = self.has or 0
        return (
            f"{has} of {self.least}" if 0 <= has < (self.least or 0) else f"you have {plain(has)}"
        )


@dataclass(frozen=True)
class Goal:
    key: str
    card: Mission
    status: str
    # For the next thing to do with it, and for a claim what must follow.
    terms: Sequence[Term]
    later: Sequence[Term] = ()
    offers: Sequence[Offer] = ()
    why_not: str = ""

    @property
    def worth(self) -> str:
        return " · ".join(the_story().worth_of(self.key))


def goals(at: Sitting) -> list[Goal]:
    """Her own claim, then the board, then her rivals' claims."""
    claims = {seat.claimed: n for n, seat in enumerate(at.state.seats) if seat.claimed}
    keys = sorted([*at.state.missions, *claims], key=lambda key: claims.get(key, -1) != at.place)
    return [_goal(at, key, claims.get(key)) for key in keys]


def _goal(at: Sitting, key: str, holder: int | None) -> Goal:
    card = at.box.missions[key]
    claiming = holder is None and card.claim is not None
    status = "" if holder is None else f"Claimed by {at.addressed[holder]}"
    mine = at.plays and at.state.phase == "play" and holder in (None, at.place)
    terms = _terms(at, card.fulfil, card.pay, mine=mine)
    later = terms if claiming else []
    if claiming:
        status, terms = "To claim", _terms(at, card.claim or (), 0, mine=mine)
    if not mine:
        return Goal(key, card, status, terms)
    move = Move("claim" if claiming else "fulfil", key)
    if move not in at.moves:
        why_not = obstacle(at.box, at.state, at.me, move)
        return Goal(key, card, status, terms, later, why_not=why_not)
    risk = f"You lose {at.state.rules.unfulfilled} points if the game ends before you fulfil it."
    notes = [risk] if claiming else [f"You pay {card.pay} Power."] if card.pay else []
    offer = Offer(move, "Claim it" if claiming else "Fulfil it", notes)
    return Goal(key, card, f"Ready to {move.do}", terms, later, [offer])


def _terms(at: Sitting, needs: Sequence[Need], pay: int, *, mine: bool) -> list[Term]:
    terms = [_term(at, need) if mine else Term(needs_text([need])) for need in needs]
    if pay:
        text = f"{pay} Power to pay"
        terms.append(Term(text, at.seat.power, pay, at.seat.power >= pay) if mine else Term(text))
    return terms


def _term(at: Sitting, need: Need) -> Term:
    whose = viewpoint(at.me)
    has, met = count(at.box, at.state, whose, need.count), meets(at.box, at.state, whose, [need])
    return Term(needs_text([need]), has, need.least, met)
