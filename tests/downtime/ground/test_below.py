import pytest

from chronicle.refusal import Refusal
from downtime.ground import below


def test_passage_is_a_favour_until_its_master_says_it_is_returned(game, estate):
    drain = below.chart(estate.teller, None, below.Survey("The Drain", master_id=estate.bea.pk))
    passage = below.count_passage(game.player, drain, estate.ada)
    below.count_passage(estate.bea.player, drain, estate.ada)
    assert "2 favours counted" in estate.page(game.player, "below")
    assert "The Drain" not in estate.page(game.player, "ground")
    with pytest.raises(Refusal, match="Only its master or staff"):
        below.mark_returned(game.player, passage)
    below.mark_returned(estate.bea.player, passage)
    assert "1 favour counted" in estate.page(game.player, "below")


def test_she_learns_of_a_hidden_way_by_going_through_it(game, estate):
    drain = below.chart(estate.teller, None, below.Survey("The Drain", known=False))
    assert not below.warrens_for(game.player)
    below.count_passage(game.narrator, drain, estate.ada)
    assert list(below.warrens_for(game.player)) == [drain]
