"""The calendar as iCalendar, at an address that is each member's own."""

import re
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.db.models import Count, Max
from django.utils.crypto import salted_hmac
from icalendar import Calendar, Event

from chronicle import clock
from chronicle.journal.tracking import Kind
from chronicle.models import Line, Member
from desk.games.models import Feed, Game, Stage
from desk.games.reading import games_for

KEPT = timedelta(days=400)
# iCalendar's text has no way to hold these.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def renew_feed(member: Member) -> None:
    """Any earlier address stops working."""
    Feed.objects.update_or_create(member=member, defaults={"token": secrets.token_urlsafe(24)})


def calendar_for(member: Member, absolute: Callable[[str], str]) -> bytes:
    chronicle = member.chronicle
    calendar = Calendar()
    calendar.add("prodid", "-//Nightledger//Games//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _text(chronicle.name))
    calendar.add("x-published-ttl", "PT6H")
    # A calendar program takes a change only if its number has risen, as the journal's count has.
    lines = Line.objects.filter(chronicle=chronicle, kind=Kind.GAME, subject=Game.subject)
    changes = lines.values_list("subject_id").annotate(Count("pk"), Max("entry__at"))
    changed = {pk: (count, at) for pk, count, at in changes}
    for game in games_for(member).filter(ends__gte=clock.now() - KEPT).order_by("starts", "pk"):
        count, at = changed.get(game.pk, (1, game.starts))
        event = Event()
        uid = salted_hmac("game", f"{chronicle.slug} {game.pk}", algorithm="sha256").hexdigest()
        event.add("uid", f"{uid[:32]}@nightledger")
        event.add("sequence", count - 1)
        event.add("dtstamp", at)
        event.add("dtstart", game.starts)
        event.add("dtend", game.ends)
        event.add("summary", _text(game.title))
        event.add("status", "CANCELLED" if game.stage == Stage.CANCELLED else "CONFIRMED")
        event.add("url", absolute(member.url("game", game.pk)))
        for name, text in (("location", game.place), ("description", game.about)):
            if text:
                event.add(name, _text(text))
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _text(text: str) -> str:
    return CONTROLS.sub("", text)
