"""Who gave and took each trait or dot, and that the sheet always agrees."""

import pytest

from chronicle.refusal import Refusal
from salon.status import reading, rulings, services
from salon.status.models import Deed
from salon.status.recording import Right
from salon.status.rulings import Ruling
from sheets.characters.reading import sheet_of
from sheets.characters.services import Version, edit_character, version_of
from sheets.purchases.earning import CourtAct, earn
from tests.salon.status.steps import (
    STATUS,
    agrees,
    an_entry,
    grants,
    held,
    house_rule,
    kindred,
    notices,
    permanent,
    seat,
    strips,
    undo,
)
from tests.sheets.purchases.steps import buys
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh


def page(game, character, reader=None):
    return words(game.client(reader or game.player).get(game.url("standing", character.pk)))


def rule(game, character, verb, **typed):
    url = game.url("rule_status", character.pk, verb)
    return words(fill(game.client(game.storyteller), url, **{"reason": "At court", **typed}))


def edits(game, character, traits=None, **details):
    seen = version_of(fresh(character))
    wanted = Version({**seen.details, **details}, {**seen.traits, **(traits or {})})
    edit_character(game.storyteller, character, wanted, seen=seen, reason="A private word")


def test_a_grant_records_who_by_what_right_when_and_why(either, django_assert_num_queries):
    prince = kindred(either, "Augusta", 4, player=None, known_as="The Grey Lady")
    ada = kindred(either, "Ada", 1)
    rule(either, ada, "grant", name="feared", by="Augusta", right="prince", reason="For the hunt")
    entry, pk = either.last_entry(), either.chronicle.pk
    with django_assert_num_queries(1):
        (act,) = reading.acts(pk)
        assert (act.by, act.character, act.entry_id) == (prince, ada, entry.pk)
    assert (act.deed, act.right, act.scope, act.change) == (Deed.GRANTED, "Prince", "Camarilla", 1)
    story = "Granted by The Grey Lady By right: Prince · 1 March 1994"
    assert story in page(either, ada) and "For the hunt" in page(either, ada, either.member("bo"))
    assert "by The Grey Lady (Prince)" in notices(either.player)[-1]
    assert held(ada) == 2 and agrees(either)


def test_a_table_dot_counts_as_1_until_3_xp_make_it_2(game):
    ada = kindred(game, "Ada", 1, xp=3)
    grants(game, ada)
    granted = game.last_entry()
    assert permanent(ada) == 1 and "Not yet paid for" in page(game, ada)
    buys(game, ada, STATUS)
    assert (permanent(ada), fresh(ada).xp_unspent) == (2, 0)
    assert "Not yet paid for" not in page(game, ada)
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, granted)
    assert agrees(game)


def test_a_paid_dot_that_is_restored_is_not_paid_for_again(game):
    ada = kindred(game, "Ada", 2)
    strips(game, ada)
    assert permanent(ada) == 1
    assert "has Status again" in rule(game, ada, "restore")
    assert permanent(ada) == 2 and agrees(game)


def test_table_status_stops_at_five_paid_or_not(game):
    ada = kindred(game, "Ada", 4)
    grants(game, ada, right="Prince")
    with pytest.raises(Refusal, match="the limit is 5"):
        grants(game, ada, right="Prince")
    grants(game, ada, right="Prince", override=True)
    assert game.last_entry().override


def test_one_gain_a_story_except_from_an_office(either):
    ada = kindred(either, "Ada")
    grants(either, ada)
    with pytest.raises(Refusal, match="gained 1 Status in this story"):
        grants(either, ada)
    grants(either, ada, right="Prince")
    rulings.begin(either.storyteller, new_story=False)
    with pytest.raises(Refusal, match="in this story"):
        grants(either, ada)
    fill(either.client(either.storyteller), either.url("sessions"), what="story", title="The Thaw")
    begun = either.last_entry()
    grants(either, ada)
    with pytest.raises(Refusal, match="relies on this"):
        undo(either, begun)
    undo(either)
    grants(either, ada)
    house_rule(either, gain_limit=0)
    grants(either, ada)
    assert held(ada) == 4 and agrees(either)


def test_a_session_is_not_begun_twice_from_a_stale_page(game):
    rulings.begin(game.storyteller, new_story=False, seen=0)
    with pytest.raises(Refusal, match="just begun"):
        rulings.begin(game.storyteller, new_story=False, seen=0)


def test_acknowledgment_comes_first_opens_doors_and_goes_last(either):
    ada = kindred(either, "Ada", acknowledged=False)
    assert "She has no Status here" in page(either, ada)
    with pytest.raises(Refusal, match="must be Acknowledged before"):
        grants(either, ada)
    rule(either, ada, "acknowledge")
    assert sheet_of(fresh(ada)).acknowledged and held(ada) == 1
    grants(either, ada)
    first = reading.marks_of(fresh(ada))[0]
    with pytest.raises(Refusal, match="last Status to go"):
        strips(either, ada, first.token)
    strips(either, ada)
    assert fresh(ada).acknowledged
    strips(either, ada)
    assert not sheet_of(fresh(ada)).acknowledged and held(ada) == 0
    assert "Doors that were open to her are closed" in notices(either.player)[-1]
    undo(either)
    assert fresh(ada).acknowledged and agrees(either)


def test_a_house_rule_lets_status_come_before_acknowledgment(live_game):
    house_rule(live_game, acknowledgment_first=False, sect="Sabbat")
    ada = kindred(live_game, "Ada", acknowledged=False)
    grants(live_game, ada)
    assert permanent(ada) == 1 and "In the Sabbat" in page(live_game, ada)


def test_an_acknowledged_trait_already_on_the_sheet_is_not_doubled(live_game):
    ada = live_game.character(traits={("status", "Acknowledged"): 1})
    rule(live_game, ada, "acknowledge")
    assert (permanent(ada), fresh(ada).acknowledged) == (1, True) and agrees(live_game)


@pytest.mark.django_db
@pytest.mark.parametrize(("book", "in_office"), [("game", 2), ("live_game", 5)])
def test_a_princes_three_traits_go_with_her_and_what_she_granted_stays(request, book, in_office):
    game = request.getfixturevalue(book)
    prince, ada = kindred(game, "Augusta", 2, player=None), kindred(game, "Ada")
    seat(game, prince, "Prince")
    assert permanent(prince) == in_office
    assert {"Exalted", "Well-Known", "Famous"} <= set(reading.standing_of(prince).traits)
    grants(game, ada, by=prince, right="Prince")
    with pytest.raises(Refusal, match="cannot be stripped while it lasts"):
        strips(game, prince, reading.marks_of(prince)[-1].token)
    with an_entry(game) as entry:
        assert len(services.divest(entry, prince, "Prince", Right())) == 3
    assert (permanent(prince), held(ada)) == (2, 1) and agrees(game)


def test_a_house_rule_puts_an_offices_dots_on_a_table_sheet(game):
    house_rule(game, offices_on_sheet=True)
    prince = kindred(game, "Augusta", 2)
    seat(game, prince, "Prince")
    assert permanent(prince) == 5 and agrees(game)


def test_staff_act_in_a_name_only_with_her_office_or_her_standing(either):
    prince, nobody = kindred(either, "Augusta", 2, player=None), kindred(either, "Bea", player=None)
    ada = kindred(either, "Ada")
    seat(either, prince, "Prince")
    with pytest.raises(Refusal, match="Bea does not hold the office of Prince"):
        grants(either, ada, by=nobody, right="Prince")
    with pytest.raises(Refusal, match="Status 1 or more"):
        grants(either, ada, by=nobody)


def test_status_lost_to_another_leaves_one_and_reaches_the_other(either):
    ada, bea = kindred(either, "Ada", 2), kindred(either, "Bea", player=None)
    rule(either, ada, "forfeit", to="Bea")
    assert (held(ada), held(bea)) == (1, 1)
    assert "Lost to Bea" in page(either, ada) and "Lost to her by Ada" in page(either, bea)
    undo(either)
    assert (held(ada), held(bea)) == (2, 0) and agrees(either)


def test_status_with_no_act_behind_it_says_how_it_reached_the_sheet(game):
    prince, ada = kindred(game, "Augusta", 3, player=None), kindred(game, "Ada", 1)
    edits(game, ada, {STATUS: 2})
    earn(game.storyteller, ada, STATUS, act=CourtAct(prince, "granted"), reason="Quietly")
    told, public = page(game, ada), page(game, ada, game.member("bo"))
    for story in ("from the start", "Written on her sheet by a storyteller", "Granted by Augusta"):
        assert story in told and story in public
    assert "A private word" in told and "A private word" not in public
    assert "is on record" in rule(game, ada, "account", by="Augusta", reason="Long ago")
    assert "Long ago" in page(game, ada) and held(ada) == 3 and agrees(game)


def test_no_bare_change_takes_away_what_is_on_record(game):
    ada, bea = kindred(game, "Ada", acknowledged=False, xp=5), kindred(game, "Bea")
    rulings.acknowledge(game.storyteller, ada, Ruling("Presented"))
    buys(game, ada, STATUS)
    for bare in (
        lambda: edits(game, ada, {STATUS: 0}),
        lambda: edits(game, ada, acknowledged=False),
        lambda: earn(game.storyteller, bea, STATUS, act=CourtAct(ada, "ceded"), reason="So"),
    ):
        with pytest.raises(Refusal, match="on her Status page"):
            bare()
    assert agrees(game)


def test_an_edit_is_not_reversed_from_under_the_record(either):
    ada = kindred(either, "Ada")
    edits(either, ada, {STATUS: 1})
    edit = either.last_entry()
    rulings.account_for(
        either.storyteller, ada, Ruling("Long ago"), reading.marks_of(ada)[-1].token
    )
    with pytest.raises(Refusal, match="less Status than the court's record"):
        undo(either, edit)
    undo(either)
    undo(either, edit)
    assert held(ada) == 0 and agrees(either)


def test_the_sheets_form_leaves_status_alone_and_points_to_its_page(either):
    ada, client = kindred(either, "Ada", 2), either.client(either.storyteller)
    url = either.url("edit_character", ada.pk)
    assert not {"status-name", "acknowledged"} & form_on(client.get(url)).keys()
    assert either.url("standing", ada.pk) in client.get(url).text
    fill(client, url, concept="A poet", reason="Settled")
    assert (fresh(ada).concept, fresh(ada).acknowledged, permanent(ada)) == ("A poet", True, 2)


def test_a_storyteller_does_not_raise_her_own_character_while_she_has_a_colleague(either):
    hers = kindred(either, "Mine", player=either.storyteller)
    grants(either, hers)
    assert either.last_entry().own_character
    either.member("second", "storyteller")
    with pytest.raises(Refusal, match="your own character"):
        grants(either, hers, right="Prince")


def test_clan_status_is_seen_only_by_staff_her_player_and_that_clan(either):
    ada = kindred(either, "Ada", 1, clan="Tremere", claimed_clan="Caitiff")
    kin, rival = either.member("kin"), either.member("rival")
    kindred(either, "Kin", clan="Tremere", claimed_clan="Ventrue", player=kin)
    kindred(either, "Rival", clan="Ventrue", claimed_clan="Tremere", player=rival)
    before = page(either, ada, rival), words(either.client(rival).get(either.url("sheet", ada.pk)))
    grants(either, ada, "Learned", clan="Tremere")
    for reader in (either.player, kin, either.auditor):
        assert "Among the Tremere" in page(either, ada, reader)
    grants(either, ada, clan="Tremere", right="Primogen")
    strips(either, ada, reading.marks_of(ada)[-1].token)
    after = page(either, ada, rival), words(either.client(rival).get(either.url("sheet", ada.pk)))
    assert after == before
    for reader, sees in ((kin, True), (rival, False)):
        standing = reading.standings(either.chronicle, reader)[ada.pk]
        assert any(mark.clan for mark in standing.marks) == sees
        assert (standing.permanent, standing.temporary) == (1, None)
    assert agrees(either)


def test_a_clans_dot_is_earned_then_paid_too(game):
    ada = kindred(game, "Ada", xp=5)
    grants(game, ada, clan="Toreador")
    assert permanent(ada, "Toreador") == 0
    buys(game, ada, ("clan_status", "Clan Status"))
    assert (permanent(ada, "Toreador"), permanent(ada)) == (1, 0) and agrees(game)


def test_everyones_standing_takes_five_queries_and_leaves_out_the_unrevealed(
    either, django_assert_num_queries
):
    for n in range(4):
        grants(either, kindred(either, f"Kindred {n}", n, player=None, revealed=n > 0))
    chronicle = either.chronicle
    with django_assert_num_queries(5):
        found = reading.standings(chronicle, either.player)
    assert [each.name for each in found.values()] == ["Kindred 1", "Kindred 2", "Kindred 3"]
