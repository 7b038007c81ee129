"""Reading the campaign's story from its files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from heritage.campaign.rules.story import Story


@cache
def the_story() -> Story:
    found: dict[str, Any] = {}
    for name in ("chapters.toml", "deeds.toml"):
        found |= tomllib.loads((files("heritage.campaign") / "data" / name).read_text("utf-8"))
    return TypeAdapter(Story).validate_python(found)
