"""Reading the actions of one collision together, and giving them a shared answer."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.figures import counted
from chronicle.members.access import STAFF, page
from chronicle.models import Member
from chronicle.periods.models import Stage
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, submit
from downtime.filed.models import Concern
from downtime.filed.reading import filed_in
from downtime.queue import services
from downtime.queue.beside import influence_in
from downtime.queue.docket import Docket
from downtime.queue.forms import TogetherForm
from downtime.queue.rules import Collision
from downtime.queue.sitting import Sitting, action_or_404, under_queue


def _collision(sitting: Sitting, about: str) -> tuple[Docket, Collision | None]:
    """The one on that topic. With no topic, the open action's tightest."""
    filing = sitting.filing
    docket = Docket(sitting.me, filing.period, sitting.sieve, near=filing)
    if not about:
        return docket, next(iter(docket.collisions), None)
    if not docket.collision_on(about):
        # The open action may have been edited out of a collision that still stands.
        docket = sitting.docket()
    return docket, docket.collision_on(about)


@page(STAFF)
def together(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sitting = Sitting(request, me, action_or_404(me, pk))
    form = TogetherForm(posted(request))
    if form.is_bound and not me.runs_scenes:
        raise PermissionDenied("An auditor reads answers, and changes none.")
    docket, collision = _collision(sitting, request.GET.get("about", ""))
    if not collision and not form.is_bound:
        messages.error(request, "Those actions no longer collide.")
        return redirect(sitting.address())
    among = filed_in(docket.period).filter(pk__in=collision.actions if collision else [pk])
    filings = list(among.select_related("character"))

    def act() -> Done:
        if (editions := form.editions(filings)) is None:
            raise Refusal("One of those has just been edited or withdrawn. Read them again.")
        ready = form.cleaned_data["ready"]
        services.answer_together(me, editions, form.cleaned_data["shared"], ready=ready)
        onward = sitting.docket().next_unanswered(pk) if ready else None
        return Done(sitting.address(onward), f"Added to {counted(len(editions), 'answer')}.")

    if response := submit(request, me, form, act):
        return response
    under_queue(request, me)
    ticked = form.cleaned_data.get("ticked", ()) if form.is_bound else None
    topics = collision.topics if collision else ()
    spheres = [Concern(sphere=each.name) for each in topics if each.key.startswith("sphere-")]
    context = {
        "form": form,
        "period": docket.period,
        "collision": collision,
        "back": sitting.address(),
        "query": sitting.sieve.query(),
        "may_write": me.runs_scenes and docket.period.stage != Stage.RELEASED,
        "influence": influence_in(me, sitting.filing, spheres),
        "actions": [
            (
                each,
                docket.row(each.pk),
                docket.is_own(each),
                ticked is None or each.pk in ticked,
            )
            for each in filings
        ],
    }
    return render(request, "downtime/queue/together.html", context)
