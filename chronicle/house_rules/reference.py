"""The rules as a player reads them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

from chronicle.house_rules.outline import ABSENT, Node, in_words
from chronicle.models import Chronicle

OF_HOLDINGS = ("money", "rounds", "theft", "edge_scale")


@dataclass(frozen=True)
class Cell:
    title: str
    text: str
    help: str
    ours: bool
    # What the book says, where the house says otherwise.
    book: str | None


@dataclass(frozen=True)
class Row:
    title: str
    query: str
    added: bool
    cells: list[Cell]


@dataclass
class Block:
    """Plain settings, or a table of rows, under one heading."""

    title: str
    help: str
    query: str
    ours: bool
    settings: list[Cell] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    is_open: bool = False


def chapters(chronicle: Chronicle, root: Node) -> list[Node]:
    unpriced = "rates" if chronicle.book.karma.uses_xp else "experience"
    return [
        node
        for node in root.children
        if (node.has_children or node.is_open)
        and node.path[0] != unpriced
        and (chronicle.has_holdings or node.path[0] not in OF_HOLDINGS)
    ]


def query_for(node: Node) -> str:
    return urlencode([("at", step) for step in node.path])


def blocks(node: Node) -> Iterator[Block]:
    block = Block(" › ".join(node.titles[1:]), node.help, query_for(node), node.ours)
    block.is_open = node.is_open
    if node.shape == "table":
        block.settings = [_cell(each) for each in node.values]
        nested = [child for child in node.children if child.shape != "value"]
    elif node.is_open and all(child.shape in ("value", "table") for child in node.children):
        block.rows = [
            Row(row.title, query_for(row), row.shipped is ABSENT, _cells(row))
            for row in node.children
        ]
        nested = []
    else:
        nested = node.children
    if block.settings or block.is_open:
        yield block
    for child in nested:
        yield from blocks(child)


def _cells(row: Node) -> list[Cell]:
    return [_cell(each) for each in (row.children if row.shape == "table" else [row])]


def _cell(node: Node) -> Cell:
    altered = node.changed and node.shipped is not ABSENT
    book = in_words(node.shipped) if altered else None
    if altered and isinstance(node.value, list) and len(node.shipped) > 6:
        added = [each for each in node.value if each not in node.shipped]
        gone = [each for each in node.shipped if each not in node.value]
        book = (
            "; ".join(
                f"{word} {in_words(names)}"
                for word, names in (("no", added), ("also", gone))
                if names
            )
            or "another order"
        )
    return Cell(node.title, in_words(node.value), node.help, node.ours and not node.changed, book)
