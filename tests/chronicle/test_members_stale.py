from chronicle.members.services import remove
from tests.support.game import fresh, post


def test_an_old_form_does_not_readmit_someone_removed_since(game):
    client, url = game.client(game.storyteller), game.url("member", game.player.pk)
    seen = client.get(url).context["form"]["seen"].value()
    remove(game.storyteller, game.player)
    refused = post(client, url, {"role": "narrator", "seen": seen})
    assert "has become removed since this page was opened" in refused.text
    assert not fresh(game.player).active
