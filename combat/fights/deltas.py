"""Keeping only what a step replaced, since most of a large scene stays as it was."""

from typing import Any

State = dict[str, Any]


def replaced(before: State, after: State) -> State:
    delta = {key: value for key, value in before.items() if after.get(key) != value}
    if "fighters" in delta:
        now = {each["id"]: each for each in after["fighters"]}
        delta["fighters"] = [
            each["id"] if now.get(each["id"]) == each else each for each in before["fighters"]
        ]
    return delta


def restored(after: State, delta: State) -> State:
    now = {each["id"]: each for each in after["fighters"]}
    before = after | delta
    before["fighters"] = [
        now[each] if isinstance(each, str) else each for each in before["fighters"]
    ]
    return before
