import pytest
from django.db import connection

from tests.guards.house import House, undone
from tests.guards.routes import SUBJECTS
from tests.guards.routes.row import SIGNED_IN
from tests.guards.tables import everything, watched


@pytest.fixture(scope="module")
def furnished(django_db_setup, django_db_blocker):
    """Built once for a file, inside a transaction that each test nests within."""
    with django_db_blocker.unblock(), undone():
        house, elsewhere = House("canyon"), House("elsewhere")
        for subject in SUBJECTS:
            subject.furnish(house)
            subject.furnish(elsewhere)
        house.elsewhere, house.outsider = elsewhere, elsewhere.storyteller
        house.admit(*SIGNED_IN, "coterie_mate")
        elsewhere.admit("storyteller")
        assert house.differences() == []
        house.reconciled = True
        # PostgreSQL would otherwise check these rows' deferred keys again after every test.
        connection.check_constraints()
        if connection.vendor == "postgresql":
            # Autovacuum cannot see uncommitted rows, and would have the planner expect none.
            connection.cursor().execute("ANALYZE")
        yield house


@pytest.fixture(scope="module")
def furniture(furnished):
    return everything()


@pytest.fixture
def house(furnished, furniture, db):
    with watched(furniture):
        yield furnished


@pytest.fixture
def route(request, house, settings):
    """A row of the table, made ready. Parametrize it with `indirect=True`."""
    if request.param.prepare:
        request.param.prepare(house, settings)
    return request.param
