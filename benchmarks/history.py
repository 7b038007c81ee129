"""The demo with a long past, written through the product's services."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from chronicle import clock
from desk.demo.build import CHRONICLES, build_chronicle, open_accounts
from desk.demo.sundown.build import build_sundown

# The chronicle that has the whole history. The `live` one is there for the pages of its own.
SLUG = "penance"
NIGHTS_ELSEWHERE = 7
# The clock stands here while a database is built and read, so that a kept one never ages.
NOW = datetime(2024, 1, 10, 18, tzinfo=UTC)


@dataclass(frozen=True)
class Size:
    characters: int
    nights: int

    @property
    def began(self) -> datetime:
        return NOW - timedelta(days=self.nights)


def write(size: Size) -> None:
    with clock.stopped_at(NOW):
        users = open_accounts(size.characters)
        build_sundown(users)
        for slug, name, book in sorted(CHRONICLES, key=lambda each: each[0] == SLUG):
            nights = size.nights if slug == SLUG else min(size.nights, NIGHTS_ELSEWHERE)
            build_chronicle(users, slug, name, book, nights=nights)
