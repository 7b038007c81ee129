"""Who has been checked, and marking them."""

from collections.abc import Callable
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import listed, long_date
from chronicle.journal.models import AUDITABLE
from chronicle.members.access import STAFF, page
from chronicle.models import Line, Member, Role
from chronicle.prepared import Rows
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import falling_page, in_order, number, searched
from desk.audit.stories import columns
from desk.checks import excerpts, looking, marks
from desk.checks.drawing import progress_rows
from desk.checks.forms import MarkForm, MarkManyForm
from desk.checks.models import Mark
from desk.checks.progress import SHOWING, in_full, progress
from desk.checks.scope import Scope
from sheets.characters.reading import character_or_404
from sheets.models import Character

CHARACTERS_ON_A_PAGE = 40
LINES_ON_A_PAGE = 50
FEW = 10
NO_END = 2**63 - 1


@page(STAFF)
def checked(request: HttpRequest, me: Member) -> HttpResponse:
    form = MarkManyForm(posted(request), me)

    def mark() -> Done:
        ticked = [form.choices[pk] for pk in dict.fromkeys(form.cleaned_data["characters"])]
        return Done(request.get_full_path(), _mark(me, ticked, form))

    if response := _submit(request, me, form, mark):
        return response
    new = Scope(me, new=True)
    everyone = progress(me, looking.counts_by_character(looking.worth_a_look(me, new), new))
    show = request.GET.get("show", "")
    show, words = show if show in SHOWING else "", searched(request)
    fitting = {key: list(filter(fits, everyone)) for key, (_, fits) in SHOWING.items()}
    found = [each for each in fitting[show] if each.answers_to(words)] if words else fitting[show]
    leaf = in_order(request, found, size=CHARACTERS_ON_A_PAGE)
    leaf = replace(leaf, items=in_full(me, leaf.items))
    context = {
        "form": form,
        "may_mark": me.role == Role.AUDITOR,
        "page": leaf,
        "rows": progress_rows(me, leaf, form.ticked),
        "anyone": bool(everyone),
        "q": words,
        "show": show,
        "showing": [(key, label, len(fitting[key])) for key, (label, _) in SHOWING.items()],
    }
    return render(request, "desk/checks/checked.html", context)


@page(STAFF)
def check(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = MarkForm(posted(request), me)
    if response := _submit(
        request, me, form, lambda: Done(request.path, _mark(me, [character], form))
    ):
        return response
    new = Scope(me, new=True, character_id=pk)
    before = number(request.GET.get("before")) or NO_END
    rows = falling_page(request, new.ask(_newest, before), size=LINES_ON_A_PAGE)
    items = looking.worth_a_look(me, new)
    shown, stories = excerpts.shown_beside(items[:FEW], new, rows.items)
    past = marks.latest_marks(pk)
    context = {
        "checking": character,
        "form": form,
        "may_mark": me.role == Role.AUDITOR,
        "mark": past.pop(0) if past and past[0].standing else None,
        "past": past,
        "items": shown,
        "more": max(len(items) - FEW, 0),
        "page": rows,
        "stories": stories,
    }
    return render(request, "desk/checks/character.html", context)


def _newest(lines: QuerySet[Line], before: int) -> Rows:
    # Lines are in the order of their entries, and this way her nights' payouts are not read.
    earlier = lines.filter(AUDITABLE, pk__lt=before).order_by("-entry_id", "-pk")
    return columns(earlier)[: LINES_ON_A_PAGE + 1]


@page(STAFF, post_only=True)
def take_back(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    mark = get_object_or_404(me.sift(Mark.objects.all()), chronicle=me.chronicle, pk=pk)
    _only_auditors(me)
    back = me.url("check", mark.character_id)

    def withdraw() -> Done:
        earlier = marks.take_back(me, mark)
        now = f"is {long_date(earlier.through)} again" if earlier else "is gone, so all is new"
        return Done(back, f"Taken back. Her mark {now}.")

    return press(request, me, withdraw, back=back)


def _submit(
    request: HttpRequest, me: Member, form: MarkForm, act: Callable[[], Done]
) -> HttpResponse | None:
    if form.is_bound:
        _only_auditors(me)
    return submit(request, me, form, act)


def _only_auditors(me: Member) -> None:
    if me.role != Role.AUDITOR:
        raise PermissionDenied("Only an auditor marks a character as checked.")


def _mark(me: Member, characters: list[Character], form: MarkForm) -> str:
    marks.mark_checked(me, characters, **form.terms)
    through = long_date(form.cleaned_data["through"])
    return f"Checked through {through}: {listed([each.name for each in characters], most=4)}."
