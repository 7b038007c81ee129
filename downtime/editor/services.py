"""Adding districts, fiefs and sites, and changing their cards."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.editor import consequences, rules
from downtime.editor.editing import (
    accept,
    changes_to,
    editing,
    refuse_if_retired,
    refuse_namesake,
    town_of,
)
from downtime.editor.reading import edge_key, edge_words
from downtime.ground.domain import follow_renaming
from downtime.models import District, Fief, Site, Town
from downtime.rounds.rules import Edge
from downtime.town.borders import centre_of, retrace
from downtime.town.tracing import Point, free_spot

Row = TypeVar("Row", District, Fief, Site)
Card = Mapping[str, Any]


def add(storyteller: Member, row: Row, *, agreed: str = "", reason: str = "") -> Row:
    """It is put on the map beside its kin, for her to move."""
    title = f"Added the {row.subject} {row}"
    with editing(storyteller, f"add_{row.subject}", title, reason=reason) as entry:
        town = town_of(entry)
        refuse_namesake(row, entry.chronicle.pk, row.name)
        parent: District | Fief | None = None
        if isinstance(row, Site):
            parent = fief = _parent(entry, Fief, row.fief_id)
            _check_security(entry, row.renown, row.security)
            accept(entry, storyteller, consequences.of_moves(entry.chronicle, {0: fief.pk}), agreed)
        elif isinstance(row, Fief):
            parent = _parent(entry, District, row.district_id)
        place(town, row, parent)
        entry.create(row)
        retrace(town)
    return row


def place(town: Town, row: District | Fief | Site, parent: District | Fief | None) -> None:
    """Find a new row a free spot on the map, within the ground that it lies in."""
    if isinstance(parent, Fief):
        kin = list(parent.sites.filter(retired=False).values_list("x", "y"))
        near, gap = (kin[0], 95) if kin else (centre_of(parent), 0)
    elif parent:
        first = not parent.fiefs.filter(retired=False).exists()
        near, gap = (parent.x, parent.y + 70), 60 if first else 150
    else:
        near, gap = (town.width // 2, town.height // 2), 330
    if not isinstance(row, Site):
        row.drawn = []
    row.x, row.y = free_spot(town.width, town.height, near, _spots(town.chronicle_id), gap)


def change(
    storyteller: Member, row: Row, card: Card, *, seen: Card, agreed: str = "", reason: str = ""
) -> None:
    title = f"Changed the {row.subject} {row}"
    with editing(storyteller, f"change_{row.subject}", title, reason=reason) as entry:
        row = entry.load(row)
        refuse_if_retired(row)
        changes = changes_to(row, card, seen)
        if "name" in changes:
            refuse_namesake(row, entry.chronicle.pk, changes["name"])
        if "district_id" in changes:
            _parent(entry, District, changes["district_id"])
        if "fief_id" in changes:
            _parent(entry, Fief, changes["fief_id"])
        if isinstance(row, Site):
            if changes.keys() & {"renown", "security"}:
                renown = changes.get("renown", row.renown)
                _check_security(entry, renown, changes.get("security", row.security))
            follows = consequences.of_site_card(entry.chronicle, row, changes)
            accept(entry, storyteller, follows, agreed)
        elif isinstance(row, Fief):
            accept(entry, storyteller, consequences.of_fief_card(row, changes), agreed)
            if "name" in changes:
                follow_renaming(entry, row, changes["name"])
        for field, value in changes.items():
            entry.set(row, field, value, described=row.naming(field))
        if changes.keys() & {"district_id", "fief_id"}:
            retrace(town_of(entry))


def set_edge(storyteller: Member, site: Site, edge: Edge | None, *, replacing: str = "") -> None:
    """Add an edge, or replace the one with this `edge_key`. None takes it away."""
    with editing(storyteller, "change_edges", f"Changed the edges at {site}") as entry:
        site = entry.load(site)
        refuse_if_retired(site)
        edges = [Edge(**each) for each in site.edges]
        keys = [edge_key(each) for each in edges]
        if replacing and replacing not in keys:
            raise Refusal(
                "That edge has been changed or removed since this page was opened, so nothing "
                "was saved. The site's card shows its edges as they stand."
            )
        at = keys.index(replacing) if replacing else len(edges)
        was = edges.pop(at) if replacing else None
        if edge == was:
            return
        if edge:
            _check_edge(site, edge, edges)
            edges.insert(at, edge)
        entry.set(
            site,
            "edges",
            [asdict(each) for each in edges],
            detail={"was": edge_words(was), "now": edge_words(edge)},
            described=site.naming("edges"),
        )


def _check_edge(site: Site, edge: Edge, others: list[Edge]) -> None:
    if not edge.dice and not edge.difficulty:
        raise Refusal("An edge changes the dice, the difficulty or both. Choose a change.")
    if any((each.when, each.condition) == (edge.when, edge.condition) for each in others):
        raise Refusal(f"{site} already has an edge for {edge.condition}. Change that one.")
    if len(others) >= rules.MOST_EDGES:
        raise Refusal(f"A card has room for {rules.MOST_EDGES} edges. Remove one first.")


def _parent(entry: OpenEntry, model: type[Row], pk: int) -> Row:
    (parent,) = entry.load_all(model, [pk])
    refuse_if_retired(parent)
    return parent


def _check_security(entry: OpenEntry, renown: int, security: int) -> None:
    if departure := rules.security_departure(entry.chronicle.book, renown, security):
        if not entry.record.reason.strip():
            raise Refusal(f"{departure} Lower it, or give a reason to override the rule.")
        entry.depart_from([departure], instead=True)


def _spots(chronicle_id: int) -> list[Point]:
    return [
        *District.standing(chronicle_id).values_list("x", "y"),
        *Site.standing(chronicle_id).values_list("x", "y"),
        *(centre_of(f) for f in Fief.standing(chronicle_id).exclude(sites__retired=False)),
    ]
