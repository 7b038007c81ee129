import pytest

from chronicle.journal.reversal import reverse
from chronicle.models import Member, Notice
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from heritage.campaign import reading, services
from heritage.campaign.book import the_story
from heritage.matches.models import Player, Vampire
from heritage.matches.reading import state_of
from tests.support.campaign import enter_games
from tests.support.game import post
from tests.support.heritage import a_legacy, a_match, heritage_game, play

pytestmark = pytest.mark.django_db


class Saga:
    """Bea hosts, and Ada has won what has been played."""

    def __init__(self, games=3):
        self.game = game = heritage_game()
        self.ada, self.bea, self.cy = (game.member(name) for name in ("ada", "bea", "cy"))
        self.legacy = a_legacy(self.bea, "Old Blood")
        self.match = a_match(self.bea, self.ada)
        self.enter(games)
        self.url = game.url("heritage_campaign", self.legacy.pk)

    def enter(self, games):
        enter_games(self.legacy, self.match, [self.ada, self.bea, self.cy], *[[]] * games)

    def page(self, member):
        return self.game.client(member).get(self.url).content.decode()

    def next_match(self):
        return a_match(self.bea, self.ada, legacy=self.legacy, campaign_game=True)


def heard(member):
    return list(Notice.objects.filter(member=member).values_list("text", flat=True))


def awaiting(member):
    return [each.what for each in waiting_for(member) if "chapter" in each.what]


def test_a_chapter_ends_waits_for_its_winner_and_her_decision_shapes_the_next_game():
    saga = Saga(games=2)
    third = saga.next_match()
    assert state_of(third).missions == list(the_story().games[2].missions)
    play(third)
    assert "You won chapter 1 of Old Blood. Its decision is yours to make." in heard(saga.ada)
    assert (awaiting(saga.ada), awaiting(saga.bea)) == (["You won chapter 1 of Old Blood"], [])
    assert reading.why_no_game(saga.legacy).startswith("Ada won chapter 1")
    with pytest.raises(Refusal):
        saga.next_match()

    assert post(saga.game.client(saga.ada), saga.url, {"option": "cull"}).status_code == 302
    assert not saga.game.last_entry().override
    assert "Ada decided chapter 1 of Old Blood: Cull the young." in heard(saga.bea)
    assert awaiting(saga.ada) == []
    with pytest.raises(Refusal, match="for good"):
        reverse(saga.game.storyteller, saga.game.last_entry(), reason="Regret")

    fourth = state_of(saga.next_match())
    assert "c-the-uncounted-childe" in fourth.missions
    assert "c-scourge" in fourth.row + fourth.deck
    assert "goliard-poet" not in fourth.row + fourth.deck
    assert fourth.ancillae
    assert saga.game.differences() == []


def test_the_computer_makes_its_own_decision_at_once():
    saga = Saga(games=0)
    computer = Player.objects.create(legacy=saga.legacy, name="The Count")
    enter_games(saga.legacy, saga.match, [saga.bea], [], [], computers=[computer])
    play(saga.next_match())
    assert reading.next_game(saga.legacy) == 4
    assert any(text.startswith("The Count decided chapter 1") for text in heard(saga.bea))


def test_a_custom_game_has_the_campaigns_unlocks_and_leaves_its_record_alone():
    saga = Saga()
    services.decide(saga.ada, saga.legacy, "cull")
    before, match = reading.record_of(saga.legacy), a_match(saga.bea, saga.ada, legacy=saga.legacy)
    state = state_of(match)
    assert "c-scourge" in state.row + state.deck
    assert "goliard-poet" not in state.row + state.deck
    play(match)
    assert reading.record_of(saga.legacy) == before


def test_only_the_host_or_a_storyteller_decides_for_an_absent_winner_and_says_why():
    saga = Saga()
    for member in (saga.cy, saga.game.narrator, saga.game.auditor):
        with pytest.raises(Refusal, match="The decision is for Ada"):
            services.decide(member, saga.legacy, "sleep", reason="Impatient")
    with pytest.raises(Refusal, match="Say why"):
        services.decide(saga.bea, saga.legacy, "cull")
    services.decide(saga.bea, saga.legacy, "cull", reason="She is abroad")
    assert saga.game.last_entry().override
    assert "Bea, for Ada, decided chapter 1 of Old Blood: Cull the young." in heard(saga.ada)
    assert "Ada chose: Cull the young" in saga.page(saga.cy)


def test_the_decision_of_a_winner_who_has_left_waits_for_the_host_and_the_storytellers():
    saga = Saga()
    assert awaiting(saga.game.storyteller) == []
    Member.objects.filter(pk=saga.ada.pk).update(active=False)
    waits = [awaiting(each) for each in (saga.bea, saga.game.storyteller, saga.cy)]
    assert waits == [["Ada won chapter 1 of Old Blood"]] * 2 + [[]]


def test_a_page_left_open_cannot_decide_again():
    saga = Saga()
    services.decide(saga.game.storyteller, saga.legacy, "cull", reason="She is abroad")
    response = post(saga.game.client(saga.ada), saga.url, {"option": "sleep"})
    assert "No decision is waiting" in response.content.decode()


def test_the_page_tells_nothing_of_what_is_to_come():
    saga = Saga(games=0)
    first = saga.page(saga.ada)
    assert "The Jubilee" in first
    assert "The Keys of Peter" in first
    for later in ("The Temple Falls", "The Conclave", "Cull the young", "The Great Work"):
        assert later not in first
    saga.enter(3)
    deciding = saga.page(saga.ada)
    assert "Goliard Poet leaves the deck for good." in deciding
    for later in ("sire by sire", "Fire and Type", "Three Popes", "The Uncounted Childe"):
        assert later not in deciding


def test_the_last_game_names_the_campaigns_winner():
    saga = Saga()
    for number, chapter in enumerate(the_story().chapters[:-1], 1):
        services.decide(saga.ada, saga.legacy, next(iter(chapter.options)))
        saga.enter(3 if number < 6 else 2)
    play(saga.next_match())
    assert "Ada won the campaign of Old Blood." in heard(saga.cy)
    services.decide(saga.ada, saga.legacy, "reign")
    assert "Ada won the campaign" in saga.page(saga.cy)
    assert "campaign is over" in reading.why_no_game(saga.legacy)


def test_gathering_the_table_from_the_campaigns_page_offers_the_campaigns_game():
    saga = Saga(games=0)
    client, url = saga.game.client(saga.bea), saga.game.url("legacy", saga.legacy.pk)
    assert f'href="{url}?kind=campaign"' in saga.page(saga.bea)
    assert client.get(url).context["form"]["kind"].value() == "custom"
    assert client.get(f"{url}?kind=campaign").context["form"]["kind"].value() == "campaign"


def test_the_journal_says_whose_campaign_points_and_whose_boons():
    saga = Saga(games=1)
    labels = {line.label for line in saga.game.last_entry().lines.all()}
    clans = ("Ventrue", "Tremere", "Nosferatu")
    assert labels == {f"Campaign points for playing the {clan}" for clan in clans}
    assert Vampire(name="Marfa").describe("boons").label == "Marfa: Boons"


def at_the_table(saga, match):
    return saga.game.client(saga.ada).get(saga.game.url("heritage_match", match.pk)).text


@pytest.mark.parametrize("played", [0, 1])
def test_the_table_tells_the_games_story_and_what_its_missions_are_worth(played):
    saga = Saga(games=played)
    html = at_the_table(saga, saga.next_match())
    assert the_story().games[played].intro in html
    assert ("Christendom has never been so full" in html) == (not played)
    assert html.count(" campaign point") == 5
    assert f"Part of {('The Keys of Peter', 'The Wandering Treasure')[played]}" in html
    assert saga.url in html


@pytest.mark.parametrize(("played", "goes_on"), [(1, True), (2, False)])
def test_the_next_game_is_offered_unless_a_chapters_decision_comes_first(played, goes_on):
    saga = Saga(games=played)
    html = at_the_table(saga, play(saga.next_match()))
    legacy = saga.game.client(saga.ada).get(saga.game.url("legacy", saga.legacy.pk)).text
    assert ("How the chapter ends" in html) != goes_on
    for page in (html, legacy):
        assert ("Play the next game" in page) == goes_on
        assert "Play again" not in page
