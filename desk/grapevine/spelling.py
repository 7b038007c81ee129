"""Finding the rulebook's name for one that was typed another way."""

import re
from collections.abc import Iterable
from functools import lru_cache

# A shorter word is too easily another word.
SHORTEST_SLIP = 7


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Alike for `The Spirit's Touch` and `spirits touch`."""
    bare = re.sub(r"\W", "", name.casefold().strip().removeprefix("the "))
    return bare or name


def _one_slip(typed: str, known: str) -> bool:
    """One letter left out or added, or two changed over."""
    if len(known) < SHORTEST_SLIP or abs(len(typed) - len(known)) > 1:
        return False
    short, long = sorted((typed, known), key=len)
    at = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    return short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]


@lru_cache(maxsize=256)
def _by_key(names: tuple[str, ...]) -> dict[str, str]:
    return {key(name): name for name in names}


def known_as(typed: str, names: Iterable[str], *, slips: bool = False) -> str | None:
    if len(typed) > 100:
        return None
    known, wanted = _by_key(tuple(names)), key(typed)
    if wanted in known or not slips:
        return known.get(wanted)
    near = (name for each, name in known.items() if wanted == f"{each}s" or _one_slip(wanted, each))
    return next(near, None)
