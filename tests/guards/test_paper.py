"""Paper that reaches a player holds no marked secret that is not hers, whoever printed it."""

import pytest

from tests.desk.paper.steps import pages_of, planned, printed, text_of
from tests.guards.house import MARKUP, mark
from tests.guards.test_secrets import KNOWS, SECRETS

PERSONAL = "sheets cards news"


def secrets_in(job):
    # A heading's letters are spaced out, and its small capitals may be read as either case.
    text = text_of(job.pdf).replace(" ", "").lower()
    return {name for name in SECRETS if mark(name) in text}


@pytest.mark.parametrize(
    ("who", "character", "at_least"),
    [
        ("owner", "ada", {"name", "clan", "trait", "card", "rumourforada", "releasedanswer"}),
        ("coterie_mate", "cy", {"coterie", "rumourforcoterie"}),
        ("other_player", "bea", set()),
    ],
)
def test_her_paper_has_her_secrets_and_no_others(house, who, character, at_least):
    her = getattr(house, character)
    hers, staffs = (
        secrets_in(printed(member, f"{PERSONAL} precedence", her, whole_past=True))
        for member in (getattr(house, who), house.storyteller)
    )
    assert at_least <= hers <= KNOWS[who]
    assert staffs == hers


def test_the_lists_that_lie_on_the_table_have_no_secret(house):
    job = printed(house.storyteller, "sign_in precedence", game=planned(house))
    signing = pages_of(job.pdf)[0]
    assert "Widow" not in signing and f"Widow{MARKUP}" in text_of(job.pdf)
    assert not secrets_in(job)
