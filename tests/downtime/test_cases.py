"""The worked cases of the Rounds and the night, with their exact numbers."""

from tests.support.game import fresh


def test_a_turn_spends_one_blood(game):
    ada = game.character()
    game.turn()
    assert fresh(ada).blood == 9
    assert game.differences() == []
