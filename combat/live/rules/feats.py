"""What she can do apart from a throw: Willpower, Prowess, Majesty, spending and noticing."""

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.challenges import Category
from combat.live.rules.bouts import reconsider
from combat.live.rules.opening import open_test
from combat.live.rules.powers import Live, knows, rules_of, wound_penalty
from combat.live.rules.rounds import check_free, quicken
from combat.live.rules.state import ROLES, Inkling, LiveScene
from combat.live.rules.traits import current, take_one
from combat.tracker.rules.blood import pay_willpower
from combat.tracker.rules.play import Command, InRound, Sentence, Stale, Word
from combat.tracker.rules.state import Fighter

PROWESS = "Prowess"


def _once_a_session(play: Live, her: Fighter, what: str) -> None:
    used = what in her.body.renewed
    play.require(not used, f"{play.name(her)} has had her {what} renewal this session.")
    if not used:
        her.body.renewed.append(what)


class Renew(InRound[LiveScene]):
    """A point of Willpower brings back one category."""

    title = "Renewed Traits with Willpower"
    fighter: Word
    category: Category

    def apply(self, play: Live) -> None:
        her, title = play.own(self.fighter), self.category.title()
        if not any(her.body.spent.get(self.category, {}).values()):
            raise Refusal(f"{play.name(her)} has lost no {title} Traits.")
        _once_a_session(play, her, title)
        pay_willpower(play, her)
        her.body.spent[self.category] = {}
        play.say("{} renews her {} Traits with Willpower.", her, title, among=[her])


def strength_lost(play: Live, her: Fighter) -> list[str]:
    spent = [name for name, n in her.body.spent.get("physical", {}).items() if n]
    return [name for name in spent if her.is_extra or name in rules_of(play.book).strength_traits]


class Prowess(InRound[LiveScene]):
    title = "Renewed Traits with Prowess"
    fighter: Word

    def apply(self, play: Live) -> None:
        her = play.own(self.fighter)
        play.require(knows(play.book, her, "prowess"), f"{play.name(her)} does not have Prowess.")
        if not (lost := strength_lost(play, her)):
            raise Refusal(f"{play.name(her)} has lost no Traits of strength.")
        _once_a_session(play, her, PROWESS)
        for name in lost:
            del her.body.spent["physical"][name]
        play.say("{} renews her Traits of strength with Prowess.", her, among=[her])


class Steel(InRound[LiveScene]):
    """A point of Willpower, to ignore her wounds for the turn."""

    title = "Ignored wounds for a turn"
    fighter: Word

    def apply(self, play: Live) -> None:
        her, scene = play.own(self.fighter), play.scene
        if her.id in scene.steeled:
            raise Stale
        pay_willpower(play, her)
        spared = wound_penalty(play.book, scene, her)[1].risks
        scene.steeled.append(her.id)
        unthrown = (bout for each in scene.challenges for bout in each.bouts if not bout.thrown)
        for side in (bout.side(role) for bout in unthrown for role in ROLES):
            if side.fighter == her.id and side.risks > spared:
                side.risks -= spared
        play.say("{} spends Willpower to ignore her wounds for the turn.", her, among=[her])
        if scene.challenge and play.by.runs:
            reconsider(play, scene.challenge)


class Quicken(InRound[LiveScene]):
    """Celerity outside a declaration, as in a challenge by itself."""

    title = "Celerity in a fight"
    fighter: Word

    def apply(self, play: Live) -> None:
        her = play.own(self.fighter)
        if her.id in play.scene.quick:
            raise Stale
        play.require(play.scene.phase == "declare", "Celerity is declared at the top of the round.")
        quicken(play, her)


class Majesty(Command[LiveScene]):
    fighter: Word
    on: bool = True

    def apply(self, play: Live) -> None:
        her, scene = play.own(self.fighter), play.scene
        if self.on == (her.id in scene.majestic):
            raise Stale
        if self.on:
            play.require(knows(play.book, her, "majesty"), f"{play.name(her)} has no Majesty.")
            scene.majestic.append(her.id)
        else:
            scene.majestic.remove(her.id)
            scene.defiant = [pair for pair in scene.defiant if pair[1] != her.id]
        play.say("{} puts on Majesty." if self.on else "{} lets her Majesty fall.", her)


class SpendTraits(InRound[LiveScene]):
    title = "Spent Traits on a power"
    fighter: Word
    power: Word
    category: Category
    count: int = Field(1, ge=1, le=30)

    def apply(self, play: Live) -> None:
        her, rules = play.own(self.fighter), rules_of(play.book)
        own = {name.casefold(): most for name, most in rules.spending.items()}
        most = own.get(self.power.casefold(), rules.traits_spent)
        play.require(
            self.count <= most, f"{self.power} can spend at most {counted(most, 'Trait')}."
        )
        traits = counted(self.count, f"{self.category.title()} Trait")
        if self.count > current(her.body, self.category):
            raise Refusal(f"{play.name(her)} does not have {traits} left.")
        for _ in range(self.count):
            take_one(her.body, self.category)
        play.say("{} spends {} on {}.", her, traits, self.power, among=[her])


class OnInkling(Command[LiveScene]):
    inkling: Word

    def take(self, play: Live, *, noticed: bool) -> tuple[Inkling, Fighter]:
        found = next((each for each in play.scene.inklings if each.id == self.inkling), None)
        if not found or found.noticed != noticed:
            raise Stale
        play.scene.inklings.remove(found)
        return found, play.own(found.fighter)


class Notice(OnInkling):
    tries: bool = True

    def apply(self, play: Live) -> None:
        inkling, her = self.take(play, noticed=False)
        if self.tries:
            check_free(play)
            ability = rules_of(play.book).notice_ability
            open_test(play, her, "notice", "mental", ability, against=inkling.against)
        tries = "tries" if self.tries else "does not try"
        play.say("{} {} to notice what was done.", her, tries, among=[her])


class Tell(OnInkling):
    """The narrator says what she notices, here or aloud."""

    staff_only = True
    text: Sentence = ""

    def apply(self, play: Live) -> None:
        _, her = self.take(play, noticed=True)
        text = self.text or "The narrator tells her aloud."
        play.say("To {}: {}", her, text, among=[her], kind="remark")
