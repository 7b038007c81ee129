"""Who is in the scene, and what the others know of them."""

import re
from itertools import count
from typing import Any

from pydantic import Field

from chronicle.refusal import Refusal
from combat.tracker.rules import extras
from combat.tracker.rules.play import STAFF_ALONE, Command, InMoment, Play, Sentence, Word
from combat.tracker.rules.state import Body, Fighter, Identity, Scene

MOST_FIGHTERS = 100
MOST_CONDITIONS = 10


def _admit(play: Play[Any], who: Identity, body: Body, *, hidden: bool) -> None:
    scene: Scene = play.scene
    if len(scene.fighters) >= MOST_FIGHTERS:
        raise Refusal(f"A scene holds {MOST_FIGHTERS} combatants. Start another beside it.")
    fighter = Fighter(id=play.fresh(), who=who, body=body, hidden=hidden)
    _name_a_stranger(scene, fighter)
    scene.fighters.append(fighter)
    play.say("{} enters the scene.", fighter)


def _name_a_stranger(scene: Scene, her: Fighter) -> None:
    # Not while she is hidden, or a gap in the numbers would betray her.
    if not (her.who.face or her.alias or her.hidden):
        taken = {each.alias for each in scene.fighters}
        names = (f"Stranger {n}" if n > 1 else "A stranger" for n in count(1))
        her.alias = next(name for name in names if name not in taken)


def _next_number(scene: Scene, stem: str) -> int:
    """One past the highest of that name. One who has no number counts as the first."""
    pattern = re.compile(rf"{re.escape(stem)}(?: (\d+))?")
    found = (pattern.fullmatch(each.who.name) for each in scene.fighters)
    return max((int(match[1] or 1) for match in found if match), default=0) + 1


class Enter(Command[Any]):
    """Made by the service from sheets, and never read from a form."""

    arrivals: list[tuple[Identity, Body]]
    hidden: bool = False

    def apply(self, play: Play[Any]) -> None:
        for who, body in self.arrivals:
            known = {each.who.character_id: each for each in play.scene.fighters}
            earlier = known.get(who.character_id)
            if not earlier:
                _admit(play, who, body, hidden=self.hidden)
            elif earlier.left:
                earlier.left, earlier.hidden = False, earlier.hidden or self.hidden
                play.say("{} returns.", earlier)
        if not play.events:
            raise Refusal("Everyone named is already in this scene.")


class AddExtras(Command[Any]):
    staff_only = True
    who: Word
    kind: Word = ""
    hidden: bool = False

    def apply(self, play: Play[Any]) -> None:
        number, name = extras.read(self.who)
        body = extras.body_for(play.book, self.kind or extras.kind_for(play.book, name))
        # The hidden are numbered apart, or a gap would betray them.
        stem = f"Hidden {name}" if self.hidden else name
        first = _next_number(play.scene, stem)
        for n in range(first, first + number):
            called = stem if number == first == 1 else f"{stem} {n}"
            who = Identity(name=called, face=called)
            _admit(play, who, body.model_copy(deep=True), hidden=self.hidden)


class Rate(Command[Any]):
    staff_only = True
    fighter: Word
    name: Word
    rating: int = Field(ge=0, le=30)

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        if not her.is_extra:
            raise Refusal(f"{her} has a sheet. Change her ratings there.")
        if not (place := extras.place_of(play.book, self.name)):
            raise Refusal(f"The rulebook has no trait called “{self.name}”.")
        held = her.body.traits.setdefault(place[0], {})
        held[place[1]] = self.rating
        if not self.rating:
            del held[place[1]]
        if place[0] == play.book.sources.willpower[0]:
            her.body.willpower = self.rating
        elif place[0] == "status":
            her.body.status = sum(held.values())
        play.say("{} now has {} {}.", her, self.name, self.rating, among=STAFF_ALONE)


class Hide(Command[Any]):
    staff_only = True
    fighter: Word
    hidden: bool

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        her.hidden = self.hidden
        if her.is_extra and not self.hidden and her.who.name.startswith("Hidden "):
            self._renumber(play.scene, her)
        _name_a_stranger(play.scene, her)
        play.say("{} is hidden." if self.hidden else "{} comes into view.", her)

    def _renumber(self, scene: Scene, her: Fighter) -> None:
        stem = re.sub(r" \d+$", "", her.who.name.removeprefix("Hidden "))
        n = _next_number(scene, stem)
        her.who.name = her.who.face = stem if n == 1 else f"{stem} {n}"


class Alias(Command[Any]):
    staff_only = True
    fighter: Word
    alias: Word = ""

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        her.alias = self.alias
        play.say("{} is seen as {}.", her, self.alias or "herself", among=[her])


class Leave(Command[Any]):
    staff_only = True
    fighter: Word

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        play.scene.release(her)
        her.left = True
        play.say("{} leaves the scene.", her)


class Mark(Command[Any]):
    staff_only = True
    fighter: Word
    condition: Word
    on: bool = True

    def apply(self, play: Play[Any]) -> None:
        if not self.condition:
            raise Refusal("Name the condition.")
        mark(play, play.own(self.fighter), self.condition, on=self.on)


def mark(play: Play[Any], her: Fighter, condition: str, *, on: bool) -> None:
    her.conditions = [each for each in her.conditions if each.casefold() != condition.casefold()]
    if on:
        if len(her.conditions) >= MOST_CONDITIONS:
            raise Refusal(f"She has {MOST_CONDITIONS} conditions already. Clear one first.")
        her.conditions.append(condition[0].upper() + condition[1:])
    play.say("{} is {}." if on else "{} is no longer {}.", her, condition.lower())


class Remark(Command[Any]):
    """Something for the log, such as what a character notices."""

    staff_only = True
    text: Sentence
    # A fighter's id, "staff", or nothing for everyone.
    to: Word = ""

    def apply(self, play: Play[Any]) -> None:
        if not self.text:
            raise Refusal("Write what the log should say.")
        if self.to in ("", "staff"):
            play.say("{}", self.text, among=STAFF_ALONE if self.to else None, kind="remark")
        else:
            her = play.other(self.to)
            play.say("To {}: {}", her, self.text, among=[her], kind="remark")


class End(InMoment[Any]):
    staff_only = True
    title = "The fight ended"

    def apply(self, play: Play[Any]) -> None:
        scene: Scene = play.scene
        scene.wind_up()
        scene.over = True
        # A challenge by itself is part of some larger scene, which goes on.
        if scene.round:
            for each in scene.fighters:
                each.body.raised = {}
                if each.body.down == "unconscious":
                    each.body.down = ""
                if not each.body.prolonged:
                    each.body.calm()
        play.say("The scene ends.", kind="heading")


def new_round(play: Play[Any]) -> None:
    scene: Scene = play.scene
    scene.round += 1
    scene.round_stamp = scene.moment_stamp = play.fresh()
    for each in scene.fighters:
        each.blood_this_turn = 0
    play.say("Round {}", scene.round, kind="heading")
