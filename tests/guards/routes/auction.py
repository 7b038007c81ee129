"""A chronicle of its own, since cards are dealt only once a chapter's story has ended."""

from django.urls import reverse

from chronicle.members.services import enrol
from karma.auction import services
from karma.auction.dealing import deal_table
from karma.auction.rules.bidding import End, Open
from karma.auction.rules.deals import COVERAGE, Deal
from karma.cards.rules.deck import MAJORS
from karma.chapters.services import begin_chapter, end_chapter
from sheets.models import Character
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route
from tests.support.game import Game

OTHER = ("other_player",)


class AtTable(Route):
    def url(self, house, swap=None, **query):
        here, there = (reverse("home", args=[each.slug]) for each in (house, house.saleroom))
        return super().url(house, swap, **query).replace(here, there, 1)


ROUTES = [
    AtTable(
        "auctions",
        ("ending_chapter",),
        get=MEMBERS,
        post=STORYTELLER,
        form={"way": "coverage", "number": 3},
        reads=("tables",),
    ),
    AtTable(
        "auction",
        ("auction",),
        get=MEMBERS,
        post=STORYTELLER + OWNER,
        told_no=("narrator", *OTHER),
        form={"do": "Open", "card": MAJORS[1].key, "amount": 1},
        reads=("screen",),
    ),
    AtTable("auction_stream", ("auction",), get=MEMBERS, reads=("screen",)),
]
SECRETS = {"bidder": STAFF + OTHER}


def _deal(house, *characters):
    teller, chapter = house.saleroom.storyteller, house.ending_chapter
    return deal_table(teller, chapter, characters, Deal(COVERAGE, 3), deck=lambda: MAJORS)


def furnish(house):
    game = house.saleroom = Game(f"{house.slug}-saleroom", "karmic", systems=["karma"])
    theirs = {
        who: enrol(game.storyteller, getattr(house, who).user, getattr(house, who).role)
        for who in MEMBERS
    }
    hers = game.character(f"Paddle{MARKUP}", player=theirs["owner"])
    hidden = game.character(mark("bidder") + MARKUP, player=theirs["other_player"], revealed=False)
    game.character(f"Latecomer{MARKUP}")
    house.ending_chapter = begin_chapter(game.storyteller, MARKUP)
    end_chapter(game.storyteller, house.ending_chapter)
    house.auction = _deal(house, hidden, hers)
    services.act(hidden.player, house.auction, Open(stamp=0, card=MAJORS[0].key, amount=2))


def crowd(house):
    game = house.saleroom
    late = Character.objects.get(player=game.player)
    for n in range(30):
        game.character(f"Understudy {n}")
        services.act(game.storyteller, _deal(house, late), End(stamp=0))
