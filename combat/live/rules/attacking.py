"""One combatant, or a mob, challenges another."""

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.challenges import Category
from combat.live.rules import deeds
from combat.live.rules.opening import attacker_for, can_pay, new_bout, side_for
from combat.live.rules.powers import Live, is_ambidextrous, rules_of
from combat.live.rules.rounds import CARRIED, check_able, check_free, slot_in_hand
from combat.live.rules.state import Bout, Challenge, LiveScene, Outcome, Reach, Slot
from combat.tracker.rules.health import felled
from combat.tracker.rules.play import Command, Word
from combat.tracker.rules.state import Fighter

# A challenge of a category alone, with no action behind it.
BARE: dict[str, Category] = {"physical": "physical", "social": "social", "mental": "mental"}


def attempt_key(attacker: Fighter, defender: Fighter, challenge: Challenge) -> str:
    """By sheet where there is one, so that it holds from one scene to the next."""
    both = (str(each.who.character_id or each.id) for each in (attacker, defender))
    tried = "majesty" if challenge.purpose == "majesty" else challenge.deed or challenge.category
    return "/".join((*both, tried))


class Attack(Command[LiveScene]):
    """With `slot` it is her action. Without, it uses nobody's."""

    slot: Word = ""
    fighter: Word = ""
    target: Word
    # One of the rulebook's actions, or a bare category.
    deed: Word = ""
    allies: list[Word] = Field([], max_length=20)
    steps: int | None = Field(None, ge=0, le=10)
    reach: Reach = "near"

    def stamp(self, play: Live) -> str | None:
        return None if self.slot else play.scene.round_stamp

    def apply(self, play: Live) -> None:
        scene = play.scene
        slot, her = slot_in_hand(play, self.slot) if self.slot else (None, play.own(self.fighter))
        check_free(play)
        if not slot and scene.round and not play.by.runs:
            raise Refusal("Wait for your moment, or ask the narrator.")
        them = play.other(self.target)
        mob = [her, *(play.own(id) for id in dict.fromkeys(self.allies) if id != her.id)]
        if them in mob:
            raise Refusal(f"{play.name(them)} cannot be on both sides.")
        most = rules_of(play.book).mob
        play.require(len(mob) <= most, f"At most {most} can attack one defender.")
        challenge = self._challenge(play, slot)
        for each in mob:
            hers = slot if each is her or not slot else self._joining(play, each)
            challenge.bouts.append(self._bout(play, challenge, each, hers, them))
        scene.challenges.append(challenge)
        for each in mob:
            self._announce(play, challenge, each, them)
        self._relent_to_the_excess(play, challenge, them)
        majestic = them.id in scene.majestic and not felled(play.book, them.body)
        if majestic and self.reach != "electronics":
            for each in reversed(mob):
                if (each.id, them.id) not in scene.defiant:
                    self._face_majesty(play, each, them)

    def _challenge(self, play: Live, slot: Slot | None) -> Challenge:
        name = self.deed or (slot.plan.deed if slot else "")
        if not name or name in deeds.MOVES:
            raise Refusal("Choose what she does to her opponent.")
        deed, bare = deeds.deed_of(play.book, name), BARE.get(name)
        category = bare or deed.category
        if slot:
            declared = deeds.category_of(play.book, slot.plan.deed)
            on = f"This moment is on her {declared.title()} Traits, so the action must be too."
            play.require(category == declared, on)
        if deed.discipline and self.reach == "scope":
            play.require(
                deed.through_a_scope, "A scope carries no power, unless the power says so."
            )
        challenge = Challenge(
            id=play.fresh(),
            purpose="deed",
            category=category,
            deed="" if bare else name,
            reach=self.reach,
            bouts=[],
        )
        if self.reach == "electronics":
            play.require(deed.line != "sight", "Line of sight is what her own eyes see.")
            bodily = deeds.is_bodily(play.book, challenge)
            play.require(not bodily, "A blow or a shot does not pass through electronics.")
        return challenge

    def _joining(self, play: Live, ally: Fighter) -> Slot | None:
        slot = next((each for each in play.scene.pending if each.fighter == ally.id), None)
        play.require(slot, f"{play.name(ally)} has no action left in this phase.")
        if slot and not play.by.runs:
            play.require(slot in play.scene.now, f"It is not {play.name(ally)}'s moment.")
        return slot

    def _bout(
        self, play: Live, challenge: Challenge, her: Fighter, slot: Slot | None, them: Fighter
    ) -> Bout:
        book, scene, category = play.book, play.scene, challenge.category
        deed = deeds.deed_of(book, challenge.deed)
        steps = self.steps if self.steps is not None else slot.plan.steps if slot else 0
        if not (slot and slot.assured):
            check_able(play, her)
        extra = bool(slot) and scene.phase != "main"
        deeds.check(play, her, challenge.deed or deeds.WAIT, extra=extra, steps=steps)
        self._check_repeat(play, challenge, her, them)
        attacker = attacker_for(play, her, category, deed.ability)
        attacker.steps, said = steps, scene.declared.get(her.id)
        if slot and said and said.off_hand and not is_ambidextrous(book, her):
            penalty = rules_of(book).off_hand
            attacker.hand = {"main": penalty.main, "offhand": penalty.off}.get(scene.phase, 0)
        best = max(deed.resisted_with, key=lambda a: them.body.rating("abilities", a), default="")
        defender = side_for(play, them, category, best)
        bout = new_bout(play, attacker, defender, slot.id if slot else "")
        if slot and slot.plan.carrier:
            play.require(category == "physical", CARRIED)
            bout.carrier = True
        return bout

    def _check_repeat(self, play: Live, challenge: Challenge, her: Fighter, them: Fighter) -> None:
        if (when := play.scene.failed.get(attempt_key(her, them, challenge))) is not None:
            minutes = rules_of(play.book).minutes_to_repeat
            play.require(
                play.chance.seconds >= when + minutes * 60,
                f"A failed {challenge.category.title()} challenge waits "
                f"{counted(minutes, 'minute')} before it is tried again.",
            )

    def _announce(self, play: Live, challenge: Challenge, her: Fighter, them: Fighter) -> None:
        public, true = (deeds.title_of(play.book, challenge, told=told) for told in (False, True))
        carrier = any(bout.carrier for bout in challenge.bouts if bout.attacker.fighter == her.id)
        play.say("{} against {}: {}{}.", her, them, public, ", a carrier attack" * carrier)
        if public != true:
            play.say("{} is using {}.", her, true, among=[her])

    def _relent_to_the_excess(self, play: Live, challenge: Challenge, them: Fighter) -> None:
        # One who is down resists nothing with her body, unless she fell in this same moment.
        moment = [slot.place for slot in play.scene.now]
        hers = (slot for slot in play.scene.slots if slot.fighter == them.id)
        acting = any(slot.assured and slot.place in moment for slot in hers)
        bodily = deeds.is_bodily(play.book, challenge)
        helpless = felled(play.book, them.body) and bodily and not acting
        risked = 0
        for bout in challenge.bouts:
            if helpless or not can_pay(play, bout.defender, challenge.category, beside=risked):
                bout.outcome = Outcome(winner="attacker", how="relented")
                play.say("{} cannot resist {}.", them, play.scene.fighter(bout.attacker.fighter))
            else:
                risked += bout.defender.risks

    def _face_majesty(self, play: Live, her: Fighter, them: Fighter) -> None:
        ability = rules_of(play.book).majesty_ability
        defender = side_for(play, them, "social", ability)
        bout = new_bout(play, attacker_for(play, her, "social", ability), defender)
        test = Challenge(
            id=play.fresh(), purpose="majesty", category="social", reach=self.reach, bouts=[bout]
        )
        self._check_repeat(play, test, her, them)
        play.scene.challenges.append(test)
        play.say("{} must first break the Majesty of {}.", her, them)
        self._relent_to_the_excess(play, test, them)
