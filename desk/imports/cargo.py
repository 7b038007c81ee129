"""What a file holds, in our own terms. Every reader makes this, and one flow takes it in.

Records refer to one another by name. `None` means that the file does not say, so that what is
already here stays. A reader has moved whatever is for staff alone into a `secret` field.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from typing import Any, Literal

from chronicle.refusal import Refusal
from downtime.town.plan import TownPlan
from sheets.characters.rules import TraitKey


@dataclass(frozen=True)
class Skipped:
    """Something that is not taken, or not as it was written. Nothing is dropped in silence."""

    what: str
    why: str


@dataclass(frozen=True)
class XpChange:
    """One line of a history, as what it added to each total. A comment adds nothing."""

    day: date | None
    earned: Decimal
    unspent: Decimal
    reason: str = ""
    category: str = ""
    secret: str = ""


@dataclass(frozen=True)
class Remark:
    """Text that has no field of its own here, such as a biography or a list of equipment."""

    title: str
    text: str
    secret: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    # Any of `Character`'s own details, such as kind, state, clan, generation, blood or purse.
    # Text may be longer than the field, and a figure out of range: the flow cuts it and says so.
    details: Mapping[str, Any] = field(default_factory=dict)
    # By name. An empty one means that she belongs to the storytellers, or to no coterie.
    player: str | None = None
    coterie: str | None = None
    # By this rulebook's groups. A name that the rulebook does not know is kept.
    traits: Mapping[TraitKey, int] = field(default_factory=dict)
    # The groups that the file gives whole: in these, a trait that it leaves out is one she lacks.
    whole_groups: frozenset[str] = frozenset()
    # Where the history does not add up to these, they win.
    xp_earned: Decimal | None = None
    xp_unspent: Decimal | None = None
    xp_history: Sequence[XpChange] = ()
    remarks: Sequence[Remark] = ()
    # An XP log names characters but does not describe them, so it makes none.
    only_if_known: bool = False
    # Whole groups of which the file gives only the sum, so that their traits are stand-ins.
    # A sheet that already has that sum keeps its own.
    totals_only: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Debt:
    """A boon, once, although both sheets carry it. Either party may be absent."""

    debtor: str
    creditor: str
    weight: str
    day: date | None = None
    terms: str = ""
    secret: str = ""


@dataclass(frozen=True)
class Tie:
    """A blood bond. The regnant may be absent."""

    thrall: str
    regnant: str
    strength: int


@dataclass(frozen=True)
class Thing:
    """An entry for the catalogue."""

    name: str
    kind: str = ""
    subtype: str = ""
    bonus: int = 0
    damage: int = 0
    damage_type: str = ""
    conceal: str = ""
    negatives: Sequence[str] = ()
    text: str = ""
    secret: str = ""


@dataclass(frozen=True)
class Carried:
    """An item on a sheet. The catalogue may have an entry of that name."""

    holder: str
    name: str
    count: int = 1
    text: str = ""
    secret: str = ""


@dataclass(frozen=True)
class Evening:
    day: date
    # In the chronicle's zone, where the file's words could be read as a time.
    starts: time | None = None
    place: str = ""
    text: str = ""
    secret: str = ""


@dataclass(frozen=True)
class Thread:
    """A plot. All of it is for staff."""

    name: str
    outline: str = ""
    began: date | None = None
    ended: date | None = None
    characters: Sequence[str] = ()
    developments: Sequence[tuple[date | None, str]] = ()


@dataclass(frozen=True)
class Hearsay:
    """A rumour, or one level of an Influence's."""

    title: str
    text: str
    day: date | None = None
    audience: Literal["everyone", "influence", "clan", "character", "other"] = "other"
    # The sphere, clan or character; for "other", the audience in words.
    among: str = ""
    level: int = 0
    told: bool = False
    secret: str = ""


@dataclass(frozen=True)
class Doing:
    """One downtime action, with its answer."""

    character: str
    day: date | None
    # "Personal", or the Influence or Background that she used.
    through: str
    text: str
    answer: str = ""
    done: bool = False
    secret: str = ""


@dataclass(frozen=True)
class Cargo:
    # Such as "A Grapevine game file (binary)".
    what: str
    sheets: Sequence[Sheet] = ()
    # Players whom the file lists, with or without a character.
    players: Sequence[str] = ()
    debts: Sequence[Debt] = ()
    ties: Sequence[Tie] = ()
    things: Sequence[Thing] = ()
    carried: Sequence[Carried] = ()
    evenings: Sequence[Evening] = ()
    threads: Sequence[Thread] = ()
    hearsay: Sequence[Hearsay] = ()
    doings: Sequence[Doing] = ()
    town: TownPlan | None = None
    skipped: Sequence[Skipped] = ()
    # What was decided without asking, or has been answered, so that she can choose otherwise.
    assumed: Sequence["Question"] = ()


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. Without `choices`, the answer is typed."""

    key: str
    words: str
    choices: Sequence[tuple[str, str]] = ()
    suggested: str = ""
    help: str = ""
    # Whether an empty answer will do.
    optional: bool = False


class Ambiguous(Refusal):
    """The file cannot be read until these are answered. The message names the cause."""

    def __init__(self, message: str, questions: Sequence[Question]) -> None:
        super().__init__(message)
        self.questions = questions
