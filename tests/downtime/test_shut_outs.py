"""Pages about one character that could name another, whom the reader is shut out of."""

from dataclasses import asdict

import pytest

from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.plots.shutting import shut_out
from downtime.holdings.rules import Tier
from downtime.holdings.services import amend_place
from downtime.theft.services import steal
from salon.rumours.rules import Aim
from tests.downtime.effects.steps import answered, attach
from tests.downtime.steps import hold
from tests.sheets.beast.steps import vampire
from tests.support.filling import words
from tests.support.game import fresh

NAME = "Zenobia"


@pytest.fixture
def hidden(game):
    her = game.character(NAME, player=None, revealed=False, xp=50)
    shut_out(game.storyteller, game.narrator, her)
    return her


def named_to(game, route, pk):
    readers = (game.storyteller, game.narrator)
    replies = [game.client(each).get(game.url(route, pk)) for each in readers]
    assert [each.status_code for each in replies] == [200, 200]
    return [NAME in words(each) for each in replies]


def test_a_theft_does_not_name_her_as_the_holder(game, hidden):
    site = game.town()[0]
    hold(game, hidden, site)
    theft = steal(game.player, vampire(game), site, "The account book")
    assert named_to(game, "theft", theft.pk) == [True, False]


@pytest.mark.parametrize("aim", ["everyone", "by name"])
def test_an_answers_rumour_does_not_name_her_as_a_hearer(game, hidden, aim):
    filing = answered(game, game.character())
    aimed = Aim(everyone=True) if aim == "everyone" else Aim(characters=(hidden.pk,))
    attach(game, filing, "rumour", text="The well is dry.", aimed=asdict(aimed))
    assert named_to(game, "release_period", filing.period_id) == [True, False]
    assert named_to(game, "effects", filing.pk) == [aim == "by name", False]


def test_an_answers_status_does_not_name_her_as_its_giver(game, hidden):
    filing = answered(game, game.character())
    attach(game, filing, "status", text="For valour", granted_by=hidden, override="Agreed")
    assert named_to(game, "effects", filing.pk) == [True, False]


def test_a_refused_amendment_does_not_name_her_as_the_holder(game, hidden):
    site, other = game.town()[0], game.member("Colleague", Role.STORYTELLER)
    hold(game, hidden, site)
    shut_out(game.storyteller, other, hidden)
    asked = {"tier": Tier.UNCONTESTED, "banked": 0, "seen": (0, 0), "reason": "A gift"}
    with pytest.raises(Refusal, match=r"^Someone unknown holds"):
        amend_place(fresh(other), game.character(), site, **asked)
