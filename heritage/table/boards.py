"""The live part of a game's page, drawn once for each seat and once for onlookers."""

from django.urls import reverse

from chronicle.push.publishing import Update, publish
from heritage.campaign.book import the_story
from heritage.cards.box import the_box
from heritage.matches.models import Match, Stage
from heritage.matches.reading import chairs_of, names_of, recent_events, stamp_of, state_of
from heritage.table.drawing import draw
from heritage.table.sitting import sit

ONLOOKER = "onlooker"
# Enough for two rounds of four, and for a look that is still worth remembering.
RECENT, WHOLE_GAME = 240, 3000


def address(match: Match, name: str = "heritage_match") -> str:
    return reverse(name, args=[match.chronicle.slug, match.pk])


def audience_of(member_id: int) -> str:
    """By member, so that her stream follows her if she gives up her seat or takes it back."""
    return f"member{member_id}"


def version_of(match: Match) -> int:
    """It orders pushes. It counts secret moves too, and never leaves the server."""
    return match.version + match.length


class Board:
    def __init__(self, match: Match) -> None:
        self.match, self.state, self.names = match, state_of(match), names_of(match)

    def html(self, place: int | None) -> str:
        match, slug = self.match, self.match.chronicle.slug
        running = match.stage == Stage.PLAYING
        campaign = match.campaign_game and reverse(
            "heritage_campaign", args=[slug, match.legacy_id]
        )
        return draw(
            sit(the_box(), self.state, place, self.names, running=running),
            recent_events(match, place, RECENT if running else WHOLE_GAME),
            here=address(match),
            stamp=stamp_of(match, place),
            abandoned=match.stage == Stage.ABANDONED,
            legacy=reverse("legacy", args=[slug, match.legacy_id]),
            campaign=campaign,
            closes_chapter=match.campaign_game and the_story().closes_chapter(match.campaign_game),
        )

    def everyone(self, only: int | None = None) -> Update:
        parts = {ONLOOKER: self.html(None)} if only is None else {}
        for chair in chairs_of(self.match):
            if chair.sitter and only in (None, chair.place):
                parts[audience_of(chair.sitter.pk)] = self.html(chair.place)
        return Update(version_of(self.match), parts)


def tell_everyone(match: Match, *, only: int | None = None) -> None:
    """`only` is a seat whose move nobody else may know of."""

    def drawn() -> Update:
        # Afresh, since the caller's copy may hold chairs as they were before its change.
        now = Match.objects.select_related("chronicle").get(pk=match.pk)
        return Board(now).everyone(only)

    publish(address(match, "heritage_match_stream"), drawn)
