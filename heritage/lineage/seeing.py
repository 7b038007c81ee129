"""The book as one reader may know it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from chronicle.models import Member
from heritage.lineage.reading import Kindred, Stock, answers_to, name_for_sheet
from heritage.lineage.rules import descent, elders


@dataclass(frozen=True)
class Face:
    """All that the page is given of anyone."""

    key: str
    name: str
    # leader, forebear, elder, character, or name for one known only from a sheet.
    kind: str
    clan: str = ""
    generation: int | None = None
    legacy: str = ""
    about: str = ""
    sheet: int | None = None
    mine: bool = False
    tags: tuple[str, ...] = ()
    may_bring: int | None = None
    may_link: bool = False
    # Of a legacy that someone else keeps for learning.
    practice: bool = False


class Seen(NamedTuple):
    faces: dict[str, Face]
    sires: dict[str, str]


class Loose(NamedTuple):
    """A sheet that the book does not bear out."""

    childe: Kindred
    linked: Kindred | None
    suggested: Kindred | None


def _reads(me: Member, her: Kindred) -> bool:
    sheet = her.character
    return sheet is not None and (me.oversees(sheet.pk) or sheet.player_id == me.pk)


def _in_sight(me: Member, her: Kindred) -> bool:
    return not her.character or bool(her.card) or her.character.revealed or _reads(me, her)


def seen_by(me: Member, stock: Stock) -> Seen:
    faces = {key: _face(me, stock, her) for key, her in stock.kindred.items() if _in_sight(me, her)}
    links = []
    for key, link in stock.recorded.items():
        childe, sire = stock.kindred[key], stock.kindred[link.sire]
        if key not in faces or sire.key not in faces:
            continue
        if me.oversees(childe.character_id, sire.character_id):
            links.append((key, sire.key))
            tag = "Sire known to all" if link.known else "Sire kept private"
            faces[key] = replace(faces[key], tags=(*faces[key].tags, tag))
        elif link.known or _is_on_her_sheet(me, childe, faces[sire.key]):
            links.append((key, sire.key))
    sires = descent.untangled([*links, *stock.played.items()])
    for key, her in stock.kindred.items():
        sheet = her.character
        if sheet and sheet.sire and sheet.player_id == me.pk and key not in sires:
            sires[key] = f"n{key}"
            faces[f"n{key}"] = Face(f"n{key}", sheet.sire, "name", about="The name on her sheet")
    placed = {*sires, *sires.values()}
    # By name, since the order of rows could tell when someone was made.
    ordered = sorted(faces.values(), key=lambda face: (face.name.casefold(), face.key))
    return Seen({face.key: face for face in ordered if face.key in placed}, sires)


def _is_on_her_sheet(me: Member, childe: Kindred, sire: Face) -> bool:
    written = childe.character.sire if childe.character and _reads(me, childe) else ""
    return written.casefold() == sire.name.casefold()


def _face(me: Member, stock: Stock, her: Kindred) -> Face:
    face = _from_heritage(me, stock, her) if her.card else Face(her.key, "", "character")
    if not (sheet := her.character):
        return face
    ended = (sheet.get_state_display(),) if sheet.is_gone else ()
    if _reads(me, her):
        return replace(
            face,
            name=sheet.name,
            clan=sheet.clan or face.clan,
            generation=sheet.generation,
            about=sheet.concept,
            sheet=sheet.pk,
            mine=sheet.player_id == me.pk,
            tags=(
                *(["In the chronicle"] if her.card else []),
                *(["A player's"] if sheet.is_played and sheet.player_id != me.pk else []),
                *([] if sheet.revealed else ["Unrevealed"]),
                *ended,
            ),
            may_link=me.is_storyteller,
        )
    # Under another name, nothing ties her to the vampire of the games.
    if her.card and not (sheet.revealed and sheet.public_name == her.called):
        return face
    known_end = ended if sheet.announced else ()
    return replace(
        face,
        name=sheet.public_name,
        sheet=None if known_end else sheet.pk,
        tags=known_end or (("In the chronicle",) if her.card else ()),
    )


def _from_heritage(me: Member, stock: Stock, her: Kindred) -> Face:
    assert her.card
    face = Face(her.key, her.called, "forebear", her.clan, her.generation, her.legacy)
    face = replace(face, practice=her.practice_of not in (None, me.pk))
    if not her.vampire:
        return face if her.key in stock.played else replace(face, kind="leader")
    free = me.is_storyteller and not her.character
    return replace(
        face,
        kind="elder",
        about=f"{her.card.name}, {elders.century_of(her.year)} century",
        may_bring=her.vampire.pk if free else None,
        may_link=free,
    )


def choices_for(staff: Member, stock: Stock) -> dict[str, Kindred]:
    """Those whom she may link, each under a name that nobody else has."""
    hers = [
        her
        for her in stock.kindred.values()
        if (her.vampire or her.character) and staff.oversees(her.character_id)
    ]
    shared = Counter(her.name.casefold() for her in hers)
    found: dict[str, Kindred] = {}
    taken = {her.name.casefold() for her in hers if her.character}
    for her in hers:
        label, number = her.name, 1
        if not her.character:
            label = first = f"{label} ({her.legacy})" if shared[label.casefold()] > 1 else label
            while label.casefold() in taken:
                number += 1
                label = f"{first} {number}"
            taken.add(label.casefold())
        found[label] = her
    return dict(sorted(found.items()))


def loose_ends(staff: Member, stock: Stock) -> list[Loose]:
    """Vampires with no sire in the book, and sheets that have come to name another."""
    choices, found = choices_for(staff, stock).values(), []
    by_name: dict[str, dict[str, Kindred]] = defaultdict(dict)
    for her in choices:
        for name in her.folded_names:
            by_name[name][her.key] = her
    for her in choices:
        sheet, sire = her.character, stock.sire_of(her.key)
        if not sheet or (sire and not staff.oversees(sire.character_id)):
            continue
        if not sire and sheet.is_vampire and not sheet.is_gone:
            alike = [each for each in by_name[sheet.sire.casefold()].values() if each is not her]
            found.append(Loose(her, None, alike[0] if len(alike) == 1 else None))
        elif sire and her.key in stock.recorded and staff.chronicle.book.has.generation:
            stale = name_for_sheet(sheet, sire) and not answers_to(sire, sheet.sire)
            if stale:
                found.append(Loose(her, sire, None))
    return sorted(found, key=lambda each: not (each.linked or each.suggested))
