"""Building the demo, through the same services that the pages call."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Window
from django.db.models.functions import RowNumber

from chronicle import clock
from chronicle.chronicles.services import change_settings, settings_of, usual_settings
from chronicle.members.services import enrol, invite
from chronicle.models import Chronicle, Member, Notice, Role, User
from chronicle.refusal import Refusal
from desk.demo import cast
from desk.demo.lives import (
    announcements,
    beast,
    blood,
    boons,
    checks,
    creation,
    effects,
    fights,
    filed,
    games,
    ground,
    heritage,
    history,
    house_rules,
    hunting,
    influence,
    items,
    karma,
    ledger,
    lineage,
    offices,
    orders,
    periods,
    plots,
    purchases,
    queue,
    rumours,
    status,
    theft,
)
from desk.demo.past import Troupe, live_through
from desk.demo.sundown.build import build_sundown
from desk.founding.services import found
from sheets.characters.services import Version, create_character
from sheets.coteries.services import form_coterie
from sheets.models import Character, Creature

CHARACTERS, NIGHTS = 24, 30
# How many of her latest notices each member has yet to read.
UNREAD = 5
CHRONICLES = (("penance", "Holding Penance", "table"), ("elysium", "Elysium by Night", "live"))
LIVES = (
    *(creation, purchases, blood, beast, items, history, house_rules),
    *(ledger, status, offices, boons, rumours, periods),
    *(ground, hunting, orders, theft, influence, periods, filed, queue, effects, checks),
    *(fights, plots, games, announcements, karma, heritage, lineage),
)
STAFF = (Role.STORYTELLER, Role.NARRATOR, Role.AUDITOR)


def is_built() -> bool:
    return User.objects.filter(is_demo=True).exists()


@transaction.atomic
def build_demo(*, characters: int = CHARACTERS, nights: int = NIGHTS) -> None:
    if is_built():
        raise Refusal("The demo is already built here. To start again, use an empty data folder.")
    if User.objects.exists():
        raise Refusal(
            "This installation has real accounts, so the demo stays out of it. "
            "Point NIGHTLEDGER_DATA at an empty folder, and unset DATABASE_URL."
        )
    users = open_accounts(characters)
    for slug, name, book in CHRONICLES:
        build_chronicle(users, slug, name, book, nights=nights)
    build_sundown(users)
    _read_older_notices()


def _read_older_notices() -> None:
    """A month's notices, all unread, would bury the few that a visitor can act on."""
    age = Window(RowNumber(), partition_by="member", order_by="-pk")
    older = Notice.objects.annotate(age=age).filter(age__gt=UNREAD)
    Notice.objects.filter(pk__in=older.values("pk")).update(read=True)


def open_accounts(players: int) -> list[User]:
    """The storyteller's, the narrator's, the auditor's, and then the players'."""
    people = [(role.value, f"The {role.label}") for role in STAFF]
    people += [(f"player{n}", f"Player {n}") for n in range(1, players + 1)]
    # No account has a password: the only way in is the demo's one-click sign-in.
    return User.objects.bulk_create(
        User(username=username, name=name, is_demo=True, password=make_password(None))
        for username, name in people
    )


def build_chronicle(users: list[User], slug: str, name: str, book: str, *, nights: int) -> None:
    rng = Random(slug)
    began = clock.now() - timedelta(days=nights, hours=2)
    usual = replace(usual_settings(name, book), time_zone="America/Denver")
    with clock.stopped_at(began):
        _, storyteller = found(
            users[0],
            slug=slug,
            book=book,
            start=date(1994, 3, 1),
            settings=replace(usual, automatic=False),
            with_penance=True,
        )
        assert isinstance(storyteller, Member)
        troupe = _gather(storyteller, users[1:], rng)
    live_through(troupe, nights, began, rng)
    for minutes, subject in enumerate(LIVES):
        with clock.stopped_at(began + timedelta(days=nights, minutes=80 + minutes)):
            subject.play(troupe, rng)
    change_settings(storyteller, usual, seen=settings_of(Chronicle.objects.get(slug=slug)))
    invite(storyteller, Role.PLAYER, days=30)


def _gather(storyteller: Member, users: list[User], rng: Random) -> Troupe:
    narrator = enrol(storyteller, users[0], Role.NARRATOR)
    enrol(storyteller, users[1], Role.AUDITOR)
    book = storyteller.chronicle.book

    def make(
        details: dict[str, Any], *, extra: int = 0, sphere: str = "", xp: int = 0, place: int = -1
    ) -> Character:
        traits = cast.deal_traits(book, details, rng, extra=extra) | ledger.opening_seats(place)
        if sphere:
            traits["influence", sphere] = 5
        return create_character(
            storyteller,
            Version(details | {"predator_type": cast.predator_type(book, details, traits)}, traits),
            xp=Decimal(xp),
            purse=rng.randrange(20, 400) * 100,
            reason="Made at the first session",
        )

    players = []
    coterie = None
    for number, (user, name) in enumerate(zip(users[2:], cast.names(), strict=False)):
        member = enrol(storyteller, user, Role.PLAYER)
        if number % 5 == 0:
            lap, place = divmod(number // 5, len(cast.COTERIES))
            coterie = form_coterie(
                storyteller, cast.COTERIES[place] + (f" {lap + 1}" if lap else "")
            )
        details = cast.neonate(number, name, rng) | {"player_id": member.pk}
        # Every fifth character banks alone.
        details["coterie_id"] = coterie.pk if coterie and number % 5 != 4 else None
        players.append((member, make(details, xp=12 if number == 0 else 4, place=number)))
    for name, concept, clan, generation, sphere in cast.ELDERS:
        elder = {"name": name, "concept": concept, "clan": clan, "generation": generation}
        make(elder | {"claimed_clan": clan, "acknowledged": True}, extra=4, sphere=sphere)
    make({"name": "Orrin Tuck", "kind": Creature.GHOUL, "concept": "The Prince's driver"})
    hidden = {"name": "The Lodger", "concept": "What the mine closed on", "revealed": False}
    lodger = make(hidden | {"clan": "Tzimisce", "generation": 8, "settles": True}, extra=3)
    return Troupe(storyteller, narrator, players, lodger)
