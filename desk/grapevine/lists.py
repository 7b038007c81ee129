"""Grapevine's trait lists and the rulebook's groups, in both directions."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chronicle.rulebooks.schema import Rulebook
from desk.grapevine import powers
from desk.grapevine.rows import Row
from desk.grapevine.spelling import known_as
from desk.grapevine.unpacking import brief, whole
from desk.grapevine.words import coded, decoded, line
from sheets.characters.rules import TraitKey

Lists = Mapping[str, Sequence[Row]]

# In these a row's value is a quantity.
COUNTED = {
    "Physical": "physical",
    "Social": "social",
    "Mental": "mental",
    "Negative Physical": "negative_physical",
    "Negative Social": "negative_social",
    "Negative Mental": "negative_mental",
    "Status": "status",
    "Abilities": "abilities",
    "Influences": "influence",
    "Backgrounds": "backgrounds",
}
PRICED = {"Merits": "merits", "Flaws": "flaws"}
POWERS = ("Disciplines", "Numina")
GROUPS = {
    **{name: (group,) for name, group in (COUNTED | PRICED).items()},
    **dict.fromkeys(POWERS, ("disciplines", "paths", "combinations")),
    "Abilities": ("abilities", "specialties"),
    "Miscellaneous": ("clan_status",),
    "Derangements": ("derangements",),
    "Rituals": ("rituals",),
}
# These are written as one row for each point.
REPEATED = (*GROUPS["Disciplines"], "derangements")
CLAN_STATUS = re.compile(r"clan (?:status|prestige) ?: ?(.+)", re.IGNORECASE)
ACKNOWLEDGED = "Acknowledged"
LONGEST_NAME = 60


@dataclass
class Traits:
    """`exact` is for a sheet that we wrote, whose names need no interpreting."""

    book: Rulebook
    exact: bool
    ratings: dict[TraitKey, int] = field(default_factory=dict)
    # What was not taken as written, by the reason.
    altered: dict[str, list[str]] = field(default_factory=dict)
    _spelt: dict[TraitKey, str] = field(default_factory=dict)

    def alter(self, what: object, why: str) -> None:
        self.altered.setdefault(why, []).append(brief(decoded(str(what))))

    def add(self, group: str, name: str, rating: int, *, again: bool = True) -> None:
        name = line(decoded(name))
        if group not in self.book.group or not name or rating <= 0:
            return
        if not self.exact:
            known = (*self.book.group[group].names, *self.book.group[group].points)
            known += (ACKNOWLEDGED,) if group == "status" else ()
            name = known_as(name, known, slips=group == "influence") or name
            name = self._spelt.setdefault((group, name.casefold()), name)
        held = self.ratings.get((group, name), 0)
        self.ratings[group, name] = held + rating if again else max(held, rating)

    def quantity(self, row: Row) -> int:
        found = whole(row.val)
        if found is None or found <= 0:
            self.alter(row, "Its value counts for nothing, so it is kept only as a note.")
        return max(found or 0, 0)

    def take(self, lists: Lists) -> None:
        for name, rows in lists.items():
            if name == "Abilities":
                self._abilities(rows)
            elif name in COUNTED:
                for row in rows:
                    if self.exact or not is_generation(name, row):
                        self.add(COUNTED[name], row.name, self.quantity(row))
            elif name in PRICED:
                for row in rows:
                    self.add(PRICED[name], row.name, self._points(row))
            elif name in POWERS:
                rated = powers.rate(self.book, rows, exact=self.exact)
                for trait, rating in rated.traits.items():
                    self.add(*trait, rating, again=False)
                for gap in rated.gaps:
                    self.alter(gap, "Rated by her highest power, though she lacks some below it.")
            elif name == "Rituals":
                for row in rows:
                    self.add("rituals", *powers.ritual(self.book, row), again=False)
            elif name == "Derangements":
                for row in rows:
                    self.add("derangements", row.name, 1)
            else:
                for row in rows:
                    if found := CLAN_STATUS.fullmatch(row.name):
                        self.add("clan_status", found[1], self.quantity(row))

    def _points(self, row: Row) -> int:
        points = whole(row.val)
        if points is not None and points:
            return abs(points)
        first = re.search(r"[0-9]{1,2}", row.val)
        self.alter(row, "It has no single cost, so the lowest is taken, and at least 1.")
        return max(int(first[0]) if first else 1, 1)

    def _abilities(self, rows: Sequence[Row]) -> None:
        known = self.book.group["abilities"].names
        heads = Counter(row.name.partition(":")[0].strip().casefold() for row in rows)
        for row in rows:
            name, fields = row.name, row.note.split(", ") if self.exact else [row.note]
            head, _, rest = (part.strip() for part in name.partition(":"))
            # Two rows such as "Crafts: Wood" and "Crafts: Glass" have a rating each, and stay.
            if rest and not self.exact and heads[head.casefold()] == 1 and known_as(head, known):
                name, fields = head, [rest]
            name = name if self.exact else known_as(name, known) or name
            rating = self.quantity(row)
            self.add("abilities", name, rating)
            for each in filter(None, fields):
                if rating and len(decoded(specialty := f"{name}: {each}")) <= LONGEST_NAME:
                    self.add("specialties", specialty, 1, again=False)


def suits(book: Rulebook) -> bool:
    return all(group in book.group for group in COUNTED.values())


def is_generation(name: str, row: Row) -> bool:
    """The Background is often stale, and the sheet has her generation itself."""
    return name == "Backgrounds" and row.name.casefold() == "generation"


def health_rows(book: Rulebook, *, vampire: bool) -> list[Row]:
    levels = Counter(level.name for level in book.health)
    last = Row("Torpor" if vampire else "Mortally Wounded")
    return [*(Row(coded(name), str(boxes)) for name, boxes in levels.items()), last]


def written(
    book: Rulebook, traits: Mapping[TraitKey, int], *, vampire: bool
) -> tuple[dict[str, list[Row]], dict[TraitKey, int]]:
    """Her lists, and the traits that none of them can hold."""
    left = dict(sorted(traits.items()))

    def taken(group: str) -> list[tuple[str, int]]:
        return [(trait[1], left.pop(trait)) for trait in list(left) if trait[0] == group]

    lists = {
        name: [Row(coded(trait), str(rating)) for trait, rating in taken(group)]
        for name, group in (COUNTED | PRICED).items()
        if vampire or name != "Status"
    }
    specialties = defaultdict(list)
    for trait, rating in left.items():
        if trait[0] == "specialties" and rating == 1:
            specialties[trait[1].partition(": ")[:2]].append(trait)
    for at, row in enumerate(lists["Abilities"]):
        head, hers = f"{decoded(row.name)}: ", specialties.pop((decoded(row.name), ": "), [])
        note = ", ".join(coded(trait[1].removeprefix(head), ",") for trait in hers)
        lists["Abilities"][at] = row._replace(note=note)
        for trait in hers:
            del left[trait]
    lists["Derangements"] = [
        Row(coded(name), "2") for name, times in taken("derangements") for _ in range(times)
    ]
    lists["Disciplines" if vampire else "Numina"] = powers.power_rows(book, traits)
    for group in GROUPS["Disciplines"]:
        taken(group)
    lists["Health Levels"] = health_rows(book, vampire=vampire)
    if vampire:
        lists["Rituals"] = [powers.ritual_row(book, *each) for each in taken("rituals")]
        lists["Miscellaneous"] = [
            Row(f"Clan Status: {coded(name)}", str(n)) for name, n in taken("clan_status")
        ]
    return lists, left
