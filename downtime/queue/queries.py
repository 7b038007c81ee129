"""The rows that the queue's page is made from. For staff only, and sifted for nobody."""

from typing import Any

from django.db.models import Aggregate, Count, JSONField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Left

from chronicle.members.access import SCENE_RUNNERS
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from downtime.filed.models import Concern, Filing, FilingStage, Message
from downtime.filed.reading import GIVEN, filed_by_name, open_follow_ups
from downtime.queue.models import Jotting
from downtime.town.models import Site
from salon.actions.models import Action
from sheets.models import Character

GIST = 140
LAST_ANSWERS = 4


class Listed(Aggregate):
    """A group's ids as one list, which costs far less to fetch than a row for each.

    Two of them in one query are in step, since both are fed the same rows in turn.
    """

    template = "JSON_AGG(%(expressions)s)::text"
    output_field = JSONField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        return self.as_sql(compiler, connection, template="JSON_GROUP_ARRAY(%(expressions)s)")


@written_once
def scene_runners(chronicle_id: int) -> Rows:
    runners = Member.objects.filter(chronicle_id=chronicle_id, role__in=SCENE_RUNNERS)
    return runners.filter(active=True).order_by("name")


@written_once
def periods(chronicle_id: int) -> Rows:
    """The latest first."""
    standing = Period.objects.filter(chronicle_id=chronicle_id).exclude(stage=Stage.CANCELLED)
    return standing.order_by("imported", "-pk")


@planned_once
def action(chronicle_id: int, pk: int) -> Rows:
    found = Filing.objects.filter(chronicle_id=chronicle_id, pk=pk)
    found = found.exclude(period__stage=Stage.CANCELLED)
    return found.select_related("period", "character__player", "answered_by")


@written_once
def filings(period_id: int) -> Rows:
    return _slotted(Filing.objects.filter(period_id=period_id))


@planned_once
def filings_among(ids: list[int]) -> Rows:
    return _slotted(Filing.objects.filter(pk__in=ids))


def _slotted(actions: QuerySet[Filing]) -> Rows:
    """Those that are alike come as one row, with their ids and their characters'."""
    filed = actions.filter(stage=FilingStage.FILED).annotate(begun=~Q(answer=""))
    alike = filed.values_list(
        "kind", "assignee_id", "begun", "ready", "edition", "edition_answered"
    )
    return alike.annotate(ids=Listed("pk"), actors=Listed("character_id"))


@written_once
def by_name(chronicle_id: int, period_id: int) -> Rows:
    return filed_by_name(chronicle_id, period_id).values_list("pk", flat=True)


@written_once
def by_name_among(chronicle_id: int, period_id: int, ids: list[int]) -> Rows:
    return filed_by_name(chronicle_id, period_id).filter(pk__in=ids).values_list("pk", flat=True)


@planned_once
def gists(ids: list[int]) -> Rows:
    found = Filing.objects.filter(pk__in=ids)
    return found.values_list("pk", "character__name", Left("words", GIST))


@written_once
def concerns(period_id: int) -> Rows:
    return _by_topic(_concerns(period_id))


@written_once
def concerns_near(period_id: int, filing_id: int, actor_id: int) -> Rows:
    """All that decide which actions collide with this one: on its topics, or naming its actor."""
    its = Concern.objects.filter(filing_id=filing_id)
    near = _concerns(period_id).filter(
        Q(character_id=actor_id)
        | Q(character__in=its.values("character"))
        | Q(site__in=its.values("site"))
        | Q(sphere__in=its.exclude(sphere="").values("sphere"))
    )
    return _by_topic(near)


def _concerns(period_id: int) -> QuerySet[Concern]:
    return Concern.objects.filter(filing__period_id=period_id, filing__stage=FilingStage.FILED)


def _by_topic(concerns: QuerySet[Concern]) -> Rows:
    topics = concerns.order_by().values_list("character", "site", "sphere")
    # Looked up once for each topic, where a join would do it for each action.
    her = Character._base_manager.filter(pk=OuterRef("character")).values("name")
    site = Site._base_manager.filter(pk=OuterRef("site")).values("name")
    grouped = topics.annotate(ids=Listed("filing_id"))
    named = grouped.annotate(her_name=Subquery(her), site_name=Subquery(site))
    return named.values_list("character", "her_name", "site", "site_name", "sphere", "ids")


@planned_once
def followed_up_elsewhere(chronicle_id: int, period_id: int) -> Rows:
    waiting = open_follow_ups(chronicle_id).exclude(filing__period_id=period_id)
    return waiting.values_list("pk")[:1]


@written_once
def talk(period_id: int) -> Rows:
    messages = Message.objects.filter(filing__period_id=period_id).order_by()
    return messages.values_list("filing_id", "kind", "waiting", "at", "filing__answered_at")


@written_once
def jotted(period_id: int, author_id: int) -> Rows:
    hers = Jotting.objects.filter(filing__period_id=period_id, author_id=author_id)
    return hers.values_list("filing_id", flat=True)


@written_once
def jotting(filing_id: int, author_id: int) -> Rows:
    return Jotting.objects.filter(filing_id=filing_id, author_id=author_id)


@planned_once
def concerns_of(filing_id: int) -> Rows:
    about = Concern.objects.filter(filing_id=filing_id).select_related("character", "site")
    return about.only("called", "sphere", "character__name", "site__name")


@written_once
def last_answers(character_id: int, before_period: int) -> Rows:
    earlier = Filing.objects.filter(GIVEN, character_id=character_id, period_id__lt=before_period)
    latest = earlier.order_by("-period", "pk").values("period__name", "words", "answer", "note")
    return latest[:LAST_ANSWERS]


@written_once
def influence_by_sphere(period_id: int) -> Rows:
    filed = Action.objects.filter(period_id=period_id, points__gt=0)
    return filed.values_list("sphere").annotate(Count("pk"))
