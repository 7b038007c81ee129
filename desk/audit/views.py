from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.journal import reversal
from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Kind
from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, page
from chronicle.models import Entry, Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.forms import ReasonForm
from chronicle.web.paging import in_order, newest_first
from desk.audit import spreadsheet
from desk.audit.filters import AuditFilter
from desk.audit.stories import columns, tell
from downtime.night.reading import nights_of
from sheets.characters.reading import character_or_404

LINES_ON_A_PAGE = 50
IN_A_HISTORY = (Kind.XP, Kind.STATUS, Kind.TRAIT, Kind.MONEY, Kind.BLOOD, Kind.ROUND, Kind.HOLDING)


@page(STAFF)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form = AuditFilter(request.GET, me)
    if not form.is_valid():
        return render(request, "desk/audit.html", {"form": form})
    lines = form.narrow(lines_for(me))
    if not form.is_narrow:
        lines = lines.filter(routine=False)
    rows = newest_first(request, columns(lines), size=LINES_ON_A_PAGE)
    context = {"form": form, "page": rows, "stories": tell(me, rows)}
    return render(request, "desk/audit.html", context)


@page(STAFF)
def download(request: HttpRequest, me: Member) -> HttpResponseBase:
    form = AuditFilter(request.GET, me)
    if not form.is_valid():
        return redirect(f"{me.url('audit')}?{request.GET.urlencode()}")
    pieces = spreadsheet.chunks(me, form.narrow(lines_for(me)))
    return StreamingHttpResponse(
        spreadsheet.without_blocking(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{me.chronicle.slug}-audit.csv"'},
    )


def _entry_page(request: HttpRequest, me: Member, record: Entry) -> dict[str, object]:
    lines = columns(lines_for(me).filter(entry=record).order_by("pk"))
    rows = in_order(request, lines, size=2 * LINES_ON_A_PAGE)
    return {"entry": record, "page": rows, "stories": tell(me, rows)}


@page(STAFF)
def entry(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    record = get_object_or_404(Entry, chronicle=me.chronicle, pk=pk)
    context = _entry_page(request, me, record) | {
        "bases": Entry.objects.filter(relied_on_by__entry=record).order_by("-pk")[:40],
        "dependants": Entry.objects.filter(relies_on__basis=record, reversal=None).order_by("-pk")[
            :40
        ],
    }
    return render(request, "desk/entry.html", context)


@page(STORYTELLERS)
def reverse(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    record = get_object_or_404(Entry, chronicle=me.chronicle, pk=pk)
    form = ReasonForm(posted(request))

    def undo() -> Done:
        mended = reversal.reverse(me, record, **form.why)
        return Done(me.url("entry", mended.pk), f"Entry {pk} is reversed.")

    if response := submit(request, me, form, undo):
        return response
    context = _entry_page(request, me, record) | {"form": form}
    paid_for = record.lines.filter(kind=Kind.HOLDING).exists()
    context["nights_since"] = paid_for and nights_of(me.chronicle_id).filter(pk__gt=pk).count()
    if not form.is_bound:
        context["obstacle"] = reversal.obstacle(me, record)
    return render(request, "desk/reverse.html", context)


@page(EVERYONE)
def history(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    lines = lines_for(me, [character.pk]).filter(character_id=character.pk)
    kind = request.GET.get("kind", "") if request.GET.get("kind") in Kind.values else ""
    rows = newest_first(
        request, columns(lines.filter(kind=kind) if kind else lines), size=LINES_ON_A_PAGE
    )
    hidden = () if me.chronicle.has_holdings else (Kind.MONEY, Kind.ROUND, Kind.HOLDING)
    context = {
        "character": character,
        "kind": kind,
        "kinds": [each for each in IN_A_HISTORY if each not in hidden],
        "page": rows,
        "stories": tell(me, rows),
    }
    return render(request, "desk/history.html", context)
