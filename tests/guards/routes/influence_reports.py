"""A period of influence actions, released before the one that the house has open."""

from salon.actions import ruling
from salon.actions.models import Report
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import OWNER, STAFF, Route
from tests.salon.actions.steps import files, holder, report_of
from tests.support.periods import opened, released

ROUTES = [
    Route("influence_report", ("report",), get=STAFF + OWNER, system="influence"),
    Route("influence_review", ("reported",), case="released", get=STAFF, system="influence"),
]
SECRETS = {"favour": STAFF + OWNER, "answer": STAFF + OWNER, "method": STAFF, "rival": STAFF}


def furnish(house):
    house.reported = opened(house, f"Autumn{MARKUP}")
    house.rival = holder(house, mark("rival"), played=False, revealed=False, Underworld=2)
    favour = files(house, house.ada, "Underworld", "favour", 1, words=mark("favour") + MARKUP)
    ruling.rule_on(house.storyteller, favour, answer=mark("answer") + MARKUP)
    files(house, house.ada, "Underworld", "watch", 1)
    files(house, house.rival, "Underworld", "attack", 1, house.ada, words=mark("method") + MARKUP)
    released(house, house.reported)
    house.report = report_of(house.ada)


def crowd(house):
    report = house.report
    where = {"chronicle": house.chronicle, "period": house.reported, "character": house.ada}
    Report.objects.bulk_create(Report(lines=report.lines, **where) for _ in range(30))
    Report.objects.filter(pk=report.pk).update(lines=report.lines * 30)
