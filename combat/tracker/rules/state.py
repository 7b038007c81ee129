"""What every fight keeps, whatever it is fought with. Field names are stored with each step."""

from typing import Literal

from pydantic import BaseModel

from chronicle.figures import Part
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import WILLPOWER, Sheet, blood_max, willpower_max
from sheets.vitals.rules import Wounds

Ratings = dict[str, dict[str, int]]  # by group, then by name
Down = Literal["", "unconscious", "torpor", "death", "gone"]


class Gear(BaseModel):
    """Something that she carries, with its figures from the catalogue."""

    key: str
    name: str
    # What the catalogue first called it, by which the rulebook knows it.
    origin: str = ""
    damage: int | None = None
    adds_strength: bool = False
    harm: str = ""
    yards: int | None = None
    rate: int | None = None
    clip: int | None = None
    chambered: bool = False
    automatic: bool = False
    armour: int | None = None
    penalty: int | None = None
    break_difficulty: int | None = None
    break_successes: int | None = None
    fire: bool = False
    heavy: bool = False

    def is_a(self, *names: str) -> bool:
        return bool({self.name.casefold(), self.origin.casefold()} & {*map(str.casefold, names)})


class Body(BaseModel):
    """Her sheet as the fight needs it. An extra has this and nothing else."""

    traits: Ratings = {}
    spent: Ratings = {}
    # What blood has raised for the scene, by the name that the rulebook raises it under.
    raised: dict[str, int] = {}
    kind: Literal["vampire", "ghoul", "mortal"] = "mortal"
    clan: str = ""
    claimed_clan: str = ""
    generation: int | None = None
    blood: int = 0
    willpower: int = 0
    wounds: Wounds = Wounds()
    # The kind of wound in the extra level that Mettle gives.
    mettle: str = ""
    down: Down = ""
    staked: bool = False
    frenzied: bool = False
    # Of her frenzy: whether it is Rötschreck, and whether it outlasts the scene.
    fleeing: bool = False
    prolonged: bool = False
    path: str = ""
    v5_weakness: bool = False
    # Passing changes to her ratings, apart from those in `raised`.
    changes: list[Part] = []
    gear: list[Gear] = []
    # The once-a-session renewals that she has used.
    renewed: list[str] = []
    status: int = 0
    with_mortals: int = 0
    # Conditions that an engine keeps on her sheet, and not in the scene alone.
    marks: list[str] = []

    @property
    def vampire(self) -> bool:
        return self.kind == "vampire"

    @property
    def permanent_willpower(self) -> int:
        return self.rating(*WILLPOWER)

    @property
    def clan_status(self) -> int:
        return sum(self.traits.get("clan_status", {}).values())

    @property
    def sheet(self) -> Sheet:
        traits = {(g, name): n for g, held in self.traits.items() for name, n in held.items()}
        return Sheet(
            traits, self.vampire, clan=self.clan, generation=self.generation, wounds=self.wounds
        )

    def most_blood(self, book: Rulebook) -> int:
        traits = self.sheet.traits
        return blood_max(book, vampire=self.vampire, generation=self.generation, traits=traits)

    def most_willpower(self, book: Rulebook) -> int:
        return willpower_max(book, self.sheet.traits)

    def rating(self, group: str, name: str) -> int:
        return self.traits.get(group, {}).get(name, 0)

    def unspent(self, group: str) -> dict[str, int]:
        spent = self.spent.get(group, {})
        held = self.traits.get(group, {}).items()
        return {name: n - spent.get(name, 0) for name, n in held if n > spent.get(name, 0)}

    def calm(self) -> None:
        self.frenzied = self.fleeing = self.prolonged = False

    def spend(self, group: str, name: str) -> None:
        spent = self.spent.setdefault(group, {})
        spent[name] = spent.get(name, 0) + 1


class Identity(BaseModel):
    name: str
    # What the town calls her. Empty while it does not know her.
    face: str = ""
    character_id: int | None = None
    player_id: int | None = None


class Fighter(BaseModel):
    id: str
    who: Identity
    body: Body
    alias: str = ""
    hidden: bool = False
    # She stays on the list, because the log names her.
    left: bool = False
    conditions: list[str] = []
    blood_this_turn: int = 0

    def __str__(self) -> str:
        return self.who.name

    @property
    def is_extra(self) -> bool:
        return self.who.character_id is None

    @property
    def marked(self) -> list[str]:
        return [*self.conditions, *self.body.marks]

    @property
    def masked(self) -> bool:
        """Whether others cannot tell who or what she is."""
        return self.hidden or bool(self.alias) or not self.who.face


class Scene(BaseModel):
    fighters: list[Fighter] = []
    round: int = 0
    over: bool = False
    # A challenge by itself, which ends when it is settled.
    alone: bool = False
    # Stamps. A form carries the one that it was drawn under, and is stale once that has changed.
    round_stamp: str = ""
    moment_stamp: str = ""

    @property
    def present(self) -> list[Fighter]:
        return [each for each in self.fighters if not each.left]

    def fighter(self, id: str) -> Fighter:
        for each in self.fighters:
            if each.id == id:
                return each
        raise Refusal(GONE_FROM_THE_SCENE)

    def release(self, fighter: Fighter) -> None:
        """An engine refuses to let someone go while something waits on her."""

    def wind_up(self) -> None:
        """An engine refuses to end while something would be lost."""

    def rewind(self) -> None:
        """An engine forgets what an undone step has made known."""

    def recall(self, other: "Scene") -> None:
        """An engine takes over what still binds from a recent scene."""


GONE_FROM_THE_SCENE = "That combatant is not in this scene. Choose another."
