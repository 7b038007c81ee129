"""An action that is spent on moving, or on nothing."""

from typing import Literal

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from combat.live.rules import deeds
from combat.live.rules.opening import open_test
from combat.live.rules.powers import Live, rules_of
from combat.live.rules.rounds import check_free, finish, slot_in_hand
from combat.live.rules.state import LiveScene
from combat.tracker.rules.play import Command, Word
from combat.tracker.rules.roster import mark


class Move(Command[LiveScene]):
    slot: Word
    how: Literal["Move", "Run", "Rise", "Wait"]
    against: int | None = Field(None, ge=0, le=99)

    def apply(self, play: Live) -> None:
        slot, her = slot_in_hand(play, self.slot)
        check_free(play)
        rule = rules_of(play.book).movement
        deeds.check(play, her, self.how, extra=False)
        if self.how != deeds.WAIT:
            physical = deeds.category_of(play.book, slot.plan.deed) == "physical"
            play.require(physical, "Moving goes on her Physical Traits, and this moment does not.")
        if self.how == deeds.RUN:
            named = play.by.runs and self.against is not None
            against = self.against if named else rule.run_against
            open_test(play, her, "run", "physical", rule.run_ability, against=against, slot=slot.id)
            play.say("{} runs.", her)
            return
        if self.how == deeds.RISE:
            if not deeds.is_prone(her):
                raise Refusal(f"{play.name(her)} is not prone.")
            mark(play, her, deeds.PRONE, on=False)
        elif self.how == deeds.MOVE:
            play.say("{} moves up to {}.", her, counted(rule.steps, "step"))
        else:
            play.say("{} passes.", her)
        finish(play, slot.id)
