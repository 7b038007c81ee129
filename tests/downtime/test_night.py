"""Turning the night: who is settled, what it costs her, and who is told."""

from datetime import date

import pytest

from chronicle.models import Entry, Notice
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.night import services
from downtime.night.reading import with_own_cards
from downtime.night.reckoning import reckon
from sheets.models import Creature, State, Upkeep
from sheets.purse.services import add_upkeep
from tests.downtime.steps import bank, claim, configure, drain, hold, hurt, mark, told
from tests.support.game import Game, fresh

# With no Resources: $200 a month, less a lifestyle of $120. On 1 March, $6.45 − $3.87.
FIRST_NIGHT = 2_58


def test_a_turn_settles_tonight_and_opens_the_next(game):
    ada = game.character(purse=10_00)
    entry, [card] = game.turn()
    assert (entry.night, game.chronicle.night) == (date(1994, 3, 1), date(1994, 3, 2))
    assert (card.net, card.purse, card.blood) == (FIRST_NIGHT, 10_00 + FIRST_NIGHT, 9)
    assert (fresh(ada).purse, fresh(ada).blood) == (card.purse, 9)


def test_the_preview_the_turn_and_the_stored_card_agree(game):
    ada = game.character(xp=3)
    hold(game, ada, game.town()[0])
    previewed = [each.card for each in reckon(game.chronicle)]
    assert (fresh(ada).purse, fresh(ada).blood) == (0, 10)
    entry, cards = game.turn()
    [stored] = with_own_cards(game.player, [ada.pk], [entry])
    assert previewed == cards == stored.cards


def test_each_character_gets_exactly_one_card_even_when_nothing_changes(live_game):
    cast = [live_game.character(name) for name in ("Ada", "Bea")]
    add_upkeep(live_game.storyteller, cast[0], "Haven", 80_00, reason="Test")
    entry, _ = live_game.turn()
    [night] = with_own_cards(live_game.player, [each.pk for each in cast], [entry])
    assert [(card.name, card.net) for card in night.cards] == [("Ada", 0), ("Bea", FIRST_NIGHT)]


def test_holdings_pay_money_and_nothing_else_and_regular_pays_nothing(game):
    ada = game.character(xp=3)
    diner, chapel, *_ = game.town()
    hold(game, ada, diner)
    bank(game, ada, chapel, 3)
    claim(game, ada, chapel, Tier.REGULAR)
    entry, [card] = game.turn()
    assert card.net == 10_00 + FIRST_NIGHT
    assert set(entry.lines.values_list("field", flat=True)) == {"night", "purse", "blood"}


def test_upkeep_starts_with_a_lifestyle_at_60_percent_of_her_income(game):
    ada = game.character(traits={"Resources": 2})
    assert [(line.name, line.monthly) for line in Upkeep.objects.filter(character=ada)] == [
        ("Lifestyle", 720_00)
    ]


def test_a_purse_may_go_below_zero_and_staff_see_who_is_in_arrears(game):
    ada = game.character()
    game.character("Bea")
    add_upkeep(game.storyteller, ada, "Haven", 3100_00, reason="Test")
    client = game.client(game.storyteller)
    owing = 'In arrears afterwards: Ada <span class="n">(−$97.42)</span>.'
    assert owing in client.get(game.url("turn")).text
    game.turn()
    assert fresh(ada).purse == FIRST_NIGHT - 100_00
    assert list(client.get(game.url("home")).context["arrears"]) == [ada]


def test_hunger_wounds_her_nightly_until_torpor_and_never_destroys_her(game):
    ada = game.character()
    drain(game, ada, to=1)
    seen = []
    for _ in range(11):
        game.turn()
        seen.append((fresh(ada).lethal, fresh(ada).state))
    assert seen == [(level, State.IN_PLAY) for level in range(8)] + [(7, State.TORPOR)] * 3
    assert "Ada fell into torpor from hunger." in told(game.storyteller)
    assert game.differences() == []


def test_she_rises_from_torpor_at_crippled_with_three_blood(game):
    ada = game.character()
    drain(game, ada)
    hurt(game, ada, 7)
    game.turn()
    mark(game, ada, State.IN_PLAY)
    risen = fresh(ada)
    assert (game.chronicle.book.health[risen.wounds.total - 1].name, risen.blood) == ("Crippled", 3)


def test_in_torpor_she_spends_no_blood_and_her_money_still_settles(game):
    ada = game.character()
    mark(game, ada, State.TORPOR)
    game.turn()
    assert (fresh(ada).blood, fresh(ada).purse) == (10, FIRST_NIGHT)


@pytest.mark.parametrize("state", [State.AWAY, State.RETIRED, State.DESTROYED])
def test_a_character_out_of_play_is_skipped_altogether(game, state):
    ada = game.character(xp=3)
    hold(game, ada, game.town()[0])
    drain(game, ada)
    mark(game, ada, state)
    entry, cards = game.turn()
    assert cards == []
    assert not entry.lines.filter(character_id=ada.pk).exists()
    assert told(game.storyteller) == []


def test_storyteller_characters_are_skipped_unless_marked_for_it(game):
    prince = game.character("The Prince", player=None)
    lodger = game.character("The Lodger", player=None, settles=True)
    _, cards = game.turn()
    assert [card.name for card in cards] == ["The Lodger"]
    assert (fresh(prince).blood, fresh(lodger).blood) == (10, 9)


@pytest.mark.parametrize("kind", [Creature.GHOUL, Creature.MORTAL])
def test_the_living_spend_no_blood_on_waking(game, kind):
    orrin = game.character("Orrin", kind=kind)
    _, [card] = game.turn()
    assert (fresh(orrin).blood, card.blood, card.net) == (orrin.blood, None, FIRST_NIGHT)


def test_feeding_per_game_leaves_blood_alone(live_game):
    ada, bea = live_game.character(), live_game.character("Bea")
    drain(live_game, bea)
    live_game.turn()
    assert (fresh(ada).blood, fresh(bea).blood, fresh(bea).lethal) == (10, 0, 0)
    assert fresh(ada).purse == FIRST_NIGHT
    assert not Notice.objects.exists()


def test_feeding_follows_the_setting_and_not_the_rulebook(game, live_game):
    configure(game, feeding="per_game")
    configure(live_game, feeding="nightly")
    cast = [game.character(), live_game.character()]
    game.turn()
    live_game.turn()
    assert [fresh(each).blood for each in cast] == [10, 9]


def test_with_holdings_off_no_money_moves_and_she_still_has_a_card(game):
    ada = game.character(xp=3)
    hold(game, ada, game.town()[0])
    configure(game, systems=[])
    entry, _ = game.turn()
    assert (fresh(ada).purse, fresh(ada).blood) == (0, 9)
    page = game.client(game.player).get(game.url("night", entry.pk)).text
    assert "Spent 1 blood on waking" in page
    assert "$" not in page


def test_a_player_is_warned_from_two_nights_before_she_runs_dry(game):
    drain(game, game.character(), to=4)
    game.turn()
    assert told(game.player) == []
    for _ in range(4):
        game.turn()
    expected = ["run dry in 2 nights", "run dry in 1 night.", "has run dry", "lethal damage"]
    assert all(words in text for words, text in zip(expected, told(game.player), strict=True))


def test_staff_are_warned_before_a_turn_that_would_wound_anyone(game):
    ada = game.character()
    drain(game, ada, to=1)
    game.turn()
    assert fresh(ada).lethal == 0
    for member in (game.storyteller, game.narrator):
        [text] = told(member)
        assert "Turning 2 March 1994 would wound Ada" in text
    assert "This turn wounds" in game.client(game.storyteller).get(game.url("turn")).text


def test_a_night_is_settled_only_once(game):
    ada = game.character()
    game.turn()
    with pytest.raises(Refusal, match="the night is now 2 March 1994"):
        services.turn_night(game.storyteller, date(1994, 3, 1))
    assert fresh(ada).blood == 9


def test_a_night_that_fails_at_its_last_step_leaves_nothing_behind(game, monkeypatch):
    ada = game.character()
    drain(game, ada, to=2)
    entries = Entry.objects.count()

    def fail(chronicle):
        raise OSError("The disk is full")

    monkeypatch.setattr(services, "warn_of_hunger", fail)
    with pytest.raises(OSError, match="disk is full"):
        game.turn()

    assert (game.chronicle.night, fresh(ada).blood, fresh(ada).purse) == (date(1994, 3, 1), 2, 0)
    assert (Entry.objects.count(), told(game.player)) == (entries, [])


def test_a_turn_leaves_other_chronicles_alone(game):
    other = Game("other")
    bea = other.character("Bea")
    assert game.turn()[1] == []
    assert (other.chronicle.night, fresh(bea).blood) == (date(1994, 3, 1), 10)


def test_skipping_ahead_settles_only_money_in_one_summary(game):
    ada, bea = game.character(xp=3), game.character("Bea")
    hold(game, ada, game.town()[0])
    drain(game, bea)
    entry, cards = game.turn(skip_to=date(1994, 5, 1))
    assert entry.title == "Skipped 1 March 1994 to 30 April 1994"
    assert [card.net for card in cards] == [61 * 10_00 + 2 * 80_00, 2 * 80_00]
    assert game.chronicle.night == date(1994, 5, 1)
    assert (fresh(ada).blood, fresh(bea).blood, fresh(bea).lethal) == (10, 0, 0)


@pytest.mark.parametrize(
    ("day", "said"),
    [
        (date(1994, 3, 1), "Choose a night after 1 March 1994"),
        (date(1993, 3, 1), "Choose a night after 1 March 1994"),
        (date(2094, 3, 1), "at most"),
    ],
)
def test_a_skip_backward_or_absurdly_far_is_refused(game, day, said):
    with pytest.raises(Refusal, match=said):
        game.turn(skip_to=day)
    assert said in game.client(game.storyteller).get(game.url("turn"), {"skip_to": day}).text
