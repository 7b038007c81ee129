"""Until when a character may file, and how much."""

from dataclasses import dataclass
from datetime import datetime

from chronicle.figures import Part, total


@dataclass(frozen=True)
class Terms:
    """One character's, in one period."""

    # When filing ends for everyone: the deadline, or the moment of an early close.
    ends: datetime
    allowed: int
    closed: bool = False
    released: bool = False
    until: datetime | None = None
    extra: int = 0

    @property
    def extended(self) -> bool:
        return bool(self.until and self.until > self.ends)

    @property
    def deadline(self) -> datetime:
        return max(self.ends, self.until or self.ends)

    @property
    def allowance_parts(self) -> tuple[Part, ...]:
        granted = (Part("Granted by staff", self.extra),) if self.extra else ()
        return (Part("This period's allowance", self.allowed), *granted)

    @property
    def allowance(self) -> int:
        return total(self.allowance_parts)

    def open_at(self, now: datetime) -> bool:
        """A deadline binds from its very second."""
        if self.released or (self.closed and not self.extended):
            return False
        return now < self.deadline
