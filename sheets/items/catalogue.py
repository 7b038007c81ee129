"""Keeping the chronicle's list of what can be bought."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.items.models import FIGURES, TERMS, Listing, Ware


@cache
def standard_list() -> tuple[dict[str, Any], ...]:
    text = files("sheets.items").joinpath("standard.toml").read_text("utf-8")
    return tuple(
        {"price": entry.pop("dollars") * 100, **entry} for entry in tomllib.loads(text)["wares"]
    )


def missing_from(chronicle_id: int) -> list[dict[str, Any]]:
    """The standard entries that the catalogue has never had. A withdrawn one stays withdrawn."""
    had = Ware.rows_of(chronicle_id).exclude(listing="").values_list("origin", "name")
    names = {name.casefold() for both in had for name in both}
    return [entry for entry in standard_list() if entry["name"].casefold() not in names]


def stock(storyteller: Member) -> int:
    with open_entry(storyteller, "ware.stock", "Added the standard equipment list") as entry:
        _storytellers_only(storyteller)
        missing = missing_from(entry.chronicle.pk)
        if not missing:
            raise Refusal("The catalogue already has every entry of the standard list.")
        entry.create_all([Ware(origin=each["name"], **each) for each in missing])
    return len(missing)


def values_of(ware: Ware) -> dict[str, Any]:
    return {field: getattr(ware, field) for field in (*TERMS, *FIGURES)}


def add_ware(storyteller: Member, values: Mapping[str, Any], *, reason: str = "") -> Ware:
    with open_entry(storyteller, "ware.add", "Added to the catalogue", reason=reason) as entry:
        _storytellers_only(storyteller)
        ware = entry.create(Ware(**values))
        check_name(ware)
    return ware


def change_ware(
    storyteller: Member,
    ware: Ware,
    values: Mapping[str, Any],
    *,
    seen: Mapping[str, Any],
    reason: str = "",
) -> None:
    """Write only what she changed, so that two storytellers can mend different fields."""
    with open_entry(storyteller, "ware.change", "Changed the catalogue", reason=reason) as entry:
        _storytellers_only(storyteller)
        ware = entry.load(ware)
        changed = {field: value for field, value in values.items() if value != seen.get(field)}
        if not changed:
            raise Refusal("Nothing was changed.")
        with entry.together():
            for field, value in changed.items():
                if getattr(ware, field) not in (seen.get(field), value):
                    raise Refusal(
                        f"{ware.describe(field).label} was changed while you were editing. "
                        "Reload the page to start from that."
                    )
                entry.set(ware, field, value)
        check_name(ware)
        entry.rely_on_births(Ware, [ware.pk])


def set_listing(storyteller: Member, ware: Ware, listing: Listing) -> None:
    """Cards already held are not touched."""
    title = "Restored to" if listing == Listing.LISTED else "Withdrew from"
    with open_entry(storyteller, "ware.list", f"{title} the catalogue") as entry:
        _storytellers_only(storyteller)
        ware = entry.load(ware)
        if ware.listing == listing:
            raise Refusal(f"{ware} is already {listing.value}.")
        entry.set(ware, "listing", listing.value)
        entry.rely_on_births(Ware, [ware.pk])


def check_name(ware: Ware) -> None:
    others = Ware.rows_of(ware.chronicle_id).exclude(listing="").exclude(pk=ware.pk)
    if ware.name.casefold() in {name.casefold() for name in others.values_list("name", flat=True)}:
        raise Refusal(f"The catalogue already has an entry called {ware}. Rename one of them.")


def _storytellers_only(member: Member) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller changes the catalogue.")
