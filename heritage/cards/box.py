"""Reading the cards from their files."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter, ValidationError

from heritage.cards.rules.checking import mistakes
from heritage.cards.rules.kinds import Box


@cache
def the_box() -> Box:
    found = (files("heritage.cards") / "data").iterdir()
    return box_from({f.name: f.read_text("utf-8-sig") for f in found if f.name.endswith(".toml")})


def box_from(texts: Mapping[str, str]) -> Box:
    """From the files' texts, by name. A `ValueError` names the file and the card at fault."""
    found: dict[str, dict[str, Any]] = {}
    homes: dict[str, str] = {}
    for name in sorted(texts):
        for kind, cards in _tables(name, texts[name]).items():
            if twice := homes.keys() & cards.keys():
                raise ValueError(f"{name} uses the key {min(twice)} a second time.")
            homes |= dict.fromkeys(cards, name)
            found.setdefault(kind, {}).update(cards)
    try:
        box = TypeAdapter(Box).validate_python(found)
    except ValidationError as error:
        first = error.errors()[0]
        _, key, *within = map(str, first["loc"])
        raise ValueError(f"{homes[key]}: {'.'.join([key, *within])}: {first['msg']}.") from error
    if wrong := mistakes(box):
        raise ValueError(" ".join(f"{homes[key]}: {key} {why}." for key, why in wrong))
    return box


def _tables(name: str, text: str) -> dict[str, dict[str, Any]]:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{name}: {error}.") from error
    for kind, cards in tables.items():
        if kind not in Box.__dataclass_fields__ or not isinstance(cards, dict):
            raise ValueError(f"{name}: {kind} is not a table of cards of a known kind.")
    return tables
