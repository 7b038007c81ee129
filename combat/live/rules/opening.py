"""The sides of a new challenge, and tests against the narrator."""

from pydantic import Field

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.challenges import Category
from combat.live.rules import deeds
from combat.live.rules.powers import Live, wound_penalty
from combat.live.rules.rounds import check_free
from combat.live.rules.state import Bout, Challenge, LiveScene, Purpose, Side
from combat.live.rules.traits import STATUS, bids_open, can_risk
from combat.tracker.rules.play import InRound, Word
from combat.tracker.rules.state import Fighter


def side_for(play: Live, her: Fighter, category: str, ability: str) -> Side:
    bids = [name for name in bids_open(play.book, her, category) if name != STATUS]
    risks = 1 + wound_penalty(play.book, play.scene, her)[1].risks
    return Side(fighter=her.id, ability=ability, bid=bids[0] if bids else "", risks=risks)


def can_pay(play: Live, side: Side, category: str, *, beside: int = 0) -> bool:
    return can_risk(play.scene.fighter(side.fighter), category, side.bid) >= side.risks + beside


def attacker_for(play: Live, her: Fighter, category: str, ability: str) -> Side:
    side = side_for(play, her, category, ability)
    lacking = f"{play.name(her)} has too few {category.title()} Traits left to bid."
    play.require(can_pay(play, side, category), lacking)
    return side


def new_bout(play: Live, attacker: Side, defender: Side, slot: str = "") -> Bout:
    return Bout(
        id=play.fresh(), stamp=play.fresh(), attacker=attacker, defender=defender, slot=slot
    )


def open_test(
    play: Live,
    her: Fighter,
    purpose: Purpose,
    category: Category,
    ability: str,
    *,
    against: int | None = None,
    slot: str = "",
) -> Challenge:
    """Against the narrator: static if she names a number, and otherwise simple."""
    if against is None:
        side = Side(fighter=her.id, ability=ability)
    else:
        side = attacker_for(play, her, category, ability)
    bout = new_bout(play, side, Side(number=against or 0), slot)
    test = Challenge(
        id=play.fresh(), purpose=purpose, category=category, bouts=[bout], simple=against is None
    )
    play.scene.challenges.append(test)
    return test


class Trial(InRound[LiveScene]):
    """A static test against the narrator's number, or without one a simple test."""

    staff_only = True
    fighter: Word
    category: Category = "physical"
    ability: Word = ""
    against: int | None = Field(None, ge=0, le=99)

    def apply(self, play: Live) -> None:
        check_free(play)
        her = play.own(self.fighter)
        ability = named_ability(play, self.ability)
        test = open_test(play, her, "test", self.category, ability, against=self.against)
        play.say("{}: {}.", her, deeds.title_of(play.book, test, told=False))


def named_ability(play: Live, name: str) -> str:
    known = {each.casefold(): each for each in ("", *play.book.group["abilities"].names)}
    if name.casefold() not in known:
        raise Refusal(f"The rulebook has no Ability called “{name}”.")
    return known[name.casefold()]
