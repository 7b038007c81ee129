from random import Random

from desk.demo import cast
from desk.demo.lives import heritage, lineage
from desk.demo.past import Troupe
from heritage.matches.models import Vampire
from tests.heritage.lineage.steps import sires_seen
from tests.support.game import Game


def test_the_demos_only_player_descends_from_a_vampire_raised_in_a_real_game(db):
    game, rng = Game("penance"), Random(1)
    her = game.character(**cast.neonate(0, "Ada", rng))
    troupe = Troupe(game.storyteller, game.narrator, [(game.player, her)], her)
    for life in (heritage, lineage):
        life.play(troupe, rng)
    sires = sires_seen(game.player)
    assert sires["Ada"] == her.sire
    assert Vampire.objects.filter(name=sires[her.sire]).exists()
    assert game.differences() == []
