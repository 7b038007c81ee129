"""The route table. Every guard reads it, so a new route needs one row in its app's file."""

from tests.guards.routes import accounts, chronicle, desk, downtime, sheets

ROUTES = [*accounts.ROUTES, *chronicle.ROUTES, *sheets.ROUTES, *downtime.ROUTES, *desk.ROUTES]
PAGES = [route for route in ROUTES if route.get]
FORMS = [route for route in ROUTES if route.post]
