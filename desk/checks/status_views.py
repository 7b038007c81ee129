"""The status report, as a page and as CSV."""

from collections.abc import Iterator
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.members.access import STAFF, page
from chronicle.models import Member
from chronicle.web.paging import in_order
from desk.checks.forms import StatusFilter
from desk.checks.status_report import Account, Held
from desk.downloads import CSV, attachment
from desk.spreadsheets.inert import as_csv, heading
from salon.status.rules import is_named
from sheets.experience.services import today

CHARACTERS_ON_A_PAGE = 25
MOVES_EACH = 12
MOVES_ON_A_PAGE = 50
HEADER = (
    *("character", "row", "time", "night", "deed", "trait", "scope", "change", "temporary"),
    *("status", "unpaid", "clan_status", "acknowledged", "by", "right", "why", "acted"),
    *("confirmed", "entry", "boon", "override", "own_character", "reverses", "reversed_by"),
)


@page(STAFF)
def report(request: HttpRequest, me: Member) -> HttpResponse:
    form, now = StatusFilter(request.GET, me), today(me.chronicle)
    context: dict[str, object] = {"form": form, "named": is_named(me.chronicle.book)}
    if form.is_valid():
        if form.cleaned_data["character"]:
            found, (gained, lost) = form.accounts(), form.totals()
            form.tell()
            moves = in_order(request, found[0].moves, size=MOVES_ON_A_PAGE)
            context |= {"page": moves, "changed": [(found[0], moves.items, 0)]}
        else:
            leaf, (gained, lost) = form.leaf(request, size=CHARACTERS_ON_A_PAGE)
            changed = [
                (each, each.moves[-MOVES_EACH:], max(len(each.moves) - MOVES_EACH, 0))
                for each in leaf
                if each.moves
            ]
            unchanged = [each for each in leaf if not each.moves]
            context |= {"page": leaf, "changed": changed, "unchanged": unchanged}
        context |= {
            "asked": form.cleaned_data,
            "filtered": any(
                form.cleaned_data[name] for name in ("character", "by", "actor", "sort")
            ),
            "gained": gained,
            "lost": lost,
            "spans": [
                ("All time", ""),
                ("Last 30 days", (now - timedelta(days=29)).isoformat()),
                ("This year", now.replace(month=1, day=1).isoformat()),
            ],
        }
    return render(request, "desk/checks/status.html", context)


@page(STAFF)
def download(request: HttpRequest, me: Member) -> HttpResponse:
    form = StatusFilter(request.GET, me)
    if not form.is_valid():
        return redirect(f"{me.url('status_report')}?{request.GET.urlencode()}")
    form.tell()
    rows = (row for account in form.accounts() for row in _rows(me, account))
    cells = ([row.get(name) for name in HEADER] for row in rows)
    return attachment(f"{me.chronicle.slug}-status.csv", CSV, heading(HEADER) + as_csv(cells))


def _rows(reader: Member, account: Account) -> Iterator[dict[str, object]]:
    chronicle, name = reader.chronicle, account.character.name
    yield {"character": name, "row": "began", **_figures(account.began)}
    for move in account.moves:
        word, entry = move.word, move.word.entry
        yield {
            "character": name,
            "row": "change",
            "time": entry.at.astimezone(chronicle.zone).isoformat(sep=" ", timespec="seconds"),
            "night": entry.night,
            "deed": move.deed,
            "trait": move.name,
            "scope": move.clan or chronicle.book.status.sect,
            "change": move.change,
            "temporary": move.temporary,
            "by": move.by,
            "right": move.right,
            "why": move.why,
            "acted": word.acted,
            "confirmed": word.confirmed,
            "entry": entry.pk,
            "boon": word.boon,
            "override": _yes(entry.override),
            "own_character": _yes(entry.own_character),
            "reverses": entry.reverses_id,
            "reversed_by": word.reversed_by,
        }
    yield {"character": name, "row": "ended", **_figures(account.ended)}


def _figures(held: Held) -> dict[str, object]:
    return {
        "trait": ", ".join(held.names),
        "status": held.total,
        "unpaid": held.unpaid,
        "clan_status": held.in_clan,
        "acknowledged": _yes(held.acknowledged),
    }


def _yes(true: bool) -> str:
    return "yes" if true else ""
