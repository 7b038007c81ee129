"""What the Status page shows, and which acts it offers."""

from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from django.db.models import Q

from chronicle.figures import plain
from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from salon.status import rules
from salon.status.models import Act, Deed
from salon.status.provenance import Moment, Told, moment
from salon.status.reading import Standing
from sheets.characters.rules import cap
from sheets.models import Character
from sheets.roster.naming import name_for
from sheets.traits.display import marks, trait_query


class Scope(NamedTuple):
    name: str
    in_clan: bool
    permanent: int
    held: list[Told]
    # Where an unpaid dot is paid for.
    price_query: str


class Offer(NamedTuple):
    verb: str
    label: str
    detail: str = ""


class Recorded(NamedTuple):
    what: str
    change: str
    moment: Moment


def dots(book: Rulebook, standing: Standing) -> str:
    if rules.is_named(book):
        return ""
    limit = cap(book, book.group[rules.SECT], None) or 5
    paid, unpaid = standing.permanent, standing.unpaid
    return marks(paid, max(limit, paid + unpaid), "dots", unpaid)


def scopes(book: Rulebook, standing: Standing, held: list[Told]) -> list[Scope]:
    return [
        Scope(
            clan or book.status.sect,
            bool(clan),
            rules.permanent(standing.marks, clan),
            _numbered(book, [told for told in held if told.clan == clan]),
            trait_query(rules.group_of(clan), rules.spelt(book, "", clan)),
        )
        for clan in sorted({"", *(told.clan for told in held)})
    ]


def _numbered(book: Rulebook, held: list[Told]) -> list[Told]:
    """Dots have no names, so each is called by its place in the row."""
    if rules.is_named(book):
        return held
    places, found = count(1), []
    for told in sorted(held, key=lambda each: not (each.mark and each.mark.paid)):
        name = told.name
        if told.mark and told.mark.trait_id:
            name = f"Dot {next(places)}" + ("" if told.mark.ordinary else f": {name}")
        found.append(replace(told, name=name))
    return found


def uses(book: Rulebook, standing: Standing) -> list[Offer]:
    custom = book.status
    if standing.character.is_gone or not (standing.marks or standing.temporary):
        return []
    stripping = f"{custom.strip_cost} permanent" if custom.strip_cost else "Free"
    priced = custom.temporary and custom.clanmate_cost
    put = book.words.put
    elder = put("Her clan's elder")
    offers = [
        Offer("lend", "Lend Status", "Until she recalls it") if custom.loans_each else None,
        Offer("cede", "Cede Status", "It is theirs for good"),
        Offer("raise", put("Raise a clanmate"), f"{priced} temporary" if priced else "Free"),
        Offer("strip", "Strip a lesser", stripping),
        Offer("pledge", "Pool against a greater", f"{elder}, or the {custom.ruler}"),
    ]
    return [offer for offer in offers if offer]


def rulings(book: Rulebook, standing: Standing, has_lost: bool) -> list[Offer]:
    pool, about = book.status.temporary, not standing.character.is_gone
    held = standing.marks
    offered = (
        ("acknowledge", "Acknowledge", about and not standing.acknowledged),
        ("grant", "Grant", about),
        ("strip", "Strip", held),
        ("restore", "Restore", about and has_lost),
        ("forfeit", "Lose it to another", any(mark.counts and mark.ordinary for mark in held)),
        ("account", "Put on record", any(not mark.honour_id for mark in held)),
        ("temporary", "Give or take temporary", about and pool),
        ("refresh", "Refresh", about and pool),
    )
    return [Offer(verb, label) for verb, label, fits in offered if fits]


def mirrored(character: Character) -> Q:
    """The other's half of a trait that changed hands, which her own half already tells."""
    halves = (Deed.RECEIVED, Deed.WON, Deed.CEDED, Deed.FORFEITED)
    return Q(deed__in=halves) & ~Q(character=character)


def recorded(reader: Member, character: Character, act: Any) -> Recorded:
    what = act.name or "Temporary Status"
    what += f" among the {act.scope}" if act.in_clan else ""
    if act.character_id != character.pk:
        return Recorded(f"{name_for(reader, act.character)}: {what}", "", moment(reader, act))
    return Recorded(what, _change(act), moment(reader, act))


def effect(reader: Member, act: Act) -> tuple[str, str]:
    """One line of what a request would do."""
    what = f"{act.name} among the {act.scope}" if act.in_clan else act.name
    deed = act.get_deed_display().lower()
    whose = name_for(reader, act.character)
    return f"{whose}: {what}, {deed}" if what else f"{whose}: {deed}", _change(act)


def _change(act: Act) -> str:
    if act.change:
        return plain(act.change, signed=True)
    return f"{plain(act.temporary, signed=True)} temporary" if act.temporary else ""
