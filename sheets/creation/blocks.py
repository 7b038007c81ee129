"""What a step's page is made of."""

from dataclasses import dataclass, field
from typing import Any

from django import forms


@dataclass
class Row:
    """One thing to pick: dots, a word, a choice of cards, a line to write on or a field."""

    style: str
    name: str
    label: str = ""
    value: Any = 0
    # For dots: (value, rating, css class). For cards: (value, label, detail).
    options: list[tuple[Any, Any, str]] = field(default_factory=list)
    aside: str = ""
    detail: str = ""
    bound: forms.BoundField | None = None
    problem: str = ""
    # For a line to write on: the dots beside it.
    beside: "Row | None" = None


@dataclass
class Block:
    key: str
    title: str
    style: str
    rows: list[Row]
    hint: str = ""
    folded: bool = False
    # Suggestions for its lines.
    examples: tuple[str, ...] = ()
    standing: str = ""
    problem: str = ""
