from chronicle.house_rules.services import change_rule
from tests.support.heritage import heritage_game


def read(game):
    return game.client(game.player).get(game.url("heritage_rules")).content.decode()


def test_how_to_play_gives_the_chronicles_own_numbers(db):
    game = heritage_game()
    page = read(game)
    for words in ("over 10 rounds", "2 to 4 play", "up to 3 childer", "step −3 to step +5"):
        assert words in page
    assert page.count(">Free<") == 3

    changes = {"rounds": 6, "fewest_players": 4, "most_childer": 1, "neutral_scores": True}
    for name, value in (changes | {"row_costs": [4], "highest_step": 1}).items():
        change_rule(game.storyteller, ("heritage", name), value, reason="Agreed")
    page = read(game)
    for words in ("over 6 rounds", "<p>4 play", "up to 1 childe.", "both sides score", "step +1"):
        assert words in page
    assert (page.count(">Free<"), page.count(">4 Power<")) == (4, 1)


def test_how_to_play_explains_the_words_that_the_cards_use(db):
    page = read(heritage_game())
    for word in ("Follower", "Bury", "Free end", "Compel", "Resist, slip"):
        assert f">{word}</dt>" in page
