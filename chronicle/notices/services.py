from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from chronicle import clock
from chronicle.journal.bulk import insert_rows
from chronicle.models import Member, Notice, Role
from chronicle.prepared import ME, how_many


class Word(NamedTuple):
    member_id: int
    text: str
    url: str = ""
    for_staff: bool = False


_UNREAD = how_many(
    *(Notice.objects.filter(member=ME, read=False, for_staff=which) for which in (False, True))
)
_gathering: ContextVar[list[Word] | None] = ContextVar("gathering", default=None)


@contextmanager
def gathered() -> Iterator[list[Word]]:
    """Collect what `tell` would send, so that an act made of many can send one notice."""
    words: list[Word] = []
    token = _gathering.set(words)
    try:
        yield words
    finally:
        _gathering.reset(token)


def tell(words: Iterable[Word]) -> None:
    if (held := _gathering.get()) is not None:
        held.extend(words)
        return
    at = connection.ops.adapt_datetimefield_value(clock.now())
    fresh = {"at": at, "topic": "", "read": False, "mailed": False}
    insert_rows(Notice, (*Word._fields, *fresh), [(*word, *fresh.values()) for word in words])


def tell_staff(
    chronicle_id: int, text: str, url: str = "", *, topic: str = "", about: Collection[int] = ()
) -> None:
    """Tell the storytellers and narrators. Each hears of a given topic only once.

    `about` has the ids of the characters concerned. Whoever is shut out of one is not told.
    """
    staff = Member.objects.filter(
        chronicle_id=chronicle_id, active=True, role__in=[Role.STORYTELLER, Role.NARRATOR]
    )
    at = clock.now()
    Notice.objects.bulk_create(
        [
            Notice(member_id=pk, text=text, url=url, topic=topic, for_staff=True, at=at)
            for pk, shut in staff.values_list("pk", "shut_characters")
            if set(shut).isdisjoint(about)
        ],
        ignore_conflicts=True,
    )


def tell_some_staff(
    staff: Iterable[Member], text: str, url: str = "", *, about: Collection[int] = ()
) -> None:
    """As `tell_staff`, to those whom it falls to."""
    tell(Word(each.pk, text, url, for_staff=True) for each in staff if each.oversees(*about))


def notices_for(member: Member) -> QuerySet[Notice]:
    notices = Notice.objects.filter(member=member)
    return notices if member.is_staff else notices.filter(for_staff=False)


def unread_count(member: Member) -> int:
    hers, as_staff = _UNREAD.ask(member)
    return int(hers + (as_staff if member.is_staff else 0))


def mark_read(member: Member, *, through: int) -> None:
    notices_for(member).filter(read=False, pk__lte=through).update(read=True)


def mark_one_read(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk).update(read=True)
