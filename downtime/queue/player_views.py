"""Who has not filed, who has waited longest, and giving one of them more time."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle import clock
from chronicle.members.access import STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.periods.reading import periods_of
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, number, searched
from downtime.filed import services as filed
from downtime.filed.reading import filed_in, running_extensions, terms_of
from downtime.queue import services
from downtime.queue.forms import ExtensionForm, RemindForm
from downtime.queue.players import players_in
from downtime.queue.sitting import Sitting, under_queue
from sheets.characters.reading import character_or_404


@page(STAFF)
def players(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period, query = get_object_or_404(periods_of(me.chronicle), pk=pk), searched(request)
    if request.method == "POST":
        if not me.runs_scenes:
            raise PermissionDenied("A storyteller or narrator sends reminders.")
        form, here = RemindForm(request.POST), me.url("queue_players", pk)

        def act() -> Done:
            return Done(here, services.remind(me, period, form.cleaned_data["only"]))

        return press(request, me, act, back=here, form=form)
    under_queue(request, me)
    everyone = players_in(me, period)
    found = [
        each
        for each in everyone
        if query.casefold() in f"{each.character} {each.character.player}".casefold()
    ]
    missing = sorted((each for each in found if each.is_missing), key=lambda e: e.character.name)
    context = {
        "period": period,
        "query": query,
        "anyone": bool(everyone),
        "missing": missing,
        "extensions": me.sift(running_extensions(period)),
        "due": sum(each.may_be_reminded for each in everyone),
        "page": in_order(request, found, size=60),
        "now": clock.now(),
    }
    return render(request, "downtime/queue/players.html", context)


@page(STORYTELLERS)
def extend(request: HttpRequest, me: Member, period: int, pk: int) -> HttpResponse:
    found, her = get_object_or_404(periods_of(me.chronicle), pk=period), character_or_404(me, pk)
    terms = terms_of(found, her)
    running = terms.until if terms.until and terms.until > clock.now() else None
    form = ExtensionForm(posted(request), me.chronicle, until=running, extra=terms.extra)
    hers = filed_in(found).filter(character=her)
    back = me.url("queue_players", period)
    if action := hers.filter(pk=number(request.GET.get("action")) or 0).first():
        back = Sitting(request, me, action).address()

    def act() -> Done:
        if "end" in request.POST:
            filed.end_extension(me, her, found, reason=form.cleaned_data["reason"])
            return Done(back, f"{her}'s extension has ended.")
        filed.extend(me, her, found, **form.cleaned_data)
        return Done(back, f"{her} has an extension.")

    under_queue(request, me)
    context = {
        "form": form,
        "period": found,
        "character": her,
        "terms": terms,
        "running": running,
        "filed": hers.count(),
        "back": back,
    }
    return submit(request, me, form, act) or render(request, "downtime/queue/extend.html", context)
