import pytest

from chronicle.members.services import invite
from chronicle.models import Role
from tests.support.game import PASSWORD, Game
from tests.support.signing_in import app_code, mock_discord

pytestmark = pytest.mark.needs("chromium")


def test_she_turns_on_a_second_factor_and_signs_in_with_a_recovery_code(visit):
    game = Game()
    her = visit().sign_in(game.player)
    her.open("/accounts/")
    her.follow("Second factor")
    her.fill({"Your password": PASSWORD})
    her.press("Set it up")
    her.fill({"Code from the app": app_code(her.field("The key").input_value())})
    her.press("Turn it on")
    code = her.field("All the recovery codes").input_value().split()[0]
    her.follow("I have kept them")
    her.press("Sign out")
    her.sign_in(game.player)
    her.fill({"Code": code})
    her.press("Sign in")
    her.open("/accounts/second-factor/")
    her.sees("9 recovery codes left")


def test_she_joins_with_discord_under_the_content_security_policy(visit, settings, monkeypatch):
    link = invite(Game().storyteller, Role.PLAYER, days=1).get_absolute_url()
    with mock_discord(settings, monkeypatch):
        her = visit()
        her.open(link)
        her.page.get_by_role("button", name="Join with Discord").click()
        her.sees("Discord knows you as nelly")
        her.check()
        her.press("Join the chronicle")
        her.open("/accounts/")
        her.follow("Discord sign-in")
        her.sees("You can sign in as nelly")
