"""Blood and Willpower, within what she can spend in a turn."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from combat.tracker.rules.health import Harm, mend, wounds_of
from combat.tracker.rules.play import InRound, Play, Word
from combat.tracker.rules.state import Body, Fighter
from sheets.blood import rules
from sheets.characters.rules import generation_row


def pay_blood(play: Play[Any], her: Fighter, points: int) -> None:
    body, name, word = her.body, play.name(her), play.book.words.blood
    if points > body.blood:
        raise Refusal(f"That takes {points} {word}, and {name} has {body.blood}.")
    play.require(body.kind != "mortal", f"{name} is mortal, and cannot put {word} to use.")
    play.require(not (body.down or body.staked), f"{name} is beyond spending {word}.")
    if play.scene.round and play.book.has.generation:
        most = generation_row(play.book, body.generation).per_turn
        play.require(
            her.blood_this_turn + points <= most,
            f"{name} can spend {most} blood in a turn, and has spent {her.blood_this_turn}.",
        )
        her.blood_this_turn += points
    body.blood -= points


def pay_willpower(play: Play[Any], her: Fighter, points: int = 1) -> None:
    if points > her.body.willpower:
        has, word = her.body.willpower or "none", play.book.words.willpower
        raise Refusal(f"That takes {points} {word}, and {play.name(her)} has {has}.")
    her.body.willpower -= points


def _as_on_the_sheet(body: Body) -> rules.Body:
    wounds = body.wounds.plus(body.mettle, 1) if body.mettle else body.wounds
    sheet = replace(body.sheet, wounds=wounds)
    return rules.Body(sheet, body.blood, body.willpower, raised=body.raised)


def _pay(play: Play[Any], her: Fighter, price: rules.Price) -> None:
    if price.obstacle:
        raise Refusal(price.obstacle)
    pay_blood(play, her, price.in_blood)
    pay_willpower(play, her, price.in_willpower)


class Heal(InRound[Any]):
    title = "Healed in a fight"
    fighter: Word
    kind: Harm

    def apply(self, play: Play[Any]) -> None:
        her, rule = play.own(self.fighter), rules.healing(play.book, self.kind)
        play.require(not rule.rest, f"Healing {self.kind} damage takes a day's rest.")
        price = rules.price_of_healing(play.book, _as_on_the_sheet(her.body), self.kind)
        _pay(play, her, price)
        levels = min(rule.levels, wounds_of(her.body, self.kind))
        healed = f"{counted(levels, 'level')} of {self.kind}"
        play.say("{} heals {} for {}.", her, healed, price, among=[her])
        mend(play, her, self.kind, levels)


class Raise(InRound[Any]):
    title = "Raised the body for a fight"
    fighter: Word
    name: Word

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        price = rules.price_of_raising(play.book, _as_on_the_sheet(her.body), self.name)
        _pay(play, her, price)
        her.body.raised[self.name] = her.body.raised.get(self.name, 0) + 1
        play.say("{} raises {} by 1 for {}.", her, self.name, price, among=[her])


class Pool(InRound[Any]):
    """A point spent on something that the tracker does not follow, or one gained."""

    title = "Blood or Willpower in a fight"
    fighter: Word
    pool: Literal["blood", "willpower"]
    points: int = Field(ge=-1, le=1)

    def apply(self, play: Play[Any]) -> None:
        her, word = play.own(self.fighter), getattr(play.book.words, self.pool)
        if not self.points:
            raise Refusal("Nothing was changed.")
        if self.points < 0:
            (pay_blood if self.pool == "blood" else pay_willpower)(play, her, 1)
            play.say("{} spends 1 {}.", her, word, among=[her])
            return
        if not play.by.runs:
            raise Refusal(f"In a fight, a narrator gives {word} back.")
        body = her.body
        most = (body.most_blood if self.pool == "blood" else body.most_willpower)(play.book)
        if getattr(body, self.pool) >= most:
            raise Refusal(f"{her} can hold only {most} {word}.")
        setattr(body, self.pool, getattr(body, self.pool) + 1)
        play.say("{} gains 1 {}.", her, word, among=[her])


class Drain(InRound[Any]):
    """Blood that is taken from her, which no limit holds back."""

    staff_only = True
    title = "Lost blood in a fight"
    fighter: Word

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        if not her.body.blood:
            raise Refusal(f"{her} has no blood left.")
        her.body.blood -= 1
        play.say("{} loses 1 blood.", her, among=[her])
