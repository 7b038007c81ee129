"""Finding the bout that a command means, and deciding it."""

from dataclasses import dataclass

from chronicle.figures import total
from chronicle.refusal import Refusal
from combat.live.rules.powers import Live
from combat.live.rules.state import ROLES, Bout, Challenge, LiveScene, Outcome, Role, Side, facing
from combat.live.rules.totals import break_tie, parts_of
from combat.tracker.rules.play import STAFF_ALONE, Command, Stale, Word
from combat.tracker.rules.state import Fighter

THE_NARRATOR = "The narrator"
HOW = {
    "throw": "wins the throw",
    "traits": "wins the tie",
    "even": "wins the tie on equal totals, and loses a Trait",
    "power": "wins the tie",
    "passes": "takes the tie",
    "relented": "wins without a throw",
    "ruled": "wins, by the narrator's ruling",
}


def who(scene: LiveScene, side: Side) -> Fighter | str:
    return scene.fighter(side.fighter) if side.fighter else THE_NARRATOR


def audience(scene: LiveScene, challenge: Challenge, bout: Bout) -> list[Fighter] | None:
    """Who may hear of a bout. None is everyone."""
    both = [scene.fighter(id) for id in bout.fighters]
    private = challenge.purpose in ("notice", "resilience", "resistance")
    return both if private or any(her.hidden for her in both) else None


@dataclass(frozen=True)
class Hand:
    """One side of a bout, as a command finds it."""

    play: Live
    challenge: Challenge
    bout: Bout
    role: Role

    @property
    def side(self) -> Side:
        return self.bout.side(self.role)

    @property
    def other(self) -> Side:
        return self.bout.side(facing(self.role))

    @property
    def who(self) -> Fighter | str:
        return who(self.play.scene, self.side)

    @property
    def her(self) -> Fighter:
        if not self.side.fighter:
            raise Refusal("The narrator's side has only its number.")
        return self.play.scene.fighter(self.side.fighter)

    @property
    def sides(self) -> list[Side]:
        """Against a mob, what the defender brings to one she brings to all."""
        if self.role == "attacker":
            return [self.side]
        return [bout.defender for bout in self.challenge.bouts]

    def say(self, text: str, *values: object) -> None:
        among = audience(self.play.scene, self.challenge, self.bout)
        self.play.say(text, self.who, *values, among=among)


class OnBout(Command[LiveScene]):
    bout: Word

    def find(self, play: Live) -> tuple[Challenge, Bout]:
        challenge = play.scene.challenge
        for bout in challenge.bouts if challenge else ():
            if challenge and bout.id == self.bout and bout.stamp == self.at:
                return challenge, bout
        raise Stale


class OnSide(OnBout):
    role: Role

    def apply(self, play: Live) -> None:
        hand = Hand(play, *self.find(play), self.role)
        if not (play.by.runs or (hand.side.fighter and play.by.plays(hand.her))):
            raise Refusal("That side of the challenge is not yours to play.")
        self.act(play, hand)

    def act(self, play: Live, hand: Hand) -> None:
        raise NotImplementedError


def restamp(play: Live, bout: Bout, outcome: Outcome | None) -> None:
    bout.outcome, bout.stamp = outcome, play.fresh()
    bout.tied = bout.accepted = False
    bout.attacker.sign = bout.defender.sign = None


def decide(play: Live, challenge: Challenge, bout: Bout, outcome: Outcome) -> None:
    restamp(play, bout, outcome)
    bout.earlier = None
    winner, among = bout.side(outcome.winner), audience(play.scene, challenge, bout)
    if len(challenge.bouts) > 1 and outcome.winner == "defender":
        loser = who(play.scene, bout.attacker)
        how = HOW[outcome.how]
        play.say("Against {}, {} {}.", loser, who(play.scene, winner), how, among=among)
    else:
        play.say("{} {}.", who(play.scene, winner), HOW[outcome.how], among=among)


def compare(play: Live, challenge: Challenge, bout: Bout) -> None:
    outcome = break_tie(play.book, play.scene, challenge, bout)
    bout.compared = True
    if outcome.how in ("traits", "even"):
        sums = [total(parts_of(play.book, play.scene, challenge, bout, role)) for role in ROLES]
        play.say("Totals: {} against {}.", *sums, among=STAFF_ALONE)
    decide(play, challenge, bout, outcome)


def reconsider(play: Live, challenge: Challenge) -> None:
    """A narrator has changed a total, so a tie that it decided is looked at again."""
    for bout in challenge.bouts:
        tie = bout.outcome and bout.outcome.how in ("traits", "even", "power")
        if tie and break_tie(play.book, play.scene, challenge, bout) != bout.outcome:
            compare(play, challenge, bout)
