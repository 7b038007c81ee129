"""The answers and effects on a period's release page."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.web.paging import Page, in_order, searched
from chronicle.written import planned_once, written_once
from downtime.effects.forecast import problems
from downtime.effects.models import Effect
from downtime.effects.reading import all_effects_in, as_shown, kept_from
from downtime.effects.releasing import Answers, Tally, lacking
from downtime.filed.models import ActionKind, Filing
from downtime.filed.reading import filed_by_name, filed_in, replied_since_answer
from downtime.queue.models import Jotting

ON_A_PAGE = 40
UNANSWERED_NAMED = 20
KINDS = dict(ActionKind.choices)
OF_A_LINK = ("kind", "character__name")
OF_AN_ANSWER = ("pk", *OF_A_LINK, "words", "ready", "answer", "answered_by", "answered_by__name")


def context(request: HttpRequest, me: Member, answers: Answers) -> dict[str, Any]:
    period, query = answers.period, searched(request)
    here, pk, held = me.chronicle_id, period.pk, period.stage != Stage.RELEASED
    kept = kept_from(me, period, _played_by(pk, me.pk))
    count = answers.count
    listed: Rows | list[int]
    if query:
        listed = [each for each in _matching(query, period, held=held) if each not in kept]
    else:
        readable = _readable(period, held=held, few=held and _are_few(count.answered, count))
        listed = readable.exclude(pk__in=kept).values_list("pk", flat=True)
    page = in_order(request, listed, size=ON_A_PAGE)
    unanswered = _unanswered(here, pk, few=_are_few(count.unanswered, count)) if held else []
    effects, hearers = _by_action(_effects_of(list(page))), answers.hearers if held else {}
    rows = [
        (each, KINDS[each.kind], [(it, hearers.get(it.pk)) for it in effects[each.pk]])
        for each in _answers(list(page))
    ]
    return {
        "answers": answers,
        "unanswered": [(it, KINDS[it.kind]) for it in unanswered],
        "unsaved": [each for each in _unsaved(pk, me.pk) if each.pk not in kept] if held else [],
        "page": Page(rows, page.earlier, page.further),
        "kept": kept,
        "replied": [each for each in _replied(pk) if each.pk not in kept] if held else [],
        "query": query,
        "lacking": lacking(answers),
        "problems": problems(period, answers.effects, me, hearers) if held else [],
    }


def _filed(period_id: int) -> QuerySet[Filing]:
    return filed_in(period_id).select_related("character").order_by("character__name", "pk")


def _are_few(these: int, count: Tally) -> bool:
    return these * 10 < count.filed


def _by_name(chronicle_id: int, period_id: int, *, few: bool) -> QuerySet[Filing]:
    """Going down the cast in order of name soon fills a page, unless few of them are wanted."""
    return _filed(period_id) if few else filed_by_name(chronicle_id, period_id)


def _readable(period: Period, *, held: bool, few: bool = False) -> QuerySet[Filing]:
    filed = _by_name(period.chronicle_id, period.pk, few=few)
    return filed.filter(ready=True) if held else filed


@planned_once
def _answers(ids: list[int]) -> Rows:
    found = Filing.objects.filter(pk__in=ids).order_by("character__name", "pk")
    return found.values_list(*OF_AN_ANSWER, named=True)


@planned_once
def _effects_of(filing_ids: list[int]) -> Rows:
    return as_shown(Effect.objects.filter(filing__in=filing_ids))


def _by_action(effects: Iterable[Effect]) -> dict[int, list[Effect]]:
    found = defaultdict(list)
    for effect in effects:
        found[effect.filing_id].append(effect)
    return found


@written_once
def _played_by(period_id: int, member_id: int) -> Rows:
    return (
        _filed(period_id).filter(character__player_id=member_id).only("ready", "character__player")
    )


@written_once
def _unanswered(chronicle_id: int, period_id: int, *, few: bool) -> Rows:
    found = _by_name(chronicle_id, period_id, few=few).filter(ready=False)
    shown = ("pk", "character__name", "kind", "answer", "words")
    return found.values_list(*shown, named=True)[:UNANSWERED_NAMED]


@written_once
def _unsaved(period_id: int, author_id: int) -> Rows:
    jotted = Jotting.objects.filter(author_id=author_id).values("filing")
    return _filed(period_id).filter(ready=True, pk__in=jotted).only(*OF_A_LINK)


@written_once
def _replied(period_id: int) -> Rows:
    """Ready, but written before her latest reply or roll."""
    return _filed(period_id).filter(replied_since_answer(), ready=True).only(*OF_A_LINK)


def _matching(query: str, period: Period, *, held: bool) -> list[int]:
    """Not left to the database, since an effect's words are not stored."""
    words, effects, found = query.casefold().split(), _by_action(all_effects_in(period.pk)), []
    among = _readable(period, held=held)
    for pk, name, answer in among.values_list("pk", "character__name", "answer"):
        text = " ".join([name, answer, *map(str, effects[pk])]).casefold()
        if all(word in text for word in words):
            found.append(pk)
    return found
