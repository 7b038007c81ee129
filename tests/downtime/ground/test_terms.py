import pytest

from chronicle.journal.reading import lines_for
from chronicle.refusal import Refusal
from downtime.ground import register, terms
from downtime.ground.joins import waiting_for
from downtime.ground.register import Posting
from downtime.models import Rent, Trespass
from sheets.endings.services import announce
from sheets.models import State
from sheets.states.services import set_state
from tests.downtime.ground.steps import APRIL, CHORE, MINOR, told
from tests.salon.ledger.steps import house_rule
from tests.support.game import fresh


def test_hunting_anothers_ground_is_poaching_until_both_sides_agree(game, estate):
    assert not estate.standing(fief=estate.flats).poaching
    assert not estate.standing(estate.bea).poaching
    asked = terms.propose(game.player, estate.fief, estate.ada, MINOR)
    assert estate.standing().poaching
    with pytest.raises(Refusal, match="for Bea to say"):
        terms.make_move(game.player, asked, "agree")
    assert waiting_for(estate.bea.player)[0].what == "Ada asks to hunt in Old Town"
    terms.make_move(estate.bea.player, asked, "agree")
    assert not estate.standing().poaching


def test_an_offer_waits_for_the_tenant_and_is_made_only_once(game, estate):
    offered = terms.propose(estate.bea.player, estate.fief, estate.ada, CHORE)
    with pytest.raises(Refusal, match="already"):
        terms.propose(game.player, estate.fief, estate.ada, MINOR)
    terms.make_move(game.player, offered, "decline")
    assert fresh(offered).stage == "declined"


@pytest.mark.parametrize("side", ["ada", "bea"])
def test_either_side_ends_them(estate, side):
    terms.make_move(getattr(estate, side).player, estate.let(), "end")
    assert estate.standing().poaching


def test_a_storyteller_answers_for_a_player_only_as_an_override(game, estate):
    asked = terms.propose(game.player, estate.fief, estate.ada, MINOR)
    with pytest.raises(Refusal, match="give a reason"):
        terms.make_move(estate.teller, asked, "agree")
    terms.make_move(estate.teller, asked, "agree", reason="She said so at the table")
    assert game.last_entry().override


def test_a_storyteller_does_not_grant_her_own_character_an_elders_ground(game, estate):
    estate.grant(game.character("Elder", player=None))
    own = game.character("Own", player=estate.teller)
    game.member("second", "storyteller")
    asked = terms.propose(estate.teller, estate.fief, own, MINOR)
    with pytest.raises(Refusal, match="Another storyteller"):
        terms.make_move(estate.teller, asked, "agree")


def test_her_history_does_not_say_who_plays_the_holder(game, estate):
    estate.let()
    hers = lines_for(game.player, [estate.ada.pk])
    assert hers.filter(kind="ground").exists()
    assert not hers.filter(entry__actor=estate.bea.player).exists()


def test_terms_end_when_the_ground_changes_hands_and_return_with_a_reversal(game, estate):
    let = estate.let()
    estate.grant(game.character("Cy", player=None))
    assert fresh(let).stage == "ended" and estate.standing().poaching
    estate.undo()
    assert not estate.standing().poaching


def test_terms_that_are_kept_pay_the_new_holder(game, estate):
    estate.let()
    estate.grant(game.character("Cy", player=None), keep_terms=True)
    game.turn(skip_to=APRIL)
    assert Rent.objects.get().boon.creditor.name == "Cy"


def test_a_grant_is_not_reversed_from_under_its_tenants(game, estate):
    grant = game.last_entry()
    estate.let()
    with pytest.raises(Refusal, match="Ada would have terms"):
        estate.undo(grant)


def test_an_ending_changes_nothing_that_shows_until_it_is_announced(game, estate):
    let = estate.let(CHORE)
    before = estate.page(game.player, "ground")
    set_state(estate.teller, estate.bea, State.DESTROYED, seen="in_play", reason="The sun")
    assert estate.page(game.player, "ground") == before
    game.turn(skip_to=APRIL)
    assert Rent.objects.get().state == "owed"
    announce(estate.teller, estate.bea)
    assert (fresh(let).stage, Rent.objects.get().state) == ("ended", "lapsed")
    assert estate.standing().right == "The register names no holder"


def test_an_unrevealed_holder_is_neither_shown_nor_found(game, estate):
    estate.grant(game.character("Nightjar", player=None, revealed=False))
    assert "Nightjar" not in estate.page(game.player, "ground") + estate.standing().warnings[0]
    assert "No ground like that" in estate.page(game.player, "ground", query="?q=nightj")
    assert "Nightjar" in estate.page(estate.teller, "ground", query="?q=nightj")


def test_holding_the_fief_through_the_rounds_is_no_right_but_by_house_rule(game, estate):
    fiefs = type(estate.fief).objects.filter(pk=estate.fief.pk)
    fiefs.update(holder=estate.ada)
    assert estate.standing().poaching
    house_rule(game, "ground.fief_gives_rights", True)
    assert not estate.standing().poaching
    fiefs.update(holder=None)


def test_staff_hear_once_a_month_of_each_poacher_and_the_holder_never(game, estate):
    cy = game.character("Cy")
    estate.hunt(estate.ada, cy, estate.bea)
    estate.hunt(estate.ada)
    assert told(game.narrator, "poached") == ["Ada poached in Old Town and Cy poached in Old Town."]
    assert not told(estate.bea.player, "poached")
    assert "Poached ×2" in estate.page(game.auditor, "trespasses")
    estate.undo()
    assert Trespass.objects.filter(stands=True).count() == 2


def test_ground_open_to_the_acknowledged_expects_nobody_else(game, estate):
    register.post_rules(estate.bea.player, estate.fief, Posting(for_acknowledged=True))
    known = estate.standing(game.character("Cy", acknowledged=True))
    assert not (known.poaching or known.warnings)
    assert estate.standing().unexpected and "not expected" in estate.standing().warnings[-1]
    estate.let()
    assert not estate.standing().warnings


def test_a_door_warns_her_and_tells_staff_but_does_not_refuse_the_round(game, estate):
    register.post_rules(estate.bea.player, estate.site, Posting(for_acknowledged=True))
    assert "She is not expected there" in estate.page(game.player, "site", estate.site.pk)
    assert game.roll(estate.ada, estate.site, [9]).outcome == "1 success"
    assert told(estate.teller, "expected") == ["Ada was not expected at Diner."]


def test_a_list_is_kept_by_the_holder_and_seen_only_if_read_aloud(game, estate):
    keeper = estate.bea.player
    with pytest.raises(Refusal, match="no rules to break"):
        register.list_breach(keeper, estate.site, estate.ada, "Fed at the counter")
    with pytest.raises(Refusal, match="Only its holder or staff"):
        register.post_rules(game.player, estate.site, Posting("Mine now"))
    register.post_rules(keeper, estate.site, Posting("Booths only"))
    breach = register.list_breach(keeper, estate.site, estate.ada, "Fed at the counter")
    page = estate.page(game.player, "site_folio", estate.site.pk)
    assert "Booths only" in page and "Fed at the counter" not in page
    register.post_rules(game.narrator, estate.site, Posting("Booths only", list_posted=True))
    assert "Fed at the counter" in estate.page(game.player, "site_folio", estate.site.pk)
    register.strike(keeper, breach)
    assert "Fed at the counter" not in estate.page(keeper, "site_folio", estate.site.pk)
