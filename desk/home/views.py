"""A home page for each role."""

from collections.abc import Callable
from datetime import date, datetime
from itertools import islice
from typing import Any

from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle import clock
from chronicle.journal.reading import lines_for
from chronicle.journal.tracking import Audience, Kind
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, Role
from chronicle.notices.services import notices_for
from chronicle.prepared import Rows
from chronicle.written import written_once
from desk.audit.stories import Story, columns, tell
from desk.checklist.reading import leads_home, progress_of
from desk.checks.marks import standing_marks
from desk.games.models import Stage
from desk.games.reading import coming_up
from desk.waiting import waiting_for
from downtime.holdings.reading import open_claims
from downtime.models import Bank
from downtime.night.reading import nights_of, with_own_cards
from downtime.night.reckoning import starving
from sheets.characters.reading import characters_for, still_played_by, withdrawn_ids
from sheets.roster.listing import SHOWING
from sheets.vitals.display import vitals

FEW = 6
MOST_WAITING = 8


@page(EVERYONE)
def home(request: HttpRequest, me: Member) -> HttpResponse:
    context = _her_characters(me) | PANELS[me.role](me)
    context["notices"] = _unread(me)
    context["next_game"] = next(iter(_next_game(me, clock.now())), None)
    most = None if request.GET.get("waiting") == "all" else MOST_WAITING
    context["waiting"] = waiting = list(islice(waiting_for.in_turn(me), most))
    # Looking for one more would ask every remaining subject.
    context["may_be_cut"] = len(waiting) == most
    return render(request, f"desk/home/{me.role}.html", context)


@page(EVERYONE)
def more(request: HttpRequest, me: Member) -> HttpResponse:
    return render(request, "desk/more.html")


@written_once
def _next_game(me: Member, now: datetime) -> Rows:
    return coming_up(me, now).exclude(stage=Stage.CANCELLED)[:1]


@written_once
def _unread(me: Member) -> Rows:
    return notices_for(me).filter(read=False).order_by("-pk")[:3]


@written_once
def _played(me: Member) -> Rows:
    return still_played_by(me).select_related("coterie")


@written_once
def _last_night(chronicle_id: int) -> Rows:
    return nights_of(chronicle_id).order_by("-pk")[:1]


def _her_characters(me: Member) -> dict[str, Any]:
    own = _played(me)
    if not own:
        return {}
    last_night = _last_night(me.chronicle_id)
    ids = [character.pk for character in own]
    claims = open_claims(me.chronicle.book, ids) if me.chronicle.has_holdings else {}
    return {
        "own": [
            {
                "character": character,
                "vitals": vitals(me, character),
                "claims": claims.get(character.pk),
            }
            for character in own
        ],
        "last_night": with_own_cards(me, ids, last_night),
    }


@written_once
def _newest(me: Member, *, wanted: Q, most: int) -> Rows:
    lines = lines_for(me).filter(wanted).exclude(character_id__in=withdrawn_ids(me.chronicle_id))
    return columns(lines.order_by("-pk"))[:most]


def _latest(me: Member, wanted: Q, most: int) -> list[Story]:
    return tell(me, _newest(me, wanted=wanted, most=most))


@written_once
def _watched(me: Member, *, showing: str, order: str = "name") -> Rows:
    characters = characters_for(me).filter(SHOWING[showing][1]).order_by(order)
    return characters.only("name", "purse", "bashing", "lethal", "aggravated")[:FEW]


@written_once
def _noticed(me: Member, night: date) -> Rows:
    banks = me.sift(Bank.rows_of(me.chronicle_id)).filter(notice_until__gt=night)
    shown = ("site", "site__name", "coterie__name", "character__name")
    return banks.order_by("-notice_until").values_list(*shown)[:FEW]


def _narrator(me: Member) -> dict[str, Any]:
    chronicle = me.chronicle
    return {
        "starving": me.sift(starving(chronicle), "pk").only("name")[:FEW],
        "wounded": _watched(me, showing="hurt"),
        "sleeping": _watched(me, showing="torpor"),
        "noticed": _noticed(me, chronicle.night) if chronicle.has_holdings else (),
        "holds": chronicle.holds.all(),
    }


def _storyteller(me: Member) -> dict[str, Any]:
    chronicle = me.chronicle
    return _narrator(me) | {
        "arrears": _watched(me, showing="arrears", order="purse") if chronicle.has_holdings else (),
        "stories": _latest(me, Q(routine=False), 14),
        "progress": progress_of(me) if leads_home(chronicle.pk) else None,
    }


def _auditor(me: Member) -> dict[str, Any]:
    karma = me.chronicle.book.karma
    return {
        "xp": karma.uses_xp and _latest(me, Q(kind=Kind.XP), 12),
        "karma": karma.uses_tokens and _latest(me, Q(kind=Kind.KARMA), 12),
        # The lines for staff alone repeat the others, for the record.
        "status": _latest(me, Q(kind=Kind.STATUS, audience__lt=Audience.STAFF), 8),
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
