"""Joining a fight by its QR code."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import SafeString

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press
from combat.fights import services
from combat.fights.engines import scene_of
from combat.fights.models import Fight
from sheets.characters.models import GONE
from sheets.models import Character


@dataclass(frozen=True)
class Invitation:
    link: str
    drawing: SafeString
    # A phone that follows such a link would call itself.
    local: bool


def invitation(request: HttpRequest, me: Member, fight: Fight) -> Invitation:
    link = request.build_absolute_uri(me.url("join_fight", fight.code))
    drawing = segno.make(link, error="m", micro=False).svg_inline(
        omitsize=True, dark="#000", light="#d9d0bf", svgclass="qr", title="QR code to join"
    )
    host = split_domain_port(request.get_host())[0]
    return Invitation(link, SafeString(drawing), host in ("localhost", "127.0.0.1", "[::1]"))


@page(EVERYONE)
def join(request: HttpRequest, me: Member, code: str) -> HttpResponse:
    fight = get_object_or_404(Fight, chronicle_id=me.chronicle_id, code=code)
    there = me.url("fight", fight.pk)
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
