from django.urls import reverse

from chronicle.journal.writing import open_entry
from chronicle.members.services import enrol
from sheets.conditions.services import begin
from sheets.spent.services import METTLE, RENEWED, set_spent
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, Id, Route
from tests.support.game import Game

ODD = ("physical", f"Odd{MARKUP}")


class Live(Route):
    """The furnished chronicle plays the table rulebook, so this row is in its members' live one."""

    def url(self, house, swap=None, **query):
        here, there = (reverse("home", args=[each.slug]) for each in (house, house.live))
        return super().url(house, swap, **query).replace(here, there, 1)


ROUTES = [
    Live(
        "refresh_traits",
        get=SCENE_RUNNERS,
        post=SCENE_RUNNERS,
        form={"whom": "ticked", "characters": Id("spender")},
        reads=("characters",),
    ),
    Live("clear_mettle", ("spender",), post=SCENE_RUNNERS),
]
# She is the owner's, and the copy that a phone keeps spans her chronicles.
SECRETS = {"spender": SCENE_RUNNERS + OWNER}


def _spender(live, name, player):
    character = live.character(name + MARKUP, player=player, traits={ODD: 2})
    with open_entry(live.narrator, "test.spend", "A challenge") as entry:
        set_spent(entry, character, {ODD: 1})
        begin(entry, character, RENEWED, "Physical renewed", trait="Physical")
        begin(entry, character, METTLE, "Mettle: aggravated", trait="aggravated")
    return character


def furnish(house):
    live = house.live = Game(f"{house.slug}-by-night", "live", systems=[])
    theirs = {
        who: enrol(live.storyteller, getattr(house, who).user, getattr(house, who).role)
        for who in MEMBERS
    }
    house.spender = _spender(live, mark("spender"), theirs["owner"])


def crowd(house):
    for n in range(30):
        _spender(house.live, f"Brawler {n}", house.live.member(f"brawler{n}"))
