"""Fitting what a file says into the fields of a sheet, with a note of whatever had to give."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError

from chronicle.journal.tracking import WITHDRAWN, column
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import tidy
from desk.imports.run import folded
from sheets.characters.rules import TraitKey
from sheets.models import Character

Note = Callable[[str], None]

NAME_LENGTH, TRAIT_LENGTH = 80, 60
MOST_DOTS = 100
MOST_XP = Decimal(1_000_000)
GENERATIONS = range(1, 21)
MOST_CENTS = 10**13
NOT_DETAILS = ("name", "player_id", "coterie_id", "xp_earned", "xp_unspent", WITHDRAWN)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def free_name(name: str, most: int, taken: Callable[[str], object]) -> str:
    found, number = cut(name, most), 1
    while taken(found):
        number += 1
        found = f"{cut(name, most - len(f' ({number})'))} ({number})"
    return found


def details(said: Mapping[str, Any], note: Note) -> dict[str, Any]:
    found = {}
    for name, value in said.items():
        if value is None:
            continue
        if name in NOT_DETAILS or name not in Character.tracked:
            note(f"A sheet here has no place for {name}.")
            continue
        try:
            found[name] = _detail(name, value, note)
        except (ValidationError, OverflowError):
            note(f"{Character.tracked[name].label} cannot be {cut(str(value), 40)}: left out.")
    return found


def _detail(name: str, value: Any, note: Note) -> Any:
    field, label = column(Character, name), Character.tracked[name].label
    value = field.to_python(value)
    if field.choices:
        field.validate(value, None)
    elif isinstance(value, str) and field.max_length:
        value = tidy(value)
        if len(value) > field.max_length:
            note(f"{label} was cut to {field.max_length} letters. In full: {cut(value, 500)}")
        return cut(value, field.max_length)
    elif type(value) is int:
        allowed = {"generation": GENERATIONS, "purse": range(-MOST_CENTS, MOST_CENTS)}
        if value not in allowed.get(name, range(1000)):
            raise ValidationError("Out of range")
    return value


def traits(book: Rulebook, said: Mapping[TraitKey, int], note: Note) -> dict[TraitKey, int]:
    found: dict[TraitKey, int] = {}
    # One spelling for each trait, by its whole name.
    spelt: dict[TraitKey, str] = {}
    for (group, written), dots in said.items():
        whole = tidy(written)
        if group not in book.group or not whole:
            note(f"This rulebook has no place for {cut(whole, 80) or 'a nameless trait'} {dots}.")
            continue
        if (group, folded(whole)) not in spelt:
            name = _trait_name(found, group, whole)
            if name != whole:
                note(f"A trait's name was cut to “{name}”. In full: {cut(whole, 500)}")
            spelt[group, folded(whole)] = name
        key = group, spelt[group, folded(whole)]
        total = found.get(key, 0) + dots
        found[key] = max(0, min(total, MOST_DOTS))
        if found[key] != total:
            note(f"{key[1]} {total} was taken as {found[key]}.")
    return found


def _trait_name(held: Mapping[TraitKey, int], group: str, whole: str) -> str:
    if len(whole) <= TRAIT_LENGTH and "…" not in whole:
        return whole
    used = {folded(name) for each, name in held if each == group}
    return free_name(whole, TRAIT_LENGTH, lambda name: folded(name) in used)


def xp(amount: Decimal, note: Note) -> Decimal | None:
    """To the hundredth, or None for a figure that no sheet can hold."""
    if not amount.is_finite() or amount.copy_abs() > MOST_XP:
        note(f"An XP figure of {cut(str(amount), 20)} is past the limit of {MOST_XP:,}: left out.")
        return None
    rounded = amount.quantize(Decimal("0.01")) + 0
    if rounded != amount:
        note(f"{cut(str(amount), 20)} XP was rounded to {rounded}.")
    return rounded
