"""The chronicle that is played, and the little that the run does to it from outside."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from random import Random
from typing import Any

from django.db import connection, transaction

from chronicle import clock
from chronicle.chronicles.services import usual_settings
from chronicle.house_rules.services import change_rule
from chronicle.members.services import enrol
from chronicle.models import Chronicle, Member, Role, User
from desk.demo import cast
from desk.founding.services import found
from downtime.models import Site
from sheets.characters.services import Version, create_character
from sheets.items import catalogue
from sheets.items.models import Ware

SLUG, BOOK, FIRST_NIGHT = "soak", "table", date(1994, 3, 1)
PASSWORD = "a long night in Penance"
PLAYERS_TO_A_NARRATOR = 34
DEAREST_CENTS = 100_000


@dataclass(frozen=True)
class World:
    storyteller: Member
    narrators: list[Member]
    # Each with her character's id.
    players: list[tuple[Member, int]]
    # The characters who are owed a card each night.
    settled: frozenset[int]
    sites: list[int]
    wares: list[int]
    traits: list[tuple[str, str]]


@transaction.atomic
def build(players: int) -> World:
    # Half a day from its hour, so that a night falls due only when the run says so.
    hour = (clock.now().hour + 12) % 24
    settings = replace(usual_settings("The soak", BOOK), automatic=True, turn_hour=hour)
    chronicle, teller = found(
        _account("storyteller"),
        slug=SLUG,
        book=BOOK,
        start=FIRST_NIGHT,
        settings=settings,
        with_penance=True,
    )
    assert isinstance(teller, Member)
    change_rule(teller, ("hunting", "hunts_a_week"), 7, reason="So that hunting goes on")
    catalogue.stock(teller)
    book, rng, names = chronicle.book, Random(SLUG), cast.names()

    def make(number: int, **more: Any) -> int:
        details = cast.neonate(number, next(names), rng) | more
        traits = cast.deal_traits(book, details, rng)
        details["predator_type"] = cast.predator_type(book, details, traits)
        version = Version(details, traits)
        return create_character(teller, version, xp=Decimal(200), purse=10**7, reason="Soak").pk

    members = [_enrolled(teller, Role.PLAYER, n) for n in range(players)]
    played = [(member, make(n, player_id=member.pk)) for n, member in enumerate(members)]
    lodger = make(players, settles=True)
    # One who must never get a card.
    make(players + 1)
    narrators = range(1 + players // PLAYERS_TO_A_NARRATOR)
    plain = Ware.rows_of(chronicle.pk).filter(access=0, heavy=False, exotica=False)
    return World(
        storyteller=_loaded(teller),
        narrators=[_enrolled(teller, Role.NARRATOR, n) for n in narrators],
        players=played,
        settled=frozenset([lodger, *(character for _, character in played)]),
        sites=list(Site.rows_of(chronicle.pk).values_list("pk", flat=True)),
        wares=list(plain.filter(price__lte=DEAREST_CENTS).values_list("pk", flat=True)),
        traits=[(key, name) for key in ("talents", "skills") for name in book.group[key].names],
    )


def _enrolled(teller: Member, role: Role, number: int) -> Member:
    return _loaded(enrol(teller, _account(f"{role}{number}"), role))


def _loaded(member: Member) -> Member:
    """With all that her phone reads, so that its thread never takes a connection."""
    return Member.objects.select_related("chronicle", "user").get(pk=member.pk)


def _account(name: str) -> User:
    return User.objects.create_user(name, password=PASSWORD, name=name.title())


def tonight() -> date:
    with _briefly():
        return Chronicle.objects.values_list("night", flat=True).get()


def bring_the_hour() -> None:
    """The schedule turns one night a day, which the run cannot wait for."""
    with _briefly():
        Chronicle.objects.update(next_turn_at=clock.now())


@contextmanager
def _briefly() -> Iterator[None]:
    """A connection that was kept would be dead after PostgreSQL's restart."""
    try:
        yield
    finally:
        connection.close()
