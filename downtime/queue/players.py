"""The period by character: who has not filed, and who has gone longest without an answer."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Max, Min, Q

from chronicle import clock
from chronicle.models import Member, Notice, Period
from downtime.filed.models import Extension, Filing, FilingStage, Message, Says
from downtime.filed.reading import GIVEN, filed_in, terms_with
from downtime.filed.rules import Terms
from downtime.queue.rules import longest_unheard
from sheets.characters.models import GONE, State
from sheets.characters.reading import characters_for
from sheets.models import Character

REMINDER = "unfiled"
BETWEEN_REMINDERS = timedelta(days=1)


@dataclass(frozen=True)
class Player:
    character: Character
    terms: Terms
    filed: int
    ready: int
    first_filed: datetime | None
    last_answer: datetime | None
    reminded: datetime | None

    @property
    def is_missing(self) -> bool:
        """One who is away or in torpor is not expected to file."""
        return not self.filed and self.terms.allowance > 0 and self.character.state == State.IN_PLAY

    @property
    def may_be_reminded(self) -> bool:
        now = clock.now()
        lately = self.reminded and now - self.reminded < BETWEEN_REMINDERS
        return self.is_missing and self.terms.open_at(now) and not lately


def hearing(chronicle_id: int) -> tuple[dict[int, datetime], dict[int, datetime]]:
    """By character: when an answer last reached her, and when she first filed."""
    rows = (
        Filing.objects.filter(chronicle_id=chronicle_id, stage=FilingStage.FILED)
        .values_list("character_id")
        .annotate(last=Max("period__released_at", filter=GIVEN), first=Min("filed_at"))
    )
    last_answer = {pk: last for pk, last, _ in rows if last}
    afterwords = Message.objects.filter(filing__chronicle_id=chronicle_id, kind=Says.ANSWER)
    for pk, at in afterwords.values_list("filing__character_id").annotate(last=Max("at")):
        last_answer[pk] = max(at, last_answer.get(pk, at))
    return last_answer, {pk: first for pk, _, first in rows}


def players_in(reader: Member, period: Period) -> list[Player]:
    """Every played character, the longest without an answer first."""
    played = characters_for(reader).filter(player__active=True)
    cast = played.exclude(state__in=GONE).select_related("player").order_by("name").in_bulk()
    tallies = (
        filed_in(period)
        .order_by()
        .values_list("character_id")
        .annotate(filed=Count("pk"), done=Count("pk", filter=Q(ready=True)))
    )
    counts = {pk: (filed, ready) for pk, filed, ready in tallies}
    extensions = {each.character_id: each for each in Extension.objects.filter(period=period)}
    reminders = Notice.objects.filter(
        member__chronicle_id=reader.chronicle_id, topic__startswith=f"{REMINDER}:{period.pk}:"
    )
    reminded = {
        int(topic.split(":")[2]): at
        for topic, at in reminders.order_by("pk").values_list("topic", "at")
    }
    last_answer, first_filed = hearing(reader.chronicle_id)
    return [
        Player(
            cast[pk],
            terms_with(period, extensions.get(pk)),
            *counts.get(pk, (0, 0)),
            first_filed.get(pk),
            last_answer.get(pk),
            reminded.get(pk),
        )
        for pk in longest_unheard(cast, last_answer, first_filed)
    ]
