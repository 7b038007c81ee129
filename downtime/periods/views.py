from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member


@page(EVERYONE)
def overview(request: HttpRequest, me: Member) -> HttpResponse:
    return render(request, "base.html")
