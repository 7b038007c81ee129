"""The register keeps step with the town editor."""

import pytest

from downtime.editor import retiring, services
from downtime.editor.consequences import Unconfirmed, digest
from downtime.ground import terms
from downtime.ground.domain import place_domain
from sheets.people.models import Person
from tests.downtime.editor.images import flag, saved, upload
from tests.downtime.ground.steps import MINOR, told
from tests.support.filling import fill
from tests.support.game import fresh


def test_the_register_names_its_fiefs_over_the_uploaded_map(game, estate):
    fill(game.client(estate.teller), game.url("edit_town"), image=upload(saved(flag())))
    page = estate.page(game.player, "ground")
    assert f'href="{game.url("town_picture")}?v=' in page
    assert ">Old Town</text>" in page


def test_only_a_storyteller_is_led_from_the_register_to_the_editor(game, estate):
    for member, led in ((estate.teller, True), (game.player, False)):
        assert ("Edit the town" in estate.page(member, "ground")) == led
        card = game.url("edit_fief", estate.fief.pk)
        assert (card in estate.page(member, "fief_folio", estate.fief.pk)) == led


def test_an_empty_register_leads_to_the_editor(game):
    page = game.client(game.storyteller).get(game.url("ground")).text
    assert f'href="{game.url("town_editor")}">Lay out a town' in page


def test_terms_say_that_she_hunts_there_only_while_they_hold(game, estate):
    asked = terms.propose(game.player, estate.fief, estate.ada, MINOR)
    assert "Ada would hunt in" in estate.page(game.player, "terms", asked.pk)
    for word, said in (("agree", "Ada hunts in"), ("end", "Ada hunted in")):
        terms.make_move(estate.bea.player, asked, word)
        assert said in estate.page(game.player, "terms", asked.pk)


def test_a_renamed_fief_is_renamed_on_her_people_tab(estate):
    place_domain(estate.teller, estate.ada, estate.fief, 2)
    named = Person.objects.filter(character=estate.ada).values_list("name", "ground")
    services.change(estate.teller, estate.fief, {"name": "Soho"}, seen={"name": "Old Town"})
    assert named.get() == ("Soho", "Soho")
    estate.undo()
    assert named.get() == ("Old Town", "Old Town")


def test_restoring_says_that_rent_resumes_and_that_domain_moves_back(game, estate):
    estate.let()
    place_domain(estate.teller, estate.ada, estate.fief, 2)
    going = retiring.reach_of_retiring(game.chronicle, estate.fief).consequences
    retiring.retire(estate.teller, estate.fief, agreed=digest(going), reason="Fire")
    place_domain(estate.teller, estate.ada, estate.flats, 3)
    with pytest.raises(Unconfirmed) as asked:
        retiring.restore(estate.teller, fresh(estate.fief))
    assert [each.text for each in asked.value.consequences] == [
        "Bea's Old Town returns to the register.",
        "Ada's Domain in Old Town is back.",
        "Ada's rights and rent in Old Town resume.",
        "Ada's Domain in Flats falls from 3 dots to 1.",
    ]
    retiring.restore(estate.teller, fresh(estate.fief), agreed=digest(asked.value.consequences))
    assert (estate.standing().domain, estate.standing(fief=estate.flats).domain) == (2, 1)
    assert told(game.player, "resume")
