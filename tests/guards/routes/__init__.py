"""The route table. Every guard reads it, so a new route needs one row in its app's file."""

from tests.guards.routes import (
    accounts,
    api,
    auction,
    beast,
    blood,
    boons,
    campaign,
    cards,
    chapters,
    checks,
    chronicle,
    creation,
    desk,
    downtime,
    editor,
    effects,
    exports,
    fights,
    filed,
    games,
    ground,
    heritage_cards,
    heritage_rules,
    heritage_table,
    history,
    house_rules,
    hunting,
    imports,
    influence,
    influence_reports,
    items,
    karmic,
    ledger,
    lineage,
    matches,
    offices,
    offline,
    orders,
    outbox,
    paper,
    periods,
    plots,
    purchases,
    queue,
    rumours,
    search,
    sheets,
    spent,
    status,
    stewarding,
    theft,
    transformation,
)

ROUTES = [*accounts.ROUTES, *chronicle.ROUTES, *sheets.ROUTES, *downtime.ROUTES, *desk.ROUTES]
ROUTES += [*heritage_rules.ROUTES, *stewarding.ROUTES]
# These also furnish the chronicle, crowd it, and name who may read each secret that they plant.
SUBJECTS = [creation, purchases, blood, beast, items, history, house_rules]
SUBJECTS += [ledger, status, offices, boons, rumours, influence_reports, periods, influence, checks]
SUBJECTS += [ground, hunting, orders, theft, filed, queue, effects, editor, spent, fights]
SUBJECTS += [games, plots, paper, search, offline, outbox]
SUBJECTS += [karmic, chapters, cards, auction, transformation]
SUBJECTS += [matches, heritage_table, heritage_cards, campaign, lineage]
SUBJECTS += [imports, exports, api]
ROUTES += [route for subject in SUBJECTS for route in subject.ROUTES]
PAGES = [route for route in ROUTES if route.get]
FORMS = [route for route in ROUTES if route.post]
