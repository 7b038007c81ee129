from heritage.campaign.book import the_story
from heritage.campaign.services import decide
from tests.guards.house import MARKUP
from tests.guards.routes.row import MEMBERS, OWNER, STORYTELLER, Route, Text
from tests.support.campaign import enter_games
from tests.support.heritage import a_legacy

ROUTES = [
    Route(
        "heritage_campaign",
        ("saga",),
        get=MEMBERS,
        post=STORYTELLER + OWNER,
        form={"option": "cull", "reason": Text("She is abroad")},
        system="heritage",
    ),
]
SECRETS = {}


def _play(house, *missions):
    enter_games(house.saga, house.finished_match, [house.owner, house.other_player], *missions)


def furnish(house):
    house.saga = a_legacy(house.owner, f"Saga{MARKUP}"[:60])
    _play(house, ["c-the-catacomb-map"], ["c-knights-without-a-master"], ["c-the-caffa-galleys"])


def crowd(house):
    for chapter in the_story().chapters[:-1]:
        decide(house.owner, house.saga, next(iter(chapter.options)))
        _play(house, [], [], [])
