from itertools import combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.writing import open_entry
from salon.boons import drawing
from salon.boons.recording import Debt, write_confirmed
from salon.boons.rules import Move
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


@pytest.mark.parametrize("drawn", [drawing.overview(THREADS), drawing.around(TOWN[0], THREADS)])
def test_a_drawing_of_200_has_a_few_cards_that_never_overlap(drawn):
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
