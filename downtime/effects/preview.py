"""The answers and effects on a period's release page."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest

from chronicle.models import Member
from chronicle.periods.models import Stage
from chronicle.web.paging import Page, in_order, searched
from downtime.effects.forecast import problems
from downtime.effects.models import Effect
from downtime.effects.reading import kept_from
from downtime.effects.releasing import Answers, lacking
from downtime.filed.models import Filing
from downtime.filed.reading import running_extensions
from downtime.queue.models import Jotting

ON_A_PAGE = 40


def context(request: HttpRequest, me: Member, answers: Answers) -> dict[str, Any]:
    held, query = answers.period.stage != Stage.RELEASED, searched(request)
    effects: dict[int, list[Effect]] = defaultdict(list)
    for effect in answers.attached:
        effects[effect.filing_id].append(effect)
    kept = kept_from(me, answers.period, answers.filings)
    listed = [each for each in (answers.ready if held else answers.filings) if each.pk not in kept]
    found = [each for each in listed if _matches(query, each, effects[each.pk])]
    page = in_order(request, found, size=ON_A_PAGE)
    hearers = answers.hearers if held else {}
    rows = [(each, [(it, hearers.get(it.pk)) for it in effects[each.pk]]) for each in page]
    jottings = Jotting.objects.filter(author=me, filing__period=answers.period)
    jotted = set(jottings.values_list("filing_id", flat=True)) if held else set()
    return {
        "answers": answers,
        "unsaved": [each for each in listed if each.pk in jotted],
        "page": Page(rows, page.earlier, page.further),
        "extended": held and running_extensions(answers.period).exists(),
        "kept": kept,
        "replied": [each for each in answers.replied if each.pk not in kept] if held else [],
        "query": query,
        "lacking": lacking(answers),
        "problems": problems(answers.period, answers.effects, me) if held else [],
    }


def _matches(query: str, filing: Filing, effects: list[Effect]) -> bool:
    text = " ".join([filing.character.name, filing.answer, *map(str, effects)]).casefold()
    return all(word in text for word in query.casefold().split())
