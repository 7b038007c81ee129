"""A member's own mail."""

import re

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from chronicle.accounts.access import account_of
from chronicle.members.access import EVERYONE, page
from chronicle.models import Letter, Member, Subscription, User
from chronicle.outbox import rules, subscribing
from chronicle.outbox.forms import MailForm
from chronicle.outbox.models import Pace
from chronicle.web.acts import Done, posted, submit


@page(EVERYONE)
def choose(request: HttpRequest, me: Member) -> HttpResponse:
    user = account_of(request)
    if "confirm" in request.GET:
        return _confirm(request, me, user)
    pace = subscribing.pace_of(me)
    # A copy, because a form writes on its instance even when it then fails.
    form = MailForm(posted(request), instance=User.objects.get(pk=user.pk), initial={"pace": pace})

    def save() -> Done:
        saved, chosen = form.save(), form.cleaned_data["pace"]
        subscribing.choose(me, chosen)
        said = "Saved."
        if settings.MAIL_IS_SET_UP and chosen != Pace.NEVER and not saved.email_is_confirmed:
            said = (
                "Saved. Look in your mail for a link that confirms the address."
                if subscribing.ask_to_confirm(me, saved)
                else f"Saved, but no link was sent: the most is {subscribing.ASKS_A_DAY} a day."
            )
        return Done(me.url("notice_mail"), said)

    if response := submit(request, me, form, save):
        return response
    hers = Letter.objects.unsettled().filter(user=user, chronicle=me.chronicle_id)
    context = {
        "form": form,
        "wanted": pace != Pace.NEVER,
        "has_mail": settings.MAIL_IS_SET_UP,
        "held": hers.exclude(why="").order_by("pk").last(),
        "digest_hour": rules.DIGEST_HOUR,
    }
    return render(request, "chronicle/notice_mail.html", context)


def _confirm(request: HttpRequest, me: Member, user: User) -> HttpResponse:
    form = forms.Form(posted(request))

    def confirm() -> Done:
        subscribing.confirm(user, request.GET["confirm"])
        return Done(me.url("notice_mail"), "Your address is confirmed.")

    return submit(request, me, form, confirm) or render(
        request, "chronicle/confirm_address.html", {"form": form}
    )


@csrf_exempt
@never_cache
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """Needs no sign-in. Scanners open the links in mail, so only a POST acts."""
    found = None
    if re.fullmatch(r"[0-9a-f]{32}", token):
        found = Subscription.objects.filter(token=token).select_related("member__chronicle").first()
    if not found:
        why = "It may have been cut short. You can also stop mail under More, Notices by mail."
        return render(request, "account/dead_link.html", {"why": why}, status=404)
    # RFC 8058: a mail provider posts this, with no cookie, and must not be redirected.
    if request.POST.get("List-Unsubscribe") == "One-Click":
        subscribing.choose(found.member, Pace.NEVER)
        return HttpResponse("Unsubscribed.", content_type="text/plain")
    return _stop_page(request, found)


@csrf_protect
def _stop_page(request: HttpRequest, subscription: Subscription) -> HttpResponse:
    if request.method == "POST":
        subscribing.choose(subscription.member, Pace.NEVER)
        return redirect(request.path)
    context = {"hers": subscription.member, "stopped": subscription.pace == Pace.NEVER}
    return render(request, "chronicle/stop_mail.html", context)
