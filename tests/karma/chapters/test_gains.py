import pytest

from chronicle.house_rules.services import change_rule
from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from karma.auction.dealing import deal_table
from karma.auction.rules.deals import COVERAGE, Deal
from karma.chapters.gains import note_gain, propose, settle, take_back
from karma.chapters.models import Fate, Stage
from karma.chapters.rules import Sort, Thing, kinds
from karma.chapters.services import begin_chapter, close_chapter
from salon.status.models import Act
from salon.status.reading import permanent_of
from sheets.characters.reading import traits_of
from sheets.models import State, Trait
from sheets.states.services import set_state
from tests.karma.chapters.steps import BISHOP, CASH, ENEMY, Troupe
from tests.support.filling import fill, words
from tests.support.game import Game, fresh


def test_cash_and_jade_are_proposed_and_settled_as_finance_two(troupe):
    game, gain = troupe.game, troupe.note()
    troupe.end()
    url = game.url("gain", gain.pk)
    assert url in [each.url for each in waiting_for(troupe.ada.player)]
    fill(game.client(troupe.ada.player), url, kind0="finance", rating0=2, detail0="Cash")
    assert ("resources", "Finance (Cash)") not in traits_of(troupe.ada)
    assert url in [each.url for each in waiting_for(troupe.storyteller)]

    fill(game.client(troupe.storyteller), url)
    assert traits_of(troupe.ada)["resources", "Finance (Cash)"] == 2
    assert fresh(gain).stage == Fate.SETTLED
    assert not game.differences()


def test_one_gain_brings_a_car_and_an_enemy_and_reverses_whole(troupe):
    gain, before = troupe.note("A stolen car"), traits_of(troupe.ada)
    troupe.end()
    settle(troupe.storyteller, gain, [CASH, ENEMY])
    assert fresh(gain).outcome == "Resource: Finance 2 (Cash); Obligation: Enemy 2 (Zqhale)"
    assert traits_of(troupe.ada)["obligations", "Enemy (Zqhale)"] == 2
    troupe.reverse()
    assert traits_of(troupe.ada) == before and fresh(gain).is_loose


@pytest.mark.parametrize("book", ["table", "live"])
def test_other_rulebooks_keep_them_as_backgrounds_flaws_and_status(db, book):
    troupe = Troupe(Game(book=book))
    gain = troupe.note()
    troupe.end()
    with pytest.raises(Refusal, match="Generation"):
        settle(troupe.storyteller, gain, [Thing(Sort.RESOURCE, "generation", 1)])
    settle(troupe.storyteller, gain, [CASH, ENEMY, BISHOP])
    money = Trait.objects.get(character=troupe.ada, group="backgrounds", name="Resources")
    assert (money.rating, money.earned) == (0, 2)
    assert traits_of(troupe.ada)["flaws", "Enemy (Zqhale)"] == 2
    assert Act.objects.get(character=troupe.ada).change == 1
    assert not troupe.game.differences()


def test_a_rating_must_rise_and_passes_its_limit_only_by_an_override(troupe):
    first, second = troupe.note(), troupe.note()
    troupe.end()
    settle(troupe.storyteller, first, [CASH])
    with pytest.raises(Refusal, match=r"already has Finance \(Cash\) at 2"):
        settle(troupe.storyteller, second, [CASH._replace(detail="cash")])
    with pytest.raises(Refusal, match="over the limit of 6"):
        settle(troupe.storyteller, second, [CASH._replace(rating=7)])
    settle(troupe.storyteller, second, [CASH._replace(rating=7)], override=True, reason="A bank")
    assert troupe.game.last_entry().override


def test_pencilled_status_counts_for_nothing_until_it_is_inked(troupe):
    game, gain = troupe.game, troupe.note("Bishop of the docks", pencil=True)
    standing = game.url("standing", troupe.ada.pk)
    for member, sees in ((game.player, True), (game.auditor, True), (troupe.bea.player, False)):
        assert ("Bishop of the docks" in game.client(member).get(standing).text) == sees
    with pytest.raises(Refusal, match="settled at the end"):
        settle(troupe.storyteller, gain, [BISHOP])
    assert permanent_of(troupe.ada) == 0

    troupe.end()
    settle(troupe.storyteller, gain, [BISHOP], reason="Between us")
    assert permanent_of(troupe.ada) == 1
    assert "Between us" not in game.client(troupe.bea.player).get(standing).text
    page = words(game.client(game.player).get(standing))
    assert "Bishop, inked at the end of Chapter 1: Low Water" in page and "In pencil" not in page


def test_pencil_can_be_rubbed_out_in_the_middle_of_play(troupe):
    gain = troupe.note("Bishop", pencil=True)
    settle(troupe.storyteller, gain, [])
    assert (fresh(gain).state, permanent_of(troupe.ada)) == ("Rubbed out", 0)


def test_a_player_notes_for_her_own_and_takes_back_only_her_own_note(troupe):
    for member in (troupe.bea.player, troupe.game.auditor):
        with pytest.raises(Refusal, match="not yours"):
            note_gain(member, troupe.ada, "A car")
    grudge = note_gain(troupe.game.narrator, troupe.ada, "A grudge")
    with pytest.raises(Refusal, match="Only whoever noted it"):
        take_back(troupe.ada.player, grudge)
    mine = troupe.note()
    troupe.game.client(troupe.ada.player).post(
        troupe.game.url("gain", mine.pk), {"once": "a", "take_back": "1"}
    )
    assert fresh(mine).stage == Fate.LET_GO


def test_only_a_storyteller_decides_and_not_for_her_own_character(troupe):
    colleague = troupe.game.member("colleague", Role.STORYTELLER)
    gain = note_gain(colleague, troupe.game.character("Cy", player=colleague), "A crown")
    troupe.end()
    for member in (troupe.game.narrator, colleague):
        with pytest.raises(Refusal, match="storyteller"):
            settle(member, gain, [CASH])
    with pytest.raises(Refusal, match="Only a storyteller hides"):
        propose(colleague, gain, [ENEMY._replace(sort=Sort.HIDDEN)])
    settle(troupe.storyteller, gain, [CASH])
    with pytest.raises(Refusal, match="already been settled"):
        settle(troupe.storyteller, gain, [ENEMY])


def test_a_chapter_closes_over_loose_gains_only_by_carrying_them_over(troupe):
    gain, _ = troupe.note(), troupe.note("Bishop", pencil=True)
    with pytest.raises(Refusal, match=r"1 gain is not settled\. 1 Status is still in pencil"):
        troupe.close()
    with pytest.raises(Refusal, match="needs a reason"):
        close_chapter(troupe.storyteller, troupe.chapter, override=True)
    close_chapter(troupe.storyteller, troupe.chapter, override=True, reason="The hall shut")
    assert troupe.game.last_entry().override

    assert begin_chapter(troupe.storyteller).number == 2
    page = troupe.game.client(troupe.ada.player).get(troupe.game.url("karma"))
    assert "carried over from chapter 1" in words(page)
    settle(troupe.storyteller, gain, [CASH])
    assert traits_of(troupe.ada)["resources", "Finance (Cash)"] == 2


def test_an_unfinished_auction_holds_a_chapter_open_or_is_carried_over(troupe):
    troupe.end()
    table = deal_table(troupe.storyteller, troupe.chapter, [troupe.ada], Deal(COVERAGE, 3))
    with pytest.raises(Refusal, match="An auction is not finished"):
        close_chapter(troupe.storyteller, troupe.chapter)
    close_chapter(troupe.storyteller, troupe.chapter, override=True, reason="The hall shut")
    page = troupe.game.client(troupe.ada.player).get(troupe.game.url("karma"))
    assert troupe.game.url("auction", table.pk) in page.text


def test_where_status_has_a_price_in_tokens_an_inked_dot_is_hollow(troupe):
    change_rule(troupe.storyteller, ("rates", "status", "flat"), 1, reason="Agreed")
    gain = troupe.note("Bishop", pencil=True)
    troupe.end()
    settle(troupe.storyteller, gain, [BISHOP])
    status = Trait.objects.get(character=troupe.ada, group="status")
    assert (status.rating, status.earned) == (0, 1)


def test_each_step_of_a_chapter_is_reversed_only_after_what_rests_on_it(troupe):
    gain = troupe.note()
    troupe.end()
    ended = troupe.game.last_entry()
    settle(troupe.storyteller, gain, [CASH])
    settled = troupe.game.last_entry()
    close_chapter(troupe.storyteller, troupe.chapter)
    closed = troupe.game.last_entry()
    begin_chapter(troupe.storyteller)
    begun = troupe.game.last_entry()
    for entry in (closed, ended):
        with pytest.raises(Refusal, match="relies on this"):
            troupe.reverse(entry)
    for entry in (begun, closed, settled, ended):
        troupe.reverse(entry)
    assert fresh(troupe.chapter).stage == Stage.PLAYING
    assert not troupe.game.differences()


def test_her_loose_gains_are_let_go_when_she_leaves_play(troupe):
    gain = troupe.note()
    set_state(troupe.storyteller, troupe.ada, State.RETIRED, seen="in_play", reason="Gone south")
    assert fresh(gain).stage == Fate.LET_GO
    troupe.close()


def test_a_karmic_gain_is_offered_the_kinds_that_her_sheet_lists(troupe):
    book = troupe.game.chronicle.book
    assert kinds(book, Sort.RESOURCE) == book.group["resources"].names
    assert kinds(book, Sort.OBLIGATION) == book.group["obligations"].names


def test_a_gains_page_writes_traits_as_her_sheet_does(troupe):
    game, gain = troupe.game, troupe.note()
    troupe.end()
    settle(troupe.storyteller, gain, [CASH, Thing(Sort.STATUS, "Status", 1)])
    assert fresh(gain).outcome == "Resource: Finance 2 (Cash); Status 1"
    page = words(game.client(game.player).get(game.url("gain", gain.pk)))
    assert "Resources Finance 2 (Cash)" in page


def test_the_propose_button_moves_on_to_her_next_gain_and_then_goes(troupe):
    game, gains = troupe.game, [troupe.note(), troupe.note("A car")]
    troupe.end()
    for gain in gains:
        hub = game.client(game.player).get(game.url("karma"))
        assert f'href="{game.url("gain", gain.pk)}">Propose<' in hub.text
        propose(game.player, gain, [CASH])
    hub = game.client(game.player).get(game.url("karma"))
    assert ">Propose<" not in hub.text and "You have proposed." in words(hub)
