"""Closing a challenge: what is lost, and what follows."""

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from combat.live.rules import damage, deeds
from combat.live.rules.attacking import attempt_key
from combat.live.rules.bouts import Hand, OnSide
from combat.live.rules.powers import Live, rules_of
from combat.live.rules.rounds import finish
from combat.live.rules.state import Bout, Challenge, Inkling, LiveScene, facing
from combat.live.rules.traits import current, forfeit
from combat.tracker.rules.health import Harm
from combat.tracker.rules.play import Command, Stale, Word
from combat.tracker.rules.roster import mark

SETTLED = "Settled a challenge"


class OnChallenge(Command[LiveScene]):
    staff_only = True
    title = SETTLED

    def find(self, play: Live) -> Challenge:
        if not (challenge := play.scene.challenge) or challenge.stamp != self.at:
            raise Stale
        return challenge


class Settle(OnChallenge):
    # In place of the action's own damage, as for a heavier weapon.
    harm: Harm | None = None
    levels: int | None = Field(None, ge=0, le=20)
    # The one loser whom a mob's defender hurts.
    riposte: Word = ""

    def apply(self, play: Live) -> None:
        challenge = self.find(play)
        if not all(bout.outcome for bout in challenge.bouts):
            raise Refusal("A throw is still to be made.")
        losers = [bout.attacker.fighter for bout in challenge.bouts if not bout.passed]
        if self.riposte and not (self.riposte in losers and challenge.purpose == "deed"):
            raise Refusal("The defender can hurt only someone whom she beat.")
        settle(play, challenge, harm=self.harm, levels=self.levels)
        if self.riposte:
            her = play.scene.fighter(challenge.bouts[0].defender.fighter)
            them, plain = play.scene.fighter(self.riposte), deeds.plainest(play.book)
            play.say("{} strikes back at {}.", her, them)
            damage.strike(
                play, them, *damage.dealt(play.book, her, deeds.deed_of(play.book, plain))
            )


class Accept(OnSide):
    """The loser makes no retest. That settles it, unless it is a mob's."""

    title = SETTLED

    def act(self, play: Live, hand: Hand) -> None:
        bout = hand.bout
        if not bout.outcome or bout.outcome.winner == hand.role or bout.accepted:
            raise Stale
        bout.accepted = True
        hand.say("{} accepts the result.")
        # A mob's defender may still hurt one loser, which the narrator records as she settles.
        if len(hand.challenge.bouts) == 1:
            settle(play, hand.challenge)


class CallOff(OnChallenge):
    """Nothing more is lost, and the action is hers again."""

    def apply(self, play: Live) -> None:
        challenge = self.find(play)
        play.require(challenge.purpose != "majesty", "Majesty must be broken before an attack.")
        play.require(
            not any(bout.thrown for bout in challenge.bouts),
            "Hands have been thrown, so the challenge should be settled.",
        )
        play.scene.challenges.pop()
        named = [play.scene.fighter(id) for bout in challenge.bouts for id in bout.fighters]
        play.say("The challenge of {} is called off.", named[0], among=named)


def settle(
    play: Live, challenge: Challenge, *, harm: str | None = None, levels: int | None = None
) -> None:
    play.scene.challenges.pop()
    finish(play, *(bout.slot for bout in challenge.bouts))
    if not play.scene.round and challenge.purpose in ("deed", "test"):
        # Outside the rounds, a challenge is the turn that these were bought for.
        play.scene.quick, play.scene.steeled = [], []
    for bout in challenge.bouts:
        _pay_up(play, challenge, bout)
        if challenge.purpose == "deed":
            _follow_through(play, challenge, bout, harm, levels)
    bout = challenge.bouts[0]
    her = play.scene.fighter(bout.attacker.fighter)
    if challenge.purpose == "majesty":
        _after_majesty(play, challenge, bout)
    elif challenge.purpose == "run" and bout.passed:
        play.say("{} covers {}.", her, counted(rules_of(play.book).movement.run_steps, "step"))
    elif challenge.purpose == "run":
        mark(play, her, deeds.PRONE, on=True)
    elif challenge.purpose == "notice":
        play.say("{} notices {}.", her, "something" if bout.passed else "nothing", among=[her])
        if bout.passed:
            inkling = Inkling(id=play.fresh(), fighter=her.id, against=0, noticed=True)
            play.scene.inklings.append(inkling)
    elif challenge.purpose == "test":
        play.say("{} {} the test.", her, "passes" if bout.passed else "fails")
    elif challenge.blow:
        damage.soaked(play, challenge)


def _pay_up(play: Live, challenge: Challenge, bout: Bout) -> None:
    assert bout.outcome
    winner, loser = bout.side(bout.outcome.winner), bout.side(facing(bout.outcome.winner))
    if bout.outcome.how != "relented" and not loser.unpaid:
        forfeit(play, loser, challenge.category, loser.risks)
    if bout.outcome.how == "even" and not winner.unpaid:
        forfeit(play, winner, challenge.category, 1)


def _follow_through(
    play: Live, challenge: Challenge, bout: Bout, harm: str | None, levels: int | None
) -> None:
    scene, deed = play.scene, deeds.deed_of(play.book, challenge.deed)
    her, them = scene.fighter(bout.attacker.fighter), scene.fighter(bout.defender.fighter)
    play.say("{} {} against {}.", her, "succeeds" if bout.passed else "fails", them, kind="result")
    if bout.passed:
        kind, own = damage.dealt(play.book, her, deed)
        if levels and not (harm or kind):
            raise Refusal("Choose the kind of damage too.")
        damage.strike(play, them, harm or kind, max(own, 1) if levels is None else levels)
        if bout.carrier:
            named = f" ({bout.carrier_kind})" if bout.carrier_kind else ""
            play.say("The carrier attack{} of {} reaches {}.", named, her, them)
        return
    if not deeds.is_bodily(play.book, challenge):
        scene.failed[attempt_key(her, them, challenge)] = play.chance.seconds
    if deed.discipline:
        against = current(her.body, "mental")
        scene.inklings.append(Inkling(id=play.fresh(), fighter=them.id, against=against))


def _after_majesty(play: Live, test: Challenge, bout: Bout) -> None:
    scene = play.scene
    her, them = scene.fighter(bout.attacker.fighter), scene.fighter(bout.defender.fighter)
    if bout.passed:
        scene.defiant.append((her.id, them.id))
        play.say("{} breaks the Majesty of {}.", her, them, kind="result")
        return
    play.say("{} is turned back by the Majesty of {}.", her, them, kind="result")
    scene.failed[attempt_key(her, them, test)] = play.chance.seconds
    attack = scene.challenges[0]
    for each in [each for each in attack.bouts if each.attacker.fighter == her.id]:
        finish(play, each.slot)
        attack.bouts.remove(each)
    if not attack.bouts:
        scene.challenges.remove(attack)
