"""The list of fights, and a fight's whole log."""

from itertools import groupby

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.figures import counted
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import NameField
from chronicle.web.paging import in_order
from combat.fights import services, undoing
from combat.fights.engines import scene_of
from combat.fights.from_sheets import bring_up_to_date
from combat.fights.reading import Told, fight_or_404, fights_for, lines, standing, told, viewer_of
from combat.tracker.rules.log import Viewer


class StartForm(forms.Form):
    name = NameField(
        label="Where is it?", required=False, help_text="Everyone in the scene sees this name."
    )


class UndoForm(forms.Form):
    step = forms.IntegerField(min_value=1, max_value=2**62)
    latest = forms.IntegerField(min_value=1, max_value=2**62)


@page(EVERYONE)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form = StartForm(posted(request))
    if form.is_bound and not me.runs_scenes:
        raise PermissionDenied("Storytellers and narrators start a scene.")

    def start() -> Done:
        return Done(me.url("fight", services.start(me, form.cleaned_data["name"] or "A fight").pk))

    if response := submit(request, me, form, start):
        return response
    fights = fights_for(me).defer("state").select_related("started_by")
    ended = fights.filter(over=True).order_by("-changed_at", "-pk")
    context = {
        "form": form,
        "going": list(fights.filter(over=False).order_by("-started_at", "-pk")),
        "page": in_order(request, ended, size=20),
    }
    return render(request, "combat/index.html", context)


@page(EVERYONE)
def log(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fight = fight_or_404(me, pk)
    if request.method == "POST":
        if not me.runs_scenes:
            raise PermissionDenied("Storytellers and narrators undo a step.")
        form = UndoForm(request.POST)

        def undo() -> Done:
            count = undoing.undo(me, fight, **form.cleaned_data)
            return Done(me.url("fight", pk), f"Undid {counted(count, 'step')}.")

        return press(request, me, undo, back=request.path, form=form)
    # An auditor reads all that staff do.
    viewer = Viewer(runs=True) if me.is_staff else viewer_of(me)
    scene = scene_of(fight)
    if not scene.over:
        bring_up_to_date(me.chronicle, scene)
    steps = told(standing(fight), scene)
    read = [(step, said) for step in steps if (said := lines(scene, viewer, step.events))]
    if not me.is_staff:
        # By the minute, since where one step ends may show that someone unseen took the next.
        minutes = groupby(read, lambda each: each[0].at.replace(second=0, microsecond=0))
        read = [
            (Told(0, at, []), [line for _, said in reversed([*group]) for line in said])
            for at, group in minutes
        ]
    context = {
        "fight": fight,
        "page": in_order(request, read, size=undoing.MOST_AT_ONCE),
        "latest": steps[0].id if steps else None,
        "undone": fight.steps.exclude(undone_by=None).count() if me.is_staff else 0,
    }
    return render(request, "combat/log.html", context)
