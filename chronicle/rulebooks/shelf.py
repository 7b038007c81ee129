"""Loading a rulebook: the common settings, then its own file, then a chronicle's house rules."""

import json
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Any

from chronicle.rulebooks.schema import Rulebook

NAMES = ("table", "live")


def rulebook(name: str, house_rules: Mapping[str, Any] | None = None) -> Rulebook:
    return _load(name, json.dumps(house_rules or {}, sort_keys=True))


@lru_cache(maxsize=64)
def _load(name: str, house_rules: str) -> Rulebook:
    data = _overlay(as_shipped(name), json.loads(house_rules))
    # Groups are keyed in the files so that house rules can change one without restating all.
    groups = [{"key": key, **data["groups"][key]} for key in data.pop("sheet")]
    return Rulebook.model_validate({**data, "groups": groups})


def as_shipped(name: str) -> dict[str, Any]:
    data = _overlay(_read("common"), _read(name))
    # A chapter keeps what is common, and each rulebook's differences, in one file.
    for file in files("chronicle.rulebooks.chapters").iterdir():
        if file.name.endswith(".toml"):
            chapter = tomllib.loads(file.read_text("utf-8"))
            data[file.name.removesuffix(".toml")] = _overlay(
                chapter.get("common", {}), chapter.get(name, {})
            )
    return data


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("chronicle.rulebooks").joinpath(f"{name}.toml").read_text("utf-8"))


def _overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _overlay(under[key], value) if both_tables else value
    return merged
