"""Loading a rulebook: the common settings, then its own file, then a chronicle's house rules."""

import json
import tomllib
from collections.abc import Mapping
from functools import lru_cache, reduce
from importlib.resources import files
from typing import Any

from chronicle.rulebooks.schema import Rulebook

NAMES = ("table", "live", "karmic")


def rulebook(name: str, house_rules: Mapping[str, Any] | None = None) -> Rulebook:
    return _load(name, json.dumps(house_rules or {}, sort_keys=True))


@lru_cache(maxsize=64)
def _load(name: str, house_rules: str) -> Rulebook:
    if changes := json.loads(house_rules):
        return from_data(_overlay(to_data(rulebook(name)), changes))
    data = _as_shipped(name)
    groups = {key: {"key": key, **data["groups"][key]} for key in data.pop("sheet")}
    return from_data({**data, "groups": groups})


def to_data(book: Rulebook) -> dict[str, Any]:
    """As plain JSON. Groups go by key, so that a house rule can change one and not restate all."""
    data = book.model_dump(mode="json")
    for group in data["groups"]:
        if group["style"] == "points":
            del group["names"]  # They follow from its points.
    return {**data, "groups": {group["key"]: group for group in data["groups"]}}


def from_data(data: Mapping[str, Any]) -> Rulebook:
    return Rulebook.model_validate({**data, "groups": list(data["groups"].values())})


def departures_from(shipped: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """The house rules that turn `shipped` into `wanted`."""
    changes = {}
    for key, value in wanted.items():
        if isinstance(value, dict) and isinstance(shipped.get(key), dict):
            if inner := departures_from(shipped[key], value):
                changes[key] = inner
        elif key not in shipped or value != shipped[key]:
            changes[key] = value
    return changes


def _as_shipped(name: str) -> dict[str, Any]:
    data = _lay(_read("common"), _read(name))
    lenders = data.pop("borrows", {})
    # A chapter keeps what is common, and each rulebook's differences, in one file.
    for file in files("chronicle.rulebooks.chapters").iterdir():
        if file.name.endswith(".toml"):
            chapter = tomllib.loads(file.read_text("utf-8"))
            key = file.name.removesuffix(".toml")
            layers = ("common", lenders.get(key, name), name)
            if settings := reduce(_lay, (chapter.get(layer, {}) for layer in layers)):
                data[key] = settings
    return data


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("chronicle.rulebooks").joinpath(f"{name}.toml").read_text("utf-8"))


def _lay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """In a rulebook's own files, an empty table clears the one beneath it."""
    return _overlay(under, over, clearing=True)


def _overlay(
    under: Mapping[str, Any], over: Mapping[str, Any], *, clearing: bool = False
) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merges = both_tables and (value or not clearing)
        merged[key] = _overlay(under[key], value, clearing=clearing) if merges else value
    return merged
