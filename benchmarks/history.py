"""One chronicle and its past, written through the product's services with the demo's cast."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from decimal import Decimal
from random import Random

from chronicle import clock
from chronicle.chronicles.services import usual_settings
from chronicle.members.services import enrol
from chronicle.models import Member, Role, User
from desk.demo import cast
from desk.demo.past import Troupe, live_through
from desk.founding.services import found
from sheets.characters.services import Version, create_character
from sheets.coteries.services import form_coterie
from sheets.models import Character

SLUG = "bench"
BEGAN = datetime(2020, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Size:
    characters: int
    nights: int


def write(size: Size) -> None:
    rng = Random(SLUG)
    with clock.stopped_at(BEGAN):
        _, storyteller = found(
            _account("storyteller"),
            slug=SLUG,
            book="table",
            start=date(1994, 3, 1),
            settings=replace(usual_settings("Holding Penance", "table"), automatic=False),
            with_penance=True,
        )
        assert isinstance(storyteller, Member)
        troupe = _gather(storyteller, size.characters, rng)
    live_through(troupe, size.nights, BEGAN, rng)


def _account(username: str) -> User:
    return User.objects.create_user(username, name=username.title())


def _gather(storyteller: Member, characters: int, rng: Random) -> Troupe:
    def make(details: dict[str, object]) -> Character:
        traits = cast.deal_traits(storyteller.chronicle.book, details, rng)
        return create_character(
            storyteller, Version(details, traits), xp=Decimal(12), purse=200_00, reason="Made"
        )

    narrator = enrol(storyteller, _account("narrator"), Role.NARRATOR)
    players = []
    for number, name in zip(range(characters), cast.names(), strict=False):
        member = enrol(storyteller, _account(f"player{number + 1}"), Role.PLAYER)
        if number % 5 == 0:
            coterie = form_coterie(storyteller, f"Coterie {number // 5 + 1}")
        ties = {"player_id": member.pk, "coterie_id": coterie.pk}
        players.append((member, make(cast.neonate(number, name, rng) | ties)))
    prince, concept, *_ = cast.ELDERS[0]
    make({"name": prince, "concept": concept, "acknowledged": True})
    lodger = make({"name": "The Lodger", "generation": 8, "revealed": False, "settles": True})
    return Troupe(storyteller, narrator, players, lodger)
