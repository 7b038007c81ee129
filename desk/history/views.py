from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.paging import Page, number
from desk.history.chart import purse_chart, xp_chart
from desk.history.forms import DayForm, SpanForm
from desk.history.past import changes_between, kept_after, night_after, sheet_after
from desk.history.reading import last_entry_of, making_of
from desk.history.statement import leaf_of, purse_points, statement_of
from sheets.characters.display import facts
from sheets.characters.reading import character_or_404
from sheets.experience.services import today
from sheets.traits.display import sections
from sheets.vitals.display import vitals

ROWS_ON_A_PAGE = 25
USUAL_SPAN = timedelta(days=30)


@page(EVERYONE)
def statement(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    account = statement_of(me, character)
    asked = number(request.GET.get("page")) or 1
    leaf = leaf_of(me, character, account, asked, size=ROWS_ON_A_PAGE)
    purse = purse_points(me, character) if me.chronicle.has_holdings else []
    closing = account.closing
    context = {
        "character": character,
        "closing": closing,
        "has_xp": me.chronicle.book.karma.uses_xp or closing.earned or closing.unspent,
        "agrees": (closing.earned, closing.unspent) == (character.xp_earned, character.xp_unspent),
        "leaf": leaf,
        "page": Page(leaf.rows, *(f"?page={n}" if n else "" for n in (leaf.older, leaf.newer))),
        "charts": [each for each in (xp_chart(account.points()), purse_chart(purse)) if each],
    }
    return render(request, "desk/history/statement.html", context)


@page(EVERYONE)
def past_sheet(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, chronicle = character_or_404(me, pk), me.chronicle
    form = DayForm({"on": _present(request, me).isoformat(), **request.GET.dict()})
    context: dict[str, Any] = {"character": character, "form": form}
    if form.is_valid():
        day = form.cleaned_data["on"]
        through = last_entry_of(chronicle, day, in_game=form.in_game)
        context |= {"day": day, "present": _present(request, me)}
        context |= {"day_before": day - timedelta(days=1), "day_after": day + timedelta(days=1)}
        night = min(day, chronicle.night) if form.in_game else night_after(me, through)
        if past := sheet_after(me, character, through, night):
            then = past.character
            context |= {
                "past": past,
                "vitals": vitals(me, then, past.traits),
                "facts": facts(then),
                "traits": sections(
                    chronicle, past.traits, then.generation, earned=past.earned, spent=past.spent
                ),
                "belongings": kept_after(me, character, through),
            }
        else:
            context["making"] = making_of(me, character)
    return render(request, "desk/history/sheet.html", context)


@page(EVERYONE)
def compare(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, present = character_or_404(me, pk), _present(request, me)
    usual = {"since": (present - USUAL_SPAN).isoformat(), "until": present.isoformat()}
    form = SpanForm(usual | request.GET.dict())
    context: dict[str, Any] = {"character": character, "form": form}
    if form.is_valid():
        since, until = form.cleaned_data["since"], form.cleaned_data["until"]
        after, through = (
            last_entry_of(me.chronicle, day, in_game=form.in_game) for day in (since, until)
        )
        making = making_of(me, character)
        made = making.entry_id if making else 0
        context |= {
            "since": since,
            "until": until,
            "making": making,
            "unmade": through < made,
            "from_making": after < made,
            "changes": changes_between(me, character, max(after, made), through),
        }
    return render(request, "desk/history/compare.html", context)


def _present(request: HttpRequest, me: Member) -> date:
    return me.chronicle.night if request.GET.get("calendar") else today(me.chronicle)
