"""A combatant's card: her numbers for those who may know them, and otherwise what shows."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.safestring import SafeString

from combat.fights.staging import Button, Extras, Sight, button
from combat.tracker.rules.health import carried, felled
from combat.tracker.rules.state import Fighter
from sheets.blood.rules import healing
from sheets.characters.rules import generation_row
from sheets.vitals.display import condition, track
from sheets.vitals.rules import DAMAGE


@dataclass
class Card:
    id: str
    name: str
    down: str
    tags: list[str]
    # The rest is filled in only for her player and for staff.
    known: bool = False
    alias: str = ""
    character_id: int | None = None
    health: str = ""
    track: SafeString | None = None
    figures: list[tuple[str, str]] = field(default_factory=list)
    ratings: str = ""
    note: str = ""
    dying: bool = False
    rows: list[tuple[str, list[Button]]] = field(default_factory=list)


def card_of(sight: Sight[Any], her: Fighter, extras: Extras) -> Card:
    book, body, viewer = sight.book, her.body, sight.viewer
    down = felled(book, body)
    card = Card(her.id, viewer.calls(her), down and "Down", [*her.marked, *extras.tags])
    card.tags += ["Rötschreck" if body.fleeing else "In frenzy"] * body.frenzied
    if not viewer.knows(her):
        return card
    card.known, card.down, card.alias = True, down, her.alias
    card.tags += ["Hidden"] * her.hidden
    card.character_id = her.who.character_id
    card.track, card.health = track(book, body.wounds), condition(book, body.wounds)
    if body.down:
        card.health = down
    if body.mettle:
        card.health += f"; Mettle holds {body.mettle}"
    if body.kind != "mortal":
        card.figures.append(
            (book.words.blood.capitalize(), f"{body.blood}/{body.most_blood(book)}")
        )
    card.figures.append((book.words.willpower, f"{body.willpower}/{body.most_willpower(book)}"))
    card.figures += extras.figures
    if her.is_extra:
        named = (group for group in book.groups if group.style != "named")
        rated = (item for group in named for item in body.traits.get(group.key, {}).items())
        card.ratings = ", ".join(f"{name} {rating}" for name, rating in rated)
    card.note, card.dying = extras.note, body.down == "death" and book.has.vitae
    rows = [*_spending(sight, her, extras.healing), ("Powers and more", extras.buttons)]
    rows = [*_damage(her), *rows, *_staging(sight, her)] if viewer.runs else rows
    card.rows = [] if sight.scene.over else [row for row in rows if row[1]]
    return card


def _damage(her: Fighter) -> list[tuple[str, list[Button]]]:
    return [
        ("A level of damage", [button(kind.title(), "Wound", kind=kind) for kind in DAMAGE]),
        ("Clear a level", [button(kind.title(), "Clear", kind=kind) for kind in carried(her.body)]),
    ]


def _spending(
    sight: Sight[Any], her: Fighter, heals: list[Button] | None
) -> list[tuple[str, list[Button]]]:
    book, body, runs = sight.book, her.body, sight.viewer.runs
    blood, title = [], book.words.blood.capitalize()
    if body.kind != "mortal" and not book.has.vitae:
        blood.append(button("Spend 1", "Pool", pool="blood", points=-1))
    elif body.kind != "mortal":
        quick = (kind for kind in carried(body) if not healing(book, kind).rest)
        plain = [button(f"Heal {kind}", "Heal", kind=kind) for kind in quick]
        blood += plain if heals is None else heals
        blood += [button(f"+1 {name}", "Raise", name=name) for name in book.blood.raising.traits]
        blood.append(button("Spend 1", "Pool", pool="blood", points=-1))
        if sight.scene.round:
            most = generation_row(book, body.generation).per_turn
            title += f": {her.blood_this_turn} of {most} spent this turn"
    willpower = [button("Spend 1", "Pool", pool="willpower", points=-1)]
    if runs:
        blood += [button("Lose 1", "Drain")] * book.has.vitae
        blood += [button("Gain 1", "Pool", pool="blood", points=1)] * bool(body.most_blood(book))
        willpower.append(button("Gain 1", "Pool", pool="willpower", points=1))
    return [(title, blood), (book.words.willpower, willpower)]


def _staging(sight: Sight[Any], her: Fighter) -> list[tuple[str, list[Button]]]:
    offered = [name for name in sight.book.fights.conditions if name not in her.marked]
    conditions = [
        *(button(f"End {n}", "Mark", "on", condition=n, on=False) for n in her.marked),
        *(button(name, "Mark", condition=name) for name in offered),
    ]
    place = [
        button("Show her" if her.hidden else "Hide her", "Hide", hidden=not her.hidden),
        button("She leaves", "Leave"),
    ]
    return [("Conditions", conditions), ("In the scene", place)]
