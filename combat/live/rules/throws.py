"""The throw, by hand or by phone."""

from typing import Literal

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules import deeds
from combat.live.rules.bouts import Hand, OnBout, OnSide, audience, compare, decide, restamp, who
from combat.live.rules.powers import Live, has_the_bomb
from combat.live.rules.state import Bout, Challenge, LiveScene, Outcome, Role, Side, Sign, facing
from combat.tracker.rules.play import Stale

PLAIN: tuple[Sign, ...] = ("rock", "paper", "scissors")
BEATS: dict[Sign, tuple[Sign, ...]] = {
    "rock": ("scissors",),
    "paper": ("rock",),
    "scissors": ("paper", "bomb"),
    "bomb": ("rock", "paper"),
}


def winner_of(attack: Sign, defence: Sign) -> Role | None:
    if attack == defence:
        return None
    return "attacker" if defence in BEATS[attack] else "defender"


def _waits_for_status(play: Live, challenge: Challenge, bout: Bout) -> bool:
    subtle = deeds.deed_of(play.book, challenge.deed).subtle
    contested = challenge.category == "social" and bool(bout.defender.fighter)
    return contested and not (subtle or bout.compared)


def _land(play: Live, challenge: Challenge, bout: Bout, winner: Role | None) -> None:
    bout.thrown = True
    if winner:
        decide(play, challenge, bout, Outcome(winner=winner, how="throw"))
    elif _waits_for_status(play, challenge, bout):
        restamp(play, bout, None)
        bout.tied, bout.earlier = True, None
        among = audience(play.scene, challenge, bout)
        play.say("{} ties.", who(play.scene, bout.attacker), among=among)
    else:
        compare(play, challenge, bout)


class Thrown(OnBout):
    """They threw with their hands, and the narrator says how it fell."""

    staff_only = True
    won: Literal["attacker", "defender", "tie"]

    def apply(self, play: Live) -> None:
        challenge, bout = self.find(play)
        if not bout.awaits_a_throw:
            raise Stale
        _land(play, challenge, bout, None if self.won == "tie" else self.won)


class Show(OnSide):
    """A sign chosen on a phone. Nobody is told it until both have chosen."""

    sign: Sign

    def act(self, play: Live, hand: Hand) -> None:
        challenge, bout = hand.challenge, hand.bout
        if not bout.awaits_a_throw:
            raise Stale
        if hand.side.sign:
            raise Refusal("That side has already chosen its sign.")
        if self.sign == "bomb":
            play.require("bomb" in signs_open(play.book, play.scene, challenge, hand.side), NO_BOMB)
        _choose(challenge, bout, hand.role, self.sign)
        hand.say("{} has chosen a sign.")
        # Hers first, since a sign drawn for the defender is one that the rest of a mob answer.
        for each in (bout, *challenge.bouts):
            _answer_for_the_absent(play, challenge, each)
        for each in challenge.bouts:
            _reveal(play, challenge, each)


NO_BOMB = "The Bomb takes Rapidity or Vigor, in a Physical challenge."


def signs_open(
    book: Rulebook, scene: LiveScene, challenge: Challenge, side: Side
) -> tuple[Sign, ...]:
    her = scene.fighter(side.fighter) if side.fighter else None
    armed = her and not challenge.simple
    if her and armed and has_the_bomb(book, scene, her, challenge.category):
        return (*PLAIN, "bomb")
    return PLAIN


def _first_throw(challenge: Challenge, bout: Bout) -> list[Bout]:
    """The bouts that share this one's throw. A mob's first throw is one throw."""
    if bout.thrown:
        return [bout]
    return [each for each in challenge.bouts if each.awaits_a_throw and not each.thrown]


def _choose(challenge: Challenge, bout: Bout, role: Role, sign: Sign) -> None:
    for each in _first_throw(challenge, bout) if role == "defender" else [bout]:
        each.side(role).sign = sign


def _answer_for_the_absent(play: Live, challenge: Challenge, bout: Bout) -> None:
    """A side that no player holds has its sign drawn, once the other has chosen."""
    for role in ("attacker", "defender"):
        side = bout.side(role)
        played = side.fighter and play.scene.fighter(side.fighter).who.player_id
        if bout.side(facing(role)).sign and not (side.sign or played):
            signs = signs_open(play.book, play.scene, challenge, side)
            _choose(challenge, bout, role, signs[play.draw(len(signs))])


def _reveal(play: Live, challenge: Challenge, bout: Bout) -> None:
    # All together, or a late attacker would know what the defender had thrown.
    together = _first_throw(challenge, bout) if bout.awaits_a_throw else []
    if not all(each.attacker.sign and each.defender.sign for each in together):
        return
    for each in together:
        attack, defence = each.attacker.sign, each.defender.sign
        assert attack and defence
        both = (who(play.scene, each.attacker), attack, who(play.scene, each.defender), defence)
        play.say("{} throws {}. {} throws {}.", *both, among=audience(play.scene, challenge, each))
        _land(play, challenge, each, winner_of(attack, defence))


def reveal_what_waited(play: Live) -> None:
    """The last of a mob may have relented, or thrown by hand, while the rest had chosen."""
    if challenge := play.scene.challenge:
        for bout in challenge.bouts:
            _reveal(play, challenge, bout)


class Compare(OnBout):
    """Nobody has more Status to declare."""

    staff_only = True

    def apply(self, play: Live) -> None:
        challenge, bout = self.find(play)
        if not bout.tied:
            raise Stale
        compare(play, challenge, bout)


class Relent(OnSide):
    def act(self, play: Live, hand: Hand) -> None:
        if hand.bout.outcome and not hand.bout.thrown:
            raise Stale
        play.require(not hand.bout.thrown, "It is too late to relent once hands are thrown.")
        hand.bout.conceded = True
        hand.say("{} relents.")
        decide(play, hand.challenge, hand.bout, Outcome(winner=facing(hand.role), how="relented"))


class Award(OnBout):
    """The narrator sets the result herself."""

    staff_only = True
    won: Role

    def apply(self, play: Live) -> None:
        challenge, bout = self.find(play)
        play.require(False, "A challenge is decided by the throw.")
        bout.thrown = True
        decide(play, challenge, bout, Outcome(winner=self.won, how="ruled"))
