import pytest

from chronicle.refusal import Refusal
from downtime.ground import disputes, rules
from downtime.ground.domain import answer_claim, place_domain
from downtime.ground.joins import waiting_for
from downtime.hunting.reading import country_for
from sheets.people.models import Person
from sheets.people.services import Card, card_of, change_person, name_person, part_with
from tests.downtime.hunting.steps import go, hunter
from tests.salon.ledger.steps import house_rule
from tests.support.game import fresh


def test_hunters_read_together_each_find_the_ground_as_she_would_alone(game, estate):
    claim = place_domain(game.player, estate.ada, estate.fief, 2)
    answer_claim(estate.teller, claim, dots=2, grant=True)
    stranger, tenant, sated = game.character("Cy"), game.character("Di"), hunter(game, "Eve")
    estate.let(tenant=tenant)
    go(game, sated, fief=estate.fief)
    cast = [fresh(each) for each in (stranger, estate.ada, estate.bea, tenant, sated)]
    country = country_for(game.chronicle, cast)
    found = [country.ground(her.pk, estate.fief.pk) for her in cast]
    assert [(it.poaching, it.domain, it.others) for it in found] == [
        *((True, 0, 1), (False, 2, 1), (False, 0, 1), (False, 0, 1), (True, 0, 0))
    ]
    alone = [country_for(game.chronicle, [her]).ground(her.pk, estate.fief.pk) for her in cast]
    assert alone == found


def test_domain_counts_once_recognised_and_only_on_the_ground_it_covers(game, estate):
    claim = place_domain(game.player, estate.ada, estate.fief, 2)
    assert estate.standing().domain == 0
    assert waiting_for(estate.teller)[0].what == "Ada claims Domain in Old Town"
    answer_claim(estate.teller, claim, dots=2, grant=True)
    assert (estate.standing().domain, estate.standing(fief=estate.flats).domain) == (2, 0)
    assert not estate.standing().poaching
    estate.undo()
    assert estate.standing().domain == 0


def test_house_rules_drop_the_wait_and_the_right_to_hunt(game, estate):
    house_rule(game, "ground.domain_needs_recognition", False)
    house_rule(game, "ground.domain_gives_rights", False)
    place_domain(game.player, estate.ada, estate.fief, 2)
    assert estate.standing().domain == 2 and estate.standing().poaching


def test_dots_on_her_own_ground_never_wait(game, estate):
    estate.grant(estate.ada)
    assert place_domain(game.player, estate.ada, estate.fief, 3).dots == 3


def test_she_lays_no_more_dots_than_she_has(game, estate):
    place_domain(game.player, estate.ada, estate.fief, 2)
    with pytest.raises(Refusal, match="3 dots of Domain, with 2 on other ground"):
        place_domain(game.player, estate.ada, estate.flats, 2)


def test_a_fallen_rating_stays_with_the_ground_claimed_first():
    assert rules.cover(2, [(7, 1), (8, 2), (9, 1)]) == {7: 1, 8: 1, 9: 0}


def test_her_words_on_the_people_tab_become_the_grounds_name(game, estate):
    words = name_person(game.player, estate.ada, "Domain", Card("Behind the laundry"))
    assert "lies on no fief yet" in estate.page(game.player, "people", estate.ada.pk)
    place_domain(estate.teller, estate.ada, estate.flats, 3)
    change_person(game.player, words, Card("The laundry"), seen=card_of(fresh(words)))
    assert list(Person.objects.values_list("name", "ground")) == [("The laundry", "Flats")]
    part_with(game.player, words, reason="Moved away")
    assert estate.standing(fief=estate.flats).domain == 0


def test_lifting_her_dots_takes_the_ground_off_her_people_tab(game, estate):
    place_domain(estate.teller, estate.ada, estate.flats, 3)
    place_domain(game.player, estate.ada, estate.flats, 0)
    assert not Person.objects.filter(active=True).exists()


def test_domain_is_her_standing_in_a_dispute_and_a_ruling_can_move_the_register(game, estate):
    place_domain(estate.teller, estate.ada, estate.fief, 2)
    place_domain(estate.teller, estate.ada, estate.flats, 1)
    dispute = disputes.raise_dispute(game.player, estate.fief, estate.ada, None, "I was first")
    assert disputes.standing_in(game.chronicle, dispute) == (2, 0)
    assert "Standing 2" in estate.page(estate.teller, "ground_dispute", dispute.pk)
    assert "Standing 2" not in estate.page(estate.bea.player, "ground_dispute", dispute.pk)
    disputes.rule(estate.teller, dispute, estate.ada, "She was", grant=True)
    assert estate.standing().holder_id == estate.ada.pk
    place_domain(game.player, estate.ada, estate.fief, 0)
    assert disputes.standing_in(game.chronicle, fresh(dispute)) == (2, 0)
