"""The night feeds those who wake hungry."""

import json
from dataclasses import replace
from datetime import date
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from downtime.hunting.reading import open_complications, standing_hunts
from downtime.models import Fief, HerdTake, Hunt, Trespass
from downtime.night.reading import with_own_cards
from downtime.night.reckoning import preview
from downtime.orders.reading import orders_of
from downtime.orders.rules import Orders
from downtime.orders.services import give_orders
from sheets.models import Character, State, Trait
from sheets.vitals.services import change_pool
from tests.downtime.hunting.steps import registered_to
from tests.downtime.steps import configure, drain, hurt, mark, told, undo
from tests.support.game import Game, fresh, post

USUAL = Orders(followed=True, level=4)


def one_success(count):
    return [10, *[2] * (count - 1)]


def a_miss(count):
    return [2] * count


def alleycat(game, name="Ada", *, blood=5, **traits):
    traits = {"Strength": 3, "Brawl": 2, **traits}
    her = game.character(name, predator_type="Alleycat", generation=11, traits=traits)
    drain(game, her, to=blood)
    return her


def order(game, her, **changes):
    give_orders(game.player, her, replace(USUAL, **changes))
    return game.last_entry()


def test_with_no_set_up_she_hunts_on_waking_at_four_and_not_at_five(game):
    game.town()
    ada = alleycat(game, blood=6)
    change_pool(game.player, ada, "willpower", -2)
    assert game.turn(dice=one_success)[1][0].meal is None
    entry, [card] = game.turn(dice=one_success)
    hunt = Hunt.objects.get()
    assert (hunt.ground, hunt.night, hunt.by_order) == ("Old Town", date(1994, 3, 3), True)
    assert (card.blood, card.blood_spent, fresh(ada).blood, fresh(ada).willpower) == (12, 1, 12, 4)
    assert entry == game.last_entry()
    assert with_own_cards(game.player, [ada.pk], [entry])[0].cards == [card]
    assert game.differences() == []
    page = game.client(game.player).get(game.url("nights")).text
    assert "Hunted Old Town (chosen for her): 1 success, 8 blood and 1 Willpower." in page
    assert f'href="/c/canyon/hunt/{hunt.pk}/"' in page


def test_the_herd_comes_first_and_saves_the_hunt_until_she_is_hungry_again(game):
    ada = alleycat(game, Herd=1)
    meals = [game.turn(dice=one_success)[1][0].meal for _ in range(3)]
    assert [meal and (meal.herd, meal.take) for meal in meals] == [(2, 0), None, (0, 8)]
    assert (fresh(ada).blood, HerdTake.objects.get().by_order) == (12, True)


def test_a_herd_too_small_to_lift_her_is_followed_by_the_hunt(game):
    alleycat(game, blood=1, Herd=1)
    _, [card] = game.turn(dice=one_success)
    assert (card.meal.herd, card.meal.take, card.blood) == (2, 9, 11)


def test_after_a_miss_she_tries_again_the_next_night_and_only_then_is_she_warned(game):
    ada = alleycat(game, blood=3)
    game.turn(dice=a_miss)
    game.turn(dice=one_success)
    [warning] = told(game.player)
    assert warning.startswith("Ada will run dry in 2 nights.")
    assert "failure, no blood" in warning
    assert fresh(ada).blood == 10


def test_having_had_the_weeks_hunt_her_card_names_the_night_she_may_hunt_again(game):
    ada = alleycat(game)
    game.turn(dice=one_success)
    drain(game, ada, to=4)
    _, [card] = game.turn(dice=one_success)
    assert (card.blood, Hunt.objects.count()) == (3, 1)
    assert "Monday 7 March 1994" in card.meal.obstacle


def test_with_no_blood_she_is_wounded_first_as_staff_were_warned_and_hunts_hurt(game):
    ada = alleycat(game, blood=0)
    hurt(game, ada, 1)
    [foreseen] = preview(game.chronicle)
    _, [card] = game.turn(dice=one_success)
    assert (foreseen.is_hurt, foreseen.meal.dice, card.meal.dice) == (True, 4, 4)
    assert (fresh(ada).lethal, fresh(ada).blood, game.differences()) == (2, 9, [])


def test_a_botch_on_orders_files_a_complication(game):
    alleycat(game)
    game.turn(dice=lambda count: [1] * count)
    assert open_complications(game.chronicle.pk).count() == 1


def test_the_preview_names_the_hunts_that_the_turn_then_makes_and_changes_nothing(game):
    game.town()
    for name in ("Ada", "Bea", "Cy", "Di"):
        alleycat(game, name)

    def hunts(cards):
        return [(card.name, card.meal.ground, card.meal.difficulty) for card in cards]

    foreseen = hunts(preview(game.chronicle))
    page = game.client(game.storyteller).get(game.url("turn")).text
    assert "4 wake hungry" in page
    assert "Will hunt Old Town (chosen for her): 5 dice at difficulty 6." in page
    assert not Hunt.objects.exists()
    assert foreseen == hunts(game.turn(dice=a_miss)[1])
    assert sorted(difficulty for *_, difficulty in foreseen) == [6, 7, 7, 8]


def test_reversing_the_night_gives_back_her_hunt_and_her_herd(game):
    ada = alleycat(game, blood=1, Herd=1)
    undo(game, game.turn(dice=one_success)[0])
    assert (fresh(ada).blood, standing_hunts(game.chronicle.pk).count()) == (1, 0)
    assert game.turn(dice=one_success)[1][0].blood == 11
    assert game.differences() == []


def test_a_night_whose_blood_she_has_spent_cannot_be_reversed(game):
    ada = alleycat(game)
    entry, _ = game.turn(dice=one_success)
    drain(game, ada, to=2)
    with pytest.raises(Refusal, match="Reverse what used it first"):
        undo(game, entry)


@pytest.mark.parametrize(
    ("prepare", "blood"),
    [
        (lambda game, ada: order(game, ada, followed=False), 2),
        (lambda game, ada: order(game, ada, level=1), 2),
        (lambda game, ada: mark(game, ada, State.AWAY), 3),
        (lambda game, ada: mark(game, ada, State.TORPOR), 3),
        (lambda game, ada: configure(game, feeding="per_game"), 3),
        (lambda game, ada: configure(game, systems=["holdings"]), 2),
        (lambda game, _: change_rule(game.storyteller, ("orders", "level"), 1, reason="So"), 2),
        (
            lambda game, _: change_rule(
                game.storyteller, ("orders", "followed"), False, reason="So"
            ),
            2,
        ),
    ],
    ids=[
        "off",
        "low_level",
        "away",
        "torpor",
        "per_game",
        "no_hunting",
        "house_level",
        "house_off",
    ],
)
def test_her_orders_rest(game, prepare, blood):
    ada = alleycat(game, blood=3, Herd=1)
    prepare(game, ada)
    game.turn(dice=one_success)
    assert (fresh(ada).blood, Hunt.objects.exists()) == (blood, False)


def test_nobody_hunts_in_a_skip_or_as_she_falls_into_torpor(game):
    ada = alleycat(game, blood=0)
    hurt(game, ada, 7)
    game.turn(dice=one_success, skip_to=date(1994, 4, 1))
    game.turn(dice=one_success)
    assert (fresh(ada).state, Hunt.objects.exists()) == (State.TORPOR, False)


def test_with_no_purses_her_one_card_still_shows_the_hunt(game):
    configure(game, systems=["hunting"])
    ada = alleycat(game)
    entry, cards = game.turn(dice=one_success)
    assert with_own_cards(game.player, [ada.pk], [entry])[0].cards == cards
    assert (cards[0].blood, game.differences()) == (12, [])


def test_a_live_sheet_with_no_type_feeds_and_keeps_her_choice_of_type(live_game):
    configure(live_game, feeding="nightly")
    ada = live_game.character(traits={("social", "Charming"): 3, ("abilities", "Subterfuge"): 2})
    drain(live_game, ada, to=5)
    live_game.turn(dice=one_success)
    hunt = Hunt.objects.get()
    assert (fresh(ada).blood, fresh(ada).predator_type, len(hunt.faces)) == (10, "", 3)
    assert "no predator type yet" in " ".join(hunt.remarks)


def test_she_poaches_only_where_her_player_sent_her(game):
    fief = game.town()[0].fief
    registered_to(game, fief, game.character("The Prince", player=None))
    ada, _ = alleycat(game), alleycat(game, "Bea")
    order(game, ada, fief_id=fief.pk)
    _, cards = game.turn(dice=one_success)
    wheres = [card.meal.where for card in cards]
    assert wheres == ["Old Town (poaching)", "The wilderness (chosen for her)"]
    assert Trespass.objects.get().character == ada
    page = game.client(game.auditor).get(game.url("hunting_pressure"), {"poaching": "on"})
    assert [hunt.character for hunt in page.context["page"]] == [ada]
    assert page.context["totals"] == {"hunts": 2, "missed": 0, "poached": 1}
    assert 'class="hatched"' in page.text
    assert "Old Town: 1 hunt, 1 poached" in page.text
    assert "Some were poached" in page.text


def test_an_order_for_retired_ground_falls_back_and_cannot_be_given_again(game):
    fief, ada = game.town()[0].fief, alleycat(game)
    order(game, ada, fief_id=fief.pk)
    Fief.objects.update(retired=True)
    assert game.turn(dice=one_success)[1][0].meal.where == "The wilderness (chosen for her)"
    assert (
        "no longer part of the town"
        in game.client(game.player).get(game.url("standing_orders")).text
    )
    with pytest.raises(Refusal, match="no longer part of the town"):
        order(game, ada, fief_id=fief.pk, level=5)


def test_orders_reverse_to_the_rulebooks_latest_first(game):
    ada = alleycat(game)
    first, second = order(game, ada, level=6), order(game, ada, level=6, wilderness=True)
    with pytest.raises(Refusal, match="Reverse that first"):
        undo(game, first)
    undo(game, second)
    undo(game, first)
    assert orders_of(game.chronicle, ada) == USUAL
    order(game, ada, level=2)
    assert (orders_of(game.chronicle, ada).level, game.differences()) == (2, [])


def test_only_her_player_or_a_storyteller_gives_orders_and_the_player_is_told(game):
    ada = alleycat(game)
    with pytest.raises(Refusal, match="not yours"):
        give_orders(game.narrator, ada, replace(USUAL, level=5))
    with pytest.raises(Refusal, match="Choose a level from 0 to 11"):
        order(game, ada, level=12)
    give_orders(game.storyteller, ada, replace(USUAL, level=5))
    assert told(game.player) == ["Staff changed Ada's standing orders."]


def test_a_stale_form_is_refused_once_and_keeps_what_she_chose(game):
    ada, client, url = alleycat(game), game.client(game.player), game.url("standing_orders")
    typed = {"followed": "on", "level": 7, "ground": "wild"}
    seen = client.get(url).context["form"]["seen"].value()
    order(game, ada, level=2)
    refused = post(client, url, typed | {"seen": seen})
    assert "orders changed while this page was open" in refused.text
    assert 'name="level" value="7"' in refused.text
    post(client, url, typed | {"seen": refused.context["form"]["seen"].value()})
    assert orders_of(game.chronicle, ada) == Orders(True, 7, wilderness=True, roams=False)


def test_the_staff_map_counts_its_span_and_says_who_is_running_low(game):
    game.town()
    ada, bea = alleycat(game), alleycat(game, "Bea", blood=12)
    game.turn(dice=one_success)
    game.turn(skip_to=date(1994, 3, 8))
    drain(game, ada, to=3)
    drain(game, bea, to=1)
    order(game, bea, followed=False)
    client, url = game.client(game.narrator), game.url("hunting_pressure")
    this_week = client.get(url)
    assert "Nobody hunted on these nights" in this_week.text
    assert [(each.character, each.words) for each in this_week.context["low"]] == [
        (bea, "Her standing orders are off."),
        (ada, "She hunts when she next wakes."),
    ]
    [ground] = client.get(url, {"first": "1994-03-02", "last": "1994-03-02"}).context["hunted"]
    assert (ground.name, ground.hunts, ground.crowding) == ("Old Town", 1, 0)
    assert (
        "on or after the first"
        in client.get(url, {"first": "1994-03-02", "last": "1994-03-01"}).text
    )


def test_the_commands_json_keeps_its_shape_on_a_night_with_a_hunt(game):
    alleycat(game)
    call_command("turn_night", game.slug, "--json", stdout=(out := StringIO()))
    [card] = json.loads(out.getvalue())
    assert (list(card), Hunt.objects.count()) == (["character", "night", "lines", "net_cents"], 1)


def test_a_night_on_which_300_feed_makes_the_queries_of_one_for_3_apart_from_batches(db):
    def statements(size):
        game = Game(f"cast-{size}")
        game.town()
        with open_entry(game.storyteller, "sheet.create", "Made a crowd") as entry:
            cast = entry.create_all(
                [Character(name=f"No. {n}", player=game.player, blood=2) for n in range(size)]
            )
            rated = (("backgrounds", "Herd"), ("talents", "Brawl"), ("willpower", "Willpower"))
            for group, name in rated:
                entry.create_all(
                    [Trait(character=each, group=group, name=name, rating=1) for each in cast]
                )
        with CaptureQueriesContext(connection) as made:
            game.turn(dice=one_success)
        assert standing_hunts(game.chronicle.pk).count() == size
        return [query["sql"] for query in made]

    few, many = statements(3), statements(300)

    def reads_and_updates(made):
        return [sql for sql in made if not sql.startswith("INSERT")]

    assert len(reads_and_updates(many)) == len(reads_and_updates(few))
    # SQLite takes about 45 hunts in a statement.
    assert len(many) - len(few) <= 8


def running_low(game):
    page = game.client(game.narrator).get(game.url("hunting_pressure"))
    return {each.character.name: (each.words, each.stranded) for each in page.context["low"]}


def test_running_low_says_who_will_be_wounded_or_fall_before_she_can_hunt(game):
    alleycat(game, blood=0)
    hurt(game, alleycat(game, "Bea", blood=0), 7)
    assert running_low(game) == {
        "Ada": (
            "Waking will wound her unless she feeds tonight. She hunts when she next wakes.",
            True,
        ),
        "Bea": ("She falls into torpor unless she feeds tonight.", True),
    }


def test_running_low_says_whose_blood_will_not_last_until_her_next_hunt(game):
    ada, bea = alleycat(game), alleycat(game, "Bea")
    game.turn(dice=one_success)
    game.turn(skip_to=date(1994, 3, 4))
    # From Friday, she wakes three times before Monday's hunt.
    drain(game, ada, to=2)
    drain(game, bea, to=3)
    low = running_low(game)
    assert "will not last until then" in low["Ada"][0]
    assert (low["Ada"][1], low["Bea"][1]) == (True, False)


def test_her_orders_say_that_she_roams_and_count_a_single_die(game):
    fief = game.town()[0].fief
    ada = alleycat(game, Strength=1, Brawl=0)
    order(game, ada, fief_id=fief.pk)
    page = game.client(game.player).get(game.url("standing_orders")).text
    assert "At 2 blood or less she leaves it for better odds." in page
    assert "Old Town: 1 die at" in page
