"""The round: declaring, the phases and the countdown."""

from pydantic import Field

from chronicle.refusal import Refusal
from combat.live.rules import deeds
from combat.live.rules.powers import Live, knows, rules_of, wields
from combat.live.rules.state import Declaration, LiveScene, Phase, Plan, Slot
from combat.live.rules.traits import current
from combat.tracker.rules.blood import pay_blood
from combat.tracker.rules.health import felled
from combat.tracker.rules.play import InRound, Stale, Word
from combat.tracker.rules.roster import new_round
from combat.tracker.rules.state import Fighter

PHASES: dict[Phase, str] = {
    "main": "Main phase",
    "swiftness": "Swiftness",
    "legerity": "Legerity",
    "offhand": "Ambidexterity",
}
CARRIED = "A carrier attack rides on a Physical attack."


def check_free(play: Live) -> None:
    if play.scene.busy:
        raise Refusal("Another challenge is still being settled. Try again when it is over.")


def check_able(play: Live, her: Fighter) -> None:
    play.require(not felled(play.book, her.body), f"{play.name(her)} is down, and cannot act.")


def slot_in_hand(play: Live, id: str) -> tuple[Slot, Fighter]:
    """The action whose moment it is, and whose it is."""
    slot = next((each for each in play.scene.now if each.id == id), None)
    if not slot:
        raise Stale
    return slot, play.own(slot.fighter)


def finish(play: Live, id: str, *beside: str) -> None:
    """Called before an action's damage lands, since those who share its moment act whatever."""
    ids, now = (id, *beside), play.scene.now
    for slot in now if any(each.id in ids for each in now) else ():
        slot.assured |= not felled(play.book, play.scene.fighter(slot.fighter).body)
    for slot in play.scene.slots:
        slot.done |= slot.id in ids


def quicken(play: Live, her: Fighter) -> None:
    play.require(knows(play.book, her, "alacrity"), f"{play.name(her)} has no Celerity.")
    pay_blood(play, her, rules_of(play.book).celerity_blood)
    play.scene.quick.append(her.id)
    play.say("{} declares Celerity.", her)


def _take_back_celerity(play: Live, her: Fighter) -> None:
    body, price = her.body, rules_of(play.book).celerity_blood
    room = body.most_blood(play.book) - body.blood
    play.scene.quick.remove(her.id)
    body.blood += max(min(price, room), 0)
    her.blood_this_turn = max(her.blood_this_turn - price, 0)
    play.say("{} takes back her Celerity.", her)


def _open_round(play: Live) -> None:
    scene = play.scene
    scene.last_declared |= scene.declared
    scene.phase, scene.declared, scene.slots = "declare", {}, []
    scene.quick, scene.steeled, scene.shielded, scene.taken = [], [], [], []
    new_round(play)


def usual(play: Live, her: Fighter) -> Declaration:
    """For one who has not declared: what she did last, with nothing that costs her."""
    last, plain = play.scene.last_declared.get(her.id), deeds.plainest(play.book)
    if not last or last.main.deed in deeds.MOVES:
        return Declaration(main=Plan(deed=plain), extra=plain)
    return Declaration(main=Plan(deed=last.main.deed, target=last.main.target), extra=last.extra)


def slot_for(play: Live, her: Fighter, plan: Plan) -> Slot:
    count = current(her.body, deeds.category_of(play.book, plan.deed))
    return Slot(id=play.fresh(), fighter=her.id, plan=plan, own_count=count, count=count)


def _open_phase(play: Live, phase: Phase) -> None:
    scene, slots = play.scene, []
    for her in scene.present:
        if not (said := scene.declared.get(her.id)):
            continue
        if phase == "main":
            slots.append(slot_for(play, her, said.main))
        elif felled(play.book, her.body):
            continue
        elif said.off_hand if phase == "offhand" else wields(play.book, scene, her, phase):
            slots.append(slot_for(play, her, Plan(deed=said.extra, target=said.main.target)))
    scene.phase, scene.slots, scene.moment_stamp = phase, slots, play.fresh()
    if slots:
        acting = [scene.fighter(slot.fighter) for slot in slots]
        unseen = all(her.hidden for her in acting)
        play.say("{}", PHASES[phase], kind="phase", among=acting if unseen else None)


def move_on(play: Live) -> None:
    """After every command: pass over the fallen, and open the next phase or round."""
    scene = play.scene
    scene.challenged |= scene.busy
    if scene.alone and scene.challenged and not (scene.busy or scene.inklings):
        scene.over = True
    while scene.phase != "declare" and not (scene.over or scene.busy):
        for slot in scene.now:
            her = scene.fighter(slot.fighter)
            if felled(play.book, her.body) and not slot.assured:
                slot.done = True
                play.say("{} is down, and does not act.", her)
                break
        else:
            if scene.now:
                return
            if later := list(PHASES)[list(PHASES).index(scene.phase) + 1 :]:
                _open_phase(play, later[0])
            else:
                _open_round(play)


class Begin(InRound[LiveScene]):
    """The first round, or the next one without waiting for this to run out."""

    staff_only = True

    def apply(self, play: Live) -> None:
        check_free(play)
        if not play.scene.present:
            raise Refusal("Add someone to the scene first.")
        play.require(not play.scene.pending, "Some have still to act in this round.")
        play.scene.alone = False
        _open_round(play)


class Declare(InRound[LiveScene]):
    title = "Celerity in a fight"
    fighter: Word
    deed: Word
    target: Word = ""
    steps: int = Field(0, ge=0, le=10)
    carrier: bool = False
    celerity: bool = False
    off_hand: bool = False
    extra: Word = ""

    def apply(self, play: Live) -> None:
        scene, her, book = play.scene, play.own(self.fighter), play.book
        if scene.phase != "declare" or not scene.round:
            raise Stale
        check_able(play, her)
        steps = 0 if self.deed in deeds.MOVES else self.steps
        deeds.check(play, her, self.deed, extra=False, steps=steps)
        extra = self._extra(play, her)
        if self.carrier:
            physical = deeds.category_of(book, self.deed) == "physical"
            play.require(physical and self.deed not in deeds.MOVES, CARRIED)
        target = play.other(self.target).id if self.target else ""
        plan = Plan(deed=self.deed, target=target, steps=steps, carrier=self.carrier)
        scene.declared[her.id] = Declaration(main=plan, extra=extra, off_hand=self.off_hand)
        play.say("{} declares {}.", her, self.deed, among=[her])
        if self.celerity and her.id not in scene.quick:
            quicken(play, her)
        elif her.id in scene.quick and not self.celerity:
            _take_back_celerity(play, her)

    def _extra(self, play: Live, her: Fighter) -> str:
        # A move is judged when she makes it, since she may have risen by then.
        if self.extra in (*deeds.MOVES, *deeds.open_to(play.book, her, extra=True)):
            return self.extra
        if self.extra and (self.celerity or self.off_hand):
            deeds.check(play, her, self.extra, extra=True)
            return self.extra
        return deeds.plainest(play.book)


class Countdown(InRound[LiveScene]):
    staff_only = True

    def apply(self, play: Live) -> None:
        scene = play.scene
        if scene.phase != "declare" or not scene.round:
            raise Stale
        check_free(play)
        standing = [her for her in scene.present if not felled(play.book, her.body)]
        if not standing:
            raise Refusal("Nobody is left standing. End the scene, or add someone.")
        for her in standing:
            scene.declared.setdefault(her.id, usual(play, her))
        _open_phase(play, "main")
