"""Who has not filed, who has waited longest, and giving one of them more time."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle import clock
from chronicle.members.access import STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.periods.reading import periods_of
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import Page, in_order, number, searched
from downtime.filed import extensions
from downtime.filed.reading import filed_in, running_extensions, terms_of
from downtime.queue import services
from downtime.queue.forms import ExtensionForm, RemindForm
from downtime.queue.players import Muster
from downtime.queue.sitting import Sitting, under_queue
from sheets.characters.reading import character_or_404

ON_A_PAGE = 30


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
    muster = Muster(me, period)
    lists = [muster.missing, muster.everyone]
    if query:
        called = muster.called(query)
        lists = [[pk for pk in each if pk in called] for each in lists]
    # The two lists are paged side by side. Whoever is missing is in the other too.
    missing, unheard = (in_order(request, each, size=ON_A_PAGE) for each in lists)
    read = muster.players([*missing, *unheard])
    context = {
        "period": period,
        "query": query,
        "anyone": bool(muster.everyone),
        "missing": [read[pk] for pk in missing if pk in read],
        "missing_count": len(lists[0]),
        "more_missing": bool(missing.further),
        "extensions": [it for it in running_extensions(period) if me.oversees(it.character_id)],
        "due": len(muster.due),
        "page": Page([read[pk] for pk in unheard if pk in read], unheard.earlier, unheard.further),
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
            extensions.end_extension(me, her, found, reason=form.cleaned_data["reason"])
            return Done(back, f"{her}'s extension has ended.")
        extensions.extend(me, her, found, **form.cleaned_data)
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
