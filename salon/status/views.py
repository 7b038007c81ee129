from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from salon.status.petitions import petitions_for


@page(EVERYONE)
def standing(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    return redirect(me.url("sheet", pk))


@page(EVERYONE)
def petition(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    return redirect(me.url("sheet", get_object_or_404(petitions_for(me), pk=pk).character_id))
