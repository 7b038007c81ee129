"""Who has been checked, and marking them."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import listed, long_date
from chronicle.members.access import STAFF, page
from chronicle.models import Member, Role
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, newest_first, searched
from desk.audit.stories import columns, tell
from desk.checks import looking, marks
from desk.checks.forms import MarkForm, MarkManyForm
from desk.checks.models import Mark
from desk.checks.progress import SHOWING, progress
from sheets.characters.reading import character_or_404
from sheets.models import Character

CHARACTERS_ON_A_PAGE = 40
LINES_ON_A_PAGE = 50
FEW = 10


@page(STAFF)
def checked(request: HttpRequest, me: Member) -> HttpResponse:
    form = MarkManyForm(posted(request), me)

    def mark() -> Done:
        ticked = [form.choices[pk] for pk in dict.fromkeys(form.cleaned_data["characters"])]
        return Done(request.get_full_path(), _mark(me, ticked, form))

    if response := _submit(request, me, form, mark):
        return response
    everyone = progress(me, looking.worth_a_look(me, marks.only_new(looking.audited(me))))
    show = request.GET.get("show", "")
    show, words = show if show in SHOWING else "", searched(request)
    found = [each for each in everyone if SHOWING[show][1](each) and each.answers_to(words)]
    context = {
        "form": form,
        "may_mark": me.role == Role.AUDITOR,
        "page": in_order(request, found, size=CHARACTERS_ON_A_PAGE),
        "anyone": bool(everyone),
        "q": words,
        "show": show,
        "showing": [
            (key, label, sum(1 for each in everyone if fits(each)))
            for key, (label, fits) in SHOWING.items()
        ],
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
    lines = marks.only_new(looking.audited(me).filter(character_id=pk))
    rows = newest_first(request, columns(lines), size=LINES_ON_A_PAGE)
    items = looking.worth_a_look(me, lines)
    hers = Mark.objects.filter(character=character).select_related("marked_by", "taken_back_by")
    past = list(hers.order_by("-standing", "-pk")[: 2 * FEW])
    context = {
        "checking": character,
        "form": form,
        "may_mark": me.role == Role.AUDITOR,
        "mark": past.pop(0) if past and past[0].standing else None,
        "past": past,
        "items": looking.shown(me, items[:FEW], lines),
        "more": max(len(items) - FEW, 0),
        "page": rows,
        "stories": tell(me, rows),
    }
    return render(request, "desk/checks/character.html", context)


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
