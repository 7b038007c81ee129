import re

import pytest

from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from sheets.blood.models import Bond
from sheets.endings.services import announce
from sheets.experience.holding import xp_held
from sheets.models import State
from sheets.purchases.models import Stage
from sheets.purchases.teaching import answer_pupil, learned_by_diablerie
from tests.downtime.steps import mark, told
from tests.sheets.purchases.steps import (
    OBFUSCATE,
    PROTEAN,
    approves,
    asks,
    buys,
    dots,
    house_rule,
    undo,
    unspent,
)
from tests.support.filling import fill, words
from tests.support.game import fresh


@pytest.fixture
def game(live_game):
    yield live_game
    assert live_game.differences() == []


@pytest.fixture
def ada(game):
    return game.character(xp=30, clan="Brujah")


def elder(game, name, traits, **details):
    return game.character(name, traits=traits, **{"player": None, **details})


def test_basic_obfuscate_is_refused_from_a_basic_tutor_and_costs_4_from_an_intermediate(game, ada):
    asked = asks(game, ada, OBFUSCATE, tutor=elder(game, "Bea", {OBFUSCATE: 2}))
    with pytest.raises(Refusal, match="Bea does not hold Intermediate Obfuscate"):
        approves(game, asked)
    cy = game.character("Cy", xp=4, clan="Brujah")
    buys(game, cy, OBFUSCATE, tutor=elder(game, "Dov", {OBFUSCATE: 3}))
    assert (dots(cy, OBFUSCATE), unspent(cy)) == (1, 0)


def test_out_of_clan_needs_a_tutor_who_is_someone_else(game, ada):
    with pytest.raises(Refusal, match="needs a tutor"):
        asks(game, ada, OBFUSCATE)
    with pytest.raises(Refusal, match="her own tutor"):
        asks(game, ada, OBFUSCATE, tutor=ada)


def test_a_clan_discipline_needs_no_tutor_until_master(game):
    potence = ("disciplines", "Potence")
    ada = game.character(xp=21, clan="Brujah", generation=7, traits={potence: 4})
    buys(game, ada, potence)
    with pytest.raises(Refusal, match="Master power needs a tutor"):
        asks(game, ada, potence)
    buys(game, ada, potence, tutor=elder(game, "Bea", {potence: 6}, generation=6))
    assert unspent(ada) == 0


def test_a_players_tutor_confirms_herself(game, ada):
    rival = game.member("rival")
    bea = elder(game, "Bea", {OBFUSCATE: 3}, player=rival, known_as="The Rat")
    asked = asks(game, ada, OBFUSCATE, tutor=bea)
    with pytest.raises(Refusal, match="has not agreed"):
        approves(game, asked)
    for who in (game.player, game.storyteller):
        with pytest.raises(Refusal, match="Only the tutor's player"):
            answer_pupil(who, asked, agrees=True)
    (waiting,) = waiting_for(rival)
    fill(game.client(rival), waiting.url)
    agreed = game.last_entry()
    assert game.player.notices.get().text.startswith("The Rat will teach")
    assert waiting_for(rival) == []
    approves(game, asked)
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, agreed)


def test_a_tutor_who_lacks_the_tier_can_only_refuse(game, ada):
    bea = elder(game, "Bea", {OBFUSCATE: 2}, player=game.member("rival"))
    asked = asks(game, ada, OBFUSCATE, tutor=bea)
    with pytest.raises(Refusal, match="does not hold Intermediate"):
        answer_pupil(bea.player, asked, agrees=True)
    answer_pupil(bea.player, asked, agrees=False)
    assert (fresh(asked).stage, fresh(asked).answer) == (
        Stage.DECLINED,
        "The tutor will not teach it.",
    )


def test_the_pupil_sees_the_same_whatever_her_tutor_holds(game, ada):
    client, seen = game.client(game.player), set()
    trait = game.url("trait", ada.pk) + "?group=disciplines&name=Obfuscate"
    for name, held, player in (("Aa", 0, None), ("Bb", 5, None), ("Cc", 1, game.member("rival"))):
        elder(game, f"Secret {name}", {OBFUSCATE: held}, known_as=f"Mask{name}", player=player)
        tab = fill(client, trait, tutor=f"Mask{name}")
        asked = tab.context["reviews"][0].purchase
        url = game.url("purchase", ada.pk, asked.pk)
        waiting = re.search("Waiting for an answer.*holds 4", words(tab))[0]
        seen.add((waiting + words(client.get(url))).replace(f"Mask{name}", ""))
        fill(client, url)
    assert len(seen) == 1
    assert "Secret" not in seen.pop() + client.get(trait).text


def test_a_player_cannot_name_an_unrevealed_tutor(game, ada):
    elder(game, "The Lodger", {OBFUSCATE: 5}, revealed=False)
    trait = game.url("trait", ada.pk) + "?group=disciplines&name=Obfuscate"
    assert "Nobody you know of" in words(fill(game.client(game.player), trait, tutor="The Lodger"))


def test_a_clan_specific_discipline_takes_one_blood_for_each_tier(game, ada):
    bea = elder(game, "Bea", {PROTEAN: 5})
    left = []
    for _ in range(4):
        last = buys(game, ada, PROTEAN, tutor=bea)
        left.append(fresh(bea).blood)
    assert left == [9, 9, 8, 8]
    assert Bond.objects.get(thrall=ada, regnant=bea).steps == 1
    undo(game, last)
    assert dots(ada, PROTEAN) == 3


def test_an_override_takes_no_blood_from_a_tutor_who_has_not_agreed(game, ada):
    bea = elder(game, "Bea", {PROTEAN: 5}, player=game.member("rival"))
    assert approves(game, asks(game, ada, PROTEAN, tutor=bea), override=True, reason="So").override
    assert (fresh(bea).blood, dots(ada, PROTEAN)) == (10, 1)


@pytest.mark.parametrize(("further", "reaches"), [(0, 2), (1, 4)])
def test_diablerie_spares_her_a_tutor_up_to_the_next_tier(game, further, reaches):
    if further:
        house_rule(game, "diablerie_tiers", further)
    ada = game.character(xp=30, clan="Brujah", traits={PROTEAN: 1})
    with open_entry(game.storyteller, "diablerie", "Diablerie") as entry:
        learned_by_diablerie(entry, ada, "Protean")
    diablerie = game.last_entry()
    for _ in range(reaches - 1):
        buys(game, ada, PROTEAN)
    with pytest.raises(Refusal, match="needs a tutor"):
        asks(game, ada, PROTEAN)
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, diablerie)


def test_a_caitiff_needs_a_tutor_only_to_begin(game):
    ada = game.character(xp=8, clan="Caitiff", traits={PROTEAN: 1})
    assert asks(game, ada, PROTEAN).price == 4
    with pytest.raises(Refusal, match="needs a tutor"):
        asks(game, ada, OBFUSCATE)


def test_a_combination_always_waits_and_its_tutor_must_know_it(game, ada):
    house_rule(game, "at_once", True)
    assert asks(game, ada, ("combinations", "Iron Heart")).is_pending
    asked = asks(game, ada, ("combinations", "Burning Wrath"), tutor=elder(game, "Bea", {}))
    with pytest.raises(Refusal, match="does not hold Burning Wrath"):
        approves(game, asked)


def test_her_powers_show_in_order_with_the_chronicles_notes(game):
    ada = game.character(clan="Brujah", traits={"Celerity": 2})
    house_rule(game, "power_notes", {"Rapidity": "Declare the Bomb first."})
    client = game.client(game.player)
    assert "Celerity Alacrity, Swiftness" in words(client.get(game.url("sheet", ada.pk)))
    page = client.get(game.url("trait", ada.pk), {"group": "disciplines", "name": "Celerity"})
    assert "Rapidity Intermediate Next Declare the Bomb first." in words(page)


def test_a_pupils_request_closes_only_when_her_tutors_end_is_announced(game, ada):
    bea = elder(game, "Bea", {OBFUSCATE: 3})
    asked = asks(game, ada, OBFUSCATE, tutor=bea)
    mark(game, bea, State.DESTROYED)
    assert fresh(asked).is_pending and xp_held(ada) == 4
    announce(game.storyteller, bea)
    assert (fresh(asked).stage, xp_held(ada)) == (Stage.WITHDRAWN, 0)
    assert told(game.player)[-1].endswith("Her tutor has left play. She can ask again.")
    undo(game, game.last_entry())
    assert fresh(asked).is_pending


def test_a_reversal_does_not_reopen_a_request_to_a_tutor_who_is_mourned(game, ada):
    bea = elder(game, "Bea", {OBFUSCATE: 3})
    asked = asks(game, ada, OBFUSCATE, tutor=bea)
    death = mark(game, ada, State.DESTROYED)
    mark(game, bea, State.DESTROYED)
    announce(game.storyteller, bea)
    undo(game, death)
    assert fresh(asked).stage == Stage.WITHDRAWN
