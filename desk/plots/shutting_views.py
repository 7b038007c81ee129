from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.figures import listed
from chronicle.members.access import STAFF, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import number
from desk.plots import shutting
from desk.plots.forms import LiftForm, ShutForm


@page(STAFF)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    if request.POST.get("do") == "lift":
        return _lift(request, me)
    staff = me.chronicle.members.filter(active=True, role__in=STAFF).order_by("name")
    form = ShutForm(posted(request), me, staff if me.is_storyteller else staff.filter(pk=me.pk))
    # A storyteller chooses, since she could not undo shutting herself out by a slip.
    form.initial = {"member": None if me.is_storyteller else me.pk} | {
        name: pk for name in ("member", "plot") if (pk := number(request.GET.get(name)))
    }

    def shut() -> Done:
        member = form.cleaned_data["member"]
        things = [each for name in ("character", "plot") if (each := form.cleaned_data.get(name))]
        for thing in things:
            shutting.shut_out(me, member, thing)
        said = f"{member} is shut out of {listed([str(each) for each in things])}."
        return Done(request.path, "You are shut out." if member == me else said)

    return submit(request, me, form, shut) or render(
        request, "desk/plots/shut_out.html", {"form": form, "doors": shutting.doors_for(me)}
    )


def _lift(request: HttpRequest, me: Member) -> HttpResponse:
    form = LiftForm(request.POST)

    def lift() -> Done:
        member = me.chronicle.members.filter(pk=form.cleaned_data["member"]).first()
        if not member:
            raise Refusal("That member is not in this chronicle.")
        shutting.let_back_in(me, member, form.cleaned_data["sort"], form.cleaned_data["which"])
        return Done(request.path, f"{member} is let back in.")

    return press(request, me, lift, back=request.path, form=form)
