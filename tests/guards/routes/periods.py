from tests.guards.routes.row import MEMBERS, Route

ROUTES = [Route("downtime", get=MEMBERS)]
SECRETS = {}


def furnish(house):
    pass


def crowd(house):
    pass
