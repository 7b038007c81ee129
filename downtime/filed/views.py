from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from downtime.filed.reading import filing_or_404


@page(EVERYONE)
def action(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    filing_or_404(me, pk)
    return redirect(me.url("downtime"))
