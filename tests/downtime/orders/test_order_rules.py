"""Where standing orders send her, and in what order hunters go."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

from chronicle.rulebooks.shelf import rulebook
from downtime.hunting.rules import Ground, Hunter, wilderness
from downtime.orders.rules import Orders, hungriest_first, prowl
from sheets.characters.rules import Sheet

TABLE = rulebook("table")
USUAL = Orders(followed=True, level=4)
SHEET = Sheet({("physical", "Strength"): 3, ("talents", "Brawl"): 2})
EASY, FAIR = Ground("Easy", 4, 1, crowds=False), Ground("Fair", 5, 2, crowds=False)
HARD = [Ground(f"Hard {n}", 8, n, crowds=False) for n in range(3, 7)]
TOWN = [*HARD, FAIR, EASY, wilderness(TABLE)]


def goes_to(grounds=TOWN, *, blood=4, orders=USUAL, book=TABLE, kind="Alleycat"):
    return prowl(book, Hunter(SHEET, kind, blood), orders, grounds)[0].ground.name


def with_orders(**changes):
    return TABLE.model_copy(update={"orders": TABLE.orders.model_copy(update=changes)})


def test_the_easiest_fief_is_kept_for_one_who_has_no_blood():
    assert (goes_to(), goes_to(blood=0), goes_to(book=with_orders(spared=0))) == (
        "Fair",
        "Easy",
        "Easy",
    )


def test_a_small_town_keeps_nothing_back():
    assert goes_to([FAIR, EASY, wilderness(TABLE)]) == "Easy"


def test_ground_chosen_for_her_counts_crowding_her_domain_and_a_sirens_need():
    assert goes_to([replace(EASY, others=2), FAIR]) == "Fair"
    assert goes_to([*TOWN, Ground("Hers", 7, 9, domain=3)]) == "Hers"
    assert goes_to([FAIR, Ground("Ballroom", 6, 9)], kind="Siren") == "Ballroom"


def test_she_is_never_sent_to_poach_or_where_she_is_not_expected():
    shut = [replace(EASY, poaching=True), replace(FAIR, warnings=("Not expected",))]
    assert goes_to([*shut, wilderness(TABLE)], blood=0) == "The wilderness"


def test_she_keeps_to_her_own_ground_until_nearly_dry_and_then_only_if_told_to():
    hers = replace(USUAL, fief_id=3)
    assert [goes_to(orders=hers, blood=blood) for blood in (3, 2)] == ["Hard 3", "Fair"]
    assert goes_to(orders=replace(hers, roams=False), blood=0) == "Hard 3"
    assert goes_to(orders=hers, blood=3, book=with_orders(nearly_dry=3)) == "Fair"


def test_a_bagger_takes_the_easier_manner_unless_her_orders_declare_one():
    shy = Hunter(Sheet({("mental", "Intelligence"): 3, ("flaws", "Shy"): 1}), "Bagger", 4)
    declared = [replace(USUAL, manner=manner) for manner in ("", "S")]
    assert [prowl(TABLE, shy, orders, [EASY])[0].way.manner for orders in declared] == ["P", "S"]


def test_the_hungriest_go_first_and_equals_take_turns():
    nights = [date(1994, 3, 1) + timedelta(days=n) for n in range(300)]
    queues = [hungriest_first({1: 4, 2: 4, 3: 4, 4: 1}, night) for night in nights]
    assert {queue[0] for queue in queues} == {4}
    last = Counter(queue[-1] for queue in queues)
    assert all(75 < last[who] < 125 for who in (1, 2, 3))
