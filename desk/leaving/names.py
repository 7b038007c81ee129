"""Taking a person's name out of sentences that the server wrote."""

import re
from collections.abc import Collection, Iterable
from typing import Any

NOBODY = "A former member"


class Eraser:
    def __init__(self, hers: Collection[str], others: Iterable[str]) -> None:
        """`others` are names to leave whole: Sam's going must not rename Sam Lee."""
        self.hers = {name for name in hers if name}
        longer = {other for other in (*others, NOBODY) if any(name in other for name in self.hers)}
        either = "|".join(map(re.escape, sorted(self.hers | longer, key=len, reverse=True)))
        self.pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)" if either else "(?!)")

    def __call__(self, value: Any) -> Any:
        """A text, or any JSON, without her."""
        if isinstance(value, list):
            return [self(each) for each in value]
        if isinstance(value, dict):
            return {key: self(each) for key, each in value.items()}
        if isinstance(value, str) and not value.startswith("/c/"):
            return self.pattern.sub(self._instead, value)
        return value

    def _instead(self, found: re.Match[str]) -> str:
        if found[0] not in self.hers:
            return found[0]
        return NOBODY.lower() if found.start() else NOBODY
