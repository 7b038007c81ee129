from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.announcements import reading, services
from chronicle.announcements.forms import AnnouncementForm
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Announcement, Member, Webhook
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import newest_first


@page(EVERYONE)
def board(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "POST" and not me.is_storyteller:
        raise PermissionDenied("Announcements are made by storytellers.")
    form = AnnouncementForm(posted(request))

    def announce() -> Done:
        services.announce(me, form.cleaned_data["text"])
        return Done(me.url("announcements"), "Announced.")

    if response := submit(request, me, form, announce):
        return response
    standing = reading.recent(me.chronicle_id).select_related("author")
    shown = newest_first(request, standing, size=20)
    services.mark_seen(me, shown)
    hooked = Webhook.objects.filter(chronicle_id=me.chronicle_id)
    context = {
        "form": form,
        "announcements": shown,
        "to_discord": me.is_storyteller and hooked.exists(),
    }
    return render(request, "chronicle/announcements.html", context)


@page(STORYTELLERS, post_only=True)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    announcement = get_object_or_404(Announcement, pk=pk, chronicle_id=me.chronicle_id)
    back = me.url("announcements")

    def act() -> Done:
        services.withdraw(me, announcement)
        return Done(back, "Withdrawn. Copies that had already left cannot be called back.")

    return press(request, me, act, back=back)
