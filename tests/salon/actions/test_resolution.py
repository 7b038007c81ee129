"""The rules alone, with no database."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronicle.figures import total
from chronicle.rulebooks.shelf import rulebook
from salon.actions import telling
from salon.actions.resolution import Move, Rulings, resolve
from salon.actions.rules import AIMED, Deed, Stake, Trail, Verb
from sheets.seats import rules as seats

BOOK = rulebook("table")
ADA, BEA, CY, DOT, EVE = range(1, 6)
KEYS = count(1)
STREET = "Street"


def book(**influence):
    return rulebook("table", {"influence": influence})


def holds(who, level, sphere=STREET, **more):
    return Stake(who, sphere, level, **{"level": level, **more})


def does(who, verb, points, target=None, sphere=STREET, **more):
    return Deed(next(KEYS), who, sphere, Verb(verb), points, target, **more)


def of(outcome, who, sphere=STREET):
    return outcome.standings[who, sphere]


def said(outcome, who, topic, readers=range(9)):
    lines = telling.reports(BOOK, outcome, telling.Words(), readers)[who]
    return [(line.text, line.whom, line.who) for line in lines if line.topic == topic]


def test_with_politics_5_held_a_holder_at_4_who_banks_12_does_not_rise_and_the_bank_waits():
    stakes = [holds(ADA, 5, "Politics"), holds(BEA, 4, "Politics", grown=8)]
    bea = of(resolve(BOOK, stakes, [does(BEA, "grow", 4, sphere="Politics")]), BEA, "Politics")
    assert (bea.rose_to, bea.grown, bea.waits) == (None, 12, "no seat is free at 5")


def test_a_waiting_bank_earns_the_level_once_a_seat_is_free_with_nothing_more_filed():
    bea = of(resolve(BOOK, [holds(BEA, 4, grown=13)], []), BEA)
    assert (bea.rose_to, bea.grown) == (5, 1)


def test_attacks_of_3_and_3_on_street_2_defended_with_2_pass_4_and_she_falls_to_1():
    deeds = [does(BEA, "attack", 3, ADA), does(CY, "attack", 3, ADA), does(ADA, "defend", 2)]
    ada = of(resolve(BOOK, [holds(ADA, 2), holds(BEA, 3), holds(CY, 3)], deeds), ADA)
    assert (ada.passed, ada.fell_to, ada.attacked) == (4, 1, 0)
    assert [part.amount for part in ada.attack_bank] == [3, 3, -2, -4]


@pytest.mark.parametrize(
    ("conceal", "seen"), [(2, "Nothing that her Watch could make out."), (1, "Someone grew by 1.")]
)
def test_watch_2_sees_nothing_against_conceal_2_and_the_action_unnamed_against_1(conceal, seen):
    deeds = [does(ADA, "watch", 2), does(BEA, "conceal", conceal), does(BEA, "grow", 1)]
    outcome = resolve(BOOK, [holds(ADA, 2), holds(BEA, 3)], deeds)
    assert said(outcome, ADA, telling.SAW) == [(seen, None, None)]


def test_watch_stays_within_its_sphere():
    deeds = [does(ADA, "watch", 2), does(BEA, "grow", 1, sphere="Police")]
    assert not resolve(BOOK, [holds(ADA, 2), holds(BEA, 1, "Police")], deeds).sightings


@pytest.mark.parametrize(
    ("conceal", "readers", "whom"), [(0, [ADA], CY), (1, [ADA], None), (0, [], None)]
)
def test_watch_names_a_target_only_if_the_ledger_would(conceal, readers, whom):
    deeds = [does(ADA, "watch", 1), does(BEA, "attack", 1, CY), does(CY, "conceal", conceal)]
    outcome = resolve(BOOK, [holds(who, 2) for who in (ADA, BEA, CY)], deeds)
    assert [line[1] for line in said(outcome, ADA, telling.SAW, readers)] == [whom]


@pytest.mark.parametrize(("then", "who"), [(1, BEA), (2, None)])
def test_trace_goes_against_the_conceal_at_the_time_and_not_todays(then, who):
    deeds = [does(ADA, "trace", 2, trail=Trail(1, BEA, then)), does(BEA, "conceal", 3)]
    outcome = resolve(BOOK, [holds(ADA, 2), holds(BEA, 3)], deeds)
    assert [line[2] for line in said(outcome, ADA, telling.DID)] == [who]


@pytest.mark.parametrize(
    ("deeds", "bank", "fell_to"),
    [
        ([], 0, None),
        ([does(BEA, "attack", 1, ADA), does(ADA, "defend", 2)], 3, None),
        ([does(BEA, "attack", 1, ADA)], 0, 1),
    ],
    ids=["clears with no attack", "stays when an attack is defended", "fills over two periods"],
)
def test_an_attack_bank(deeds, bank, fell_to):
    ada = of(resolve(BOOK, [holds(ADA, 2, attacked=3), holds(BEA, 2)], deeds), ADA)
    assert (ada.attacked, ada.fell_to) == (bank, fell_to)


def test_a_fall_frees_a_seat_for_a_rise_in_the_same_period():
    stakes = [holds(ADA, 5, attacked=9), holds(BEA, 4, grown=12)]
    outcome = resolve(BOOK, stakes, [does(BEA, "attack", 1, ADA)])
    assert (of(outcome, ADA).fell_to, of(outcome, BEA).rose_to) == (4, 5)


def test_a_faller_drops_past_a_full_level():
    stakes = [holds(ADA, 5, attacked=9), holds(BEA, 4), holds(CY, 4)]
    assert of(resolve(BOOK, stakes, [does(BEA, "attack", 1, ADA)]), ADA).fell_to == 3


def test_a_faller_takes_the_seat_that_another_faller_leaves():
    stakes = [holds(ADA, 5, attacked=9), holds(BEA, 4, attacked=7), holds(CY, 4)]
    outcome = resolve(BOOK, stakes, [does(CY, "attack", 1, ADA), does(CY, "attack", 1, BEA)])
    assert (of(outcome, ADA).fell_to, of(outcome, BEA).fell_to) == (4, 3)


def test_one_who_falls_out_of_a_sphere_loses_her_grow_bank():
    ada = of(
        resolve(BOOK, [holds(ADA, 1, grown=2), holds(BEA, 2)], [does(BEA, "attack", 2, ADA)]), ADA
    )
    assert (ada.fell_to, ada.grown) == (0, 0)


def test_a_bank_waits_while_an_earned_level_is_unpaid():
    ada = of(resolve(BOOK, [holds(ADA, 1, earned=1, grown=9)], []), ADA)
    assert (ada.rose_to, ada.grown, ada.waits) == (None, 9, "she has yet to pay for level 2")


def test_nobody_takes_a_contested_seat_until_staff_choose():
    stakes = [holds(ADA, 4, grown=12), holds(BEA, 4, grown=15)]
    undecided = resolve(BOOK, stakes, [])
    assert (undecided.rises, undecided.contests[0].rivals) == ((), (ADA, BEA))
    chosen = resolve(BOOK, stakes, [], Rulings(chosen={(ADA, STREET): 5}))
    assert (chosen.rises, of(chosen, BEA).grown) == (((ADA, STREET),), 15)


def test_her_traits_limit_her_rises_across_spheres():
    stakes = [holds(ADA, 1, "Media", grown=3), holds(ADA, 1, grown=3)]
    assert resolve(BOOK, stakes, [], most_levels={ADA: 3}).rises == ((ADA, "Media"),)


def test_two_points_lent_give_one():
    deeds = [does(BEA, "lend", 4, ADA), does(ADA, "grow", 3)]
    ada = of(resolve(BOOK, [holds(ADA, 1), holds(BEA, 4)], deeds), ADA)
    assert (total(ada.purse), ada.put_into(Verb.GROW)) == (3, 3)


def test_a_loan_cannot_be_lent_on():
    deeds = [does(BEA, "lend", 2, ADA), does(ADA, "lend", 2, CY)]
    outcome = resolve(BOOK, [holds(ADA, 1), holds(BEA, 2), holds(CY, 1)], deeds)
    assert total(of(outcome, CY).purse) == 1


def test_when_she_has_too_few_points_grow_is_cut_before_defend_and_a_favour_is_whole_or_nothing():
    deeds = [does(ADA, "grow", 2), does(ADA, "favour", 2), does(ADA, "defend", 1)]
    ada = of(resolve(BOOK, [holds(ADA, 2)], deeds), ADA)
    assert [ada.put_into(verb) for verb in (Verb.DEFEND, Verb.FAVOUR, Verb.GROW)] == [1, 0, 1]


def test_staff_may_hold_a_faller_in_her_seat():
    stakes, deeds = [holds(ADA, 1), holds(BEA, 2)], [does(BEA, "attack", 2, ADA)]
    assert not resolve(BOOK, stakes, deeds, Rulings(moves={(ADA, STREET): Move.HOLDS})).falls


@pytest.mark.parametrize(
    ("rule", "reading", "usual", "changed"),
    [
        ({"points_per_level": 2}, lambda o: total(of(o, ADA).purse), 4, 6),
        ({"lend_cost": 1}, lambda o: total(of(o, ADA).purse), 4, 6),
        ({"favour_cost": 2}, lambda o: of(o, DOT).put_into(Verb.FAVOUR), 1, 0),
        ({"grow_times": 4}, lambda o: of(o, ADA).rose_to, 3, None),
        ({"surplus_carries": False}, lambda o: of(o, ADA).grown, 1, 0),
        ({"fall_times": 3}, lambda o: of(o, CY).fell_to, 0, None),
        ({"quiet_periods": 2}, lambda o: of(o, BEA).attacked, 0, 1),
        ({"beat_by": 2}, lambda o: bool(o.sightings), True, False),
        ({"by_hand": True}, lambda o: len(o.falls + o.rises + o.sightings), 4, 0),
    ],
)
def test_each_setting_changes_the_outcome(rule, reading, usual, changed):
    stakes = [holds(ADA, 2, grown=6), holds(BEA, 4, attacked=1), holds(CY, 1), holds(DOT, 1)]
    deeds = [does(BEA, "lend", 4, ADA), does(DOT, "favour", 1), does(ADA, "grow", 1)]
    deeds += [does(ADA, "attack", 2, CY), does(ADA, "watch", 1)]
    assert reading(resolve(BOOK, stakes, deeds)) == usual
    assert reading(resolve(book(**rule), stakes, deeds)) == changed


@st.composite
def periods(draw):
    """Holders who fit their seats, and any actions at all, affordable or not."""
    stakes, deeds, people = [], [], range(1, 9)
    for sphere in (STREET, "Police"):
        for who in people:
            banks = {"grown": draw(st.integers(0, 14)), "attacked": draw(st.integers(0, 9))}
            earned = draw(st.sampled_from([0, 0, 0, 1]))
            stake = holds(who, draw(st.integers(0, 5 - earned)), sphere, earned=earned, **banks)
            if not seats.overfills(BOOK, [*stakes, stake]):
                stakes.append(stake)
    verbs, someone = st.sampled_from([*Verb, Verb.ATTACK, Verb.ATTACK]), st.sampled_from(people)
    for key in range(draw(st.integers(4, 24))):
        verb, sphere = draw(verbs), draw(st.sampled_from([STREET, STREET, "Police"]))
        target = draw(someone) if verb in AIMED else None
        trail = Trail(key, draw(someone), draw(st.integers(0, 2))) if verb == Verb.TRACE else None
        deeds.append(Deed(key, draw(someone), sphere, verb, draw(st.integers(1, 4)), target, trail))
    return stakes, deeds


QUICK = settings(max_examples=80, derandomize=True, deadline=None)


@QUICK
@given(periods(), st.randoms(use_true_random=False))
def test_the_same_actions_filed_in_any_order_give_the_same_outcome(period, rng):
    stakes, deeds = period
    usual = resolve(BOOK, stakes, deeds)
    stakes, deeds = rng.sample(stakes, len(stakes)), rng.sample(deeds, len(deeds))
    assert resolve(BOOK, stakes, deeds) == usual
    # Filed in another order, they would also have other keys.
    other = resolve(BOOK, stakes, [replace(deed, key=key) for key, deed in enumerate(deeds)])
    assert (other.falls, other.rises, other.contests) == (usual.falls, usual.rises, usual.contests)
    told = (telling.reports(BOOK, each, telling.Words(), range(9)) for each in (usual, other))
    assert next(told) == next(told)


@QUICK
@given(periods(), st.data())
def test_resolution_never_overfills_a_level_whomever_staff_choose(period, data):
    chosen = {
        (rival, contest.sphere): contest.level
        for contest in resolve(BOOK, *period).contests
        for rival in data.draw(st.sets(st.sampled_from(contest.rivals)))
    }
    after = resolve(BOOK, *period, Rulings(chosen=chosen)).standings.values()
    assert not seats.overfills(BOOK, [each.holding for each in after])
    for each in after:
        assert each.holding.reach <= 5 and min(each.grown, each.attacked) >= 0
        assert sum(deed.points for deed in each.deeds) <= total(each.purse)
