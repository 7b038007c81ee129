"""The period by character: who has not filed, and who has gone longest without an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import inf
from typing import Any

from django.db.models import Case, Count, F, Max, Min, Q, QuerySet, When, Window
from django.db.models.functions import Coalesce, Greatest, Rank

from chronicle import clock
from chronicle.models import Member, Notice, Period
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.filed.models import Extension, Filing, FilingStage, Says
from downtime.filed.reading import GIVEN, filed_in, terms_with
from downtime.filed.rules import Terms
from sheets.characters.models import GONE, State
from sheets.characters.reading import characters_for
from sheets.models import Character

REMINDER = "unfiled"
BETWEEN_REMINDERS = timedelta(days=1)


@dataclass(frozen=True)
class Player:
    """A played character."""

    pk: int
    name: str
    player_id: int
    player: str
    terms: Terms
    filed: int
    ready: int
    first_filed: datetime | None
    last_answer: datetime | None
    reminded: datetime | None
    may_be_reminded: bool


def _ever_filed(reader: Member) -> QuerySet[Filing]:
    return Filing.objects.filter(chronicle_id=reader.chronicle_id, stage=FilingStage.FILED)


def _hearing(filings: QuerySet[Filing]) -> QuerySet[Any, Any]:
    """By character: when she first filed, and when an answer last reached her."""
    given = Max("period__released_at", filter=GIVEN)
    said = Max("messages__at", filter=Q(messages__kind=Says.ANSWER))
    # On SQLite the greatest of anything and null is null.
    last = Greatest(Coalesce(given, said), Coalesce(said, given))
    return filings.values_list("character_id").annotate(first=Min("filed_at"), last=last)


@written_once
def longest_unheard(reader: Member) -> Rows:
    """Each character who has ever filed, with her rank, which she may share.

    Those never answered come first, and then the rest by their last answer.
    """
    order = (F("last").asc(nulls_first=True), Coalesce("last", "first"))
    ranked: Rows = _hearing(_ever_filed(reader)).annotate(rank=Window(Rank(), order_by=order))
    return ranked.values_list("character_id", "rank")


def _played(reader: Member) -> QuerySet[Character]:
    played = characters_for(reader).filter(player__active=True)
    return played.exclude(state__in=GONE).order_by("name")


@written_once
def _cast(reader: Member, period_id: int) -> Rows:
    """Each with whether she has yet to file. One who is away or in torpor is not expected to."""
    filed = filed_in(period_id).values("character")
    unfiled = Case(When(Q(state=State.IN_PLAY) & ~Q(pk__in=filed), then=1), default=0)
    return _played(reader).values_list("pk", unfiled)


@written_once
def _granted(period_id: int) -> Rows:
    return Extension.objects.filter(period_id=period_id)


@written_once
def _reminders(reader: Member, about: str) -> Rows:
    players = _played(reader).values("player")
    # The first two conditions are there to lead the database to its index of topics.
    sent = Notice.objects.exclude(topic="").filter(topic__gt=REMINDER, member__in=players)
    return sent.filter(topic__startswith=about).values_list("at", "topic")


@written_once
def _records(reader: Member, period_id: int, ids: list[int]) -> Rows:
    now = Q(period_id=period_id)
    tallies: Rows = _hearing(_ever_filed(reader).filter(character__in=ids)).annotate(
        filed=Count("pk", filter=now, distinct=True),
        done=Count("pk", filter=now & Q(ready=True), distinct=True),
    )
    return tallies


@written_once
def _named(reader: Member, ids: list[int]) -> Rows:
    return _played(reader).filter(pk__in=ids).values_list("pk", "name", "player", "player__name")


class Muster:
    """Every played character, in lists of ids. `players` reads the few that are wanted."""

    def __init__(self, reader: Member, period: Period) -> None:
        self.reader, self.period = reader, period
        self._terms = {each.character_id: terms_with(period, each) for each in _granted(period.pk)}
        self._usual = terms_with(period, None)
        self._unfiled: dict[int, int] = dict(_cast(reader, period.pk))

    def terms(self, pk: int) -> Terms:
        return self._terms.get(pk, self._usual)

    @cached_property
    def everyone(self) -> list[int]:
        """The longest without an answer first, and last those who have never filed."""
        rank = dict(longest_unheard(self.reader))
        return sorted(self._unfiled, key=lambda pk: rank.get(pk, inf))

    def called(self, words: str) -> set[int]:
        """By her own name or her player's."""
        names, words = (
            _played(self.reader).values_list("pk", "name", "player__name"),
            words.casefold(),
        )
        return {pk for pk, name, player in names if words in f"{name} {player}".casefold()}

    @cached_property
    def missing(self) -> list[int]:
        unfiled, usual = (pk for pk, so in self._unfiled.items() if so), self._usual.allowance
        return [pk for pk in unfiled if (self.terms(pk).allowance if pk in self._terms else usual)]

    @cached_property
    def due(self) -> set[int]:
        """Those who may be reminded now."""
        now = clock.now()
        lately = {pk for pk, at in self._reminded.items() if now - at < BETWEEN_REMINDERS}
        return {pk for pk in self.missing if pk not in lately and self.terms(pk).open_at(now)}

    @cached_property
    def _reminded(self) -> dict[int, datetime]:
        sent = _reminders(self.reader, f"{REMINDER}:{self.period.pk}:")
        return {int(topic.split(":")[2]): at for at, topic in sorted(sent)}

    def players(self, pks: Sequence[int]) -> dict[int, Player]:
        """In the order given."""
        tallies = _records(self.reader, self.period.pk, list(pks))
        record = {pk: (filed, done, first, last) for pk, first, last, filed, done in tallies}
        found = {
            pk: Player(
                *(pk, name, player_id, player or "A former member", self.terms(pk)),
                *record.get(pk, (0, 0, None, None)),
                reminded=self._reminded.get(pk),
                may_be_reminded=pk in self.due,
            )
            for pk, name, player_id, player in _named(self.reader, list(pks))
        }
        return {pk: found[pk] for pk in pks if pk in found}
