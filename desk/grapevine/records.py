"""What both of Grapevine's encodings are read into: a tree of records, under their XML names."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from chronicle.refusal import Refusal

# Real files nest 6 deep, and hold about a hundred records for each character.
DEEPEST = 20
MOST_RECORDS = 400_000
MOST_CHARACTERS = 5_000
MOST_ROWS = 2_000
LONGEST_TEXT = 200_000
# These are repeated in whatever belongs to their record.
NAMES, LONGEST_NAME = ("name", "title", "character", "usualtime"), 2_000
MOST_GAMES = 5_000

TAKEN = ("vampire", "mortal")
OTHER_CREATURES = (
    *("werewolf", "fera", "mage", "changeling", "wraith", "mummy", "kueijin", "hunter", "demon"),
    "various",
)
SAVE_AGAIN = "Open it in Grapevine 3 and save it again."


@dataclass(slots=True)
class Record:
    kind: str
    # As XML spells them, long texts included. Secret markers are still in place.
    fields: dict[str, str] = field(default_factory=dict)
    parts: list["Record"] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def flag(self, name: str) -> bool:
        return self[name].strip().lower() in ("yes", "y", "true", "t")

    def each(self, *kinds: str) -> list["Record"]:
        return [part for part in self.parts if part.kind in kinds]

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting += reversed(record.parts)


@dataclass(frozen=True)
class File:
    root: Record
    game: bool
    binary: bool

    @property
    def what(self) -> str:
        kind = "game" if self.game else "exchange"
        return f"A Grapevine {kind} file ({'binary' if self.binary else 'XML'})"


def too_many(limit: int, things: str) -> Refusal:
    return Refusal(
        f"This file holds more than {limit:,} {things}, which is the limit. "
        "Export it from Grapevine in parts."
    )


def menu_file() -> Refusal:
    return Refusal(
        "This is a Grapevine menu file, which holds no characters. "
        "Choose a game file (.gv3) or an exchange file (.gex)."
    )


def check_version(version: float) -> None:
    if not 2 <= version < 4:
        raise Refusal(f"This file is from Grapevine {version:g}. Versions 2.395 to 3 can be read.")


def check_size(root: Record) -> None:
    if len(root.each(*TAKEN, *OTHER_CREATURES)) > MOST_CHARACTERS:
        raise too_many(MOST_CHARACTERS, "characters")
    if sum(len(calendar.parts) for calendar in root.each("calendar")) > MOST_GAMES:
        raise too_many(MOST_GAMES, "games in its calendar")
    for record in root.walk():
        if any(len(record[name]) > LONGEST_NAME for name in NAMES):
            raise Refusal(f"One name in this file is over the limit of {LONGEST_NAME:,} letters.")
        if record.kind == "traitlist" and len(record.parts) > MOST_ROWS:
            raise too_many(MOST_ROWS, "traits in one list")
        if any(len(text) > LONGEST_TEXT for text in record.fields.values()):
            raise Refusal(f"One text in this file is over the limit of {LONGEST_TEXT:,} letters.")
