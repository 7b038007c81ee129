"""One character from her cells, whether they are a row of a roster or lie about a tab."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from desk.grapevine.words import Markers
from desk.imports.cargo import Question, Remark, Sheet
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Cell, fold
from desk.spreadsheets.days import Days
from desk.spreadsheets.figures import RATED, Figures, is_blank, is_number, yes_or_no
from desk.spreadsheets.headings import TOTALLED, Headings
from desk.spreadsheets.lists import items
from desk.spreadsheets.tables import Row, filled, vocabulary
from salon.status.rules import ACKNOWLEDGED
from sheets.characters.rules import TraitKey

TEXTS = (
    *("concept", "nature", "demeanor", "sire", "predator_type", "path"),
    *("known_as", "pronouns", "claimed_clan"),
)
FLAGS = ("acknowledged", "revealed", "announced", "visiting", "settles", "v5_weakness")
COUNTS = {"willpower_points": "willpower"} | {
    each: each for each in ("blood", "bashing", "lethal", "aggravated")
}
KINDS = vocabulary(
    vampire="kindred cainite vamp v supernatural",
    ghoul="revenant g",
    mortal="human kine m luminary",
)
STATES = vocabulary(
    in_play="active alive playing",
    away="inactive absent shelved hiatus",
    torpor="intorpor torpid",
    retired="",
    destroyed="dead deceased finaldeath",
)
UNNAMED = "Unnamed"
UNKNOWN = ("?", "??", "???", "unknown", "tbd", "tba")
# No rating is higher.
HIGHEST = 100
# These get no link. They take nobody's character away, since a member may go by one.
STAND_INS = ("st", "sts", "gm", "storyteller", "storytellers", "staff", "tbd", "tba")


def _resembled(typed: str, names: Iterable[str]) -> str:
    spelt = {fold(name): name for name in names}
    near = get_close_matches(fold(typed[:100]), spelt, n=1, cutoff=0.8)
    return spelt[near[0]] if near else ""


def _remarks(row: Row) -> Iterator[Remark]:
    for field, cell in filled(row).items():
        kind, _, title = field.partition(":")
        if kind == "secret":
            yield Remark(title, cell.text, secret=True)
        elif kind == "remark":
            # Text pasted from Grapevine brings its markers along.
            public, secret = Markers().split(cell.text)
            yield from [Remark(title, public)] if public else ()
            yield from [Remark(title, secret, secret=True)] if secret else ()


@dataclass
class SheetReader:
    headings: Headings
    asking: Asking
    figures: Figures
    days: Days

    def __post_init__(self) -> None:
        book = self.headings.book
        types = book.supernatural.types if book.supernatural else ()
        self.clans: dict[str, str] = {fold(clan): clan for clan in (*book.clans, *types)}
        self.strange_clans: set[str] = set()
        self.strange_disciplines: set[str] = set()
        # The groups whose one trait sets the size of a pool, and so is never a list of others.
        sources = filter(None, (book.sources.willpower, book.sources.reserve))
        self.lone = {key for key, _ in sources}

    def sheets(self, rows: Sequence[Row]) -> list[Sheet]:
        found = [sheet for row in rows if (sheet := self._sheet(row))]
        for key in TOTALLED:
            if count := sum(key in sheet.totals_only for sheet in found):
                group = self.headings.book.group[key]
                self.asking.skip(
                    f"Which {group.title} traits {count} of the characters have",
                    "The file gives only a total. A new sheet has it "
                    + ("spread evenly." if group.fixed else f"as Traits called “{UNNAMED}”."),
                )
        return found

    def _sheet(self, row: Row) -> Sheet | None:
        row = dict(row)
        status = row.get("total:status")
        if status and "state" not in row and fold(status.value) in STATES:
            row["state"] = row.pop("total:status")
        if "list:backgrounds" in row and self._is_prose(row["list:backgrounds"]):
            row["remark:Background"] = row.pop("list:backgrounds")
        if "generation" in row and row["generation"].text.lower() in UNKNOWN:
            self.asking.skip(row.pop("generation").quoted, "It is read as an empty cell.")
        said = {field: cell for field, cell in row.items() if not is_blank(cell.value)}
        details = self._details(said)
        if "kind" in said and not (details.setdefault("kind", self._kind(said["kind"]))):
            what = f"{row['name'].line} ({said['kind'].quoted})"
            self.asking.skip(what, "Only vampires, ghouls and mortals are kept here.")
            return None
        if self.headings.book.supernatural and "clan" in row:
            # Where there are types, hers says whether she is mortal.
            if fold(details.get("clan", "")) in ("luminary", "mortal"):
                details["clan"] = ""
            details.setdefault("kind", "vampire" if details.get("clan") else "mortal")
        traits, whole, totals_only = self._traits(row, details)
        earned, unspent = self._xp(said)
        player, coterie = (
            None if field not in row else said[field].line if field in said else ""
            for field in ("player", "coterie")
        )
        if fold(player) in STAND_INS:
            player = None
        return Sheet(
            row["name"].line,
            details,
            player="" if fold(player) in ("npc", "spc") else player,
            coterie=coterie,
            traits=traits,
            whole_groups=frozenset(whole),
            totals_only=frozenset(totals_only),
            xp_earned=earned,
            xp_unspent=unspent,
            remarks=list(_remarks(row)),
        )

    def _is_prose(self, cell: Cell) -> bool:
        """A column called Background may tell her story, where "Born 1800" is no trait."""
        return any(
            (item.rating or 0) > HIGHEST or (item.rating is None and len(item.name.split()) > 4)
            for item in items(cell.text)
            if not item.exact and fold(item.name.split(" ")[0]) not in self.headings.traits
        )

    def _details(self, said: Row) -> dict[str, Any]:
        details: dict[str, Any] = {}
        for field, cell in said.items():
            if field in TEXTS:
                details[field] = cell.line
            elif field in FLAGS:
                details[field] = yes_or_no(cell)
            elif field in COUNTS:
                details[COUNTS[field]] = self.figures.rating(cell)
            elif field == "clan":
                details[field] = self._clan(cell)
            elif field == "generation":
                details[field] = self.figures.generation(cell)
            elif field == "purse":
                details[field] = int(self.figures.hundredths(cell) * 100)
            elif field == "torpor_since":
                details[field] = self.days.day(cell)
            elif field == "state" and fold(cell.text) in STATES:
                details[field] = STATES[fold(cell.text)]
            elif field == "state":
                self.asking.skip(
                    cell.quoted, "A state is in play, away, in torpor, retired or destroyed."
                )
        return details

    def _clan(self, cell: Cell) -> str:
        """One that is not listed may be a bloodline, so only her answer respells it."""
        word, book = fold(cell.text), self.headings.book
        if word in self.clans or KINDS.get(word) in ("ghoul", "mortal") or not self.clans:
            return self.clans.get(word, cell.line)
        unlisted = f"is not a {book.words.clan} in this chronicle's rules."
        if meant := _resembled(cell.line, self.clans.values()):
            question = Question(
                f"clan:{word}",
                f"{cell.quoted} {unlisted} Is it {meant}?",
                [("keep", "No, keep it as written"), ("respell", f"Yes, {meant}")],
                suggested="keep",
            )
            if self.asking.assume(question) == "respell":
                return meant
        if word not in self.strange_clans:
            self.strange_clans.add(word)
            mend = f" Is it {meant}, misspelt?" if meant else ""
            why = f"It {unlisted} It is kept as written, with no Disciplines of its own.{mend}"
            self.asking.skip(cell.quoted, why)
        return cell.line

    def _doubt_discipline(self, cell: Cell, name: str, known: Sequence[str]) -> None:
        if name in known or name in self.strange_disciplines:
            return
        self.strange_disciplines.add(name)
        if meant := _resembled(name, known):
            why = f"It is kept as written, and does not count as {meant}. Is it misspelt?"
            self.asking.skip(f"{cell.where}: “{name}”", why)

    def _kind(self, cell: Cell) -> str:
        if (word := fold(cell.text)) in KINDS:
            return KINDS[word]
        kinds = [(kind, f"A {kind}") for kind in dict.fromkeys(KINDS.values())]
        question = Question(
            f"kind:{word}",
            f"{cell.quoted} is not a kind of character here. What are those who have it?",
            [*kinds, ("skip", "Leave them out")],
            suggested="vampire" if word in ("pc", "npc", "spc") else "skip",
        )
        answer = self.asking.assume(question)
        return "" if answer == "skip" else answer

    def _xp(self, said: Row) -> tuple[Decimal | None, Decimal | None]:
        earned, unspent, spent, plain = (
            self.figures.hundredths(said[field]) if field in said else None
            for field in ("xp_earned", "xp_unspent", "xp_spent", "xp")
        )
        if plain is not None and (earned is None or unspent is None):
            question = Question(
                "xp",
                f"{said['xp'].quoted} does not say which XP it is. What does it count?",
                [("earned", "All that she has earned"), ("unspent", "What she has left to spend")],
                suggested="unspent" if unspent is None and spent is None else "earned",
            )
            if self.asking.assume(question) == "earned":
                earned = plain if earned is None else earned
            else:
                unspent = plain if unspent is None else unspent
        elif plain is not None:
            self.asking.skip(said["xp"].quoted, "Earned and unspent XP are given, and are taken.")
        if spent is None:
            return earned, unspent
        if earned is not None and unspent is None:
            unspent = earned - abs(spent)
        elif earned is None and unspent is not None:
            earned = unspent + abs(spent)
        elif earned is None or unspent is None or earned - unspent != abs(spent):
            self.asking.skip(said["xp_spent"].quoted, "It is not earned XP less unspent XP.")
        return earned, unspent

    def _traits(
        self, row: Row, details: dict[str, Any]
    ) -> tuple[dict[TraitKey, int], set[str], set[str]]:
        traits: Counter[TraitKey] = Counter()
        single: dict[TraitKey, int] = {}
        whole: set[str] = set()
        totals: dict[str, Cell] = {}
        for field, cell in row.items():
            kind, _, key = field.partition(":")
            if kind == "trait":
                key, _, name = key.partition(":")
                group = self.headings.book.group[key]
                if not is_blank(cell.value) or not group.start:
                    ticked = not is_number(cell.value) and self.figures.rating(cell) == 1
                    worth = group.points.get(name, 1) if ticked else self.figures.rating(cell)
                    single[key, name] = worth
            elif kind in ("list", "total"):
                groups = self.headings.groups(key)
                if is_blank(cell.value):
                    whole |= {each.key for each in groups if kind == "list" and not each.start}
                elif (
                    not is_number(cell.value)
                    and not RATED.fullmatch(cell.text.lower())
                    and not isinstance(cell.value, date)
                ):
                    traits.update(self._listed(key, cell, details))
                    whole |= {each.key for each in groups}
                elif len(groups[0].names) == 1:
                    single[key, groups[0].names[0]] = self.figures.rating(cell)
                    totals |= {key: cell} if kind == "total" else {}
                elif key in TOTALLED:
                    totals[key] = cell
                else:
                    self.asking.skip(cell.quoted, "A number alone does not say which traits.")
        found = {
            key: dots for key, dots in single.items() if key[0] not in whole or key[0] not in totals
        }
        found |= traits
        totals_only = set()
        for key, cell in totals.items():
            group, total = self.headings.book.group[key], self.figures.rating(cell)
            held = [dots for (of, _), dots in found.items() if of == key]
            if any(held) or (held and not total):
                if sum(held) != total:
                    why = f"The traits beside it come to {sum(held)}, and they are taken."
                    self.asking.skip(cell.quoted, why)
                continue
            names = group.names if group.fixed else (UNNAMED,)
            share, over = divmod(total, len(names))
            if total or group.fixed:
                found |= {(key, name): share + (at < over) for at, name in enumerate(names)}
            whole.add(key)
            totals_only |= {key} if total and names != group.names[:1] else set()
        return found, whole, totals_only

    def _listed(self, key: str, cell: Cell, details: dict[str, Any]) -> Counter[TraitKey]:
        found: Counter[TraitKey] = Counter()
        for item in items(cell.text):
            group, name = self.headings.trait(key, item.name)
            if item.exact:
                name = item.name
            elif dressed := self.headings.discipline(key, item.name):
                name, level, aside = dressed
                if aside and not (level or item.rating):
                    # The aside may be her powers, which no rating can be made of.
                    name = item.name
                    self.asking.skip(f"{cell.where}: “{name}”", "Unrated, it is kept by name.")
                elif aside:
                    self.asking.skip(f"{cell.where}: “{aside}”", f"Only {name}'s rating is taken.")
                item = item._replace(rating=item.rating if level is None else level)
            elif key == "status" and fold(name) == "acknowledged":
                details.setdefault("acknowledged", True)
                # It is one of her Traits, unless Status is a single rating.
                if len(group.names) == 1:
                    continue
                name = ACKNOWLEDGED
            elif not any(map(str.isalpha, name)):
                raise cell.refusal(f"has “{name[:20]}” without a trait. Write it as Auspex 3.")
            elif key in self.lone and name not in group.names:
                raise cell.refusal(f"is not a rating in {group.title}. Write only the number.")
            if group.key == "disciplines":
                self._doubt_discipline(cell, name, group.names)
            found[group.key, name] += (
                group.points.get(name, 1) if item.rating is None else item.rating
            )
        return found
