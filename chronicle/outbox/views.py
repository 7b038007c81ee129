"""The storytellers' outbox."""

from django.conf import settings
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Letter, Member, Webhook
from chronicle.outbox import gathering, reading, services
from chronicle.outbox.forms import ButtonForm, WebhookForm
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order


@page(STORYTELLERS)
def outbox(request: HttpRequest, me: Member) -> HttpResponse:
    form = WebhookForm(posted(request))

    def connect() -> Done:
        services.connect(me, *form.cleaned_data["address"])
        return Done(me.url("outbox"), "Saved. Send a test to see that it works.")

    if response := submit(request, me, form, connect):
        return response
    hook = Webhook.objects.filter(chronicle_id=me.chronicle_id).select_related("set_by").first()
    letters = reading.letters_of(me).select_related("user", "announcement")
    unsettled = in_order(request, letters.unsettled().order_by("pk"), size=30)
    ended = letters.exclude(ended_at=None).order_by("-ended_at", "-pk")[:15]
    context = {
        "form": form,
        "hook": hook and {"by": hook.set_by, "at": hook.set_at, "stopped": hook.stopped},
        "unsettled": unsettled,
        "rows": [reading.row_of(each, hook) for each in unsettled],
        "ended": [reading.row_of(each, hook) for each in ended],
        "totals": letters.unsettled().aggregate(
            waiting=Count("pk", filter=Q(state=Letter.State.WAITING)),
            refused=Count("pk", filter=Q(state=Letter.State.REFUSED)),
            since=Min("queued_at"),
        ),
        "has_mail": settings.MAIL_IS_SET_UP,
        "subscribers": gathering.subscribers().filter(member__chronicle=me.chronicle_id).count(),
    }
    return render(request, "chronicle/outbox.html", context)


@page(STORYTELLERS, post_only=True)
def button(request: HttpRequest, me: Member) -> HttpResponse:
    form, back = ButtonForm(request.POST), me.url("outbox")

    def act() -> Done:
        letter = form.cleaned_data["letter"]
        match form.cleaned_data["do"]:
            case "discard":
                services.discard(me, letter)
                return Done(back, "Discarded.")
            case "test":
                services.send_test(me)
                return Done(back, "The test is in the outbox.")
            case "disconnect":
                services.disconnect(me)
                return Done(back, "The webhook is removed.")
            case _:
                count = services.retry(me, letter)
                return Done(back, f"{'It' if count == 1 else 'They'} will be tried again.")

    return press(request, me, act, back=back, form=form)
