"""The list of what is not timed tells the truth. The scenes themselves are played by `--small`."""

from benchmarks.pages import UNTIMED, Page, unreached
from tests.guards.routes import PAGES


def test_a_route_is_listed_as_unreached_until_a_page_is_at_it():
    assert "account_login" in unreached([])
    assert "account_login" not in unreached([Page("Signing in", "player1", "/accounts/login/")])


def test_a_route_that_is_excused_exists_and_is_not_listed_as_well():
    assert set(UNTIMED) <= {row.name for row in PAGES}
    assert not set(UNTIMED) & set(unreached([]))
