from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.figures import counted
from chronicle.journal import reversal
from chronicle.journal.reading import (
    entries_for,
    lines_for,
    lines_to_pick_from,
    of_kinds,
    public_lines,
)
from chronicle.journal.tracking import Kind
from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, forbid_if_shut_out, page
from chronicle.models import Entry, Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import by_falling_id, in_order, newest_first
from desk.audit import spent, spreadsheet
from desk.audit.filters import AuditFilter
from desk.audit.forms import ReversalForm
from desk.audit.stories import columns, tell
from desk.downloads import CSV, streamed
from desk.history.reading import her_lines, kinds_in
from downtime.night.reading import nights_of
from sheets.characters.reading import character_or_404
from sheets.queries.reading import queries_for, threads

LINES_ON_A_PAGE = 50


@page(STAFF)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form = AuditFilter(request.GET, me)
    if not form.is_valid():
        return render(request, "desk/audit.html", {"form": form})
    rows = by_falling_id(request, columns(form.listed(lines_for(me))), size=LINES_ON_A_PAGE)
    context = {"form": form, "page": rows, "stories": tell(me, rows)}
    return render(request, "desk/audit.html", context)


@page(STAFF)
def download(request: HttpRequest, me: Member) -> HttpResponseBase:
    form = AuditFilter(request.GET, me)
    if not form.is_valid():
        return redirect(f"{me.url('audit')}?{request.GET.urlencode()}")
    pieces = spreadsheet.chunks(me, form.narrow(lines_to_pick_from(me)))
    return streamed(request, f"{me.chronicle.slug}-audit.csv", CSV, pieces)


def _entry_page(request: HttpRequest, me: Member, record: Entry) -> dict[str, object]:
    lines = columns(lines_for(me).filter(entry=record).order_by("pk"))
    rows = in_order(request, lines, size=2 * LINES_ON_A_PAGE)
    return {"entry": record, "page": rows, "stories": tell(me, rows)}


@page(STAFF)
def entry(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    entries = entries_for(me).order_by("-pk")
    record = get_object_or_404(entries, pk=pk)
    context = _entry_page(request, me, record) | {
        # A reversal shows the queries that led to it, since they may still need a ruling.
        "threads": threads(queries_for(me).filter(entry_id__in=[pk, record.reverses_id])),
        "bases": entries.filter(relied_on_by__entry=record)[:40],
        "dependants": entries.filter(relies_on__basis=record, reversal=None)[:40],
    }
    return render(request, "desk/entry.html", context)


@page(STORYTELLERS)
def reverse(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    record = get_object_or_404(entries_for(me), pk=pk)
    if shut := me.shut_out_of:
        forbid_if_shut_out(record.lines.filter(character_id__in=shut).exists())
    form = ReversalForm(posted(request))

    def undo() -> Done:
        asked, said = form.cleaned_data, f"Entry {pk} is reversed."
        if asked["way"] == "chain":
            *later, mended = spent.reverse_chain(me, record, seen=asked["chain"], **form.why)
            others = counted(len(later), "later entry", "later entries")
            said = f"Entry {pk} is reversed, with {others}."
        elif asked["way"] == "debt":
            mended = spent.leave_debt(me, record, seen=asked["debts"], **form.why)
            said = f"Entry {pk} is reversed, leaving an XP debt."
        else:
            mended = reversal.reverse(me, record, **form.why)
        return Done(me.url("entry", mended.pk), said)

    if response := submit(request, me, form, undo):
        return response
    context = _entry_page(request, me, record) | {"form": form}
    paid_for = record.lines.filter(kind=Kind.HOLDING).exists()
    context["nights_since"] = paid_for and nights_of(me.chronicle_id).filter(pk__gt=pk).count()
    context["obstacle"] = obstacle = reversal.trial(me, record)
    if ways := spent.ways_round(me, record, obstacle):
        chain = lines_to_pick_from(me).filter(entry__in=ways.chain).order_by("-pk")
        context |= {"ways": ways, "chain": tell(me, columns(chain))}
    return render(request, "desk/reverse.html", context)


@page(EVERYONE)
def history(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    # XP from before the house rule changed stays readable.
    has_xp = me.chronicle.book.karma.uses_xp or character.xp_earned
    kinds = [kind for kind in kinds_in(me.chronicle) if has_xp or kind != Kind.XP]
    kind = next((each for each in kinds if each == request.GET.get("kind")), None)
    lines = her_lines(me, character)
    if kind == Kind.SETTING:
        lines = public_lines(me).filter(kind=kind)
    elif kind:
        lines = of_kinds(lines, kind)
    rows = newest_first(request, columns(lines), size=LINES_ON_A_PAGE)
    context = {
        "character": character,
        "kind": kind,
        "kinds": kinds,
        "page": rows,
        "stories": tell(me, rows, about=character),
    }
    return render(request, "desk/history.html", context)
