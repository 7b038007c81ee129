"""Rumours, within what the reader may know."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.db.models import Count, Max, Q, QuerySet

from chronicle.models import Chronicle, Line, Member, Period
from chronicle.periods.models import Stage as PeriodStage
from chronicle.periods.reading import periods_of
from salon.rumours import rules
from salon.rumours.models import Hearing, Rumour, Stage
from salon.rumours.rules import Aim, Hearer, Listener
from sheets.characters.models import GONE
from sheets.characters.reading import PLAYER_NAME
from sheets.models import Character, State
from sheets.seats.reading import holders, in_use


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

    @cached_property
    def listeners(self) -> list[Listener]:
        return [each for each in self._everyone if each.pk not in self.unseen]

    @cached_property
    def _everyone(self) -> list[Listener]:
        held: dict[int, dict[str, int]] = defaultdict(dict)
        for each in holders(self.chronicle) if in_use(self.chronicle) else ():
            if each.paid:
                held[each.character_id][each.sphere] = each.paid
        about = Character.rows_of(self.chronicle.pk).exclude(state__in=GONE).order_by("name")
        columns = ("pk", "name", PLAYER_NAME, "clan", "coterie_id", "coterie__name", "state")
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
            for pk, name, player, clan, coterie_id, coterie, state in about.values_list(*columns)
        ]

    @property
    def clans(self) -> list[str]:
        return sorted({each.clan for each in self.listeners if each.clan})

    @property
    def coteries(self) -> dict[int, str]:
        by_name = sorted(self.listeners, key=lambda each: each.coterie)
        return {each.coterie_id: each.coterie for each in by_name if each.coterie_id}

    @property
    def spheres(self) -> list[str]:
        if not in_use(self.chronicle):
            return []
        held = {sphere for each in self.listeners for sphere in each.influence}
        return sorted(held.union(self.chronicle.book.group["influence"].names))

    def preview(self, aim: Aim) -> Preview:
        names = {each.pk: each.name for each in self._everyone}
        words = rules.in_words(aim, self.coteries, names)
        hidden = [each for each in self._everyone if each.pk in self.unseen]
        unseen = [each.who.pk for each in rules.hearers(aim, hidden)]
        return Preview(rules.hearers(aim, self.listeners), words, unseen)


def awaited_periods(chronicle: Chronicle) -> QuerySet[Period]:
    return periods_of(chronicle).exclude(stage=PeriodStage.RELEASED)


def held_for(period: Period) -> QuerySet[Rumour]:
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
    heard = Count(
        "hearings", filter=Q(hearings__heard=True) & ~Q(hearings__character__in=reader.shut_out_of)
    )
    return found.select_related("proposer", "period").annotate(heard_by=heard)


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
