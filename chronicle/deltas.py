"""Keeping only what a step replaced, since most of a large state stays as it was.

`roster` names a list of objects with an `id`. One that has not changed is kept as its id alone.
"""

from typing import Any

State = dict[str, Any]


def replaced(before: State, after: State, roster: str = "") -> State:
    delta = {key: value for key, value in before.items() if after.get(key) != value}
    if roster in delta:
        now = {each["id"]: each for each in after[roster]}
        delta[roster] = [
            each["id"] if now.get(each["id"]) == each else each for each in before[roster]
        ]
    return delta


def restored(after: State, delta: State, roster: str = "") -> State:
    before = after | delta
    if roster:
        now = {each["id"]: each for each in after[roster]}
        before[roster] = [now[each] if isinstance(each, str) else each for each in before[roster]]
    return before
