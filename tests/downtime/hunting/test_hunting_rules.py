from dataclasses import replace
from datetime import date

import pytest

from chronicle.figures import Part
from chronicle.rulebooks.shelf import rulebook
from downtime.hunting.rules import DICE, EASE, Boost, Ground, Hunter, plan_hunt, take, ways
from downtime.hunting.rules import wilderness as wild
from downtime.hunting.weeks import Week, herd_left, wait, week_of
from downtime.town.plan import penance
from sheets.characters.rules import Sheet
from sheets.vitals.rules import Wounds

BOOK = rulebook("table")
STREET = Ground("Street", 6, fief_id=1)
TUESDAY = date(1994, 3, 1)


def house(**changes):
    return rulebook("table", {"hunting": changes})


def her(kind, *, blood=5, willpower=4, wounds=0, generation=11, **traits):
    named = {"Willpower": 6} | {name.replace("_", " "): n for name, n in traits.items()}
    keyed = {
        (next(g.key for g in BOOK.groups if name in g.names), name): n for name, n in named.items()
    }
    sheet = Sheet(keyed, generation=generation, wounds=Wounds(lethal=wounds))
    return Hunter(sheet, kind, blood, willpower)


def way(kind, label):
    return next(each for each in ways(BOOK, kind) if each.label == label)


def roll(hunter, ground=STREET, *choices, book=BOOK):
    plan = plan_hunt(book, hunter, ground, *choices)
    return plan.count, plan.target


def test_only_the_highest_free_discipline_adds_its_dice():
    assert roll(her("Siren", Charisma=3, Subterfuge=2, Presence=3, Auspex=1))[0] == 8


def test_domain_crowding_capped_merits_and_whole_flaws_make_eight():
    traits = {"Enchanting_Voice": 2, "Friendly_Face": 1, "Cold_Breeze": 1, "Shy": 1}
    ground = Ground("Hill", 7, fief_id=1, domain=2, others=2)

    plan = plan_hunt(BOOK, her("Cleaver", Manipulation=3, **traits), ground)

    assert [part.amount for part in plan.difficulty] == [7, -2, 2, -2, -1, 1, 1, 2]
    assert plan.target == 8


def test_the_difficulty_is_never_below_three():
    ground = Ground("Rack", 4, fief_id=1, domain=3, held=True)
    assert roll(her("Cleaver", Manipulation=3), ground)[1] == 3


@pytest.mark.parametrize(
    ("boosts", "expected"),
    [([], (6, 6)), ([Boost("Potence", DICE)], (8, 6)), ([Boost("Potence", EASE)], (6, 4))],
)
def test_potence_gives_nothing_without_blood_and_dice_or_ease_with_it(boosts, expected):
    alleycat = her("Alleycat", Strength=3, Brawl=2, Potence=2, Obfuscate=1)
    assert roll(alleycat, STREET, None, boosts) == expected


def test_a_baggers_s_flaw_bites_an_arrangement_and_not_a_theft():
    bagger = her("Bagger", Intelligence=3, Streetwise=2, Shy=1)
    assert roll(bagger, STREET, way("Bagger", "By theft")) == (5, 6)
    assert roll(bagger, STREET, way("Bagger", "By arrangement")) == (5, 8)


@pytest.mark.parametrize("name", ["table", "live"])
def test_every_type_on_offer_has_its_row_and_every_merit_and_flaw_its_effect(name):
    book = rulebook(name)
    rules = book.hunting
    assert set(rules.types) == set(book.characters.predator_types)
    listed = {*book.group["merits"].names, *book.group["flaws"].names}
    duels = book.challenges
    in_challenges = {*duels.off_hand.merits, *duels.retests.against_surprise} if duels else set()
    assert {*rules.merits, *rules.flaws, *rules.riders} == listed - in_challenges
    assert {*rules.free, *rules.costly} <= set(book.group["disciplines"].names)


def test_a_type_with_no_row_still_hunts():
    plan = plan_hunt(BOOK, her("Blood Leech", Wits=2, Streetwise=1), STREET)
    assert (plan.count, plan.obstacle) == (3, "")


def test_feeding_another_way_keeps_her_pool_and_earns_no_willpower():
    siren = her("Siren", blood=0, Charisma=3, Subterfuge=2, Presence=3, Animalism=1)
    plan = plan_hunt(BOOK, siren, STREET, way("Siren", "On four legs"))
    got = take(BOOK, siren, plan, 2)
    assert (plan.count, got.blood, got.willpower) == (6, 10, 0)


@pytest.mark.parametrize(
    ("others", "changes", "added"),
    [
        (0, {}, 0),
        (1, {}, 1),
        (5, {}, 2),
        (5, {"crowding_most": 3}, 3),
        (3, {"fief_carries": 4}, 0),
        (4, {"fief_carries": 4}, 1),
        (5, {"crowding_most": 1}, 1),
        (1, {"crowding": 2}, 2),
    ],
)
def test_crowding(others, changes, added):
    ground = replace(STREET, others=others)
    assert roll(her("Cleaver", Manipulation=3), ground, book=house(**changes))[1] == 6 + added


def test_the_wilderness_is_seven_and_carries_its_own_number():
    cleaver, roomy = her("Cleaver", Manipulation=3), house(wilderness_carries=9, wilderness=5)
    assert roll(cleaver, wild(BOOK, 2))[1] == 9
    assert roll(cleaver, wild(roomy, 2), book=roomy)[1] == 5


def test_only_a_siren_misses_the_crowds():
    empty = replace(STREET, crowds=False)
    assert roll(her("Siren", Charisma=3), empty)[1] == 8
    assert roll(her("Consensualist", Charisma=3), empty)[1] == 6


@pytest.mark.parametrize(("kind", "target"), [("Bagger", 8), ("Osiris", 8), ("Cleaver", 6)])
def test_an_interruption_touches_a_supply_or_a_flock(kind, target):
    cut = replace(her(kind, Manipulation=2, Intelligence=2), interrupted=True)
    assert roll(cut)[1] == target
    assert roll(cut, STREET, way(kind, "On four legs"))[1] == 6


def test_the_difficulty_is_never_above_ten():
    wretch = her("Cleaver", Manipulation=3, Shy=1, Disfigured=2, Eerie_Presence=2)
    assert (roll(wretch)[1], roll(wretch, book=house(highest=9))[1]) == (10, 9)


def test_an_injury_reads_her_health():
    traits = {"Manipulation": 4, "Open_Wound": 2}
    assert roll(her("Cleaver", **traits)) == (4, 6)
    assert roll(her("Cleaver", wounds=2, **traits)) == (3, 7)


def test_fame_and_herd_do_nothing():
    assert roll(her("Cleaver", Manipulation=3, Fame=5, Herd=5)) == (3, 6)


@pytest.mark.parametrize(
    ("blood", "boosts", "refusal"),
    [
        (0, ["Potence"], "takes 1 blood, and she has 0"),
        (5, ["Potence", "Celerity"], "at most 1 costly Discipline"),
        (5, ["Protean"], "cannot bring Protean"),
        (5, ["Potence", "Potence"], "not both"),
    ],
)
def test_a_costly_discipline_is_refused(blood, boosts, refusal):
    alleycat = her("Alleycat", blood=blood, Strength=3, Potence=2, Celerity=1)
    bought = [Boost(name, DICE) for name in boosts]
    assert refusal in plan_hunt(BOOK, alleycat, STREET, None, bought).obstacle


def test_a_house_may_allow_two_costly_disciplines():
    alleycat = her("Alleycat", Strength=3, Potence=2, Celerity=1)
    both = [Boost("Potence", DICE), Boost("Celerity", EASE)]
    plan = plan_hunt(house(costly_most=2), alleycat, STREET, None, both)
    assert (plan.count, plan.target, plan.cost, plan.obstacle) == (5, 4, 2, "")


def test_thaumaturgy_fits_any_manner():
    farmer = her("Farmer", Wits=2, Animal_Ken=1, Thaumaturgy=3)
    assert roll(farmer, STREET, None, [Boost("Thaumaturgy", DICE)]) == (6, 6)


@pytest.mark.parametrize(
    ("traits", "successes", "blood"),
    [({}, 3, 15), ({"Efficient_Digestion": 3}, 1, 13), ({"Dulled_Bite": 2}, 3, 9), ({}, 0, 0)],
)
def test_riders_change_the_take(traits, successes, blood):
    elder = her("Cleaver", blood=0, generation=6, Manipulation=3, **traits)
    assert take(BOOK, elder, plan_hunt(BOOK, elder, STREET), successes).blood == blood


def test_the_take_says_what_she_could_not_hold():
    cleaver = her("Cleaver", blood=10, Manipulation=3)
    got = take(BOOK, cleaver, plan_hunt(BOOK, cleaver, STREET), 1)
    assert got.parts[-1] == Part("She holds only 12", -7)


def test_the_week_begins_on_the_day_that_the_house_names():
    assert week_of(BOOK, TUESDAY) == date(1994, 2, 28)
    assert week_of(house(week_starts="Wednesday"), TUESDAY) == date(1994, 2, 23)


def test_without_the_second_try_a_failure_uses_the_week():
    missed = Week(missed=1)
    assert wait(BOOK, missed, TUESDAY) == ""
    assert "Monday 7 March 1994" in wait(house(second_try=False), missed, TUESDAY)


def test_a_herd_gives_two_blood_a_dot():
    sheet = her("Cleaver", Herd=3).sheet
    assert herd_left(BOOK, sheet, Week(herd_taken=1)) == 5
    assert herd_left(house(herd_blood=1), sheet, Week()) == 3


def test_penance_has_crowds_only_at_the_canyon_mouth():
    crowded = {d.name for d in penance().districts for fief in d.fiefs if fief.crowds}
    assert crowded == {penance().districts[-1].name}
