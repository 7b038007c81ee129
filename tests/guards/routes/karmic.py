"""The members' karmic chronicle, which the karma app's rows are tried in."""

from django.urls import reverse

from chronicle.members.services import enrol
from karma.chapters.services import begin_chapter
from sheets.models import Creature
from tests.guards.house import MARKUP
from tests.guards.routes.row import MEMBERS, Route
from tests.support.game import Game
from tests.support.karma import with_lore


class Karmic(Route):
    def url(self, house, swap=None, **query):
        here, there = (reverse("home", args=[each.slug]) for each in (house, house.karmic))
        return super().url(house, swap, **query).replace(here, there, 1)


ROUTES = []
SECRETS = {}


def furnish(house):
    game = house.karmic = with_lore(Game(f"{house.slug}-at-dusk", "karmic", systems=["karma"]))
    house.in_karmic = theirs = {
        who: enrol(game.storyteller, getattr(house, who).user, getattr(house, who).role)
        for who in MEMBERS
    }
    house.luminary = game.character(f"Lumen{MARKUP}", player=theirs["owner"], kind=Creature.MORTAL)
    house.rival = game.character(f"Rival{MARKUP}", player=theirs["other_player"])
    house.chapter = begin_chapter(game.storyteller, MARKUP)


def crowd(house):
    for n in range(30):
        house.karmic.character(f"Bidder {n}", player=house.karmic.member(f"bidder{n}"))
