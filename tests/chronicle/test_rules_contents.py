from tests.support.karma import with_lore


def test_a_chapter_with_many_house_rules_is_one_line_until_searched(karmic_game):
    game = with_lore(karmic_game)
    client = game.client(game.player)
    listed = client.get(game.url("rules")).context["settings"]
    assert [(key, title) for key, title, _ in listed] == [("supernatural", "The supernatural")]
    assert "Squall" in client.get(game.url("rules"), {"q": "squall"}).text
