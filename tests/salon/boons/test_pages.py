from itertools import combinations, pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.writing import open_entry
from desk.plots.shutting import shut_out
from salon.boons import drawing
from salon.boons.recording import Debt, write_confirmed
from salon.boons.rules import Move, Side
from salon.boons.totals import Totals
from salon.boons.web import Person, Thread
from sheets.models import Character


def test_the_register_filters_by_rank_stage_and_character(court):
    court.owes(court.ada, court.bea, "minor", "A lift")
    court.broken(court.bea, court.cy, "major", terms="An alibi")
    court.does(court.ada, court.owes(court.cy, court.ada, "major", "A coat"), Move.FORGIVE)

    def found(**query):
        return [each.boon.terms for each in court.get(court.cy, "boons", **query).context["shown"]]

    assert found() == found(stage="nonsense") == ["A coat", "An alibi", "A lift"]
    assert found(rank="major") == ["A coat", "An alibi"]
    assert found(stage="outstanding") == ["An alibi", "A lift"]
    assert found(stage="broken") == found(q="bea alibi") == ["An alibi"]
    assert found(of=court.ada.pk) == ["A coat", "A lift"]


def test_her_account_adds_up_what_is_outstanding_by_rank(court):
    for rank in ("minor", "minor", "life"):
        court.owes(court.ada, court.bea, rank)
    court.does(court.bea, court.owes(court.ada, court.bea, "blood"), Move.REPAY)
    court.owes(court.cy, court.ada, "trivial", registered=False)

    account = court.get(court.ada, "my_boons").context["account"]
    working = [(part.label, part.amount) for part in (*account.owes.working, *account.owed.working)]
    assert working == [("1 life, at 5", 5), ("2 minor, at 2", 4), ("1 trivial, at 1", 1)]


def test_the_pages_make_the_same_queries_for_20_characters_as_for_200(game):
    ada, client = game.character(), game.client(game.player)

    def grow(count):
        with open_entry(game.storyteller, "test", "A crowd") as entry:
            crowd = entry.create_all([Character(name=f"Extra {count} {n}") for n in range(count)])
            write_confirmed(entry, [Debt(each, ada, "minor") for each in crowd])
            write_confirmed(entry, [Debt(ada, each, "major") for each in crowd])

    def queries():
        with CaptureQueriesContext(connection) as made:
            for name in ("boons", "my_boons", "boon_web"):
                for query in ({}, {"of": ada.pk}):
                    assert "Extra" in client.get(game.url(name), query).text
        return len(made)

    grow(19)
    few = queries()
    grow(180)
    assert queries() == few


TOWN = [Person(f"Character with a long name {n}", n) for n in range(1, 201)]
THREADS = [
    Thread(debtor, creditor, "minor", 2, broken=False, private=False)
    for place, each in enumerate(TOWN[1:])
    for debtor, creditor in [(each, TOWN[0]), (TOWN[0], each), (each, TOWN[place])]
]


@pytest.fixture
def town(game):
    """Each of 12 owes the next a minor boon. The first owes the last a private life boon too."""
    with open_entry(game.storyteller, "test", "A crowd") as entry:
        crowd = entry.create_all([Character(name=f"Extra {n:02}") for n in range(13)])
        debts = [Debt(one, other, "minor") for one, other in pairwise(crowd)]
        write_confirmed(entry, [*debts, Debt(crowd[0], crowd[-1], "life", registered=False)])
    return crowd


def test_the_last_place_in_a_column_adds_up_everyone_else(game, town):
    summary = Totals(game.storyteller).summary()
    debtors = [(person.name, worth) for person, worth in summary.columns[Side.DEBTOR]]
    assert debtors == [
        ("Extra 00", 7),
        *((f"Extra 0{n}", 2) for n in range(1, 7)),
        ("5 others", 10),
    ]
    assert [worth for _, worth in summary.largest[Side.CREDITOR]] == [7, *[2] * 7]
    between = summary.between.items()
    private = [(a.name, b.name, each.worth) for (a, b), each in between if each.all_private]
    assert private == [("Extra 00", "Extra 12", 5)]
    to_others = {a.name: each.worth for (a, b), each in between if b.name == "5 others"}
    assert to_others == {"Extra 06": 2, "5 others": 8}
    assert_few_and_apart(drawing.overview(summary))
    assert sum(each.worth for each in Totals(game.player).summary().between.values()) == 24


def test_the_towns_debts_are_paged_with_each_shown_once(game, town):
    client = game.client(game.storyteller)
    first, second = (client.get(game.url("boon_web"), {"page": n}).context["page"] for n in (1, 2))
    shown = [(debtor.pk, creditor.pk, tally.ranks) for debtor, creditor, tally in (*first, *second)]
    assert shown == [
        (town[0].pk, town[-1].pk, "1 life"),
        *((one.pk, other.pk, "1 minor") for one, other in pairwise(town)),
    ]


def test_equal_debts_are_listed_oldest_first_within_a_page_as_they_are_across_pages(court):
    court.owes(court.cy, court.ada)
    court.owes(court.ada, court.bea)
    page = court.game.client(court.teller).get(court.game.url("boon_web")).context["page"]
    assert [debtor.pk for debtor, _, _ in page] == [court.cy.pk, court.ada.pk]


def test_a_drawing_around_one_of_200_has_a_few_cards_that_never_overlap():
    assert_few_and_apart(drawing.around(TOWN[0], THREADS))


def assert_few_and_apart(drawn):
    assert len(drawn.cards) <= 21
    assert drawn.height < 800
    assert sum(card.person.name.endswith(" others") for card in drawn.cards) == 2
    for one, other in combinations(drawn.cards, 2):
        beside = one.x + one.width <= other.x or other.x + other.width <= one.x
        assert beside or abs(one.y - other.y) >= drawing.CARD


def test_only_the_harpy_and_storytellers_are_led_from_a_broken_boon_to_its_punishment(court):
    harpy, boon = court.harpy(), court.broken(court.ada, court.bea)
    link = f"{court.game.url('use_power')}?boon={boon.pk}"

    def is_led(member):
        return link in court.game.client(member).get(court.game.url("boon", boon.pk)).text

    assert is_led(harpy.player) and is_led(court.teller)
    assert not any(map(is_led, (court.ada.player, court.bea.player, court.game.auditor)))
    assert court.game.client(harpy.player).get(link).status_code == 200


def test_the_web_hides_from_shut_out_staff_what_it_would_from_a_player(court):
    game, hidden = court.game, court.game.character("The Lodger", player=None, revealed=False)
    court.owes(hidden, game.character("Own", player=game.narrator))
    court.owes(hidden, court.ada)
    shut_out(court.teller, game.narrator, hidden)
    page = game.client(game.narrator).get(game.url("boon_web"))
    assert [(a.name, b.name) for a, b, _ in page.context["page"]] == [("Someone unknown", "Own")]
    assert "Lodger" not in page.text and f"of={hidden.pk}" not in page.text
