"""Wounds, and being felled by them."""

from typing import Any, Literal

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.tracker.rules.play import InRound, Play, Word
from combat.tracker.rules.state import Body, Down, Fighter
from sheets.vitals.rules import DAMAGE, blow

Harm = Literal["bashing", "lethal", "aggravated"]
# Each is worse than the one before.
FALLS: tuple[Down, ...] = ("", "unconscious", "torpor", "death", "gone")
FALLEN = {"unconscious": "Unconscious", "torpor": "In torpor", "death": "Dying", "gone": "Gone"}


def felled(book: Rulebook, body: Body) -> str:
    """Why she cannot act, if she cannot."""
    if body.down:
        return FALLEN[body.down]
    if body.staked:
        return "Staked"
    return book.health[-1].name if body.wounds.total >= len(book.health) else ""


def has_mettle(book: Rulebook, body: Body) -> bool:
    power = book.challenges and book.challenges.powers.mettle
    return bool(power and body.rating("disciplines", power.discipline) >= power.level)


def wounds_of(body: Body, kind: str) -> int:
    return int(getattr(body.wounds, kind)) + (body.mettle == kind)


def hurt(play: Play[Any], her: Fighter, kind: str, levels: int) -> None:
    book, body, stood = play.book, her.body, not felled(play.book, her.body)
    play.say("{} takes {} of {} damage.", her, counted(levels, "level"), kind, among=[her])
    if has_mettle(book, body) and not body.mettle and not body.down:
        body.mettle, levels = kind, levels - 1
    if levels:
        torpid = body.vampire and body.down in ("torpor", "death")
        struck = blow(book, body.wounds, kind, levels, vampire=body.vampire, torpid=torpid)
        body.wounds = struck.wounds
        # Torpor and dying are lifted on the Blood tab. Without one, the story says what follows.
        outcome = struck.outcome if book.has.vitae else ""
        body.down = max(body.down, *(f for f in FALLS if f == outcome), key=FALLS.index)
    if stood and felled(book, body):
        play.say("{} falls.", her, kind="fall")
    if body.down == "death" and not her.is_extra:
        play.say("{} dies, unless a storyteller spares her.", her, among=[her])


def mend(play: Play[Any], her: Fighter, kind: str, levels: int) -> None:
    body, was_down = her.body, felled(play.book, her.body)
    on_track = min(levels, getattr(body.wounds, kind))
    body.wounds = body.wounds.plus(kind, -on_track)
    if levels > on_track and body.mettle == kind:
        body.mettle = ""
    # A sheet's torpor and death end by the sheet's own rules.
    if on_track and (her.is_extra or body.down == "unconscious"):
        body.down = ""
    if was_down and not felled(play.book, body):
        play.say("{} is back on her feet.", her)


class Wound(InRound[Any]):
    """Damage as it lands, with nothing halved or soaked."""

    staff_only = True
    title = "Wounded in a fight"
    fighter: Word
    kind: Harm
    levels: int = Field(1, ge=1, le=20)

    def apply(self, play: Play[Any]) -> None:
        hurt(play, play.own(self.fighter), self.kind, self.levels)


class Clear(InRound[Any]):
    staff_only = True
    title = "Cleared damage in a fight"
    fighter: Word
    kind: Harm

    def apply(self, play: Play[Any]) -> None:
        her = play.own(self.fighter)
        if not wounds_of(her.body, self.kind):
            raise Refusal(f"{her} has no {self.kind} damage.")
        play.say("A level of {}'s {} damage is cleared.", her, self.kind, among=[her])
        mend(play, her, self.kind, 1)


def carried(body: Body) -> list[str]:
    return [kind for kind in DAMAGE if wounds_of(body, kind)]
