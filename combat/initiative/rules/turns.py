"""Initiative, and whose turn it is."""

from pydantic import Field

from chronicle.figures import Part, total
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.fights import Initiative
from chronicle.rulebooks.schema import Rulebook
from combat.initiative.rules.state import ListScene, Score
from combat.tracker.rules.health import felled
from combat.tracker.rules.play import InMoment, InRound, Play, Stale, Word
from combat.tracker.rules.roster import new_round
from combat.tracker.rules.state import Fighter
from sheets.characters.rules import rating
from sheets.vitals.rules import worst_level

Listing = Play[ListScene]


def rules_of(book: Rulebook) -> Initiative:
    assert book.fights.initiative, "a rulebook that fights by this engine says how"
    return book.fights.initiative


def rated(book: Rulebook, her: Fighter) -> list[Part]:
    """Her initiative before the dice."""
    parts = [rating(book, her.body.sheet, name) for name in rules_of(book).traits]
    level = worst_level(book, her.body.wounds)
    if level and level.dice and rules_of(book).wounds:
        parts.append(Part(level.name, level.dice))
    return parts


def working(parts: list[Part]) -> str:
    return ", ".join(f"{part.label} {part.amount}" for part in parts).replace(" -", " −")


def able(book: Rulebook, scene: ListScene) -> list[Fighter]:
    return [her for her in scene.present if not felled(book, her.body)]


def _score(play: Listing, her: Fighter, parts: list[Part]) -> None:
    score = play.scene.scores[her.id] = Score(parts=parts, rating=total(rated(play.book, her)))
    text = "{} has initiative {}: {}."
    play.say(text, her, score.total, working(parts) or "nothing to add", among=[her], kind="dice")


def _roll(play: Listing, her: Fighter) -> None:
    rules = rules_of(play.book)
    dice = [Part("the die", play.draw(rules.sides) + 1) for _ in range(rules.dice)]
    _score(play, her, [*rated(play.book, her), *dice])


def _begin_turn(play: Listing, her: Fighter) -> None:
    play.scene.turn, play.scene.moment_stamp = her.id, play.fresh()
    play.say("{} has the turn.", her, kind="phase")


def _end_turn(scene: ListScene) -> None:
    scene.acted += [scene.turn] if scene.turn else []
    scene.turn = ""


def _open_round(play: Listing) -> None:
    if play.scene.round and rules_of(play.book).each_round:
        play.scene.scores = {}
    new_round(play)
    play.scene.acted, play.scene.turn = [], ""


def move_on(play: Listing) -> None:
    """After every command: roll for newcomers, and find whose turn it is."""
    scene = play.scene
    if scene.over or not scene.round:
        return
    standing = {her.id for her in able(play.book, scene)}
    if scene.turn not in standing:
        _end_turn(scene)
    if standing and not scene.turn and standing <= set(scene.acted):
        _open_round(play)
    for her in scene.present:
        if her.id not in scene.scores:
            _roll(play, her)
    if standing and not scene.turn:
        _begin_turn(play, next(h for h in scene.order if h.id in standing - set(scene.acted)))


def _reorder(scene: ListScene) -> None:
    """Until someone has acted, the turn goes to whoever is now first."""
    if not scene.acted and scene.order and scene.order[0].id != scene.turn:
        scene.turn = ""


class Begin(InMoment[ListScene]):
    """The first round, or the next at once. Whoever has no initiative yet is rolled for."""

    staff_only = True

    def apply(self, play: Listing) -> None:
        if not able(play.book, play.scene):
            raise Refusal("Nobody here can act. Add someone to the scene first.")
        _open_round(play)


class Roll(InRound[ListScene]):
    staff_only = True
    # Left empty, everyone.
    fighter: Word = ""

    def apply(self, play: Listing) -> None:
        rolling = [play.own(self.fighter)] if self.fighter else play.scene.present
        if not rolling:
            raise Refusal("Nobody is here. Add someone to the scene first.")
        for her in rolling:
            _roll(play, her)
        _reorder(play.scene)


class SetInitiative(InRound[ListScene]):
    """The whole figure, as it was called out at the table."""

    staff_only = True
    fighter: Word
    initiative: int = Field(ge=-99, le=999)

    def apply(self, play: Listing) -> None:
        _score(play, play.own(self.fighter), [Part("typed in as", self.initiative)])
        _reorder(play.scene)


class EndTurn(InMoment[ListScene]):
    def apply(self, play: Listing) -> None:
        if not play.scene.turn:
            raise Stale
        her = play.scene.fighter(play.scene.turn)
        # The same words whether or not she is hidden.
        if not play.by.knows(her):
            raise Refusal("It is not your turn.")
        play.say("{} ends the turn.", her)
        _end_turn(play.scene)


class GiveTurn(InMoment[ListScene]):
    """She acts now. Whoever had the turn gets it back afterwards."""

    staff_only = True
    fighter: Word

    def apply(self, play: Listing) -> None:
        scene, her = play.scene, play.own(self.fighter)
        if not scene.round or scene.turn == her.id:
            raise Stale
        if felled(play.book, her.body):
            raise Refusal(f"{her} is down. Clear a level of damage first.")
        _begin_turn(play, her)
