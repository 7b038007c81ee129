"""An import's findings, sorted for reading."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from desk.imports.arrival import KIND
from desk.imports.run import ADDED, CHANGED, CONFLICT, SKIPPED, UNCHANGED, Finding, folded

# A longer list has a page of its own.
SHOWN = 25


class Batch(NamedTuple):
    kind: str
    findings: list[Finding]

    @property
    def first(self) -> list[Finding]:
        return self.findings[:SHOWN]

    @property
    def is_cut(self) -> bool:
        return len(self.findings) > SHOWN

    def matching(self, words: str) -> list[Finding]:
        wanted = folded(words)
        if not wanted:
            return self.findings
        return [each for each in self.findings if wanted in folded(f"{each.what} {each.how}")]


@dataclass(frozen=True)
class Section:
    outcome: str
    title: str
    batches: list[Batch]

    @property
    def count(self) -> int:
        return sum(len(each.findings) for each in self.batches)


def sections(stored: Iterable[Any], *, done: bool) -> list[Section]:
    titles = {
        CONFLICT: "Left as it was here" if done else "For you to decide",
        ADDED: "Added" if done else "To be added",
        CHANGED: "Changed" if done else "To be changed",
        SKIPPED: "Skipped or adjusted",
        UNCHANGED: "Already here",
    }
    found: dict[str, dict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in map(Finding._make, stored):
        found[finding.outcome][finding.kind].append(finding)
    return [
        Section(outcome, title, [Batch(*each) for each in _characters_first(found[outcome])])
        for outcome, title in titles.items()
        if outcome in found
    ]


def _characters_first(kinds: dict[str, list[Finding]]) -> list[tuple[str, list[Finding]]]:
    return sorted(kinds.items(), key=lambda each: each[0] != KIND)
