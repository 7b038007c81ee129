from desk.imports.claims import awaiting
from sheets.models import Character
from tests.support.filling import fill


def test_a_character_who_was_handed_over_and_taken_back_is_no_longer_to_be_claimed(game):
    ada, client = game.character(player=None), game.client(game.storyteller)
    Character.objects.update(awaits="Wren")
    assert awaiting(ada.chronicle_id)
    for player in ("Player", ""):
        fill(client, game.url("edit_character", ada.pk), player_id=player, reason="Agreed")
    assert Character.objects.get().player is None and not awaiting(ada.chronicle_id)
