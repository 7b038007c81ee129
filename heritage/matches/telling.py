"""Notices. None says anything that an onlooker could not see at the table."""

from collections.abc import Iterable

from django.urls import reverse

from chronicle import clock
from chronicle.figures import listed
from chronicle.models import Member, Notice
from chronicle.notices.services import Word, tell
from heritage.engine.rules.state import State
from heritage.matches.models import Match, may_play
from heritage.matches.reading import chairs_of


def address(match: Match) -> str:
    """Its table, or until it has one its legacy's page."""
    name, pk = ("heritage_match", match.pk) if match.version else ("legacy", match.legacy_id)
    return reverse(name, args=[match.chronicle.slug, pk])


def tell_of(match: Match, members: Iterable[Member | None], text: str, url: str = "") -> None:
    url = url or address(match)
    tell(Word(each.pk, f"Heritage: {text}", url) for each in members if each and may_play(each))


def tell_table(match: Match, text: str, but: Member | None, url: str = "") -> None:
    members = (chair.player.member for chair in chairs_of(match))
    tell_of(match, (each for each in members if each != but), text, url)


def call(match: Match, state: State) -> None:
    """One notice a turn. If the same turn comes back to her, that notice is unread again."""
    if match.live or not match.waits_for or not match.version:
        return
    hers = chairs_of(match)[state.turn].sitter == match.waits_for
    if state.phase == "play" and hers:
        text = f"it is your turn in {match.legacy}, round {state.round} of {state.rules.rounds}."
    else:
        text = f"a choice is yours in {match.legacy}."
    topic = f"{_topic(match)}{state.phase} {state.round} {state.turn}"
    fresh = {"text": f"Heritage: {text}", "url": address(match), "at": clock.now(), "read": False}
    Notice.objects.update_or_create(member=match.waits_for, topic=topic, defaults=fresh)


def answered(member: Member, match: Match) -> None:
    calls = Notice.objects.filter(member=member, read=False, topic__startswith=_topic(match))
    calls.update(read=True)


def ended(match: Match, present: Member | None) -> None:
    if match.live:
        return
    best = max(chair.score or 0 for chair in chairs_of(match))
    winners = listed([str(chair) for chair in chairs_of(match) if chair.score == best])
    tell_table(match, f"{winners} won game {match.number} of {match.legacy} with {best}.", present)


def _topic(match: Match) -> str:
    return f"heritage {match.pk} "
