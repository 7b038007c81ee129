"""What Grapevine has no field for. It travels as lines at the head of a sheet's notes."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from desk.grapevine.dates import read_day
from desk.grapevine.words import code, coded, decoded, line
from sheets.characters.rules import TraitKey

HEAD, FOOT = "Nightledger details", "End of details"
# Each with its label, and the value that it has when there is no line for it.
DETAILS: dict[str, tuple[str, Any]] = {
    "concept": ("Concept", ""),
    "predator_type": ("Predator type", ""),
    "known_as": ("Known as", ""),
    "pronouns": ("Pronouns", ""),
    "claimed_clan": ("Claimed clan", ""),
    "revealed": ("Revealed", True),
    "announced": ("End announced", False),
    "visiting": ("Visiting", False),
    "settles": ("Settled each night", False),
    "v5_weakness": ("V5 clan weakness", False),
    "bashing": ("Bashing damage", 0),
    "lethal": ("Lethal damage", 0),
    "aggravated": ("Aggravated damage", 0),
    "purse": ("Purse in cents", 0),
    "torpor_since": ("In torpor since", None),
}
# Grapevine has these for a vampire, so a line is written only where it would be wrong.
OVERRIDES: dict[str, tuple[str, Any]] = {
    "kind": ("Kind", ""),
    "clan": ("Clan", ""),
    "generation": ("Generation", 0),
    "sire": ("Sire", ""),
    "path": ("Path", ""),
    "coterie": ("Coterie", ""),
    "acknowledged": ("Acknowledged", False),
}
BY_LABEL = {label: (name, usual) for name, (label, usual) in (DETAILS | OVERRIDES).items()}
TRAIT = re.compile(r"Trait in (\w{1,32}): (.+) x([0-9]{1,3})")
HEADING = re.compile(r"^== (.{1,800}) ==$", re.MULTILINE)
BOND = re.compile(r"Bound to: (.+) x([0-9]{1,3})")


@dataclass
class Extras:
    details: dict[str, Any] = field(default_factory=dict)
    traits: dict[TraitKey, int] = field(default_factory=dict)
    bonds: dict[str, int] = field(default_factory=dict)


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return coded(str(value), "\n")


def write(details: Mapping[str, Any], traits: Mapping[TraitKey, int], bonds: dict[str, int]) -> str:
    lines = [
        f"{(DETAILS | OVERRIDES)[name][0]}: {_said(value)}"
        for name, value in details.items()
        if name in OVERRIDES or value != DETAILS[name][1]
    ]
    lines += [f"Trait in {group}: {_said(name)} x{n}" for (group, name), n in traits.items()]
    lines += [f"Bound to: {_said(name)} x{steps}" for name, steps in bonds.items()]
    return "\n".join([HEAD, *lines, FOOT])


def _value(text: str, usual: Any) -> str | int | date | None:
    if isinstance(usual, bool):
        return bool(("no", "yes").index(text.lower()))
    if isinstance(usual, int):
        if not re.fullmatch(r"-?[0-9]{1,14}", text):
            raise ValueError(text)
        return int(text)
    return read_day(text, day_first=False) if usual is None else line(decoded(text))


def read(notes: str) -> tuple[Extras | None, str]:
    """The details, if these notes have any, and the rest of the notes."""
    lines = [each.strip() for each in notes.split("\n")]
    if HEAD not in lines or FOOT not in lines[lines.index(HEAD) :]:
        return None, notes
    start = lines.index(HEAD)
    end = lines.index(FOOT, start)
    extras = Extras({name: usual for name, (_, usual) in DETAILS.items()})
    unread = []
    for each in lines[start + 1 : end]:
        label, _, text = each.partition(":")
        if found := TRAIT.fullmatch(each):
            extras.traits[found[1], found[2]] = int(found[3])
        elif found := BOND.fullmatch(each):
            extras.bonds[line(decoded(found[1]))] = int(found[2])
        else:
            with suppress(KeyError, ValueError):
                name, usual = BY_LABEL[label]
                extras.details[name] = _value(text.strip(), usual)
                continue
            unread.append(each)
    whole = notes.split("\n")
    return extras, "\n".join([*whole[:start], *unread, *whole[end + 1 :]]).strip()


def headed(title: str, text: str) -> str:
    """One of several texts that share a sheet's notes."""
    body = re.sub(r"(?m)^=(?== )", code("="), coded(text))
    return f"== {_said(title)} ==\n{body}"


def sections(notes: str) -> list[tuple[str, str]]:
    """The texts that `headed` joined, by title."""
    first, *rest = HEADING.split(notes)
    found = [("Notes", first), *zip(rest[::2], rest[1::2], strict=True)]
    return [(decoded(title), decoded(text).strip()) for title, text in found]
