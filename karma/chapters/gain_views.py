"""Noting a gain, and settling it."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.rulebooks.schema import Group
from chronicle.web.acts import Done, posted, press, submit
from karma.chapters import gains, rules
from karma.chapters.forms import NoteForm, ThingsForm
from karma.chapters.models import LOOSE, Gain, Stage
from karma.chapters.reading import gains_for
from karma.chapters.rules import Sort, Thing
from salon.status.rules import is_named
from sheets.characters.reading import may_tend
from sheets.characters.rules import written
from sheets.models import Trait
from sheets.purchases.requests import leaves_to_colleague
from sheets.purchases.rules import awaits_payment


@page(EVERYONE, system=System.KARMA)
def note(request: HttpRequest, me: Member) -> HttpResponse:
    form = NoteForm(posted(request), me)

    def act() -> Done:
        typed = form.cleaned_data
        gains.note_gain(me, form.character, typed["words"], pencil=typed["pencil"])
        return Done(me.url("karma"), "It is in pencil." if typed["pencil"] else "It is noted.")

    return submit(request, me, form, act) or render(
        request, "karma/chapters/note.html", {"form": form}
    )


@page(EVERYONE, system=System.KARMA)
def gain(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(gains_for(me), pk=pk)
    book, hers = me.chronicle.book, found.character.player_id == me.pk
    decides = me.is_storyteller and not leaves_to_colleague(me, found.character)
    noted_it = found.noted_by_id == me.pk and may_tend(me, found.character)
    if "take_back" in request.POST and noted_it:
        return press(request, me, lambda: _take_back(me, found), back=request.path)
    if request.method == "POST" and not (decides or hers):
        raise PermissionDenied("Her player proposes, and a storyteller decides.")
    start = found.proposed or ([Thing(Sort.STATUS, "", 1)] if found.pencil else [])
    if found.pencil and not (found.proposed or is_named(book)):
        start = [Thing(Sort.STATUS, book.group["status"].names[0], 1)]
    form = ThingsForm(posted(request), book, start, decides=decides)

    def act() -> Done:
        things = [] if request.POST.get("do") == "let_go" else form.things()
        if not decides:
            gains.propose(me, found, things)
            return Done(me.url("karma"), "Your proposal is with the storytellers.")
        typed = form.cleaned_data
        gains.settle(me, found, things, override=typed["override"], reason=typed["reason"])
        return Done(_next(me), f"Settled. {rules.in_words(things)}.")

    if response := submit(request, me, form, act):
        return response
    groups = (book.karma.resources.group, book.karma.obligations.group, "status")
    held = Trait.objects.filter(character=found.character, group__in=groups)
    context = {
        "gain": found,
        "form": form if (found.is_loose and (decides or hers)) or form.is_bound else None,
        "decides": decides,
        "early": found.chapter.stage == Stage.PLAYING,
        "noted_it": noted_it and found.is_loose and not decides,
        "keeps": [
            (sort, book.group[key], awaits_payment(book, key), _lines(book.group[key], held))
            for sort, key in zip((Sort.RESOURCE, Sort.OBLIGATION, Sort.STATUS), groups, strict=True)
        ],
    }
    return render(request, "karma/chapters/gain.html", context)


def _lines(group: Group, held: Iterable[Trait]) -> list[tuple[str, int]]:
    """Each as her sheet writes it, with its unpaid dots."""
    hers = (each for each in held if each.group == group.key and (each.rating or each.earned))
    return [(written(group, each.name, each.rating), each.earned) for each in hers]


def _take_back(me: Member, found: Gain) -> Done:
    gains.take_back(me, found)
    return Done(me.url("karma"), "It is taken back.")


def _next(me: Member) -> str:
    """A storyteller settles them one after another."""
    due = gains_for(me).filter(stage__in=LOOSE).exclude(chapter__stage=Stage.PLAYING)
    following = due.exclude(character__player=me).order_by("character__name", "pk").first()
    return me.url("gain", following.pk) if following else me.url("karma")
