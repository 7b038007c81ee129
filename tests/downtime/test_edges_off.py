from downtime.rounds.reading import door_of
from tests.support.game import Game, site_plan


def test_an_influence_edge_vanishes_with_its_system(db):
    edge = {"when": "influence", "name": "Police", "dice": 2, "why": "A friend on the desk"}
    for slug, systems, edges in (("on", ["holdings", "influence"], 1), ("off", ["holdings"], 0)):
        game = Game(slug, systems=systems)
        (site,) = game.town(site_plan("Diner", edges=[edge]))
        assert len(door_of(game.chronicle, site).edges) == edges
