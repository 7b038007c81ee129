"""Joining a fight by its QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press
from chronicle.web.codes import Code, code_for
from combat.fights import services
from combat.fights.engines import scene_of
from combat.fights.models import Fight
from combat.fights.reading import stand_aside_from
from sheets.characters.models import GONE
from sheets.models import Character


def invitation(request: HttpRequest, me: Member, fight: Fight) -> Code:
    return code_for(request, me.url("join_fight", fight.code), "QR code to join")


@page(EVERYONE)
def join(request: HttpRequest, me: Member, code: str) -> HttpResponse:
    fight = get_object_or_404(Fight, chronicle_id=me.chronicle_id, code=code)
    there = me.url("fight", fight.pk)
    stand_aside_from(me, fight)
    if me.is_staff:
        return redirect(there)
    own = Character.rows_of(me.chronicle_id).filter(player=me).exclude(state__in=GONE)
    hers = {str(each.pk): each for each in own.order_by("name")}

    def act() -> Done:
        if not (chosen := hers.get(request.POST.get("character", ""))):
            raise Refusal("Choose one of your own characters.")
        services.enter(me, fight, [chosen])
        return Done(there)

    if request.method == "POST":
        return press(request, me, act, back=request.path)
    present = {each.who.character_id for each in scene_of(fight).present}
    outside = [each for each in hers.values() if each.pk not in present]
    if hers and not outside:
        return redirect(there)
    return render(request, "combat/join.html", {"fight": fight, "characters": outside})
