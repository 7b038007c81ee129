"""What needs a member's answer, and how to learn cheaply that nothing does."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from chronicle.members.access import EVERYONE
from chronicle.models import Member
from chronicle.prepared import Prepared, Rows, whether


class Waiting(NamedTuple):
    """Something that needs this member's answer, for the queue and the home pages."""

    what: str
    detail: str
    url: str


Finder = Callable[[Member], list[Waiting]]


@dataclass(frozen=True, eq=False)
class Source:
    """Finds one sort of thing that waits. It is asked only if one of its signs has a row."""

    find: Finder
    signs: tuple[tuple[Rows, Collection[str]], ...] = ()

    def __call__(self, member: Member) -> list[Waiting]:
        return Sources(self)(member)


def when(sign: Rows, roles: Collection[str] = EVERYONE) -> Callable[[Finder], Source]:
    """Give a finder a sign: a query, in terms of `ME` and `HERE`, for members in these roles.

    Whenever the finder would find something, one of its signs must have a row. A sign that has
    one for nothing costs only time, so it need not be exact, and who may see what is not its job.
    """

    def mark(find: Finder) -> Source:
        source = find if isinstance(find, Source) else Source(find)
        return replace(source, signs=(*source.signs, (sign, roles)))

    return mark


class Sources:
    """Several, in order. One query reads the signs of them all."""

    def __init__(self, *parts: "Source | Sources") -> None:
        self.each: tuple[Source, ...] = tuple(
            source
            for part in parts
            for source in (part.each if isinstance(part, Sources) else [part])
        )

    def __call__(self, member: Member) -> list[Waiting]:
        return list(self.in_turn(member))

    def in_turn(self, member: Member) -> Iterator[Waiting]:
        """For a page that shows only the first few: a source is not asked until it is reached."""
        for source in worth_asking(self.each, member):
            yield from source.find(member)

    def without(self, *unwanted: Source) -> "Sources":
        return Sources(*(source for source in self.each if source not in unwanted))


def worth_asking(sources: tuple[Source, ...], member: Member) -> list[Source]:
    owners, signs = _signs(sources, member.role)
    seen = signs.ask(member) if owners else ()
    return list(dict.fromkeys(owner for owner, shows in zip(owners, seen, strict=True) if shows))


@cache
def _signs(sources: tuple[Source, ...], role: str) -> tuple[list[Source], Prepared]:
    hers = [(each, sign) for each in sources for sign, roles in each.signs if role in roles]
    return [source for source, _ in hers], whether(*(sign for _, sign in hers))
