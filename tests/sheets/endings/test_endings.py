import re
from decimal import Decimal

import pytest

from chronicle.journal.writing import open_entry
from chronicle.models import Entry, Notice, Role
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from downtime.holdings.rules import Tier
from downtime.holdings.services import amend_place
from sheets.endings import retiring, rules, services
from sheets.endings.joins import waiting_for
from sheets.endings.services import Plan
from sheets.items import cards, passing
from sheets.items.models import Item, Sort
from sheets.items.reading import items_of
from sheets.models import State
from sheets.states.services import set_state
from tests.sheets.items.steps import Shop, give, holds, undo
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post


@pytest.fixture
def ada(game):
    return game.character(xp=9, purse=300_00, traits={"Streetwise": 3})


@pytest.fixture
def bea(game):
    return game.character("Bea", player=game.member("other"))


def end(game, character, state=State.DESTROYED, **plan):
    plan = Plan(state, **plan)
    seal = services.preview(game.storyteller, character, plan).seal
    services.end(game.storyteller, character, plan, seal=seal, reason="The fire")
    return game.last_entry()


def house_rule(game, **endings):
    with open_entry(game.storyteller, "rules.change", "A house rule") as entry:
        entry.set(entry.chronicle, "house_rules", {"endings": endings})


def hand_site(game, character, site):
    terms = {"tier": Tier.UNCONTESTED, "banked": 0, "seen": (0, 0), "reason": "Hers"}
    amend_place(game.storyteller, character, site, **terms)


def test_one_entry_settles_everything_and_one_reversal_restores_it(game, ada, bea):
    site = game.town()[0]
    hand_site(game, ada, site)
    asked = Shop(game).buy(ada, "Unregistered pistol", "Streetwise")
    offered = passing.offer(game.player, give(game, ada), bea)
    give(game, ada, "Forge", sort=Sort.WORKSPACE, work="smithing")
    give(game, ada, "His name", sort=Sort.TRUE_NAME)
    entries = Entry.objects.count()

    end(game, ada, heir=bea)
    assert Entry.objects.count() == entries + 1
    assert (holds(ada), holds(bea), holds(None)) == (["His name"], ["A key"], ["Forge"])
    assert (fresh(site).holder, fresh(asked).answer) == (None, "lapsed")

    undo(game)
    assert (holds(ada), holds(bea), holds(None)) == (["A key", "Forge", "His name"], [], [])
    assert (fresh(site).holder, fresh(ada).state) == (ada, State.IN_PLAY)
    assert fresh(asked).answer == fresh(offered).answer == "waiting"
    assert game.differences() == []


def leave_a_mark(entry, character):
    entry.set(character, "concept", "Ashes")


def test_the_preview_changes_nothing_and_shows_what_any_app_settles(game, ada, settings):
    settings.LEAVING_PLAY = [*settings.LEAVING_PLAY, f"{__name__}.leave_a_mark"]
    hand_site(game, ada, game.town()[0])
    before = Entry.objects.count(), Notice.objects.count()
    page = fill(game.client(game.storyteller), game.url("end_character", ada.pk), state="retired")
    for said in ("In play → Retired", "Tier at Diner", "— → Ashes", "opens to others at once"):
        assert said in words(page)
    assert (Entry.objects.count(), Notice.objects.count()) == before
    assert fresh(ada).state == State.IN_PLAY


def test_confirming_is_refused_if_the_outcome_has_changed_and_acts_once(either):
    ada, client = either.character(), either.client(either.storyteller)
    url = either.url("end_character", ada.pk)

    def confirmation(page):
        return {name: value for name, value in form_on(page).items() if name != "preview"}

    previewed = fill(client, url, state="destroyed", reason="The fire")
    give(either, ada)
    refused = client.post(url, confirmation(previewed))
    assert "no longer what was previewed" in words(refused) and "A key" in words(refused)
    assert fresh(ada).state == State.IN_PLAY
    for _ in range(2):
        assert client.post(url, confirmation(refused)).url == either.url("ending", ada.pk)
    assert (fresh(ada).state, holds(None)) == (State.DESTROYED, ["A key"])


def test_the_state_page_no_longer_ends_her_but_the_service_does(game, ada):
    client, url = game.client(game.storyteller), game.url("character_state", ada.pk)
    assert game.url("end_character", ada.pk) in fill(client, url, state="retired", reason="x").text
    assert fresh(ada).state == State.IN_PLAY
    give(game, ada)
    set_state(game.storyteller, ada, State.DESTROYED, seen=State.IN_PLAY, reason="Diablerie")
    assert holds(None) == ["A key"]
    assert "Destroyed on 1 March 1994" in words(client.get(game.url("ending", ada.pk)))


def test_other_players_see_no_change_until_it_is_announced(game, ada, bea):
    client, key = game.client(bea.player), give(game, bea)
    offered = passing.offer(bea.player, key, ada)
    urls = [game.url(name) for name in ("roster", "about_town", "inbox")]
    urls += [game.url("sheet", ada.pk), game.url("items", bea.pk), game.url("history", bea.pk)]

    def seen():
        return [re.sub(r'value="\w{32,}"', "", client.get(url).text) for url in urls]

    seen()
    before = seen()
    end(game, ada)
    assert seen() == before
    passing.offer(bea.player, give(game, bea, "A rose"), ada)
    services.announce(game.storyteller, ada)
    roster, names, _, face, *_ = seen()
    assert "Destroyed" in roster and "Destroyed" in face and "Ada" not in names
    assert fresh(offered).answer == "lapsed"
    with pytest.raises(Refusal, match="has left play"):
        passing.offer(bea.player, key, ada)


def test_reversing_an_ending_names_each_obstacle(game, ada, bea):
    give(game, ada)
    ending = end(game, ada, heir=bea)
    cards.use_up(bea.player, items_of(bea).get())
    used = game.last_entry()
    services.announce(game.storyteller, ada)
    for blocker in (game.last_entry(), used):
        with pytest.raises(Refusal, match=blocker.title):
            undo(game, ending)
        undo(game, blocker)
    undo(game, ending)
    assert holds(ada) == ["A key"] and game.differences() == []


def test_no_reversal_hands_a_card_to_the_dead(game, ada):
    cards.use_up(game.player, give(game, ada))
    used = game.last_entry()
    end(game, ada)
    with pytest.raises(Refusal, match="has left play"):
        undo(game, used)
    assert not Item.objects.filter(held=True)


@pytest.mark.parametrize("role", ["heir", "successor"])
def test_an_heir_or_a_successor_is_someone_else_and_still_in_play(game, ada, bea, role):
    end(game, bea)
    for other, why in ((ada, "her own"), (bea, "has left play")):
        with pytest.raises(Refusal, match=why):
            end(game, ada, **{role: other})


@pytest.mark.parametrize(
    ("rule", "destroyed", "already", "xp"),
    [
        ({}, False, 0, "0"),
        ({}, True, 0, "0"),
        ({"retired_percent": 50}, False, 0, "4.5"),
        ({"retired_percent": 50}, True, 0, "0"),
        ({"destroyed_percent": 25, "carried_from": "earned"}, True, 0, "10"),
        ({"retired_percent": 100, "carried_most": 5}, False, 0, "5"),
        ({"retired_percent": 100}, False, 7, "2"),
        ({"retired_percent": 100}, False, 20, "0"),
    ],
)
def test_xp_carries_as_the_house_rules_say(rule, destroyed, already, xp):
    figures = {"earned": Decimal(40), "unspent": Decimal(9), "already": Decimal(already)}
    endings = rulebook("table", {"endings": rule}).endings
    assert rules.carry(endings, destroyed=destroyed, **figures).xp == Decimal(xp)


def test_a_successor_is_named_with_the_ending_and_reversed_with_it(game, ada):
    house_rule(game, retired_percent=50)
    nell = game.character("Nell")
    assert not end(game, ada, State.RETIRED, successor=nell).override
    assert fresh(nell).xp_unspent == Decimal("4.5")
    undo(game)
    assert fresh(nell).xp_earned == 0 and game.differences() == []


def test_a_successor_can_be_named_later_but_only_once(game, ada, bea):
    house_rule(game, destroyed_percent=100)
    ending = end(game, ada)
    with pytest.raises(Refusal, match="would now carry 9 XP"):
        services.name_successor(game.storyteller, ada, bea, shown=Decimal(0))
    services.name_successor(game.storyteller, ada, bea, shown=Decimal(9), reason="A swap")
    assert game.last_entry().override and fresh(bea).xp_unspent == 9
    with pytest.raises(Refusal, match="named once"):
        services.name_successor(game.storyteller, ada, game.character("Nell"), shown=Decimal(9))
    with pytest.raises(Refusal, match="Named a successor"):
        undo(game, ending)


def test_coming_back_unsays_her_end_and_carries_no_xp_twice(game, ada):
    house_rule(game, retired_percent=100)
    nell = game.character("Nell")
    end(game, ada, State.RETIRED, successor=nell, announce=True)
    set_state(game.storyteller, ada, State.IN_PLAY, seen=State.RETIRED, reason="Back")
    assert game.last_entry().override and not fresh(ada).announced
    undo(game)
    assert fresh(ada).announced
    set_state(game.storyteller, ada, State.IN_PLAY, seen=State.RETIRED, reason="Back")
    end(game, ada, State.RETIRED, successor=nell)
    assert fresh(nell).xp_unspent == 9 and game.differences() == []


def test_a_player_asks_to_retire_and_the_ending_answers_her(game, ada, bea):
    with pytest.raises(Refusal, match="not yours"):
        retiring.ask(bea.player, ada, "Be rid of her")
    asked = retiring.ask(game.player, ada, "To the coast")
    with pytest.raises(Refusal, match="already asked"):
        retiring.ask(game.player, ada, "Please")
    assert (len(waiting_for(game.storyteller)), waiting_for(game.narrator)) == (1, [])
    end(game, ada, State.RETIRED)
    assert (fresh(asked).answer, waiting_for(game.storyteller)) == ("agreed", [])


def test_a_request_to_retire_is_declined_or_withdrawn(game, ada):
    url = game.url("decline_retirement", retiring.ask(game.player, ada, "Tired").pk)
    post(game.client(game.storyteller), url, {"reason": "One more story"})
    declined = game.last_entry()
    assert Notice.objects.filter(member=game.player, text__contains="One more story")
    again = retiring.ask(game.player, ada, "Still tired")
    with pytest.raises(Refusal, match="again"):
        undo(game, declined)
    retiring.withdraw(game.player, again)
    assert waiting_for(game.storyteller) == [] and game.differences() == []


def test_a_storyteller_does_not_grant_her_own_request_while_another_could(game):
    hers = game.character(player=game.storyteller)
    game.member("second", Role.STORYTELLER)
    retiring.ask(game.storyteller, hers, "Enough")
    with pytest.raises(Refusal, match="Another storyteller"):
        end(game, hers, State.RETIRED)


def test_xp_is_not_carried_to_another_player_before_the_announcement(game, ada, bea):
    house_rule(game, destroyed_percent=100)
    with pytest.raises(Refusal, match="name the successor later"):
        end(game, ada, successor=bea)
    end(game, ada, successor=bea, announce=True)
    assert fresh(bea).xp_unspent == 9
