"""Pro-rating and waking, without a database."""

from calendar import monthrange
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronicle.rulebooks.shelf import rulebook
from downtime.holdings.rules import Tier
from downtime.night.rules import Means, Waking, nights_left, prorate, takings, wake
from sheets.vitals.rules import Wounds

TABLE, LIVE = rulebook("table"), rulebook("live")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
sums = st.integers(0, 10**10)
days = st.dates(date(100, 1, 1), date(8999, 1, 1))


@seeded
@given(sums, days)
def test_a_months_nights_sum_to_the_month(monthly, day):
    length = monthrange(day.year, day.month)[1]
    nights = [day.replace(day=number) for number in range(1, length + 1)]
    shares = [prorate(monthly, night, night) for night in nights]
    assert sum(shares) == monthly
    assert max(shares) - min(shares) <= 1


@seeded
@given(sums, days, st.integers(1, 100))
def test_a_span_pays_what_its_nights_would_have(monthly, first, length):
    nights = [first + timedelta(days=n) for n in range(length)]
    assert prorate(monthly, first, nights[-1]) == sum(prorate(monthly, n, n) for n in nights)


@pytest.mark.parametrize(
    ("night", "cents"),
    [
        (date(1994, 3, 1), 38_70),
        (date(1994, 3, 2), 38_71),
        (date(1994, 4, 1), 40_00),
        (date(1994, 2, 1), 42_85),
        (date(1996, 2, 1), 41_37),
    ],
)
def test_a_nights_share_goes_by_its_day_and_the_length_of_its_month(night, cents):
    assert prorate(1200_00, night, night) == cents


def test_each_line_of_upkeep_is_pro_rated_by_itself():
    means = Means(upkeep=[("Haven", 30), ("Driver", 30)])
    parts = takings(TABLE, means, date(1994, 3, 1), date(1994, 3, 1))
    assert [(p.label, p.amount) for p in parts if p.kind == "upkeep"] == [
        ("Haven", 0),
        ("Driver", 0),
    ]


def test_a_fixture_is_rounded_down_each_night_of_a_span():
    means = Means(sites=[("Chapel", 25_00, Tier.FIXTURE), ("Depot", 25_00, Tier.REGULAR)])
    parts = takings(TABLE, means, date(1994, 3, 1), date(1994, 3, 3))
    assert [part.amount for part in parts if part.kind == "site"] == [24_99]


def test_her_last_blood_pays_for_a_waking():
    assert wake(TABLE, 1, Wounds()) == Waking(0, Wounds())


def test_with_no_blood_she_takes_a_level_of_lethal_damage():
    assert wake(TABLE, 0, Wounds(bashing=1)) == Waking(0, Wounds(1, 1), starved=True)


@pytest.mark.parametrize(("book", "levels"), [(TABLE, 7), (LIVE, 8)], ids=["table", "live"])
def test_she_falls_into_torpor_past_incapacitated_and_not_at_it(book, levels):
    assert not wake(book, 0, Wounds(lethal=levels - 1)).torpor
    assert wake(book, 0, Wounds(lethal=levels)) == Waking(0, Wounds(lethal=levels), True, True)


@seeded
@given(st.integers(0, 50), st.lists(st.sampled_from("bla"), max_size=7))
def test_waking_keeps_blood_and_wounds_in_range(blood, track):
    wounds = Wounds(*map(track.count, "bla"))
    woken = wake(TABLE, blood, wounds)
    assert woken.blood == max(blood - 1, 0)
    assert wounds.total <= woken.wounds.total <= 7
    assert woken.wounds.aggravated == wounds.aggravated


def test_the_warning_starts_two_nights_before_she_runs_dry():
    assert [nights_left(TABLE, blood) for blood in (3, 2, 1, 0)] == [None, 2, 1, 0]


def test_a_house_rule_of_free_waking_neither_starves_nor_warns():
    book = rulebook("table", {"night": {"waking_blood": 0}})
    assert wake(book, 0, Wounds()) == Waking(0, Wounds())
    assert nights_left(book, 0) is None
