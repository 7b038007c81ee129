"""Her hand and the open schemes: which coteries could play each, or why none can."""

from collections.abc import Sequence
from dataclasses import dataclass

from chronicle.figures import listed
from heritage.cards.rules.kinds import Scheme
from heritage.cards.rules.wording import needs_text, text_of
from heritage.engine.rules.bloodline import coterie, serves
from heritage.engine.rules.legality import obstacle
from heritage.engine.rules.schemes import leaders_for
from heritage.engine.rules.state import Arming, Move
from heritage.table.sitting import Offer, Sitting


@dataclass(frozen=True)
class Held:
    key: str
    card: Scheme
    status: str = ""
    why_not: str = ""
    offers: Sequence[Offer] = ()
    # Whether a coterie could play it, whoever's turn it is.
    able: bool = False
    armed: bool = False

    @property
    def text(self) -> str:
        return text_of(self.card)

    @property
    def ready(self) -> bool:
        return bool(self.offers) and not self.card.reacts_to

    @property
    def idle(self) -> bool:
        """A reaction that could answer, if only she armed it."""
        return bool(self.card.reacts_to) and self.able and not self.armed


def held(at: Sitting, keys: Sequence[str]) -> list[Held]:
    """Those that she could play come first."""
    return sorted((_held(at, key) for key in keys), key=lambda each: not each.able)


def _held(at: Sitting, key: str) -> Held:
    card = at.box.schemes[key]
    if not at.plays or at.state.phase != "play":
        return Held(key, card)
    leaders = leaders_for(at.box, at.state, at.me, key)
    status, lack = ("", "") if leaders else _lack(at, card)
    if card.reacts_to:
        arming = at.seat.armed.get(key)
        offers = _armings(at, key, leaders, arming)
        status = "Not armed" if not arming else "Asks you" if arming.ask else "Armed"
        status += f" for {at.title(arming.leader)}" if arming and arming.leader else ""
        status += ", but cannot answer" if arming and lack else ""
        return Held(key, card, status, lack, offers, bool(leaders), bool(arming))
    if not leaders:
        return Held(key, card, status, lack)
    if moves := at.moves_to("scheme", key):
        offers = [_led(at, move, f"Led by {at.title(move.by)}") for move in moves]
        return Held(key, card, "Ready", offers=offers, able=True)
    why_not = obstacle(at.box, at.state, at.me, Move("scheme", key, leaders[0]))
    return Held(key, card, "Not now", why_not, able=True)


def _lack(at: Sitting, card: Scheme) -> tuple[str, str]:
    coteries = [members for kin in at.seat.line if (members := coterie(at.seat, kin))]
    if not coteries:
        return "No coterie", "Everyone in your bloodline is exhausted or in torpor."
    if any(serves(at.box, members, card.needs) for members in coteries):
        return "Cannot pay", "You have a coterie for it, but cannot pay what it costs."
    return "No coterie", (
        f"It needs a coterie with {needs_text(card.needs)}: a sire who is not exhausted, with her "
        "childer. Two of another type may stand in for one."
    )


def _led(at: Sitting, move: Move, label: str) -> Offer:
    members = [kin.card for kin in coterie(at.seat, at.state.find(move.by)[1])]
    note = f"With {listed([at.title(card) for card in members[1:]])}." if members[1:] else "Alone."
    types = [at.box.people[card].type for card in members]
    return at.picturing(move.by, move, label, notes=[note], gems=types)


def _armings(at: Sitting, key: str, leaders: list[str], now: Arming | None) -> list[Offer]:
    offers = []
    if now != Arming():
        note = "It answers by itself, with the smallest coterie that will serve."
        offers.append(Offer(Move("arm", key), "Arm it", [note]))
    if at.state.live and now != Arming(ask=True):
        note = "The game stops for your answer, and rivals see that you are choosing."
        offers.append(Offer(Move("ask", key), "Ask me", [note]))
    for by in leaders:
        if now != Arming(by):
            offers.append(_led(at, Move("arm", key, by), f"Arm it for {at.title(by)} to lead"))
    if now:
        offers.append(Offer(Move("disarm", key), "Disarm it", ["It stays in your hand."]))
    return offers
