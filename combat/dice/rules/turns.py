"""Initiative, whose turn it is, and what stops her from acting."""

from pydantic import Field

from chronicle.figures import Part, total
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules.gear import Dice, rules_of
from combat.dice.rules.pools import CELERITY, STEERED, dots, has_paid
from combat.dice.rules.state import KISSED, DiceScene, Grip
from combat.tracker.rules.health import felled
from combat.tracker.rules.play import InMoment, InRound, Stale, Word
from combat.tracker.rules.roster import new_round
from combat.tracker.rules.state import Fighter
from sheets.vitals.rules import worst_level

FIRST_THE_BEAST = "She must first roll against the Beast."
STANCES = {
    "defence": "She has given up every other action for full defence.",
    "healing": "She is doing nothing but heal until her next turn.",
    "busy": "That took her whole turn.",
}


def initiative_parts(book: Rulebook, her: Fighter) -> list[Part]:
    parts = [Part(name, dots(book, her, name)) for name in ("Dexterity", "Wits", CELERITY)]
    level = worst_level(book, her.body.wounds)
    if level and not (her.body.frenzied and book.beast.frenzy.ignores_wounds):
        parts.append(Part(level.name, level.dice))
    return [part for part in parts if part.amount]


def roll_initiative(play: Dice, her: Fighter, die: int = 0) -> None:
    footing, parts = play.scene.footing(her), initiative_parts(play.book, her)
    footing.die, footing.rating = die or play.draw(10) + 1, total(parts)
    working = "".join(f", {part.label} {part.amount}" for part in parts)
    text = "{} has initiative {}: the die {}{}."
    play.say(text, her, footing.initiative[0], footing.die, working, among=[her], kind="dice")


def has_a_turn(her: Fighter) -> bool:
    """One who is merely Incapacitated has, since she can still heal."""
    return not (her.left or her.body.down or her.body.staked)


def must_face_the_beast(scene: DiceScene, her: Fighter) -> bool:
    return any(each.fighter == her.id and each.due <= scene.round for each in scene.dreads)


def stopped(book: Rulebook, scene: DiceScene, her: Fighter, *, defending: bool = False) -> str:
    """Why she can take no action at all."""
    stance = scene.footing(her).stance
    if felled(book, her.body):
        return "She is down, and cannot act."
    if stance and not (defending and stance == "defence"):
        return STANCES[stance]
    if not defending and must_face_the_beast(scene, her):
        return FIRST_THE_BEAST
    return ""


def pinned(scene: DiceScene, her: Fighter) -> str:
    """Why she can take no physical action but those of her grapple."""
    return _pinned_by(scene.grips_of(her), her)


def pinned_by_another(scene: DiceScene, her: Fighter, them: Fighter) -> str:
    """Why she cannot bite or crush this one, whose own clinch is no bar."""
    pair = {her.id, them.id}
    grips = scene.grips_of(her)
    return _pinned_by([g for g in grips if g.kind == "hold" or {g.holder, g.victim} != pair], her)


def _pinned_by(grips: list[Grip], her: Fighter) -> str:
    for grip in grips:
        if grip.kind == "clinch":
            return "A clinch allows no other physical action."
        if grip.victim == her.id:
            return "She is held, and can only try to break free."
    return ""


def bound(scene: DiceScene, her: Fighter) -> str:
    """Why she cannot use her hands."""
    bonds = scene.footing(her).bonds
    return f"She is bound with {bonds.name.lower()}." if bonds else ""


def driven(scene: DiceScene, her: Fighter, *, attacking: bool = False) -> str:
    """Why the Beast will not have it. Rage attacks by itself, and Rötschreck only flees."""
    if not her.body.frenzied or has_paid(scene, her, STEERED):
        return ""
    if her.body.fleeing:
        return "In Rötschreck she only flees, unless she spends Willpower to steer the turn."
    return "" if attacking else "In frenzy she only attacks, unless she spends Willpower to steer."


def climb(play: Dice, her: Fighter, *, attack: bool = False) -> None:
    """Count an action. Outside rounds there is no turn to clear the ladder, so none is kept."""
    footing = play.scene.footing(her)
    footing.opening = footing.feeding = footing.aimed_at = ""
    footing.aimed = 0
    if play.scene.round:
        footing.actions += 1
        footing.attacks += attack
    play.scene.moment_stamp = play.fresh()


def end_turn(play: Dice) -> None:
    scene = play.scene
    if scene.turn:
        her = scene.fighter(scene.turn)
        if not (scene.footing(her).attacks or scene.grips_of(her)):
            scene.footing(her).fighting = []
        scene.acted.append(scene.turn)
    scene.turn = ""


def _begin_turn(play: Dice, her: Fighter) -> None:
    scene, footing = play.scene, play.scene.footing(her)
    scene.turn, scene.moment_stamp = her.id, play.fresh()
    footing.actions = footing.attacks = 0
    footing.stance, footing.off_balance = "", footing.off_balance // 2
    footing.paid = {what: when for what, when in footing.paid.items() if when == scene.round}
    play.say("{} has the turn.", her, kind="phase")


def _untouched(scene: DiceScene) -> bool:
    """Whether nothing has been done with the turn in hand."""
    footing = scene.footings.get(scene.turn)
    return not (scene.exchange or (footing and (footing.actions or footing.stance)))


def _take_back_the_turn(scene: DiceScene) -> None:
    """She has it again later, and is still off balance then."""
    if footing := scene.footings.get(scene.turn):
        footing.off_balance *= 2
    scene.turn = ""


def _open_round(play: Dice, *, afresh: bool) -> None:
    new_round(play)
    play.scene.acted, play.scene.turn = [], ""
    for her in play.scene.present if afresh else ():
        roll_initiative(play, her)


def move_on(play: Dice) -> None:
    """After every command: undo what can no longer hold, and find whose turn it is."""
    scene = play.scene
    for her in scene.fighters:
        scene.footing(her)
    _loosen(play)
    if scene.over or scene.exchange or not scene.round:
        return
    for her in scene.present:
        if not scene.footing(her).die:
            roll_initiative(play, her)
    if scene.turn and not has_a_turn(scene.fighter(scene.turn)):
        end_turn(play)
    if scene.turn or not any(map(has_a_turn, scene.present)):
        return
    if all(her.id in scene.acted for her in scene.present if has_a_turn(her)):
        _open_round(play, afresh=rules_of(play.book).each_round)
    _begin_turn(play, next(h for h in scene.order if has_a_turn(h) and h.id not in scene.acted))


def _loosen(play: Dice) -> None:
    scene = play.scene
    for grip in list(scene.grips):
        holder, victim = scene.fighter(grip.holder), scene.fighter(grip.victim)
        if holder.left or victim.left or felled(play.book, holder.body):
            scene.part(grip)
            # Commands name a grip by its place among hers.
            scene.moment_stamp = play.fresh()
    scene.dreads = [each for each in scene.dreads if has_a_turn(scene.fighter(each.fighter))]
    for her in scene.fighters:
        if her.left or felled(play.book, her.body):
            scene.footing(her).opening = scene.footing(her).feeding = ""
    bitten = {scene.footing(her).feeding for her in scene.present}
    for her in scene.fighters:
        if KISSED in her.conditions and her.id not in bitten and not scene.exchange:
            her.conditions.remove(KISSED)


class Action(InMoment[DiceScene]):
    fighter: Word

    def apply(self, play: Dice) -> None:
        scene, her = play.scene, play.own(self.fighter)
        if scene.exchange:
            raise Refusal("An exchange is still open. Try again when it is over.")
        # Before the first round, a narrator may spring an ambush.
        hers = scene.turn == her.id or (play.by.runs and not scene.round)
        play.require(hers, f"It is not {play.name(her)}'s turn.")
        self.act(play, her)

    def act(self, play: Dice, her: Fighter) -> None:
        raise NotImplementedError


def forbid(play: Dice, *obstacles: str) -> None:
    for obstacle in obstacles:
        play.require(not obstacle, obstacle)


class Begin(InMoment[DiceScene]):
    """The first round; or the next one at once, with initiative rolled afresh."""

    staff_only = True

    def apply(self, play: Dice) -> None:
        scene = play.scene
        if scene.exchange:
            raise Refusal("An exchange is still open. Finish it first.")
        if not any(map(has_a_turn, scene.present)):
            raise Refusal("Nobody here can act. Add someone to the scene first.")
        waiting = [h for h in scene.present if has_a_turn(h) and h.id not in scene.acted]
        if scene.round and not scene.acted and _untouched(scene):
            _take_back_the_turn(scene)
            for her in scene.present:
                roll_initiative(play, her)
            return
        play.require(not (scene.round and waiting), "Some have still to act in this round.")
        _open_round(play, afresh=True)


class SetInitiative(InRound[DiceScene]):
    """A real die."""

    staff_only = True
    fighter: Word
    die: int = Field(ge=1, le=10)

    def apply(self, play: Dice) -> None:
        scene = play.scene
        if not scene.round:
            raise Refusal("Begin the first round, and then enter the real dice.")
        roll_initiative(play, play.own(self.fighter), self.die)
        # A turn in which nothing has been done goes to whoever is now first.
        if _untouched(scene):
            _take_back_the_turn(scene)


class EndTurn(InMoment[DiceScene]):
    def apply(self, play: Dice) -> None:
        if not play.scene.turn or play.scene.exchange:
            raise Stale
        her = play.scene.fighter(play.scene.turn)
        # The same words whether or not she is hidden.
        if not play.by.knows(her):
            raise Refusal("It is not your turn.")
        if must_face_the_beast(play.scene, her) and not play.by.runs:
            raise Refusal(FIRST_THE_BEAST)
        play.say("{} ends the turn.", her)
        end_turn(play)


class GiveTurn(InMoment[DiceScene]):
    staff_only = True
    fighter: Word

    def apply(self, play: Dice) -> None:
        scene, her = play.scene, play.own(self.fighter)
        if scene.exchange or not scene.round or scene.turn == her.id:
            raise Stale
        if not has_a_turn(her):
            raise Refusal(f"{her} is beyond acting.")
        play.require(False, f"It is not {her}'s turn.")
        if _untouched(scene):
            _take_back_the_turn(scene)
        else:
            end_turn(play)
        _begin_turn(play, her)
