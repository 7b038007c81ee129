"""Each role's home page, on the first evening and once the game is under way."""

from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from chronicle.members.services import remove
from desk.home import views
from salon.boons.recording import Debt
from salon.boons.services import record
from sheets.experience.services import award_xp
from sheets.models import State
from sheets.purse.services import spend
from tests.downtime.steps import BOTCH, bank, configure, drain, hurt, mark, undo
from tests.support import drafts


def home(game, role):
    page = game.client(getattr(game, role)).get(game.url("home"))
    assert page.status_code == 200
    return strip_tags(page.text)


def missing(page, *texts):
    return [text for text in texts if text not in page]


@pytest.fixture
def under_way(game):
    other = game.member("other")
    ada, bea = game.character(acknowledged=True), game.character("Beatrix", player=other)
    diner, chapel, *_ = game.town()
    bank(game, ada, diner, 6)
    game.roll(bea, chapel, BOTCH)
    game.turn()
    drain(game, bea)
    hurt(game, bea, 2)
    spend(game.storyteller, bea, 12_58, reason="A debt")
    mark(game, game.character("Cyrus", player=other), State.TORPOR)
    award_xp(game.storyteller, [bea], Decimal(15), category="Story", reason="The eulogy")
    undo(game, game.last_entry())
    award_xp(game.storyteller, [ada], Decimal(2), category="Story", reason="The vigil")
    return game


@pytest.mark.parametrize(
    ("role", "texts"),
    [
        ("player", ["You have no character yet"]),
        ("narrator", ["All quiet", "Find a sheet"]),
        ("auditor", ["No XP has been awarded", "No status has been given"]),
        ("storyteller", ["Make a character", "Lay out the town", "Turn the night"]),
    ],
)
def test_an_empty_home_page_says_what_belongs_there(game, role, texts):
    assert missing(home(game, role), "1 March 1994", *texts) == []


def test_a_storyteller_without_players_is_asked_to_invite_some(game):
    assert "Invite your players" not in home(game, "storyteller")
    remove(game.storyteller, game.player)
    assert "Invite your players" in home(game, "storyteller")


def test_a_player_sees_her_own_character_card_claims_and_notices(under_way):
    page = home(under_way, "player")
    assert missing(page, "Can claim Fixture", "Last night", "$2.58", "Ada earned 2 XP") == []
    assert "Beatrix" not in page


def test_a_narrator_sees_who_is_hungry_hurt_asleep_or_on_notice(under_way):
    texts = ("would wound Beatrix", "2 levels of damage", "In torpor", "On notice: Beatrix")
    assert missing(home(under_way, "narrator"), *texts) == []


def test_a_storyteller_also_sees_arrears_and_what_was_done_lately(under_way):
    page = home(under_way, "storyteller")
    assert missing(page, "would wound Beatrix", "In arrears, −$10.00", "The vigil") == []
    assert "First steps" not in page


def test_an_auditor_sees_xp_status_and_marked_entries(under_way):
    texts = ("The vigil", "Acknowledged", "Reversed: Awarded 15 XP")
    assert missing(home(under_way, "auditor"), *texts) == []


def test_staff_who_play_see_their_own_character_too(game):
    game.character("Her Own", player=game.narrator)
    assert missing(home(game, "narrator"), "Her Own", "Make the Rounds") == []


def test_with_holdings_off_the_town_and_purses_leave_the_home_pages(under_way):
    configure(under_way, systems=[])
    under_way.turn()
    player, storyteller = home(under_way, "player"), home(under_way, "storyteller")
    assert [text for text in ("$", "Rounds", "Can claim") if text in player] == []
    assert [text for text in ("In arrears", "On notice:", "Rounds") if text in storyteller] == []


@pytest.mark.parametrize(
    ("make", "says"),
    [(drafts.written, "is not in play yet"), (drafts.submitted, "is with the storytellers")],
)
def test_a_player_with_a_draft_is_led_to_it_and_not_asked_to_begin_again(game, make, says):
    draft, other = make(game), game.client(game.member("other"))
    for name in ("home", "roster"):
        page = game.client(game.player).get(game.url(name)).text
        assert f"{draft} {says}" in page and game.url("draft", draft.pk) in page
        assert "You have no character yet" not in page
        assert "You have no character yet" in other.get(game.url(name)).text


def test_a_player_can_reach_what_waits_beyond_the_first_few(game, monkeypatch):
    monkeypatch.setattr(views, "MOST_WAITING", 1)
    ada, other = game.character(), game.member("other")
    for name in ("Bea", "Cy"):
        record(
            other,
            Debt(ada, game.character(name, player=other), "minor", "Shelter", True),
        )
    client = game.client(game.player)
    cut, whole = (client.get(game.url("home") + query) for query in ("", "?waiting=all"))
    assert (len(cut.context["waiting"]), len(whole.context["waiting"])) == (1, 2)
    assert "?waiting=all" in cut.text and "?waiting=all" not in whole.text
