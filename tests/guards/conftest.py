from copy import deepcopy

import pytest
from django.db import connection, transaction

from tests.guards.house import House
from tests.guards.routes import SUBJECTS
from tests.guards.routes.row import SIGNED_IN
from tests.guards.tables import everything, watched
from tests.support.emptying import empty_the_database


def furnish():
    house, elsewhere = House("canyon"), House("elsewhere")
    for subject in SUBJECTS:
        subject.furnish(house)
        subject.furnish(elsewhere)
    house.elsewhere, house.outsider = elsewhere, elsewhere.storyteller
    house.admit(*SIGNED_IN, "coterie_mate")
    elsewhere.admit("storyteller")
    assert house.differences() == []
    house.reconciled = True
    return house


@pytest.fixture(scope="package")
def built(django_db_setup, django_db_blocker):
    """Committed, since PostgreSQL cannot vacuum what the tests roll back inside one transaction."""
    with django_db_blocker.unblock():
        with transaction.atomic():
            house = furnish()
            # Work that waits for a commit stays waiting, for the pages to show.
            connection.run_on_commit.clear()
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")
        rows = everything()
    yield house, rows
    with django_db_blocker.unblock():
        empty_the_database()


@pytest.fixture(scope="module")
def furnished(built, django_db_blocker):
    """A copy for each file, since a service may change the objects that it is handed."""
    house, _ = built
    with django_db_blocker.unblock():
        yield deepcopy(house)


@pytest.fixture
def house(built, furnished, db):
    with watched(built[1]):
        yield furnished


@pytest.fixture
def route(request, house, settings):
    """A row of the table, made ready. Parametrize it with `indirect=True`."""
    if request.param.prepare:
        request.param.prepare(house, settings)
    return request.param
