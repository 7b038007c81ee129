from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from desk.offline import copies, shell


@page(EVERYONE)
def about(request: HttpRequest, me: Member) -> HttpResponse:
    return render(request, "desk/offline/about.html")


@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(shell.worker(), content_type="text/javascript; charset=utf-8")


@cache_control(no_cache=True)
def reader(request: HttpRequest) -> HttpResponse:
    return HttpResponse(shell.page())


# The browser's own cache would outlive a wipe.
@cache_control(private=True, no_store=True)
@login_required
@require_safe
def copy(request: HttpRequest) -> HttpResponse:
    # Drawn without the request, so that no shared template can take her for staff.
    html = render_to_string("desk/offline/copy.html", {"kept": copies.chronicles_of(request)})
    headers = {"Copy-Reader": request.user.pk, "Copy-Seconds": copies.seconds_left(request)}
    return HttpResponse(html, headers=headers)
