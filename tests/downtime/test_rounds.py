"""Making rounds: banks, notice, previews and real dice."""

import re
from datetime import date

import pytest
from django.utils.html import strip_tags

from chronicle.refusal import Refusal
from downtime.models import Round
from downtime.rounds.services import make_round
from sheets.coteries.services import form_coterie, join_coterie, leave_coterie
from sheets.models import State
from tests.downtime.steps import BOTCH, bank, banked, mark, next_roll, told, undo
from tests.support.game import post, site_plan


@pytest.fixture
def coterie(game):
    return form_coterie(game.storyteller, "The Lamplighters")


def test_the_count_of_rounds_runs_across_sites_and_clears_when_the_night_turns(game):
    ada = game.character()
    diner, chapel, *_ = game.town()
    bank(game, ada, diner, 1)
    assert next_roll(game, ada, chapel) == (2, 7)
    game.turn()
    assert next_roll(game, ada, chapel) == (3, 6)


def test_a_coterie_shares_its_bank_but_not_its_count_of_rounds(game, coterie):
    ada, bea = (game.character(name, coterie_id=coterie.pk) for name in ("Ada", "Bea"))
    site = game.town()[0]
    bank(game, ada, site, 2)
    assert next_roll(game, bea, site) == (3, 6)
    bank(game, bea, site, 3)
    assert (banked(ada, site), banked(bea, site)) == (5, 5)


def test_each_coterie_each_loner_and_each_site_has_its_own_bank(game, coterie):
    rivals = form_coterie(game.storyteller, "The Rivals")
    cast = [
        game.character("Ada", coterie_id=coterie.pk),
        game.character("Bea", coterie_id=rivals.pk),
        game.character("Cy"),
        game.character("Di"),
    ]
    diner, chapel, *_ = game.town()
    for successes, character in enumerate(cast, 1):
        bank(game, character, diner, successes)
    assert [banked(each, diner) for each in cast] == [1, 2, 3, 4]
    assert [banked(each, chapel) for each in cast] == [0, 0, 0, 0]


def test_successes_stay_with_the_coterie_she_rolled_for(game, coterie):
    ada, bea = (game.character(name, coterie_id=coterie.pk) for name in ("Ada", "Bea"))
    site = game.town()[0]
    bank(game, ada, site, 4)
    leave_coterie(game.storyteller, ada, coterie)
    bank(game, ada, site, 1)
    assert (banked(ada, site), banked(bea, site)) == (1, 4)


def test_she_does_not_bring_her_own_bank_into_a_coterie(game, coterie):
    ada = game.character()
    site = game.town()[0]
    bank(game, ada, site, 4)
    join_coterie(game.storyteller, ada, coterie)
    assert banked(ada, site) == 0


def test_notice_is_for_that_coterie_at_that_site(game, coterie):
    ada, bea = (game.character(name, coterie_id=coterie.pk) for name in ("Ada", "Bea"))
    stranger = game.character("Cy")
    diner, chapel, *_ = game.town()
    game.roll(ada, diner, BOTCH)
    assert next_roll(game, bea, diner) == (3, 7)
    assert next_roll(game, bea, chapel) == (3, 6)
    assert next_roll(game, stranger, diner) == (3, 6)


def test_notice_lifts_after_seven_nights(game):
    ada = game.character()
    site = game.town()[0]
    game.roll(ada, site, BOTCH)
    game.turn(skip_to=date(1994, 3, 7))
    assert next_roll(game, ada, site) == (3, 7)
    game.turn()
    assert next_roll(game, ada, site) == (3, 6)


def test_storytellers_and_narrators_are_told_of_a_botch(game):
    game.roll(game.character(), game.town()[0], BOTCH)
    for member in (game.storyteller, game.narrator):
        [text] = told(member)
        assert "Ada botched at Diner" in text
    assert told(game.player) == []


def test_reversing_a_botch_restores_the_bank_the_keeper_and_her_count(game):
    ada = game.character()
    site = game.town()[0]
    bank(game, ada, site, 5)
    game.roll(ada, site, BOTCH)
    undo(game, game.last_entry())
    assert (banked(ada, site), next_roll(game, ada, site)) == (5, (2, 7))


def test_notice_is_not_lifted_while_a_second_botch_of_that_night_stands(game):
    ada = game.character()
    site = game.town()[0]
    game.roll(ada, site, BOTCH)
    first = game.last_entry()
    game.roll(ada, site, BOTCH)
    second = game.last_entry()

    with pytest.raises(Refusal, match=f"Entry {second.pk} .* relies on this"):
        undo(game, first)
    undo(game, second)
    assert next_roll(game, ada, site) == (2, 8)
    undo(game, first)
    assert next_roll(game, ada, site) == (3, 6)


def test_a_stored_edge_changes_the_dice_that_are_rolled_and_is_kept_with_them(game):
    ada = game.character(clan="Toreador")
    edge = {"when": "clan", "name": "Toreador", "why": "She is expected.", "dice": 2}
    [site] = game.town(site_plan("Gallery", edges=[edge]))
    made = Round.objects.get(pk=make_round(game.player, ada, site).pk)
    assert len(made.faces) == 5
    assert made.dice_parts[-1].label == "Toreador: She is expected."


def test_a_stale_preview_rolls_nothing_and_says_what_the_round_has_become(game):
    ada = game.character()
    site = game.town()[0]
    bank(game, ada, site, 1)
    with pytest.raises(Refusal, match="2 dice at difficulty 7"):
        make_round(game.player, ada, site, previewed=(3, 6))
    assert Round.objects.count() == 1


@pytest.mark.parametrize("state", [State.AWAY, State.TORPOR, State.RETIRED, State.DESTROYED])
def test_only_a_character_in_play_makes_the_rounds(game, state):
    ada = game.character()
    mark(game, ada, state)
    with pytest.raises(Refusal, match=f"Ada is {state.label.lower()}"):
        game.roll(ada, game.town()[0], [10])


def test_a_player_cannot_roll_for_anothers_character(game):
    with pytest.raises(Refusal, match="not yours"):
        make_round(game.member("other"), game.character(), game.town()[0])


def test_a_site_of_another_chronicle_is_refused(game, live_game):
    with pytest.raises(Refusal, match="not in this chronicle"):
        game.roll(game.character(), live_game.town()[0], [10])


@pytest.mark.parametrize("role", ["storyteller", "narrator"])
def test_staff_can_enter_the_faces_of_real_dice(game, role):
    ada = game.character()
    site = game.town()[0]
    made = make_round(getattr(game, role), ada, site, faces=[10, 6, 2])
    assert (made.faces, banked(ada, site)) == ([10, 6, 2], 2)
    assert "real dice" in game.last_entry().title


def test_a_player_cannot_choose_her_faces(game):
    with pytest.raises(Refusal, match="Only a storyteller or a narrator"):
        make_round(game.player, game.character(), game.town()[0], faces=[10, 10, 10])


@pytest.mark.parametrize("faces", [[10, 10], [10, 10, 10, 10], [10, 10, 11], [10, 10, 0]])
def test_real_dice_must_be_the_pool(game, faces):
    with pytest.raises(Refusal, match="The pool is 3 dice"):
        make_round(game.narrator, game.character(), game.town()[0], faces=faces)


def send_real_dice(game, faces):
    ada = game.character()
    card = f"{game.url('site', game.town()[0].pk)}?as={ada.pk}"
    form = {"dice": 3, "difficulty": 6, "real": "on", "faces": faces}
    return post(game.client(game.narrator), card, form)


def test_a_typed_zero_is_a_ten(game):
    send_real_dice(game, "0, 7 1")
    assert Round.objects.get().faces == [10, 7, 1]


@pytest.mark.parametrize(
    ("faces", "said"), [("", "Give the faces"), ("7 8 x", "not a face"), ("7 8", "pool is 3 dice")]
)
def test_mistyped_real_dice_roll_nothing(game, faces, said):
    assert said in send_real_dice(game, faces).text
    assert not Round.objects.exists()


def test_the_card_previews_the_pool_and_its_odds(game):
    game.character(traits={"Charisma": 1})
    card = game.client(game.player).get(game.url("site", game.town()[0].pk))
    assert "Roll 1 die at difficulty 6" in card.text
    chances = re.findall(r"(Success|Failure|Botch)\s*([\d.]+)%", strip_tags(card.text))
    assert {name: float(n) for name, n in chances} == {"Success": 50, "Failure": 40, "Botch": 10}
