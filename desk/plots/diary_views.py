"""A character's Secrets tab, and her player's diary."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, newest_first, number, searched
from desk.plots import diary
from desk.plots.editing import catching_up
from desk.plots.forms import DiaryForm
from desk.plots.models import DiaryEntry, Reveal
from desk.plots.reading import diary_for, plots_about, secrets_for, secrets_kept_by
from sheets.characters.reading import character_or_404
from sheets.roster.naming import name_for


@page(EVERYONE)
def tab(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    plays, form = character.player_id == me.pk, DiaryForm(posted(request))
    if form.is_bound and not plays:
        raise PermissionDenied("Only her player writes in her diary.")

    def write() -> Done:
        entry = diary.write(me, character, **form.values)
        return Done(request.path, _said(entry.shared))

    if response := submit(request, me, form, write):
        return response
    asked = number(request.GET.get("secret")) or 0
    # That her own character knows a secret does not tell her who else does.
    readable = secrets_for(me) if plays else secrets_kept_by(me)
    known = (
        Reveal.objects.filter(character=character, secret__in=readable)
        .annotate(kept=Exists(secrets_kept_by(me).filter(pk=OuterRef("secret"))))
        .select_related("secret")
        # The one that a notice or a search led to comes first, however old it is.
        .order_by(Case(When(secret=asked, then=0), default=1), "-pk")
    )
    context = {
        "character": character,
        "plays": plays,
        "form": form,
        "known": in_order(request, known, size=20),
        "plots": plots_about(me, character).order_by("-touched_at") if me.runs_scenes else (),
        "entries": newest_first(request, _entries(me).filter(character=character), size=10),
    }
    return render(request, "desk/plots/tab.html", context)


@page(EVERYONE)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    """Every entry that she may read, including those for a character whom she has given up."""
    query, entries = searched(request), _entries(me)
    for word in query.split():
        entries = entries.filter(text__icontains=word)
    found = newest_first(request, entries, size=20)
    context = {"query": query, "page": found, "entries": _named(me, found)}
    return render(request, "desk/plots/diary.html", context)


@page(EVERYONE)
def one(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    entry = get_object_or_404(_entries(me), pk=pk)
    if request.method == "POST" and entry.author_id != me.pk:
        raise PermissionDenied("Only its author changes a diary entry.")
    plays = entry.character.player_id == me.pk
    back = me.url("her_secrets", entry.character_id) if plays else me.url("diary")
    form = DiaryForm(posted(request), entry)

    def delete() -> Done:
        diary.delete(me, entry)
        return Done(back, "The entry is deleted.")

    def save() -> Done:
        with catching_up(form):
            diary.revise(me, entry, form.values, seen=form.stamp)
        return Done(back, _said(form.values["shared"]))

    if request.POST.get("do") == "delete":
        return press(request, me, delete, back=request.path)
    context = {"entry": entry, "form": form, "back": back, "whose": name_for(me, entry.character)}
    return submit(request, me, form, save) or render(request, "desk/plots/entry.html", context)


def _entries(me: Member) -> QuerySet[DiaryEntry]:
    return diary_for(me).select_related("character", "author")


def _named(me: Member, entries: Iterable[DiaryEntry]) -> list[tuple[DiaryEntry, str]]:
    return [(entry, name_for(me, entry.character)) for entry in entries]


def _said(shared: bool) -> str:
    return "Saved, and shared with staff." if shared else "Saved. Only you can read it."
