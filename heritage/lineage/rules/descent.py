"""Who descends from whom. Everyone goes by a key, and `Sires` gives each childe's sire."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from chronicle.rulebooks.schema import Rulebook

Sires = Mapping[str, str]


class Blood(NamedTuple):
    name: str
    clan: str
    generation: int | None
    vampire: bool = True


class Step(NamedTuple):
    key: str
    depth: int


def forebears(sires: Sires, key: str) -> list[str]:
    """From her sire upward. In a circle, it ends with the first to come round again."""
    found: dict[str, None] = {}
    while key in sires and sires[key] not in found:
        key = sires[key]
        found[key] = None
    return list(found)


def circles(sires: Sires, key: str) -> bool:
    return key in forebears(sires, key)


def untangled(links: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each childe's first link that closes no circle."""
    sires: dict[str, str] = {}
    for childe, sire in links:
        if childe not in sires and childe not in (sire, *forebears(sires, sire)):
            sires[childe] = sire
    return sires


def lines(sires: Sires, keys: Iterable[str]) -> Iterator[list[Step]]:
    """Each line from its founder, a sire before her childer, who keep the order of `keys`."""
    childer: dict[str | None, list[str]] = defaultdict(list)
    for key in keys:
        childer[sires.get(key)].append(key)
    for founder in childer[None]:
        line, waiting = [], [Step(founder, 0)]
        while waiting:
            line.append(step := waiting.pop())
            waiting += [Step(key, step.depth + 1) for key in reversed(childer[step.key])]
        yield line


def departures(book: Rulebook, childe: Blood, sire: Blood) -> list[str]:
    """What does not fit. The clanless may be anyone's childer, and a blank fits anything."""
    living = book.words.put("vampire")
    found = [f"{each.name} is not a {living}." for each in (childe, sire) if not each.vampire]
    hers = book.clans.get(childe.clan)
    clanless = hers is not None and not hers.disciplines
    clans = {each.clan.casefold() for each in (childe, sire)} - {""}
    if book.has.clans and len(clans) > 1 and not clanless:
        found.append(f"{childe.name} is {childe.clan}, but {sire.name} is {sire.clan}.")
    if childe.generation and sire.generation and childe.generation != sire.generation + 1:
        found.append(
            f"A childe of {sire.name} is of generation {sire.generation + 1}, "
            f"but {childe.name} is of generation {childe.generation}."
        )
    return found
