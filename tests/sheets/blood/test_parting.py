"""Her ties of blood when she dies or leaves play."""

import pytest

from chronicle.journal.reading import lines_for
from chronicle.journal.reversal import reverse
from chronicle.models import Notice
from chronicle.refusal import Refusal
from sheets.beast.models import Trial
from sheets.blood import giving, joins, torpor
from sheets.blood.bonds import set_bond
from sheets.blood.models import BloodOffer, Bond, Ghoul
from sheets.endings import services as endings
from sheets.models import State
from tests.sheets.items.steps import give, holds
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh

DESTROY = endings.Plan(State.DESTROYED)


def end(game, character, plan=DESTROY):
    seal = endings.preview(game.storyteller, character, plan).seal
    endings.end(game.storyteller, character, plan, seal=seal, reason="Left for the sun")
    return game.last_entry()


def ghoul_of(game, domitor, **details):
    ghoul = game.character("Cy", kind="mortal", **details)
    giving.give_blood(game.narrator, domitor, ghoul, 1, scene="Bar", to_ghoul=True, at_once=True)
    return ghoul


def test_no_tie_gives_her_end_away_until_it_is_announced(game):
    ada, bea = game.character(), game.character("Bea", player=None)
    cy = ghoul_of(game, bea)
    set_bond(game.storyteller, ada, bea, 1, seen=0, reason="Her sire")
    giving.give_blood(game.player, ada, bea, 1, scene="The porch")

    def ties():
        return Bond.objects.get(thrall=ada).steps, BloodOffer.objects.last().state, fresh(cy).kind

    ending = end(game, bea)
    assert not lines_for(game.player, [ada.pk, cy.pk]).filter(entry=ending).exists()
    assert (ties(), joins.waiting_for(game.storyteller)) == ((1, "waiting", "ghoul"), [])
    endings.announce(game.storyteller, bea)
    assert ties() == (0, "withdrawn", "mortal")
    assert "for the sun" not in words(game.client(game.player).get(game.url("history", ada.pk)))
    reverse(game.storyteller, game.last_entry(), reason="Too soon")
    reverse(game.storyteller, ending, reason="Slip")
    assert (ties(), game.differences()) == ((1, "waiting", "ghoul"), [])


def test_a_domitor_keeps_a_dead_ghoul_until_it_is_announced(game):
    ada = game.character()
    cy = ghoul_of(game, ada, player=None)
    assert not lines_for(game.player, [ada.pk]).filter(entry=end(game, cy)).exists()
    endings.announce(game.storyteller, cy)
    assert Ghoul.objects.get().state == "released"


def test_an_heir_reads_nothing_of_an_unannounced_end(game):
    ada, bea = game.character(), game.character("Bea", player=None)
    give(game, bea)
    ending = end(game, bea, endings.Plan(State.DESTROYED, heir=ada))
    assert holds(ada) == ["A key"]
    assert not lines_for(game.player, [ada.pk]).filter(entry=ending).exists()
    reverse(game.storyteller, ending, reason="She got out")
    told = Notice.objects.filter(member=game.player).latest("pk").text
    assert told == "Ada: A change to her item cards was reversed."


def test_the_preview_names_a_hidden_regnant_and_the_journal_does_not(game):
    ada, bea = game.character(), game.character("Beatrix", player=None, revealed=False)
    set_bond(game.storyteller, ada, bea, 1, seen=0, reason="Her sire")
    plan = endings.Plan(State.DESTROYED, announce=True)
    changes = endings.preview(game.storyteller, bea, plan).changes
    assert "Steps of the bond to Beatrix" in [each.shown.label for each in changes]
    end(game, bea, plan)
    assert "Beatrix" not in words(game.client(game.player).get(game.url("history", ada.pk)))


def test_confirming_her_death_destroys_her(game):
    ada, client = game.character(), game.client(game.storyteller)
    torpor.take_damage(game.player, ada, "aggravated", 8, knowing=True)
    link = game.url("end_character", ada.pk) + "?state=destroyed"
    assert f'"{link}">Confirm her death' in client.get(game.url("blood", ada.pk)).text
    assert "Destroy Ada" in words(client.get(link)) and fresh(ada).state == State.TORPOR
    typed = form_on(client.get(link)) | {"reason": "The fire"}
    del typed["preview"]
    client.post(link, typed)
    assert fresh(ada).state == State.DESTROYED


@pytest.mark.parametrize("kind", ["ghoul", "mortal"])
def test_draining_someone_with_a_sheet_is_a_killing(game, kind):
    ada, cy = game.character(), game.character("Cy", kind=kind, player=None)
    giving.give_blood(game.narrator, cy, ada, cy.blood, scene="The alley")
    offer, client = BloodOffer.objects.get(), game.client(game.player)
    url = game.url("blood_offer", offer.pk)
    assert "Drinking it kills" in words(client.get(url))
    with pytest.raises(Refusal, match="say that she kills"):
        giving.accept(game.player, offer)
    fill(client, url, answer="accept", death="planned")
    assert [each.what for each in joins.waiting_for(game.storyteller)] == ["Cy is dying"]
    assert (Trial.objects.get().character, fresh(cy).blood) == (ada, 0)
    reverse(game.storyteller, game.last_entry(), reason="Slip")
    assert "Cy is dying" not in [each.what for each in joins.waiting_for(game.storyteller)]
    assert game.differences() == []


@pytest.mark.parametrize(("kind", "left"), [("mortal", 1), ("vampire", 0)])
def test_a_drink_that_the_donor_survives_is_no_killing(game, kind, left):
    ada, cy = game.character(), game.character("Cy", kind=kind, player=None)
    giving.give_blood(game.narrator, cy, ada, cy.blood - left, scene="The alley", at_once=True)
    assert (Trial.objects.count(), joins.waiting_for(game.storyteller)) == (0, [])
