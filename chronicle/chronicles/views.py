from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.accounts.access import account_of
from chronicle.chronicles import services
from chronicle.chronicles.forms import EditSettingsForm, to_initial, to_settings
from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit


@login_required
def lobby(request: HttpRequest) -> HttpResponse:
    memberships = list(
        Member.objects.filter(user=account_of(request), active=True)
        .select_related("chronicle")
        .order_by("chronicle__name")
    )
    if len(memberships) == 1 and "all" not in request.GET:
        return redirect(memberships[0].url("home"))
    return render(request, "chronicle/lobby.html", {"memberships": memberships})


@page(STORYTELLERS)
def edit(request: HttpRequest, me: Member) -> HttpResponse:
    initial = to_initial(services.settings_of(me.chronicle))
    form = EditSettingsForm(posted(request), initial={**initial, "seen": initial})
    form.speak(me.chronicle.book.words)

    def save() -> Done:
        services.change_settings(me, form.settings(), seen=to_settings(form.cleaned_data["seen"]))
        return Done(me.url("settings"), "Settings saved.")

    return submit(request, me, form, save) or render(
        request, "chronicle/settings.html", {"form": form}
    )
