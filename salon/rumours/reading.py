"""Rumours, within what the reader may know."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from operator import itemgetter
from typing import Any

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from chronicle.models import Chronicle, Line, Member, Period
from chronicle.periods.models import Stage as PeriodStage
from chronicle.periods.reading import periods_of
from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.rumours import rules
from salon.rumours.models import Hearing, Rumour, Stage
from salon.rumours.rules import Aim, Hearer, Listener
from sheets.characters.models import GONE
from sheets.characters.reading import PLAYER_NAME
from sheets.models import Character, Coterie, State
from sheets.roster.naming import with_faces
from sheets.seats.reading import Holder, holders, in_use, unlisted_holders


@dataclass(frozen=True)
class Preview:
    hearers: list[Hearer]
    in_words: str
    # Hearers whom the reader is shut out of. They hear it, and the preview does not show them.
    unseen: Sequence[int] = ()

    @property
    def ids(self) -> list[int]:
        return sorted([*(each.who.pk for each in self.hearers), *self.unseen])

    @property
    def seal(self) -> str:
        return sha256(repr([pk for pk in self.ids if pk not in self.unseen]).encode()).hexdigest()[
            :24
        ]

    @property
    def unplayed(self) -> int:
        return sum(not each.who.player for each in self.hearers)


@dataclass
class Earshot:
    """Everyone who could hear a rumour now. For staff only."""

    chronicle: Chronicle
    unseen: Sequence[int] = ()

    @property
    def in_play(self) -> QuerySet[Character]:
        return _in_play(self.chronicle.pk)

    @property
    def seen(self) -> QuerySet[Character]:
        return self.in_play.exclude(pk__in=self.unseen)

    @cached_property
    def _everyone(self) -> list[Listener]:
        return _listeners(_everyone(self.chronicle.pk), ())

    @cached_property
    def _with_holdings(self) -> list[Listener]:
        held = holders(self.chronicle) if in_use(self.chronicle) else ()
        return _listeners(_everyone(self.chronicle.pk), held)

    def _within(self, aim: Aim) -> list[Listener]:
        """At least those whom it reaches. An aim at a few is not worth loading everyone for."""
        if aim.sphere or "_with_holdings" in vars(self):
            return self._with_holdings
        if aim.everyone or aim.clans or "_everyone" in vars(self):
            return self._everyone
        few = Q(pk__in=aim.characters) | Q(coterie__in=aim.coteries)
        return _listeners(_described(self.in_play.filter(few)), ())

    @cached_property
    def clans(self) -> list[str]:
        return sorted(self.seen.exclude(clan="").values_list("clan", flat=True).distinct())

    @cached_property
    def coteries(self) -> dict[int, str]:
        peopled = Coterie.objects.filter(pk__in=self.seen.values("coterie"))
        return dict(sorted(peopled.values_list("pk", "name"), key=itemgetter(1)))

    @cached_property
    def spheres(self) -> list[str]:
        if not in_use(self.chronicle):
            return []
        held = unlisted_holders(self.chronicle)
        paid = {each.sphere for each in held if each.paid and each.character_id not in self.unseen}
        return sorted(paid.union(self.chronicle.book.group["influence"].names))

    def preview(self, aim: Aim) -> Preview:
        within = self._within(aim)
        names = {each.pk: each.name for each in within}
        words = rules.in_words(aim, self.coteries if aim.coteries else {}, names)
        reached = rules.hearers(aim, within)
        unseen = [each.who.pk for each in reached if each.who.pk in self.unseen]
        return Preview([each for each in reached if each.who.pk not in unseen], words, unseen)


def _in_play(chronicle_id: int) -> QuerySet[Character]:
    return Character.rows_of(chronicle_id).exclude(state__in=GONE)


def _described(about: QuerySet[Character]) -> Rows:
    columns = ("pk", "name", PLAYER_NAME, "clan", "coterie_id", "coterie__name", "state")
    return about.order_by("name").values_list(*columns)


@written_once
def _everyone(chronicle_id: int) -> Rows:
    return _described(_in_play(chronicle_id))


def _listeners(rows: Iterable[tuple[Any, ...]], holdings: Iterable[Holder]) -> list[Listener]:
    held: dict[int, dict[str, int]] = defaultdict(dict)
    for each in holdings:
        if each.paid:
            held[each.character_id][each.sphere] = each.paid
    return [
        Listener(
            pk=pk,
            name=name,
            player="" if player is None else player or "A former member",
            clan=clan,
            coterie_id=coterie_id,
            coterie=coterie or "",
            asleep=state == State.TORPOR,
            influence=held[pk],
        )
        for pk, name, player, clan, coterie_id, coterie, state in rows
    ]


def awaited_periods(chronicle: Chronicle) -> QuerySet[Period]:
    return periods_of(chronicle).exclude(stage=PeriodStage.RELEASED)


def held_for(period: Period | int) -> QuerySet[Rumour]:
    return Rumour.objects.filter(period=period, stage=Stage.HELD).order_by("pk")


def sent_with(period: Period) -> QuerySet[Rumour]:
    return Rumour.objects.filter(period=period, stage=Stage.SENT).order_by("pk")


def waiting_proposals(chronicle_id: int) -> QuerySet[Rumour]:
    return Rumour.objects.filter(chronicle_id=chronicle_id, stage=Stage.PROPOSED).order_by("pk")


def kept_by(reader: Member) -> QuerySet[Rumour]:
    """All of them, but for those that would tell her of someone whom she is shut out of."""
    found = reader.sift(Rumour.objects.filter(chronicle_id=reader.chronicle_id), "proposer")
    if not reader.shut_out_of:
        return found
    shuttings = Line.objects.filter(
        subject=Member.subject, subject_id=reader.pk, character_id__in=reader.shut_out_of
    )
    since = shuttings.aggregate(at=Max("entry__at"))["at"]

    def is_clear(rumour: Rumour) -> bool:
        # One that she has written since then stays, or its vanishing would show that its aim fits.
        hers = rumour.author_id == reader.pk and (not since or rumour.written_at > since)
        reaches = () if hers or rumour.aim.everyone else rumour.previewed
        return reader.oversees(*rumour.aim.characters, *reaches)

    every = found.only("aimed", "previewed", "author_id", "written_at")
    return found.exclude(pk__in=[each.pk for each in every if not is_clear(each)])


def for_staff(reader: Member, words: str) -> QuerySet[Rumour]:
    found = kept_by(reader)
    for word in words.split():
        matches = Q(text__icontains=word) | Q(aim_in_words__icontains=word)
        matches |= Q(proposer__name__icontains=word)
        found = found.filter(matches | Q(truth__icontains=word) if reader.runs_scenes else matches)
    hearings = reader.sift(Hearing.objects.filter(rumour=OuterRef("pk"), heard=True))
    count = hearings.values("rumour").annotate(count=Count("*")).values("count")
    found = with_faces(found, "proposer").select_related("period")
    return found.annotate(heard_by=Coalesce(Subquery(count), 0))


def heard_by(characters: Iterable[Character], words: str = "") -> QuerySet[Rumour]:
    """Newest first, and with nothing loaded that a hearer may not know."""
    hers = Hearing.objects.filter(character__in=characters, heard=True)
    found = Rumour.objects.filter(pk__in=hers.values("rumour_id"))
    for word in words.split():
        found = found.filter(text__icontains=word)
    return found.only("text", "sent_at", "sent_night").order_by("-sent_at", "-pk")


def with_hearers(
    rumours: Sequence[Rumour], characters: Sequence[Character]
) -> list[tuple[Rumour, list[str]]]:
    """Each rumour, and which of these characters heard it."""
    hearings = Hearing.objects.filter(rumour__in=rumours, character__in=characters, heard=True)
    pairs = set(hearings.values_list("rumour_id", "character_id"))
    return [
        (rumour, [her.name for her in characters if (rumour.pk, her.pk) in pairs])
        for rumour in rumours
    ]


def proposals_of(member: Member) -> QuerySet[Rumour]:
    hers = Rumour.objects.filter(proposer__player=member).exclude(stage=Stage.DROPPED)
    return hers.select_related("proposer")
