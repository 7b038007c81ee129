"""Acting ahead of the order: by Alacrity, or on the narrator's word."""

from chronicle.refusal import Refusal
from combat.live.rules import deeds
from combat.live.rules.powers import Live, celerity, wields
from combat.live.rules.rounds import check_able, check_free, slot_for, usual
from combat.live.rules.state import LiveScene, Plan, Slot
from combat.tracker.rules.health import felled
from combat.tracker.rules.play import Command, InRound, Stale, Word


def _put_off_the_moment(play: Live) -> None:
    """Someone steps in ahead, so whoever still stands can be felled before she acts."""
    for slot in play.scene.now:
        slot.assured &= bool(felled(play.book, play.scene.fighter(slot.fighter).body))


class PreEmpt(Command[LiveScene]):
    fighter: Word
    slot: Word

    def apply(self, play: Live) -> None:
        scene, her, book = play.scene, play.own(self.fighter), play.book
        ahead = next((each for each in scene.pending if each.id == self.slot), None)
        own = next((each for each in scene.pending if each.fighter == her.id), None)
        if not (ahead and own) or ahead is own or ahead.count != scene.now[0].count:
            raise Stale
        them = play.other(ahead.fighter)
        check_able(play, her)
        play.require(scene.phase == "main", "Alacrity works only in the main phase.")
        play.require(
            wields(book, scene, her, "alacrity"),
            "Alacrity needs Celerity, declared at the top of the round.",
        )
        play.require(own.place < ahead.place, "Alacrity pre-empts only someone who acts earlier.")
        play.require(
            deeds.deed_of(book, ahead.plan.deed).obvious, "Only an obvious action is pre-empted."
        )
        play.require(
            not ahead.depth or celerity(book, her) > celerity(book, them),
            "Only higher Celerity can pre-empt a pre-emption.",
        )
        self._put_back_the_challenge(play, ahead)
        _put_off_the_moment(play)
        own.count, own.depth = ahead.count, ahead.depth + 1
        play.say("{} pre-empts {} with Alacrity.", her, them)

    def _put_back_the_challenge(self, play: Live, ahead: Slot) -> None:
        bouts = [bout for challenge in play.scene.challenges for bout in challenge.bouts]
        if not any(bout.slot == ahead.id for bout in bouts):
            check_free(play)
        if any(bout.thrown for bout in bouts):
            raise Refusal("Hands have been thrown, so it is too late to pre-empt that.")
        if any(bout.attacker.calls or bout.defender.calls for bout in bouts):
            raise Refusal("Negative Traits have been called, so it is too late to pre-empt that.")
        play.scene.challenges = []


class Interject(InRound[LiveScene]):
    """An action out of the order, such as for one who has just arrived."""

    staff_only = True
    fighter: Word

    def apply(self, play: Live) -> None:
        scene, her = play.scene, play.own(self.fighter)
        if not scene.now:
            raise Stale
        check_free(play)
        play.require(False, f"It is not {her}'s moment.")
        count, depth = scene.now[0].place
        slot = next((each for each in scene.pending if each.fighter == her.id), None)
        if not slot:
            said = usual(play, her)
            plan = said.main if scene.phase == "main" else Plan(deed=said.extra)
            slot = slot_for(play, her, plan)
            scene.slots.append(slot)
        _put_off_the_moment(play)
        slot.count, slot.depth, slot.assured = count, depth + 1, True
        play.say("{} acts now.", her)
