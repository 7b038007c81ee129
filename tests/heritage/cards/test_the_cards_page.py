import pytest
from django.urls import reverse
from django.utils.html import escape

from heritage.cards.box import the_box
from heritage.cards.rules.shelves import KINDS, shelves
from heritage.matches.models import Vampire
from tests.support.heritage import a_legacy, a_match, heritage_game, play

BOX = the_box()


@pytest.fixture
def table(db):
    return heritage_game()


@pytest.fixture
def look(table, client):
    client.force_login(table.storyteller.user)
    return lambda **query: client.get(reverse("heritage_cards", args=["canyon"]), query)


def shows(response, card):
    return f">{escape(card.name)}<" in response.text


def test_a_new_box_shows_every_base_card_and_no_locked_one(look):
    for kind in KINDS:
        page = look(kind=kind)
        for card in getattr(BOX, kind).values():
            hidden = card.claim is not None if kind == "missions" else card.locked
            assert shows(page, card) != hidden, card.name


def test_an_unlocked_card_is_shelved_and_a_removed_one_is_not():
    cards = BOX.characters | BOX.schemes | BOX.boons
    locked = {key for key, card in cards.items() if card.locked}
    shelved = {key for shelf in shelves(BOX, locked, ["salt-merchant"]) for key in shelf.cards}
    assert shelved == {*cards, *BOX.generic_missions} - {"salt-merchant"}


def test_a_search_wants_every_word_and_opens_on_the_kind_that_it_found(look):
    page = look(q="SALT south")
    assert shows(page, BOX.characters["salt-merchant"])
    assert "Characters · 1<" in page.text
    assert shows(look(q="palace intrigue"), BOX.schemes["palace-intrigue"])
    assert "No cards match" in look(q="salt north").text


def test_a_search_does_not_find_a_locked_card(look):
    locked = next(card for card in BOX.characters.values() if card.locked)
    assert not shows(look(q=locked.name), locked)


def test_a_legacy_shows_its_own_vampires_by_name(table, look):
    match = play(a_match(table.storyteller))
    vampire = Vampire.objects.filter(legacy=match.legacy).first()
    named = f">{escape(vampire.name)}<"
    assert named in look(legacy=match.legacy_id, q=vampire.name).text
    assert named not in look(legacy=a_legacy(table.storyteller).pk).text


def test_another_chronicles_legacy_is_not_found(look):
    theirs = a_legacy(heritage_game("elsewhere").storyteller)
    assert look(legacy=theirs.pk).status_code == look(legacy="x").status_code == 404
