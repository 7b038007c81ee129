import re
from datetime import date
from decimal import Decimal

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from chronicle.models import Notice
from desk.games import door, hands
from desk.games.boards import DESK, DOOR, EVENING, Boards, audience
from desk.games.models import Attendance, Comer
from desk.games.planning import open_doors
from desk.games.reading import present_at
from desk.waiting import waiting_for
from downtime.hunting.models import Hunt
from salon.offices import seating
from salon.status import powers
from salon.status.reading import temporary_of
from salon.status.recording import Right
from sheets.experience.claims import claim_xp
from sheets.experience.services import award_xp
from sheets.models import Trait
from sheets.seats import checks, reading
from sheets.spent.services import set_spent
from tests.salon.status.steps import an_entry, kindred
from tests.sheets.beast.steps import refused, undo
from tests.support.evenings import ended, opened, planned, set_sheet
from tests.support.filling import fill, words
from tests.support.game import fresh

BRAWNY = ("physical", "Brawny")


def weary(game, name="Ada", **details):
    """She is of the 13th generation, so she holds 10 blood, and her Willpower is 5."""
    her = game.character(name, traits={BRAWNY: 3}, generation=13, **details)
    set_sheet(game, her, blood=2, willpower=1)
    with open_entry(game.narrator, "test.spend", "A challenge") as entry:
        set_spent(entry, her, {BRAWNY: 2})
    return her


def state(her):
    spent = Trait.objects.get(character=her, name="Brawny").spent
    return fresh(her).blood, fresh(her).willpower, spent


def rule(game, **settings):
    for name, value in settings.items():
        change_rule(game.storyteller, ("games", name), value, reason="Agreed")


def test_check_in_refreshes_her_and_she_hears_of_it_once(live_game):
    ada = weary(live_game)
    opened(live_game, ada)

    assert state(ada) == (10, 2, 0)
    (notice,) = Notice.objects.filter(member=ada.player)
    assert "her spent Traits are back, she regains 1 Willpower and she has 10 blood" in notice.text
    assert live_game.differences() == []


def test_check_in_refreshes_temporary_status(live_game):
    ada = kindred(live_game, "Ada", 3)
    powers.spend(ada.player, ada, 2)
    opened(live_game, ada)
    assert temporary_of(fresh(ada)).total == 3


def test_where_feeding_is_nightly_check_in_leaves_a_table_sheet_alone(game):
    ada = game.character()
    set_sheet(game, ada, blood=2, willpower=1)
    opened(game, ada)
    assert (fresh(ada).blood, fresh(ada).willpower) == (2, 1)


@pytest.mark.parametrize(("figure", "blood"), [(1, 1), (6, 6), (40, 10)])
def test_a_fixed_figure_sets_her_blood_within_her_generation(live_game, figure, blood):
    rule(live_game, blood="a fixed figure", fixed_blood=figure)
    ada = weary(live_game)
    opened(live_game, ada)
    assert fresh(ada).blood == blood


@pytest.mark.parametrize(("face", "blood"), [(10, 10), (2, 2)])
def test_one_hunt_adds_its_take(live_game, face, blood):
    rule(live_game, blood="one hunt")
    ada, evening = weary(live_game), opened(live_game)
    said = door.check_in(live_game.narrator, evening, ada.player, None, dice=lambda n: [face] * n)

    assert (fresh(ada).blood, Hunt.objects.count()) == (blood, 1)
    assert "she hunted" in said
    assert live_game.differences() == []


def test_a_sleeper_and_a_mortal_get_no_blood(live_game):
    ada = weary(live_game)
    set_sheet(live_game, ada, state="torpor")
    mortal = live_game.character("Moll", player=live_game.member("other"), kind="mortal")
    set_sheet(live_game, mortal, blood=4)
    opened(live_game, ada, mortal)
    assert (state(ada), fresh(mortal).blood) == ((2, 1, 2), 4)


def test_a_second_narrator_is_told_that_she_is_in_and_nothing_is_given_twice(live_game):
    ada = weary(live_game)
    evening = opened(live_game, ada)
    with refused("already checked in"):
        door.check_in(live_game.storyteller, evening, ada.player, ada.pk)
    assert state(ada) == (10, 2, 0)


def test_undoing_a_check_in_takes_back_what_it_gave(live_game):
    ada = weary(live_game)
    evening = opened(live_game, ada)
    door.undo_check_in(live_game.narrator, present_at(evening).get())
    assert (state(ada), present_at(evening).count()) == ((2, 1, 2), 0)

    door.check_in(live_game.narrator, evening, ada.player, None)
    assert state(ada) == (10, 2, 0)
    assert live_game.differences() == []


def test_once_she_has_spent_it_an_undo_leaves_her_sheet_and_she_is_not_refreshed_again(live_game):
    ada = weary(live_game)
    evening = opened(live_game, ada)
    set_sheet(live_game, ada, blood=1)
    attendance = present_at(evening).get()
    door.undo_check_in(live_game.narrator, attendance)
    with refused("already been taken back"):
        door.undo_check_in(live_game.narrator, attendance)
    taken_back = live_game.last_entry()
    door.check_in(live_game.narrator, evening, ada.player, None)

    assert state(ada) == (1, 2, 0)
    with refused("relies on this"):
        undo(live_game, taken_back)


def test_with_several_characters_she_says_which_earns_and_can_change_her_mind(live_game):
    game = live_game
    ada, bea, evening = weary(game), weary(game, "Bea"), opened(game)
    with refused("Say which one earns"):
        door.check_in(game.narrator, evening, game.player, None)
    with refused("once you are checked in"):
        door.choose_earner(game.player, evening, bea.pk)
    door.check_in(game.narrator, evening, game.player, ada.pk)
    door.choose_earner(game.player, evening, bea.pk)
    assert state(bea) == (2, 1, 2)
    undo(game)
    assert present_at(evening).get().character == ada
    door.choose_earner(game.player, evening, bea.pk)
    ended(game, evening)

    assert [fresh(each).xp_earned for each in (ada, bea)] == [0, 1]
    with refused("has had her XP"):
        door.check_in(game.narrator, evening, game.player, ada.pk)
    assert game.differences() == []


def test_nobody_comes_as_someone_elses_character_or_before_the_doors_open(game):
    ada, other = game.character(), game.member("other")
    with refused("not open"):
        door.check_in(game.narrator, planned(game), game.player, ada.pk)
    with refused("not one of Other's"):
        door.check_in(game.narrator, opened(game), other, ada.pk)


def test_a_walk_in_needs_only_a_name_which_the_journal_does_not_copy(game):
    evening = opened(game)
    door.admit_guest(game.narrator, evening, "Wren")
    with refused("already here"):
        door.admit_guest(game.narrator, evening, "wren")
    with refused("is a member"):
        door.admit_guest(game.narrator, evening, "player")

    assert [str(each) for each in present_at(evening)] == ["Wren"]
    assert "Wren" not in str(list(game.last_entry().lines.values()))
    assert game.differences() == []


def test_a_visitor_takes_no_seats_and_no_xp(live_game):
    game = live_game
    top = {("influence", "Police"): 5}
    resident = game.character("Ada", traits={**top, BRAWNY: 9})
    guest = game.character("Vera", player=None, traits=top, visiting=True, acknowledged=True)
    evening = opened(game)
    with refused("marked as visiting"):
        door.admit_guest(game.narrator, evening, "Wren", visitor=True, character_id=resident.pk)
    door.admit_guest(game.narrator, evening, "Wren", visitor=True, character_id=guest.pk)
    ended(game, evening)

    assert fresh(guest).xp_earned == 0
    assert [each.name for each in reading.holders(game.chronicle)] == ["Ada"]
    assert "takes no seats" in checks.against_rising(game.chronicle, guest, "Media")[0]
    with refused("takes no seats"), an_entry(game) as entry:
        seating.seat(entry, guest, "Prince", Right())
    with refused("in her own game"):
        award_xp(game.storyteller, [guest], Decimal(1), category="Story", reason="Well played")


def test_a_member_who_plays_a_visiting_sheet_is_a_visitor(game):
    vera = game.character("Vera", visiting=True)
    ended(game, opened(game, vera))
    assert (Attendance.objects.get().comer, fresh(vera).xp_earned) == (Comer.VISITOR, 0)
    with refused("in her own game"):
        terms = {"category": "Story", "earned_on": date(2020, 1, 1), "note": "I came"}
        claim_xp(game.player, vera, amount=Decimal(1), **terms)


def test_opening_a_pass_changes_nothing_and_one_tap_checks_her_in(live_game):
    game = live_game
    ada, client = weary(game), game.client(game.narrator)
    address = game.client(game.player).get(game.url("tonight")).context["pass"].link
    assert "No doors are open" in words(client.get(address))
    evening = opened(game)
    assert "Check in as Ada" in words(client.get(address)) and not present_at(evening).exists()

    assert "Checked in as Ada" in words(fill(client, address))
    assert state(ada) == (10, 2, 0)


def test_hands_are_answered_in_turn_and_by_one_narrator(game):
    evening, other = opened(game), game.member("other")
    first = hands.raise_hand(other, evening, need="A private matter")
    hands.raise_hand(game.player, evening)
    with refused("already up"):
        hands.raise_hand(game.player, evening)
    with refused("no longer up"):
        hands.lower_hand(game.player, evening, first.pk)
    assert "1 is ahead of you" in Boards(evening).html(EVENING, game.player)
    assert "2 hands up" in [each.what for each in waiting_for(game.narrator)]

    hands.take_hand(game.narrator, evening, first.pk)
    with refused("Narrator is already on the way"):
        hands.take_hand(game.storyteller, evening, first.pk)
    parts = Boards(evening).everyone().parts
    assert "You are next" in parts[audience(EVENING, game.player)]
    assert "Narrator is on the way" in parts[audience(EVENING, other)]
    assert {name for name, html in parts.items() if "A private matter" in html} == {
        audience(EVENING, other),
        *(audience(DESK, each) for each in (game.storyteller, game.narrator, game.auditor)),
    }

    ended(game, evening)
    assert not evening.hands.filter(up=True).exists()
    with refused("not open"):
        hands.raise_hand(other, evening)


def test_a_narrator_who_is_shut_out_of_her_sees_only_her_player(game):
    ada = game.character("Adelheid")
    evening = opened(game, ada)
    hands.raise_hand(game.player, evening, need="Adelheid has a plan", where="Adelheid's room")
    type(game.narrator).objects.filter(pk=game.narrator.pk).update(shut_characters=[ada.pk])
    parts = Boards(evening).everyone().parts
    for view in (DESK, DOOR):
        assert "Adelheid" in parts[audience(view, game.storyteller)]
        assert "Adelheid" not in parts[audience(view, game.narrator)]
    with refused("Another narrator"):
        door.check_in(fresh(game.narrator), evening, game.player, None)


def test_a_long_door_lists_those_expected_and_searches_for_the_rest(game, monkeypatch):
    monkeypatch.setattr("desk.games.people.MOST_LISTED", 2)
    ada = game.character("Adelheid")
    game.character("Bea <b>", player=game.member("second"))
    evening, client = opened(game, ada), game.client(game.narrator)
    url = game.url("game_door", evening.pk)
    assert "as Adelheid" in words(client.get(url)) and "Bea" not in client.get(url).text
    assert "Not on the list" not in words(client.get(url, {"q": "adel"}))
    assert "Nobody else matches “zoe”" in words(client.get(url, {"q": "zoe"}))
    found = client.get(url, {"q": "bea"}).text.split('id="others"')[1].split("</ul>")[0]
    assert "Bea &lt;b&gt;" in found
    sent = dict(re.findall(r'name="(\w+)" value="([^"]*)"', found))
    assert client.post(game.url("door_command", evening.pk), sent).url == url
    assert "as Bea &lt;b&gt;" in client.get(url).text

    cy = game.character("Cy", player=game.member("third"))
    type(game.narrator).objects.filter(pk=game.narrator.pk).update(shut_characters=[cy.pk])
    assert "Not on the list" not in words(client.get(url, {"q": "cy"}))
    assert "Not on the list" in words(client.get(url, {"q": "third"}))


def test_a_storyteller_marks_a_sheet_as_visiting_on_its_edit_form(game):
    vera, client = game.character("Vera"), game.client(game.storyteller)
    page = fill(client, game.url("edit_character", vera.pk), visiting="on", reason="From Denver")
    assert fresh(vera).visiting and "From another game" in words(page)


@pytest.mark.parametrize("played", [False, True])
def test_the_wrong_character_keeps_no_refresh_unless_she_has_been_played(live_game, played):
    ada, bea = weary(live_game), weary(live_game, "Bea")
    evening = opened(live_game, ada)
    if played:
        set_sheet(live_game, ada, blood=9)
    door.check_in(live_game.narrator, evening, ada.player, bea.pk)

    assert (state(ada), state(bea)) == ((9, 2, 0) if played else (2, 1, 2), (10, 2, 0))
    assert (present_at(evening).get().character, live_game.differences()) == (bea, [])


def test_after_the_end_a_latecomer_is_offered_that_game_and_not_the_next(game):
    evening, later = opened(game), planned(game, "Spring Court", days=14)
    with refused("doors of Winter Court are open"):
        open_doors(game.narrator, later)
    ended(game, evening)
    page = words(game.client(game.narrator).get(game.url("scanned_pass", game.player.pk)))
    assert "missed at Winter Court" in page and "Open the doors" not in page


def test_the_desk_lists_members_and_guests_in_their_own_words(game):
    evening = opened(game, game.character("Ada <b>"))
    door.check_in(game.narrator, evening, game.narrator, None)
    door.admit_guest(game.narrator, evening, "Kit <i>", visitor=True, home="Far <u>")
    board = Boards(evening).html(DESK, game.narrator)
    assert "Ada &lt;b&gt;<small>" in board and "Narrator<small>Narrator</small>" in board
    assert "Kit &lt;i&gt;<small>Visitor from Far &lt;u&gt;</small>" in board
