from sheets.coteries.services import form_coterie
from sheets.models import Coterie
from tests.support.filling import fill, words
from tests.support.game import fresh, post


def move(game, coterie, **form):
    url = game.url("coterie_members", coterie.pk)
    return words(post(game.client(game.storyteller), url, form, follow=True))


def test_a_coterie_is_formed_and_renamed_but_never_shares_a_name(game):
    client = game.client(game.storyteller)
    for name in ("Owls", "Moths"):
        fill(client, game.url("coteries"), name=name)
    url = game.url("coterie", Coterie.objects.get(name="Moths").pk)
    for where in (game.url("coteries"), url):
        assert "already called owls" in words(fill(client, where, name="owls"))
    fill(client, url, name="Bats")
    assert sorted(Coterie.objects.values_list("name", flat=True)) == ["Bats", "Owls"]
    assert not game.differences()


def test_she_is_in_one_coterie_at_a_time_and_a_stale_button_takes_her_out_of_none(either):
    ada = either.character()
    owls, moths = (form_coterie(either.storyteller, name) for name in ("Owls", "Moths"))
    move(either, owls, character="ada")
    move(either, moths, character="Ada")
    assert "Ada is no longer in Owls." in move(either, owls, character="Ada", leave="on")
    assert fresh(ada).coterie == moths
    move(either, moths, character="Ada", leave="on")
    assert fresh(ada).coterie is None
    assert not either.differences()


def test_a_name_that_could_be_two_characters_adds_neither(game):
    game.character("Ada Grey"), game.character("Ada Lowe")
    owls = form_coterie(game.storyteller, "Owls")
    assert "No one character is called “Ada”." in move(game, owls, character="Ada")
    assert not owls.members.exists()


def test_a_player_sees_her_own_coterie_by_its_public_faces(game):
    owls, _ = (form_coterie(game.storyteller, name) for name in ("Owls", "Moths"))
    game.character("Ada", coterie_id=owls.pk)
    game.character("Beatrix", player=None, known_as="The Widow", coterie_id=owls.pk)
    page = words(game.client(game.player).get(game.url("coteries")))
    assert "Owls Ada The Widow" in page
    assert "Moths" not in page and "Beatrix" not in page


def test_moving_her_own_character_is_flagged(game):
    game.character(player=game.storyteller)
    move(game, form_coterie(game.storyteller, "Owls"), character="Ada")
    assert (game.last_entry().action, game.last_entry().own_character) == ("coterie.join", True)
