import re
from datetime import timedelta

import pytest

from chronicle import clock
from chronicle.members import services as members
from chronicle.models import Receipt, Role
from chronicle.refusal import Refusal
from desk.api import tokens
from desk.api.models import ApiToken
from tests.support.bot import Bot, fault
from tests.support.game import fresh, post

SHUT = (401, "unauthenticated")


def test_a_token_is_shown_once_works_and_is_kept_only_as_a_hash(game):
    client, url = game.client(game.player), game.url("tokens")
    page = post(client, url, {"name": "Dice bot", "read_only": "on"}, follow=True)
    secret = re.search(r"nl_[\w-]{43}", page.text)[0]
    assert secret not in client.get(url).text
    kept = [*ApiToken.objects.values(), *Receipt.objects.values(), dict(client.session)]
    assert secret not in str(kept)
    assert "never used" in page.text
    me = client.get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"}).json()
    assert (me["role"], me["read_only"], me["chronicle"]["slug"]) == ("player", True, "canyon")
    assert "last used" in client.get(url).text


def test_a_storyteller_revokes_anyones_token_and_its_owner_is_told(game):
    bot = Bot(game.player)
    url = game.url("revoke_token", ApiToken.objects.get().pk)
    assert post(game.client(game.narrator), url).status_code == 404
    assert bot.get("/me").status_code == 200
    post(game.client(game.storyteller), url)
    assert fault(bot.get("/me")) == SHUT
    assert "revoked your API token" in game.player.notices.latest("pk").text


def test_a_token_has_her_present_role_and_does_not_come_back_with_her(game):
    bot = Bot(game.auditor)
    assert bot.get("/journal").status_code == 200
    members.appoint(game.storyteller, game.auditor, Role.PLAYER)
    assert fault(bot.get("/journal")) == (403, "forbidden")
    members.remove(game.storyteller, game.auditor)
    assert fault(bot.get("/me")) == SHUT
    members.appoint(game.storyteller, game.auditor, Role.AUDITOR)
    assert fault(bot.get("/me")) == SHUT
    assert Bot(fresh(game.auditor)).get("/me").status_code == 200


def test_a_token_goes_with_her_account(game):
    bot = Bot(game.player)
    game.player.user.delete()
    assert fault(bot.get("/me")) == SHUT
    assert not ApiToken.objects.exists()


def test_a_token_made_in_a_players_view_stays_a_players(game):
    game.narrator.view_as_player()
    assert Bot(game.narrator).read("/me")["role"] == "player"


def test_use_is_noted_at_most_once_a_minute(game):
    bot = Bot(game.player)
    for ago, noted in ((5, False), (61, True)):
        then = clock.now() - timedelta(seconds=ago)
        ApiToken.objects.update(used_at=then)
        bot.read("/me")
        assert (ApiToken.objects.get().used_at > then) == noted


def test_there_is_a_most(game):
    for n in range(tokens.MOST):
        tokens.issue(game.player, f"Bot {n}")
    with pytest.raises(Refusal, match="Revoke one first"):
        tokens.issue(game.player, "One more")
