"""One entry as it touched one character, and the thread in which her player queries it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.journal.reading import public_lines
from chronicle.members.access import EVERYONE, page
from chronicle.models import Entry, Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order
from desk.audit.stories import columns, tell
from desk.history.reading import her_lines
from sheets.characters.reading import character_or_404
from sheets.models import Character
from sheets.queries import services
from sheets.queries.forms import AnswerForm, AskForm
from sheets.queries.models import Move
from sheets.queries.reading import moves_for, queries_for, threads

LINES_ON_A_PAGE = 100
SAID = {
    Move.REPLY: "Your reply is sent.",
    Move.RULE: "Your ruling closes the query.",
    Move.REOPEN: "The query is open again.",
    Move.WITHDRAW: "The query is withdrawn.",
}


@page(EVERYONE)
def her_entry(request: HttpRequest, me: Member, pk: int, entry_pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    record = get_object_or_404(Entry, chronicle=me.chronicle, pk=entry_pk)
    context = _as_it_touched(request, me, character, record)
    if not context["stories"]:
        raise Http404
    plays_her = character.player_id == me.pk
    form = AskForm(posted(request))
    if form.is_bound and not plays_her:
        raise PermissionDenied("Only her player can query an entry.")

    def ask() -> Done:
        asked = services.ask(me, character, record, form.cleaned_data["text"])
        return Done(me.url("query", asked.pk), "Your query is with the storytellers.")

    if response := submit(request, me, form, ask):
        return response
    found = threads(queries_for(me).filter(entry=record, character=character))
    may_ask = plays_her and not any(each.asker_id == me.pk for each in found)
    context |= {"threads": found, "form": form if may_ask or form.is_bound else None}
    return render(request, "desk/history/entry.html", context)


@page(EVERYONE)
def query(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    asked = get_object_or_404(queries_for(me).select_related("character", "entry"), pk=pk)
    form = AnswerForm(posted(request))
    if form.is_bound and not (me.runs_scenes or asked.asker_id == me.pk):
        raise PermissionDenied("Your role can read this query, but not add to it.")

    def answer() -> Done:
        move, text = Move(form.cleaned_data["move"]), form.cleaned_data["text"]
        services.answer(me, asked, move, text, seen=form.cleaned_data["last_read"])
        return Done(request.path, SAID[move])

    if response := submit(request, me, form, answer):
        return response
    (thread,) = threads(queries_for(me).filter(pk=pk))
    context = _as_it_touched(request, me, asked.character, asked.entry)
    context |= {"thread": thread, "form": form, "moves": moves_for(me, thread)}
    return render(request, "desk/history/query.html", context)


def _as_it_touched(
    request: HttpRequest, me: Member, character: Character, record: Entry
) -> dict[str, Any]:
    lines = (her_lines(me, character) | public_lines(me)).filter(entry=record).order_by("pk")
    rows = in_order(request, columns(lines), size=LINES_ON_A_PAGE)
    stories = tell(me, rows, about=character)
    return {"character": character, "entry": record, "page": rows, "stories": stories}
