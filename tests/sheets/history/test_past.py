"""The sheet as it stood, and what differs between two dates."""

import pytest

from chronicle.journal.reversal import reverse
from chronicle.journal.tracking import Audience, Kind, Tracked
from chronicle.journal.writing import open_entry
from desk.history.past import sheet_after
from sheets.characters.reading import traits_of
from sheets.models import Condition, Trait
from tests.sheets.history.steps import award, buy, on
from tests.support.filling import words
from tests.support.game import Game, fresh


@pytest.fixture(params=["table", "live"])
def either(request, db):
    with on(1):
        return Game(book=request.param)


@pytest.fixture
def ada(either):
    with on(10):
        ada = either.character(xp=10)
    with on(12):
        buy(either, ada, 3, "Auspex", name="Adeline")
    with on(14):
        buy(either, ada, 4, "Auspex", 2)
        reverse(either.storyteller, buy(either, ada, 1, "Potence"), reason="Slip")
    return ada


def read(game, name, character, reader=None, **query):
    return game.client(reader or game.player).get(game.url(name, character.pk), query)


@pytest.mark.parametrize(
    ("day", "name", "auspex", "unspent"),
    [(11, "Ada", None, 10), (12, "Adeline", 1, 7), (14, "Adeline", 2, 3)],
)
def test_a_real_date_shows_the_end_of_that_day(either, ada, day, name, auspex, unspent):
    past = read(either, "past_sheet", ada, on=f"2020-01-{day}").context["past"]
    assert (past.character.name, past.character.xp_unspent) == (name, unspent)
    assert past.traits.get(("disciplines", "Auspex")) == auspex


def test_the_latest_past_is_the_present(either, ada):
    past = sheet_after(either.player, ada, either.last_entry().pk, either.chronicle.night)
    assert (past.character.snapshot(), past.traits) == (fresh(ada).snapshot(), traits_of(ada))


def test_before_she_was_made_there_is_no_sheet(either, ada):
    assert "was made on 10 January 2020" in words(read(either, "past_sheet", ada, on="2020-01-09"))


def test_a_day_ends_at_the_chronicles_midnight(db):
    with on(1):
        game = Game(time_zone="America/Denver")
        ada = game.character()
    with on(3, hour=5):
        award(game, 2, ada)
    assert read(game, "past_sheet", ada, on="2020-01-02").context["past"].character.xp_earned == 2


def test_a_night_played_twice_shows_its_second_playing(game):
    ada = game.character()
    award(game, 1, ada)
    reverse(game.storyteller, game.turn()[0], reason="Too soon")
    award(game, 2, ada)
    game.turn()
    award(game, 4, ada)
    pages = (read(game, "past_sheet", ada, calendar="game", on=f"1994-03-0{n}") for n in (1, 2))
    assert [page.context["past"].character.xp_earned for page in pages] == [3, 7]


def test_a_condition_shows_through_its_last_night(game):
    ada = game.character()
    with open_entry(game.storyteller, "test", "Drank") as entry:
        entry.create(Condition(character=ada, kind="x", label="Tipsy", until=game.chronicle.night))
    game.turn()
    game.turn()
    pages = (read(game, "past_sheet", ada, calendar="game", on=f"1994-03-0{n}") for n in (1, 2))
    assert ["Tipsy" in page.text for page in pages] == [True, False]


@pytest.mark.parametrize("name", ["past_sheet", "compare_dates"])
def test_a_line_kept_from_her_is_kept_from_her_past(game, name):
    ada = game.character()
    with open_entry(game.storyteller, "test", "A secret") as entry:
        secret = Tracked("Sire", Kind.SHEET, Audience.STORYTELLERS)
        entry.set(entry.load(ada), "sire", "The Lodger", described=secret)
    readers = (game.storyteller, game.auditor, game.player)
    assert ["Lodger" in read(game, name, ada, who).text for who in readers] == [True, False, False]


def test_two_dates_differ_by_their_net_change(either, ada):
    page = read(either, "compare_dates", ada, since="2020-01-11", until="2020-01-14")
    assert [tuple(shown) for _, lines in page.context["changes"] for shown in lines] == [
        ("XP unspent", "10", "3", "−7"),
        ("Auspex (Disciplines)", "0", "2", ""),
        ("Name", "Ada", "Adeline", ""),
    ]


@pytest.mark.parametrize(
    ("since", "until", "said"),
    [
        (12, 13, "Nothing differs"),
        (1, 12, "From her making"),
        (1, 2, "had not been made"),
        (14, 12, "before the first date"),
    ],
)
def test_other_spans_explain_themselves(either, ada, since, until, said):
    span = {"since": f"2020-01-{since:02}", "until": f"2020-01-{until:02}"}
    assert said in words(read(either, "compare_dates", ada, **span))


def test_a_dot_that_was_earned_and_unpaid_is_drawn_hollow(game):
    ada = game.character(traits={"Allies": 1})
    with open_entry(game.storyteller, "test", "Earned") as entry:
        entry.set(Trait.objects.get(character=ada, name="Allies"), "earned", 1)
    assert "1 earned but unpaid" in read(game, "past_sheet", ada).text
