"""A home page for each role."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Audience, Kind
from chronicle.members.access import EVERYONE, page
from chronicle.models import Line, Member, Role
from chronicle.notices.services import notices_for
from desk.audit.stories import Story, columns, tell
from desk.checks.marks import standing_marks
from desk.games.models import Stage
from desk.games.reading import coming_up
from desk.waiting import waiting_for
from downtime.holdings.reading import open_claims
from downtime.models import Bank, Town
from downtime.night.reading import nights_of, with_own_cards
from downtime.night.reckoning import starving
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for, played_by, withdrawn_ids
from sheets.roster.listing import SHOWING
from sheets.vitals.display import vitals

FEW = 6


@page(EVERYONE)
def home(request: HttpRequest, me: Member) -> HttpResponse:
    context = _her_characters(me) | PANELS[me.role](me)
    context["notices"] = notices_for(me).filter(read=False).order_by("-pk")[:3]
    context["next_game"] = coming_up(me).exclude(stage=Stage.CANCELLED).first()
    context["waiting"] = waiting_for(me)
    return render(request, f"desk/home/{me.role}.html", context)


@page(EVERYONE)
def more(request: HttpRequest, me: Member) -> HttpResponse:
    return render(request, "desk/more.html")


def _her_characters(me: Member) -> dict[str, Any]:
    own = list(played_by(me).exclude(state__in=GONE).select_related("coterie"))
    if not own:
        return {}
    last_night = list(nights_of(me.chronicle_id).order_by("-pk")[:1])
    ids = [character.pk for character in own]
    claims = open_claims(me.chronicle.book, ids) if me.chronicle.has_holdings else {}
    return {
        "own": [
            {
                "character": character,
                "vitals": vitals(me, character, character.willpower),
                "claims": claims.get(character.pk),
            }
            for character in own
        ],
        "last_night": with_own_cards(me, ids, last_night),
    }


def _latest(me: Member, lines: QuerySet[Line], most: int) -> list[Story]:
    lines = lines.exclude(character_id__in=withdrawn_ids(me.chronicle_id))
    return tell(me, columns(lines.order_by("-pk"))[:most])


def _narrator(me: Member) -> dict[str, Any]:
    chronicle, characters = me.chronicle, characters_for(me).order_by("name")
    noticed = me.sift(Bank.rows_of(chronicle.pk)).filter(notice_until__gt=chronicle.night)
    return {
        "starving": me.sift(starving(chronicle), "pk")[:FEW],
        "wounded": characters.filter(SHOWING["hurt"][1])[:FEW],
        "sleeping": characters.filter(SHOWING["torpor"][1])[:FEW],
        "noticed": noticed.select_related("site", "coterie", "character").order_by("-notice_until")[
            :FEW
        ]
        if chronicle.has_holdings
        else (),
        "holds": chronicle.holds.all(),
    }


def _storyteller(me: Member) -> dict[str, Any]:
    chronicle, characters = me.chronicle, characters_for(me)
    arrears = characters.filter(SHOWING["arrears"][1]).order_by("purse")
    return _narrator(me) | {
        "arrears": arrears[:FEW] if chronicle.has_holdings else (),
        "stories": _latest(me, lines_for(me).filter(routine=False), 14),
        "needs_players": not chronicle.members.filter(active=True, role=Role.PLAYER).exists(),
        "needs_characters": not characters.exists(),
        "needs_town": chronicle.has_holdings and not Town.rows_of(chronicle.pk).exists(),
    }


def _auditor(me: Member) -> dict[str, Any]:
    lines = lines_for(me)
    return {
        "xp": _latest(me, lines.filter(kind=Kind.XP), 12),
        # The lines for staff alone repeat the others, for the record.
        "status": _latest(me, lines.filter(kind=Kind.STATUS, audience__lt=Audience.STAFF), 8),
        "cast": characters_for(me).count(),
        "checked": standing_marks(me.chronicle_id).aggregate(
            count=Count("pk"), oldest=Min("through")
        ),
    }


PANELS: dict[str, Callable[[Member], dict[str, Any]]] = {
    Role.PLAYER: lambda me: {},
    Role.NARRATOR: _narrator,
    Role.STORYTELLER: _storyteller,
    Role.AUDITOR: _auditor,
}
