"""A rulebook as a tree of labelled settings, read from its schema."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from chronicle.rulebooks.schema import Group, Rulebook
from chronicle.rulebooks.setting import Table
from chronicle.rulebooks.shelf import rulebook, to_data

Path = tuple[str, ...]
Shape = Literal["table", "rows", "list", "value"]

# Stands for the book's value of a row that only the house has.
ABSENT: Any = type("Absent", (), {})()

COLUMNS = {
    "trait_max": "Her generation's trait limit",
    "ability_max": "Her generation's Ability limit",
    "willpower_max": "Her generation's Willpower limit",
}

# What nothing reads where characters advance by karma alone, as dotted paths with * for any row.
OF_XP = (
    "rounds.fief_xp", "rounds.renown.*.xp", "games.attendance_xp", "games.attendance_category",
    "endings.retired_percent", "endings.destroyed_percent", "endings.carried_from",
    "endings.carried_most",
)  # fmt: skip
# The rest of that chapter is prices in XP.
WITH_TOKENS = ("at_once", "backgrounds_are_earned", "court_standing")
REWORDED: dict[Path, tuple[str, str]] = {
    ("advancement",): ("Earning and paying", ""),
    ("advancement", "at_once"): ("Approve simple purchases at once", "Dots already earned."),
}


def bare(annotation: Any) -> Any:
    """Without its constraints."""
    return bare(get_args(annotation)[0]) if get_origin(annotation) is Annotated else annotation


def alternatives(annotation: Any) -> tuple[Any, ...]:
    plain = bare(annotation)
    if get_origin(plain) in (Union, UnionType):
        return tuple(bare(each) for each in get_args(plain))
    return (plain,)


def _is_table(annotation: Any) -> bool:
    return isinstance(bare(annotation), type) and issubclass(bare(annotation), Table)


@dataclass(frozen=True)
class Node:
    book: str
    path: Path
    titles: tuple[str, ...]
    annotation: Any
    value: Any
    shipped: Any
    help: str = ""
    ours: bool = False
    several: bool = False
    among: str = ""
    uses_xp: bool = True

    @property
    def title(self) -> str:
        return self.titles[-1]

    @property
    def changed(self) -> bool:
        return bool(self.value != self.shipped)

    @cached_property
    def kind(self) -> Any:
        """Its type, leaving aside that it may be empty."""
        return alternatives(self.annotation)[0]

    @cached_property
    def shape(self) -> Shape:
        if _is_table(self.kind):
            return "table"
        if get_origin(self.kind) is dict:
            return "rows"
        if get_origin(self.kind) is tuple and _is_table(get_args(self.kind)[0]):
            return "list"
        return "value"

    @property
    def is_open(self) -> bool:
        """Whether the house may add rows. The sheet's groups are stored with every trait."""
        return self.shape in ("rows", "list") and self.path != ("groups",)

    @cached_property
    def children(self) -> list["Node"]:
        if self.shape == "value" or self.value is None:
            return []
        if self.shape == "table":
            return list(self._fields())
        if self.shape == "list":
            return [self.row(str(place), each) for place, each in enumerate(self.value)]
        return [self.row(key, each) for key, each in self.value.items() if self._is_used(key)]

    @property
    def has_children(self) -> bool:
        """Without making them all."""
        if self.shape == "table" and self.value is not None:
            return next(self._fields(), None) is not None
        return bool(self.children)

    def _is_used(self, key: str) -> bool:
        path = ".".join((*self.path, key))
        unused = rulebook(self.book).unused
        if not self.uses_xp:
            if self.path == ("advancement",) and key not in WITH_TOKENS:
                return False
            unused += OF_XP
        return not any(fnmatchcase(path, each) for each in unused)

    def row(self, key: str, value: Any) -> "Node":
        if self.shape == "list":
            # A row that has only moved down the list is still the book's.
            known = self.shipped if isinstance(self.shipped, list) else []
            same_place = len(known) == len(self.value) and int(key) < len(known)
            shipped = value if value in known else known[int(key)] if same_place else ABSENT
            annotation, title = get_args(self.kind)[0], str(int(key) + 1)
        else:
            annotation, shipped = get_args(self.kind)[1], self._shipped(key)
            title = value["title"] if self.path == ("groups",) else _spoken(key)
        return replace(
            self,
            path=(*self.path, key),
            titles=(*self.titles, title),
            annotation=annotation,
            value=value,
            shipped=shipped,
            help="",
            several=False,
        )

    def _shipped(self, key: str) -> Any:
        return self.shipped.get(key, ABSENT) if isinstance(self.shipped, dict) else ABSENT

    def _fields(self) -> Iterator["Node"]:
        put = rulebook(self.book).words.put
        for name, field in self.kind.model_fields.items():
            marks = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
            if marks.get("hidden") or not (self._bears(name) and self._is_used(name)):
                continue
            ours = marks.get("ours", False)
            annotation = field.annotation
            if self.path == () and name == "groups":
                annotation = dict[str, Group]
            elif field.metadata:
                annotation = Annotated[annotation, *field.metadata]
            title, help = put(field.title or _spoken(name)), put(field.description or "")
            if not self.uses_xp:
                title, help = REWORDED.get((*self.path, name), (title, help))
            yield Node(
                self.book,
                (*self.path, name),
                (*self.titles, title),
                annotation,
                self.value.get(name),
                self._shipped(name),
                help,
                self.ours or (self.book in ours if isinstance(ours, tuple) else bool(ours)),
                bool(marks.get("several")),
                str(marks.get("among", "")),
                self.uses_xp,
            )

    def _bears(self, name: str) -> bool:
        """A rulebook may lack a chapter, and some of a group's settings may not fit its style."""
        if _is_table(alternatives(self.kind.model_fields[name].annotation)[0]):
            return self.value.get(name, ABSENT) is not None
        if self.kind is not Group:
            return True
        if name in ("points", "names"):
            return bool(self.value["style"] == "points") == (name == "points")
        return name != "untrained" or (
            self.value["fixed"] and self.value["start"] == 0 and self.value["rated"]
        )

    def find(self, path: Sequence[str]) -> "Node | None":
        if not path:
            return self
        child = next((each for each in self.children if each.path[-1] == path[0]), None)
        return child.find(path[1:]) if child else None

    @property
    def values(self) -> list["Node"]:
        """The plain settings that are edited together on this node's form."""
        if self.shape == "value":
            return [self]
        return [child for child in self.children if child.shape == "value"]

    def leaves(self) -> Iterator["Node"]:
        if self.shape == "value":
            yield self
        for child in self.children:
            yield from child.leaves()


def _spoken(key: str) -> str:
    return key.replace("_", " ").capitalize() if key.islower() else key


def outline(name: str, book: Rulebook) -> Node:
    shipped = to_data(rulebook(name))
    return Node(name, (), (), Rulebook, to_data(book), shipped, uses_xp=book.karma.uses_xp)


def in_words(value: Any) -> str:
    if value is ABSENT or value is None or value in ("", [], {}):
        return "—"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return (
            ", ".join(map(in_words, value))
            if not isinstance(value[0], dict)
            else "; ".join(map(in_words, value))
        )
    if isinstance(value, dict):
        return ", ".join(
            f"{_spoken(key)} {in_words(each)}"
            for key, each in value.items()
            if each not in ("", {}, None)
        )
    text = COLUMNS.get(str(value), str(value))
    if isinstance(value, int):
        return text.replace("-", "−")
    return text.replace("_", " ") if text.isidentifier() else text
