from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from chronicle.house_rules.outline import ABSENT, Node, Path, in_words, outline
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import departures_from, from_data, to_data

CHANGE = "rules.change"


class BadValue(Refusal):
    """The rulebook would not hold together. `at` is as near to the cause as can be told."""

    def __init__(self, error: ValidationError) -> None:
        first = error.errors()[0]
        super().__init__(complaint(error))
        self.at = tuple(str(step) for step in first["loc"])


def complaint(error: ValidationError) -> str:
    """Pydantic's first message, in plainer words."""
    text = error.errors()[0]["msg"].removeprefix("Value error, ").partition(", unable")[0]
    for jargon, plain in (
        ("Input should", "It should"),
        ("String should", "It should"),
        ("Tuple should", "It should"),
        ("Field required", "A number is missing"),
        (" after validation", ""),
        ("a valid integer", "a whole number"),
        ("a valid decimal", "a number"),
    ):
        text = text.replace(jargon, plain)
    return f"{text[:1].upper()}{text[1:]}."


def change_rule(
    storyteller: Member,
    path: Path,
    value: Any,
    *,
    seen: Any = ABSENT,
    reason: str,
    staff_note: str = "",
) -> None:
    """Replace the setting, row or table at `path`. `seen` is the value that her form showed."""
    with open_entry(storyteller, CHANGE, "", reason=reason, staff_note=staff_note) as entry:
        chronicle = entry.chronicle
        before = outline(chronicle.rulebook, chronicle.book)
        node = before.find(path)
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller changes the rules.")
        if not node or not path:
            raise Refusal("This rulebook has no such setting.")
        if seen is not ABSENT and seen != node.value:
            raise Refusal(
                "Someone changed this while you were editing, so nothing was saved. "
                "Reload the page to start from their version."
            )
        try:
            wanted = to_data(from_data(_with(before.value, path, value)))
        except ValidationError as error:
            raise BadValue(error) from None
        entry.record.title = f"Changed a house rule: {node.titles[0]}"
        after = replace(before, value=wanted)
        changes = list(_changes(before, after))
        if not changes:
            raise Refusal("Nothing was changed.")
        _record(entry, before, changes)


def _with(data: Any, path: Path, value: Any) -> Any:
    copy = inner = deepcopy(data)
    for step in path[:-1]:
        inner = inner[int(step)] if isinstance(inner, list) else inner[step]
    last: Any = int(path[-1]) if isinstance(inner, list) else path[-1]
    if value is ABSENT:
        del inner[last]
    else:
        inner[last] = value
    return copy


def _changes(before: Node, after: Node) -> Iterator[tuple[Node, Any, Any]]:
    """Each setting or row that differs, with what it was and what it becomes."""
    if before.value == after.value:
        return
    resized = before.shape == "list" and len(before.value) != len(after.value)
    if resized or not (before.children or after.children):
        yield after, before.value, after.value
        return
    old = {child.path: child for child in before.children}
    for child in after.children:
        if earlier := old.pop(child.path, None):
            yield from _changes(earlier, child)
        else:
            yield child, ABSENT, child.value
    for child in old.values():
        yield child, child.value, ABSENT


def _record(entry: OpenEntry, before: Node, changes: list[tuple[Node, Any, Any]]) -> None:
    """A line for each change, so that the audit can say what moved from what to what."""
    chronicle, data = entry.chronicle, before.value
    for node, was, now in changes:
        data = _with(data, node.path, now)
        entry.set(
            chronicle,
            "house_rules",
            departures_from(before.shipped, data),
            detail=_was_and_now(was, now),
            described=replace(Chronicle.tracked["house_rules"], label=" › ".join(node.titles)),
        )


def _was_and_now(was: Any, now: Any) -> Mapping[str, str]:
    if isinstance(was, list) and isinstance(now, list) and len(was) > 6:
        # Of a long list, only what went and what came.
        gone, come = [x for x in was if x not in now], [x for x in now if x not in was]
        if (gone or come) and isinstance(was[0], str):
            was, now = gone, come
    return {"was": in_words(was), "now": in_words(now)}
