"""What every scene is given: the long chronicle's people, and a way to name a page."""

from decimal import Decimal
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet

from benchmarks.browser import STRANGER
from benchmarks.crawl import route_of
from benchmarks.history import SLUG
from benchmarks.pages import PLAYER, STORYTELLER, Page
from chronicle.models import Member
from sheets.characters.rules import TraitKey
from sheets.characters.services import Version, create_character, version_of
from sheets.models import Character, State


class Stage:
    def __init__(self, slug: str = SLUG) -> None:
        self.slug = slug
        self.storyteller = self.member(STORYTELLER)
        self.chronicle = self.storyteller.chronicle

    def member(self, username: str) -> Member:
        members = Member.objects.select_related("chronicle", "user")
        return members.get(chronicle__slug=self.slug, user__username=username)

    @cached_property
    def narrator(self) -> Member:
        return self.member("narrator")

    @cached_property
    def player(self) -> Member:
        return self.member(PLAYER)

    @cached_property
    def hers(self) -> Character:
        """The first player's character, who has the longest history."""
        return self.cast.filter(player=self.player).earliest("pk")

    @property
    def cast(self) -> QuerySet[Character]:
        return Character.rows_of(self.chronicle.pk).filter(state=State.IN_PLAY).order_by("pk")

    def extra(
        self, name: str, traits: dict[TraitKey, int] | None = None, **details: Any
    ) -> Character:
        """A new vampire with the first player's traits, so that no scene depends on the dice."""
        # Seats of Influence are scarce, and Status is for the scene to give.
        held = version_of(self.hers).traits.items()
        copied = {key: dots for key, dots in held if key[0] not in ("influence", "status")}
        usual = {"name": name, "clan": "Brujah", "generation": 12, "predator_type": "Alleycat"}
        wanted = Version(usual | details, copied | (traits or {}))
        return create_character(
            self.storyteller, wanted, xp=Decimal(30), override=True, reason="For the scene"
        )


def page(reader: Member, route: str, *args: object, state: str = "", **query: str) -> Page:
    """One of her chronicle's pages. `state` tells it from the same route's other rows."""
    assert reader.user
    address = reader.url(route, *args) + (f"?{urlencode(query)}" if query else "")
    return page_at(reader.user.username, address, state=state)


def page_at(reader: str, address: str, *, state: str = "") -> Page:
    name = ", ".join(filter(None, (f"`{route_of(address)}`", reader, state)))
    return Page(name, reader, address)


def open_page(address: str, *, session: str = "") -> Page:
    return Page(f"`{route_of(address)}`, {STRANGER}", STRANGER, address, session=session)
