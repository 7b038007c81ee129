"""The pages for tokens. The API itself has a table of its own, in tests/guards/api_table.py."""

from desk.api import tokens
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, STORYTELLER, Route, Text

ROUTES = [
    Route("tokens", get=MEMBERS, post=MEMBERS, form={"name": Text("Dice bot")}, reads=("before",)),
    Route("revoke_token", ("api_token",), post=STORYTELLER + OWNER),
]
SECRETS = {"tokenname": (*STORYTELLER, "coterie_mate")}


def furnish(house):
    house.api_token = tokens.find(tokens.issue(house.owner, f"Bot{MARKUP}"))
    tokens.issue(house.coterie_mate, mark("tokenname"))


def crowd(house):
    for n in range(30):
        tokens.issue(house.owner if n % 2 else house.other_player, f"Bot {n}")
