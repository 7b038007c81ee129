from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.accounts.access import account_of
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.notices import services
from chronicle.outbox.subscribing import has_stopped
from chronicle.web.paging import newest_first, number


@page(EVERYONE)
def inbox(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        # Only as far as she had seen: a notice that arrived since stays unread.
        services.mark_read(me, through=number(request.POST.get("through")) or 0)
        return redirect(me.url("inbox"))
    notices = newest_first(request, services.notices_for(me), size=30)
    context = {"notices": notices, "mail_has_stopped": has_stopped(me, account_of(request))}
    return render(request, "chronicle/inbox.html", context)


@page(EVERYONE)
def follow(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    notice = get_object_or_404(services.notices_for(me), pk=pk)
    services.mark_one_read(notice)
    return redirect(notice.url or me.url("inbox"))
