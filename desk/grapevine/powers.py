"""Grapevine has a row for each power, where a sheet here has one rating for each Discipline."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from chronicle.rulebooks.schema import Rulebook
from desk.grapevine.rows import Row
from desk.grapevine.spelling import key, known_as
from desk.grapevine.unpacking import whole
from desk.grapevine.words import code, coded, decoded
from sheets.characters.rules import TraitKey
from sheets.purchases.tiers import power_names

# The levels that a tier spans. These are Grapevine's, whatever the house rules say.
Span = tuple[int, int]
BASIC, INTERMEDIATE, ADVANCED = (1, 2), (3, 4), (5, 5)
TIERS: dict[str, Span] = {
    **dict.fromkeys(("basic", "bas"), BASIC),
    **dict.fromkeys(("intermediate", "int"), INTERMEDIATE),
    **dict.fromkeys(("advanced", "adv"), ADVANCED),
    "elder": (6, 6),
    "master": (7, 7),
    **dict.fromkeys(("ascendant", "asc"), (8, 8)),
    **dict.fromkeys(("methuselah", "meth"), (9, 9)),
}
# The note and the cost of each level, from the first.
LADDER = (
    *(("basic", 3), ("basic", 3), ("int.", 6), ("int.", 6), ("adv.", 9)),
    *(("elder", 12), ("master", 15), ("asc.", 18), ("meth.", 21)),
)
BY_COST = {cost: TIERS[note.strip(".")] for note, cost in LADDER}
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
LEVEL = re.compile(rf"(?:level |lvl\.? )?([0-9]{{1,2}}|{'|'.join(ROMAN)})")
NUMBERED = re.compile(r"([1-9])[.)]? (?!mph)(.+)")
SOURCE = re.compile(r" ?\[[^\[\]]*\]$")
SECTS = ("Anarch", "Camarilla", "Sabbat", "Black Hand", "Inconnu", "Combo", "Combos")
BLOODLINES = ("Setite", "Gargoyle", "Salubri", "Samedi", "Baali", "Cappadocian", "Kiasyd")
COMBINATIONS, SECONDARY = "Combination Disciplines", "secondary path"
RITUAL_TIERS = ("Basic", "Intermediate", "Advanced")


@dataclass(frozen=True)
class _Power:
    name: str
    # A number or a tier from the row's name, in lower case.
    rank: str
    row: Row


@dataclass
class Rated:
    traits: Counter[TraitKey] = field(default_factory=Counter)
    # Where a rating gives her lower powers that the file did not.
    gaps: list[str] = field(default_factory=list)


def _segments(name: str) -> list[str]:
    return [part.strip() for part in name.split(":") if part.strip()] or [name]


def _rank(segment: str) -> str:
    word = segment.lower().rstrip(".")
    found = LEVEL.fullmatch(word)
    return found[1] if found else word if word in TIERS else ""


def _noted(note: str) -> Span | None:
    first = re.match(r"[a-z]+", note.lower())
    return TIERS.get(first[0]) if first else None


def _combines(book: Rulebook, head: str) -> bool:
    kin = (*book.clans, *SECTS, *BLOODLINES)
    return head.lower().startswith("combination") or bool(known_as(head, kin, slips=True))


def _span(power: _Power, names: tuple[str, ...], by_tier: bool) -> Span | None:
    """What the row says outright comes first, then the rulebook's place for it, then its cost."""
    rank = power.rank
    if rank.isdigit():
        return int(rank), int(rank)
    stated = _noted(power.row.note)
    if rank in ROMAN:
        at = ROMAN.index(rank)
        stated = (BASIC, INTERMEDIATE, ADVANCED)[at] if by_tier and at < 3 else (at + 1, at + 1)
    elif rank:
        # In a name, "Master" is the older word for everything above Advanced.
        stated = (6, 6) if rank == "master" else TIERS[rank]
    if known := known_as(power.name, names, slips=True):
        level = names.index(known) + 1
        if not stated or stated[0] <= level <= stated[1]:
            return level, level
    return stated or BY_COST.get(whole(power.row.val) or 0)


def _rating(powers: Iterable[_Power], names: tuple[str, ...]) -> tuple[int, bool]:
    """The highest level that she holds, and whether she lacks any below it."""
    distinct = {(key(each.name), "" if each.name else each.rank): each for each in powers}.values()
    by_tier = not any(each.rank in ("iv", "v") for each in distinct)
    spans = [_span(each, names, by_tier) for each in distinct]
    held = Counter(span for span in spans if span)
    reached = [
        min(top, low - 1 + sum(n for (a, b), n in held.items() if low <= a and b <= top))
        for low, top in held
    ]
    # A power that nothing places is taken as the next one up, as far as Advanced.
    counted = min(len(spans), ADVANCED[1]) if None in spans else 0
    rating = max(counted, *reached, 1)
    return rating, len(spans) < min(rating, ADVANCED[1]) and all(each.name for each in distinct)


def rate(book: Rulebook, rows: Iterable[Row], *, exact: bool) -> Rated:
    rated, disciplines = Rated(), book.group["disciplines"].names
    held: defaultdict[str, defaultdict[tuple[str, bool], list[_Power]]]
    held = defaultdict(lambda: defaultdict(list))
    spelt: dict[str, str] = {}
    for row in rows:
        head, *rest = _segments(row.name)
        known = known_as(SOURCE.sub("", head), disciplines, slips=True)
        if rest and not known and _combines(book, head):
            rated.traits["combinations", ": ".join(rest)] += 1
            continue
        if rest[1:] and not (known or exact) and known_as(rest[0], disciplines):
            head, *rest = rest
            known = known_as(head, disciplines)
        if not rest:
            # Other tools write one row, with the rating as its value or after its name.
            name, _, last = head.rpartition(" ")
            if _rank(last) and (named := known_as(name, disciplines, slips=True)):
                known, rest = named, [last]
            elif known and 1 <= (dots := whole(row.val) or 0) <= 10 and not _noted(row.note):
                rest = [str(dots)]
        if not exact:
            head = known or SOURCE.sub("", head) or head
            head = spelt.setdefault(key(head), head)
        rank = next(filter(None, map(_rank, rest)), "")
        *path, name = [each for each in rest if not _rank(each)] or [""]
        has_paths = head in book.advancement.sorceries or row.note.endswith(SECONDARY)
        if rest and _rank(rest[-1]) and name and (path or has_paths):
            path, name = [*path, name], ""
        if not rank and (numbered := NUMBERED.fullmatch(name)):
            rank, name = numbered.groups()
        title = ": ".join(path)
        title = title if exact else spelt.setdefault(key(title), title)
        held[head][title, bool(title) and row.note.endswith(SECONDARY)].append(
            _Power(name, rank, row)
        )
    for discipline, ways in held.items():
        names = power_names(book, discipline)
        levels = {way: _rating(powers, names) for way, powers in ways.items()}
        first = (way for way in levels if way[0] and not way[1])
        primary = max(first, key=lambda way: levels[way][0], default=None)
        for way, (level, gap) in levels.items():
            trait = ("paths", way[0]) if way[0] and way != primary else ("disciplines", discipline)
            rated.traits[trait] = max(rated.traits[trait], level)
            if gap:
                rated.gaps.append(f"{decoded(trait[1])} {level}")
    return rated


def ritual(book: Rulebook, row: Row) -> tuple[str, int]:
    """Its name, and its level: 1, 2 or 3 for Basic, Intermediate or Advanced."""
    *heads, name = _segments(row.name)
    heads = [re.sub(r"(?i)^rituals?(, ?|$)", "", head) for head in heads]
    rank = next(filter(None, map(_rank, heads)), "")
    kept = [h for h in heads if h and not _rank(h) and not known_as(h, book.advancement.sorceries)]
    if rank.isdigit() or rank in ROMAN:
        level = int(rank) if rank.isdigit() else ROMAN.index(rank) + 1
    elif span := TIERS.get(rank) or _noted(row.note):
        level = min((span[0] + 2) // 2, 4)
    else:
        level = (whole(row.val) or 0) // 2
    return ": ".join([*kept, name]), max(level, 1)


def _segment(book: Rulebook, name: str) -> str:
    """A name that cannot be read as two, or as a level or a clan."""
    text = coded(name, ":")
    return code(text[0]) + text[1:] if _rank(text) or _combines(book, text) else text


def power_rows(book: Rulebook, traits: Mapping[TraitKey, int]) -> list[Row]:
    rows = []
    sorceries = book.advancement.sorceries or ("Thaumaturgy",)
    sorcery = next((each for each in sorceries if ("disciplines", each) in traits), sorceries[0])
    combinations = []
    for (group, name), rating in sorted(traits.items()):
        if group == "combinations":
            text = coded(name, "" if ": ".join(_segments(name)) == name else ":")
            combinations += [Row(f"{COMBINATIONS}: {text}")] * rating
        if group not in ("disciplines", "paths"):
            continue
        head, names = _segment(book, name), power_names(book, name)
        if group == "paths":
            head, names = f"{coded(sorcery, ':')}: {head}", ()
        for level in range(1, rating + 1):
            note, cost = LADDER[min(level, len(LADDER)) - 1]
            named = level <= min(len(names), len(LADDER))
            power = _segment(book, names[level - 1]) if named else f"Level {level}"
            note = f"{note}, {SECONDARY}" if group == "paths" else note
            rows.append(Row(f"{head}: {power}", str(cost), note))
    return rows + combinations


def ritual_row(book: Rulebook, name: str, level: int) -> Row:
    tier = RITUAL_TIERS[level - 1] if level <= len(RITUAL_TIERS) else f"Level {level}"
    plain = Row(f"{tier}: {coded(name)}", str(2 * level))
    if ritual(book, plain) == (coded(name), level):
        return plain
    return plain._replace(name=f"{tier}: {coded(name, ':')}")
