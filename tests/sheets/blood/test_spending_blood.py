from datetime import date

import pytest

from chronicle.figures import total
from chronicle.journal.reversal import reverse
from chronicle.refusal import Refusal
from sheets.beast.models import Trial
from sheets.blood import rules, spending
from sheets.blood.feeding import Meal, feed
from sheets.blood.reading import body_of
from sheets.blood.torpor import take_damage
from sheets.conditions.services import conditions_of
from sheets.vitals.rules import Wounds
from sheets.vitals.services import change_pool
from tests.support.filling import fill, words
from tests.support.game import fresh, post


def conditions(game, character):
    return list(conditions_of(game.chronicle, character))


def with_mortals(game, character):
    body = body_of(fresh(character), conditions(game, character))
    return total(rules.with_mortals(game.chronicle.book, body))


def hurt(game, kind, levels, **details):
    ada = game.character(**details)
    take_damage(game.player, ada, kind, levels)
    return ada


def hungry(game, **details):
    ada = game.character(**details)
    change_pool(game.player, ada, "blood", -8)
    return ada


@pytest.mark.parametrize(("humanity", "cost"), [(5, 3), (8, 0), (10, 0)])
def test_the_blush_costs_eight_less_humanity_once_a_scene(game, humanity, cost):
    ada = game.character(traits={"Humanity": humanity})
    spending.blush(game.player, ada)
    assert fresh(ada).blood == 10 - cost
    with pytest.raises(Refusal, match="until the scene ends"):
        spending.blush(game.player, ada)


def test_the_merit_makes_the_blush_free(game):
    ada = game.character(traits={"Humanity": 5, "Blush of Health": 2})
    spending.blush(game.player, ada, seen="no blood")
    assert fresh(ada).blood == 10


@pytest.mark.parametrize(
    ("humanity", "path", "traits"), [(5, "", 0), (4, "", -1), (1, "", -3), (5, "Night", -3)]
)
def test_how_mortals_see_her(live_game, humanity, path, traits):
    ada = live_game.character(traits={"Humanity": humanity}, path=path)
    assert with_mortals(live_game, ada) == traits


def test_blood_offsets_low_humanity_one_for_one_but_not_a_path(live_game):
    ada = live_game.character(traits={"Humanity": 4})
    spending.seem_alive(live_game.player, ada)
    assert (with_mortals(live_game, ada), fresh(ada).blood) == (0, 9)
    with pytest.raises(Refusal, match="nothing amiss"):
        spending.seem_alive(live_game.player, ada)
    with pytest.raises(Refusal, match="Path"):
        spending.seem_alive(live_game.player, live_game.character("Bea", path="Night"))
    with pytest.raises(Refusal, match="no blush"):
        spending.blush(live_game.player, ada)


def test_a_blood_heals_one_level_or_two_of_bashing_in_live_play(either):
    ada = hurt(either, "bashing", 3)
    take_damage(either.player, ada, "lethal", 2)
    spending.heal(either.player, ada, "bashing")
    spending.heal(either.player, ada, "lethal")
    left = {"table": 2, "live": 1}[either.chronicle.rulebook]
    assert (fresh(ada).wounds, fresh(ada).blood) == (Wounds(left, 1), 8)
    assert either.differences() == []


def test_a_second_aggravated_level_in_a_day_also_takes_willpower(game):
    ada = hurt(game, "aggravated", 3, generation=10)
    spending.heal(game.player, ada, "aggravated")
    first = game.last_entry()
    assert (fresh(ada).blood, fresh(ada).willpower) == (8, 5)
    with pytest.raises(Refusal, match="now costs 5 blood and 1 Willpower"):
        spending.heal(game.player, ada, "aggravated", seen="5 blood")
    spending.heal(game.player, ada, "aggravated")
    assert (fresh(ada).blood, fresh(ada).willpower, fresh(ada).aggravated) == (3, 4, 1)
    with pytest.raises(Refusal, match="relies on this"):
        reverse(game.storyteller, first, reason="Slip")
    game.turn()
    with pytest.raises(Refusal, match="takes 5 blood, and she has 2"):
        spending.heal(game.player, ada, "aggravated")
    change_pool(game.player, ada, "blood", 5)
    spending.heal(game.player, ada, "aggravated", seen="5 blood")
    assert game.differences() == []


def test_live_aggravated_takes_three_blood_and_a_willpower(live_game):
    ada = hurt(live_game, "aggravated", 1)
    spending.heal(live_game.player, ada, "aggravated")
    assert (fresh(ada).blood, fresh(ada).willpower, fresh(ada).aggravated) == (7, 4, 0)


@pytest.mark.parametrize(("faces", "left"), [([8, 2, 2, 2], 0), ([7, 7, 7, 7], 1)])
def test_healing_while_acting_is_stamina_and_survival_at_eight(game, faces, left):
    ada = hurt(game, "lethal", 1, traits={"Stamina": 2, "Survival": 1})
    spending.raise_trait(game.player, ada, "Stamina")
    with pytest.raises(Refusal, match="Only staff"):
        spending.heal_while_acting(game.player, ada, "lethal", faces=faces)
    spending.heal_while_acting(game.player, ada, "lethal", seen=(4, 8), dice=lambda n: faces)
    assert (fresh(ada).lethal, fresh(ada).blood) == (left, 8)
    page = game.client(game.player).get(game.url("heal_acting", ada.pk), {"kind": "lethal"})
    assert ("stayed open" if left else "closed") in words(page)
    reverse(game.storyteller, game.last_entry(), reason="Slip")
    assert (fresh(ada).lethal, fresh(ada).blood, game.differences()) == (1, 9, [])


def test_aggravated_damage_is_never_healed_while_acting(game):
    with pytest.raises(Refusal, match="day's rest"):
        spending.heal_while_acting(game.player, hurt(game, "aggravated", 1), "aggravated")


def test_an_attribute_rises_to_one_above_her_maximum_for_the_scene(game):
    ada = game.character(traits={"Strength": 4})
    for _ in range(2):
        spending.raise_trait(game.player, ada, "Strength")
    assert [(c.kind, c.trait, c.amount) for c in conditions(game, ada)] == [
        ("boost", "Strength", 1)
    ] * 2
    for name, why in (("Strength", "no higher than 6"), ("Wits", "cannot raise")):
        with pytest.raises(Refusal, match=why):
            spending.raise_trait(game.player, ada, name)
    spending.end_scene(game.player, ada)
    assert (conditions(game, ada), fresh(ada).blood, game.differences()) == ([], 8, [])


def test_live_blood_buys_physical_traits(live_game):
    ada = live_game.character(traits={"Tough": 3})
    spending.raise_trait(live_game.player, ada, "Physical")
    assert [(c.trait, c.amount) for c in conditions(live_game, ada)] == [("Physical", 1)]
    assert "Physical 4" in words(
        live_game.client(live_game.player).get(live_game.url("blood", ada.pk))
    )


def test_she_pays_only_for_a_discipline_that_she_has(either):
    ada, client = either.character(traits={"Celerity": 1}), either.client(either.player)
    for name in ("Celerity", "Potence"):
        post(client, either.url("use_blood", ada.pk), {"act": "discipline", "on": name})
    assert fresh(ada).blood == 9


def test_a_mortal_cannot_spend_blood(game):
    with pytest.raises(Refusal, match="is mortal"):
        spending.raise_trait(game.player, game.character(kind="mortal"), "Strength")


def test_blood_carries_what_the_vessel_did_until_its_end_date(either):
    ada = hungry(either)
    feed(either.player, ada, Meal("Adult", 2, carried="gin", nights=2))
    assert (fresh(ada).blood, conditions(either, ada)[0].until) == (4, date(1994, 3, 2))
    either.turn()
    assert conditions(either, ada)
    either.turn()
    assert (conditions(either, ada), Trial.objects.count()) == ([], 0)


def test_draining_a_person_is_deliberate_and_notes_a_sin(either):
    ada = hungry(either)
    with pytest.raises(Refusal, match="kills"):
        feed(either.player, ada, Meal("Adult", 10))
    feed(either.player, ada, Meal("Adult", 10, kills=True))
    assert (fresh(ada).blood, Trial.objects.filter(character=ada).count()) == (10, 1)
    reverse(either.storyteller, either.last_entry(), reason="Slip")
    assert (fresh(ada).blood, either.differences()) == (2, [])


def test_four_rats_make_one_blood_and_no_sin(game):
    ada = hungry(game)
    with pytest.raises(Refusal, match="only 0 blood"):
        feed(game.player, ada, Meal("Rat", 1, count=3))
    feed(game.player, ada, Meal("Rat", 1, count=4))
    assert (fresh(ada).blood, Trial.objects.count()) == (3, 0)


def test_only_staff_set_the_figure_for_a_body(game):
    ada = hungry(game)
    with pytest.raises(Refusal, match="Only staff"):
        feed(game.player, ada, Meal("Adult", 6, holds=6, kills=True))
    fill(game.client(game.narrator), game.url("feed", ada.pk), holds=6, points=6, death="planned")
    assert (fresh(ada).blood, Trial.objects.count()) == (8, 1)
