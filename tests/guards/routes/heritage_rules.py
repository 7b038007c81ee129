from tests.guards.routes.row import MEMBERS, Route

ROUTES = [Route("heritage_rules", get=MEMBERS, system="heritage")]
