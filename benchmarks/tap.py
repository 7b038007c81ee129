"""A narrator's tap in a fight, until a hall of phones has it, against until one has."""

import gzip
import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from time import perf_counter
from urllib.parse import urlencode

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from benchmarks.bench import Bench
from benchmarks.databases import copied
from benchmarks.history import SLUG
from benchmarks.phones import Phones
from benchmarks.report import head, judged, ms, row
from benchmarks.serving import HOST, PATIENCE_SECONDS, served, session_cookie
from benchmarks.timing import medians
from chronicle.members.services import enrol
from chronicle.models import Member, Role, User
from combat.fights import services
from combat.fights.commands import obey
from combat.fights.engines import scene_of
from combat.fights.models import Fight
from sheets.models import Character, State

MOST_GROWTH = 3
PHONES, COMBATANTS = 300, 40
PHONES_WHEN_SMALL, COMBATANTS_WHEN_SMALL = 30, 8
PAGES_TO_A_TAP = 3


def table(bench: Bench) -> Iterator[str]:
    phones, most = (
        (PHONES_WHEN_SMALL, COMBATANTS_WHEN_SMALL) if bench.small else (PHONES, COMBATANTS)
    )
    with copied(bench.usual) as copy, served(copy) as port:
        staff = Member.objects.filter(chronicle__slug=SLUG)
        narrator = staff.filter(role=Role.NARRATOR).earliest("pk")
        storyteller = staff.filter(role=Role.STORYTELLER).earliest("pk")
        played = Character.objects.filter(
            chronicle__slug=SLUG, state=State.IN_PLAY, player__active=True, player__role=Role.PLAYER
        )
        cast = list(played.select_related("player__user").order_by("pk")[:most])
        players = list(dict.fromkeys(her.player for her in cast if her.player))
        with transaction.atomic():
            hall = [*players, narrator, storyteller]
            hall += [_onlooker(storyteller, n) for n in range(phones - len(hall))]
            cookies = [session_cookie(each.user) for each in hall if each.user]
        # Two fights of the same cast, so that the taps can take turns.
        quiet, crowded = _begun(narrator, cast), _begun(narrator, cast)
        with (
            closing(Phones(port, _stream(quiet), cookies[:1])) as one,
            closing(Phones(port, _stream(crowded), cookies)) as many,
        ):
            one.await_snapshots()
            many.await_snapshots()
            tap = partial(_tap, port, cookies[len(players)])
            trials = [partial(tap, quiet, one), partial(tap, crowded, many)]
            to_one, to_all = medians(trials, max(bench.repeats // PAGES_TO_A_TAP, 1))
    way = "through Redis" if settings.REDIS_URL else "in one process"
    yield from head(f"A tap among {len(cast)} combatants, {way}", "kB sent", "ms", "× one phone")
    yield row("Reaching one player's phone", _sent(one), ms(to_one), "")
    yield row(
        f"Reaching {phones}: {len(players)} players, 2 narrators and onlookers",
        _sent(many),
        ms(to_all),
        judged(round(to_all / to_one, 2), MOST_GROWTH),
    )


def _onlooker(storyteller: Member, number: int) -> Member:
    """An auditor, since a player can follow only a fight that she is in."""
    user = User.objects.create(username=f"onlooker{number}", name=f"Onlooker {number}")
    return enrol(storyteller, user, Role.AUDITOR)


def _begun(narrator: Member, cast: Sequence[Character]) -> Fight:
    fight = services.start(narrator, "The whole hall")
    services.enter(narrator, fight, cast)
    obey(narrator, fight, {"do": "Begin", "at": _stamp(fight)})
    return fight


def _stamp(fight: Fight) -> str:
    fight.refresh_from_db()
    return scene_of(fight).moment_stamp


def _stream(fight: Fight) -> str:
    return reverse("fight_stream", args=[SLUG, fight.pk])


def _tap(port: int, cookie: str, fight: Fight, phones: Phones) -> float:
    """End a turn, which changes every page. In wall time, since the work is another process's."""
    token = secrets.token_hex(16)
    body = urlencode({"do": "EndTurn", "at": _stamp(fight), "once": token})
    headers = {
        "Accept-Encoding": "gzip",
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"{cookie}; {settings.CSRF_COOKIE_NAME}={token}",
        "X-CSRFToken": token,
        "X-Live": "1",
    }
    with closing(HTTPConnection(HOST, port, timeout=PATIENCE_SECONDS)) as connection:
        connection.connect()
        began = perf_counter()
        connection.request("POST", reverse("fight", args=[SLUG, fight.pk]), body, headers)
        phones.await_snapshots()
        taken = perf_counter() - began
        reply = connection.getresponse()
        if reply.status != 200 or json.loads(gzip.decompress(reply.read()))["refusal"]:
            raise RuntimeError(f"The tap was refused, with status {reply.status}.")
    return taken


def _sent(phones: Phones) -> str:
    return f"{sum(map(len, phones.shown.values())) / 1000:,.0f}"
