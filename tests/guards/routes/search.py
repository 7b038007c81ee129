"""Search. Every marked secret begins with these letters, so the crawl sees what they find."""

from tests.guards.routes.row import MEMBERS, Route

ROUTES = [Route("search", get=MEMBERS, query={"q": "zq"}, reads=("q", "kind"))]
SECRETS = {}


def furnish(house):
    pass


def crowd(house):
    pass
