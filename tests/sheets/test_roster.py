import pytest

from sheets.coteries.services import form_coterie
from sheets.models import State
from sheets.purse.services import spend
from sheets.states.services import set_state
from sheets.vitals.services import take_wound
from tests.support.filling import words


@pytest.fixture
def cast(game):
    staff, owls = game.storyteller, form_coterie(game.storyteller, "Night Owls")
    face = {"known_as": "The Widow", "claimed_clan": "Toreador"}
    ada = game.character("Ada", clan="Brujah", coterie_id=owls.pk, **face)
    bea = game.character("Bea", clan="Brujah", player=game.member("zelda"))
    game.character("Cy", player=None, revealed=False)
    for name, state in (("Dot", State.TORPOR), ("Eve", State.AWAY), ("Fay", State.RETIRED)):
        set_state(staff, game.character(name), state, seen=State.IN_PLAY, reason="The story")
    take_wound(staff, ada, "lethal")
    spend(staff, bea, 1, reason="A debt")
    return game


def test_staff_search_by_every_word_across_name_clan_player_and_coterie(cast):
    client = cast.client(cast.auditor)
    searches = {"ADA": "Ada", "widow": "Ada", "brujah": "Ada Bea", "zelda": "Bea", "%": ""}
    for query, names in (searches | {"brujah owls": "Ada"}).items():
        page = client.get(cast.url("roster"), {"q": query})
        assert [row[1] for row in page.context["page"]] == names.split(), query


def test_staff_filter_the_roster(cast):
    client = cast.client(cast.narrator)
    filters = {"": "Ada Bea Cy Dot Eve", "players": "Ada Bea Dot Eve", "storytellers": "Cy"}
    filters |= {"hurt": "Ada", "torpor": "Dot", "away": "Eve", "arrears": "Bea", "gone": "Fay"}
    for show, names in filters.items():
        page = client.get(cast.url("roster"), {"show": show})
        assert [row[1] for row in page.context["page"]] == names.split(), show


def test_a_player_searches_public_faces_and_learns_nobodys_fate(cast):
    client = cast.client(cast.member("stranger"))
    searches = {"": ["Bea", "Dot", "Eve", "Fay", "The Widow"], "toreador": ["The Widow"]}
    for query, names in (searches | {"brujah": [], "ada": [], "cy": []}).items():
        page = client.get(cast.url("roster"), {"q": query, "show": "torpor"})
        assert [face.face for face in page.context["faces"]] == names, query
        assert "Retired" not in words(page)


def test_type_ahead_offers_the_sheets_that_she_may_read(cast):
    for member, names in ((cast.narrator, ["Ada", "Bea", "Fay"]), (cast.player, ["Ada", "Fay"])):
        assert cast.client(member).get(cast.url("suggest"), {"q": "a"}).json() == {"names": names}


def test_a_public_face_shows_her_status(live_game):
    status = {("status", "Feared"): 2, ("status", "Just"): 1}
    ada = live_game.character(traits=status, acknowledged=True)
    page = words(live_game.client(live_game.member("other")).get(live_game.url("sheet", ada.pk)))
    assert "At court Acknowledged Status 3 Feared ×2 Just" in page
