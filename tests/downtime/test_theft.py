import pytest

from chronicle.house_rules.services import change_rule
from chronicle.journal.reading import lines_for
from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from downtime.rounds.reading import rounds_tonight
from downtime.theft.models import Stage
from downtime.theft.services import Haul, settle, steal
from sheets.beast import trials
from sheets.items import cards, catalogue
from sheets.items.reading import items_of
from sheets.models import State
from tests.downtime.steps import configure, hurt, mark, told, undo
from tests.sheets.beast.steps import vampire
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh

HAUL = Haul("It was under the till.", cents=64_00, card="A green book", text="In pencil")


@pytest.fixture
def diner(game):
    yield game.town()[0]
    assert game.differences() == []


@pytest.fixture
def ada(game):
    return vampire(game)


@pytest.fixture
def theft(game, ada, diner):
    return steal(game.player, ada, diner, "The account book")


def rule(game, path, value):
    change_rule(game.storyteller, tuple(path.split(".")), value, reason="Agreed")


def preview(game, site):
    return words(game.client(game.player).get(game.url("steal", site.pk)))


def to_settle(member):
    return [each.what for each in waiting_for(member) if "theft" in each.what]


@pytest.mark.parametrize(
    ("humanity", "stage", "said"),
    [
        (8, "waiting", "her Humanity falls to 7"),
        (7, "waiting", "her Humanity falls to 6"),
        (6, "noted", "A sin at 7 is above Humanity 6, so it is only noted."),
    ],
)
def test_conscience_is_owed_at_7_or_above_and_below_it_is_noted(game, diner, humanity, stage, said):
    ada = vampire(game, traits={"Humanity": humanity})
    assert said in preview(game, diner)
    theft = steal(game.player, ada, diner, "The till")
    assert (theft.sin.level, theft.sin.stage, theft.sin.cause) == (7, stage, "Theft at Diner")
    assert (theft.stage, rounds_tonight(game.chronicle, ada)) == (Stage.WAITING, 0)


def test_the_level_of_the_sin_is_a_house_rule(game, ada, diner):
    rule(game, "beast.sins.theft", 8)
    sin = steal(game.player, ada, diner, "The till").sin
    assert (sin.level, sin.stage) == (8, "noted")


@pytest.mark.parametrize(("humanity", "stage"), [(3, "waiting"), (2, "noted")])
def test_a_live_sheet_sins_on_its_own_ladder(live_game, humanity, stage):
    ada = vampire(live_game, traits={"Humanity": humanity, "Conscience": 2})
    site = live_game.town()[0]
    assert ("It is thrown" in preview(live_game, site)) == (stage == "waiting")
    sin = steal(live_game.player, ada, site, "The till").sin
    assert (sin.level, sin.stage) == (4, stage)


def test_on_a_path_it_is_noted_and_a_storyteller_can_still_call_for_the_test(game, diner):
    ada = vampire(game, path="Path of Night")
    assert "Conviction No test Path of Night has its own tenets" in preview(game, diner)
    sin = steal(game.player, ada, diner, "The till").sin
    trials.overrule(game.storyteller, sin, shown="noted", reason="It was beneath her")
    assert fresh(sin).stage == "open"


def test_a_changed_price_takes_nothing_and_keeps_her_words(game, ada, diner):
    client, url = game.client(game.player), game.url("steal", diner.pk)
    drawn = form_on(client.get(url))
    rule(game, "beast.sins.theft", 5)
    page = client.post(url, drawn | {"wanted": "The good knives"})
    assert "Nothing was taken" in page.text and "The good knives" in page.text
    assert client.post(url, form_on(page)).status_code == 302


def test_settling_gives_words_money_and_a_card_and_tells_her(game, ada, theft):
    assert to_settle(game.storyteller) == ["Settle Ada's theft at Diner"]
    assert told(game.storyteller)[-1] == "Ada stole from Diner. Settle what she took."
    url = game.url("theft", theft.pk)
    fill(game.client(game.storyteller), url, account="Under the till", cents="64", card="A book")
    assert (fresh(ada).purse, [each.name for each in items_of(ada)]) == (64_00, ["A book"])
    assert told(game.player)[-1] == "Ada's theft at Diner is settled: she took $64.00 and A book."
    assert "Under the till" in words(game.client(game.player).get(url))
    assert not to_settle(game.storyteller)


def test_a_catalogue_entry_names_the_card(game, ada, theft):
    ware = catalogue.add_ware(game.storyteller, {"name": "Shotgun", "price": 200_00})
    settle(game.storyteller, theft, Haul(ware=ware))
    assert [(each.name, each.ware) for each in items_of(ada)] == [("Shotgun", ware)]


def test_settling_one_opens_the_next(game, ada, diner, theft):
    second = steal(game.player, ada, diner, "The pie")
    client, url = game.client(game.storyteller), game.url("theft", theft.pk)
    page = fill(client, url, account="Nothing", next="on")
    assert page.redirect_chain[-1][0] == game.url("theft", second.pk)


def test_a_settlement_says_something_and_is_made_once(game, ada, theft):
    with pytest.raises(Refusal, match="Say what she got"):
        settle(game.storyteller, theft, Haul())
    with pytest.raises(Refusal, match="Give the item card a name"):
        settle(game.storyteller, theft, Haul(cents=1, text="Iron"))
    settle(game.storyteller, theft, HAUL)
    with pytest.raises(Refusal, match="no longer waiting: it is settled"):
        settle(game.storyteller, theft, HAUL)
    assert fresh(ada).purse == 64_00


def test_neither_a_narrator_nor_her_own_player_on_staff_settles_it(game, diner):
    second = game.member("second", Role.STORYTELLER)
    theft = steal(second, vampire(game, player=second), diner, "The till")
    with pytest.raises(Refusal, match="Only a storyteller"):
        settle(game.narrator, theft, HAUL)
    with pytest.raises(Refusal, match="your own character"):
        settle(second, theft, HAUL)


def test_no_other_player_learns_of_it(game, ada, diner):
    other = game.member("other")
    bea = game.character("Bea", player=other)
    theft = steal(game.player, ada, diner, "The till")
    settle(game.storyteller, theft, HAUL)
    assert not lines_for(other, [bea.pk]).filter(entry__action__startswith="theft").exists()
    assert not told(other)
    client = game.client(other)
    assert client.get(game.url("theft", theft.pk)).status_code == 404
    assert "Nothing has been stolen" in client.get(game.url("thefts")).text


def test_the_list_searches_and_filters(game, ada, diner, theft):
    settle(game.storyteller, steal(game.player, ada, diner, "The pie"), Haul("Cherry"))

    def found(**query):
        page = game.client(game.auditor).get(game.url("thefts"), query)
        return [each.wanted for each in page.context["page"]]

    assert found(q="ada diner") == ["The pie", "The account book"]
    assert (found(q="pie"), found(stage="waiting")) == (["The pie"], ["The account book"])


def test_only_so_many_wait_at_once_and_a_house_rule_can_allow_none(game, ada, diner, theft):
    rule(game, "theft.most_waiting", 1)
    with pytest.raises(Refusal, match="1 theft waiting to be settled"):
        steal(game.player, ada, diner, "More")
    settle(game.storyteller, theft, HAUL)
    assert steal(game.player, ada, diner, "More").waits
    rule(game, "theft.most_waiting", 0)
    assert "leave theft to be played out" in preview(game, diner)


def test_she_cannot_steal_while_incapacitated_or_out_of_play(game, ada, diner):
    hurt(game, ada, 7)
    with pytest.raises(Refusal, match="Incapacitated"):
        steal(game.player, ada, diner, "The till")
    mark(game, ada, State.AWAY)
    with pytest.raises(Refusal, match="Ada is away"):
        steal(game.player, ada, diner, "The till")


def test_reversal_takes_back_the_haul_and_then_the_theft_with_its_sin(game, ada, theft):
    stolen = game.last_entry()
    settle(game.storyteller, theft, HAUL)
    settled = game.last_entry()
    with pytest.raises(Refusal, match="Settled a theft at Diner"):
        undo(game, stolen)
    undo(game, settled)
    assert (fresh(ada).purse, list(items_of(ada)), fresh(theft).waits) == (0, [], True)
    undo(game, stolen)
    assert (fresh(theft).stage, fresh(theft.sin).stage, to_settle(game.storyteller)) == ("", "", [])


def test_a_called_test_or_a_used_card_blocks_its_reversal(game, ada, theft):
    stolen = game.last_entry()
    trials.call_for(game.storyteller, theft.sin)
    with pytest.raises(Refusal, match="Called for a test"):
        undo(game, stolen)
    settle(game.storyteller, theft, HAUL)
    settled = game.last_entry()
    cards.use_up(game.player, items_of(ada).get())
    with pytest.raises(Refusal, match="Used up an item"):
        undo(game, settled)


def test_it_lapses_when_she_leaves_play_and_waits_again_if_that_is_reversed(game, ada, theft):
    death = mark(game, ada, State.DESTROYED)
    assert (fresh(theft).stage, to_settle(game.storyteller)) == (Stage.LAPSED, [])
    undo(game, death)
    assert fresh(theft).waits


def test_a_settlement_reversed_after_her_death_leaves_nothing_waiting(game, ada, theft):
    settle(game.storyteller, theft, Haul(cents=5_00))
    settled = game.last_entry()
    mark(game, ada, State.DESTROYED)
    undo(game, settled)
    assert fresh(theft).stage == Stage.LAPSED


def test_with_holdings_off_no_theft_waits(game, theft):
    configure(game, systems=[])
    assert not to_settle(fresh(game.storyteller))
