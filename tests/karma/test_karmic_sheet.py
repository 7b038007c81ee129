"""The karmic rulebook on the ordinary sheet, and in the town."""

import pytest
from pydantic import ValidationError

from chronicle.chronicles.services import usual_settings
from chronicle.figures import total
from chronicle.house_rules.outline import outline
from chronicle.models import Line, System
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from desk.closing.reading import limits_of, rows_for
from downtime.hunting.services import Choice, hunt
from downtime.theft.services import steal
from downtime.town.plan import penance
from salon.status.rulings import Ruling, grant
from sheets.characters.reading import traits_of
from sheets.characters.rules import Sheet, blood_max, income_rating, pool, rating
from sheets.models import Character, Creature, Trait
from sheets.vitals.services import change_pool, take_wound
from tests.support import evenings
from tests.support.game import Game, fresh, post, site_plan
from tests.support.karma import with_lore

BOOK = rulebook("karmic")
DROWNED = {"Edge": 3, "Potency": 1, ("basic", "Call the Fog"): 1, ("basic", "Night Eyes"): 1}


@pytest.fixture
def dusk(karmic_game):
    return with_lore(karmic_game)


@pytest.mark.parametrize(("potency", "reserve"), [(1, 13), (2, 16), (10, 40)])
def test_the_power_reserve_is_ten_and_three_for_each_potency(potency, reserve):
    traits = {("potency", "Potency"): potency}
    assert blood_max(BOOK, vampire=True, generation=None, traits=traits) == reserve


def test_a_luminary_has_no_reserve():
    assert blood_max(BOOK, vampire=False, generation=None) == 0


def test_income_is_her_best_resource_of_the_kind_finance():
    held = {"Finance (Cash)": 2, "finance (A car)": 3, "Financier (Uncle)": 5, "Contacts": 4}
    assert income_rating(BOOK, {("resources", name): dots for name, dots in held.items()}) == 3


def test_perception_is_intuition_as_an_attribute_and_her_skill_otherwise():
    sheet = Sheet({("mental", "Intuition"): 4, ("physical_skills", "Perception"): 1})
    assert [part.amount for part in pool(BOOK, sheet, "Perception", "Alertness").dice] == [4, 1]
    assert rating(BOOK, sheet, "Perception").amount == 1


def test_every_roll_in_penance_finds_both_its_ratings_on_the_karmic_sheet():
    sheet = Sheet({(group.key, name): 2 for group in BOOK.groups for name in group.names})
    sites = [site for part in penance().districts for fief in part.fiefs for site in fief.sites]
    assert {total(pool(BOOK, sheet, site.attribute, site.ability).dice) for site in sites} == {4}


def test_each_unused_setting_exists_and_is_off_the_pages():
    root = outline("karmic", BOOK)
    assert root.find(["supernatural", "reserve"])
    for pattern in BOOK.unused:
        inner, path = root.value, []
        for step in pattern.split("."):
            path.append(next(iter(inner)) if step == "*" else step)
            inner = inner[path[-1]]
        assert root.find(path) is None


def test_a_house_rule_cannot_take_edge_off_the_sheet():
    with pytest.raises(ValidationError, match="the rules work from Edge"):
        rulebook("karmic", {"groups": {"edge": {"names": ["Luck"]}}})


def test_a_karmic_chronicle_starts_with_karma_on_and_hunting_off():
    assert set(usual_settings("", "karmic").systems) == {"holdings", "influence", "karma"}
    assert list(usual_settings("", "table").systems) == System.values


def test_edge_fills_the_spendable_pool_and_the_journal_calls_it_so(dusk):
    wick = dusk.character("Wick", clan="Drowned", traits=DROWNED)
    assert (wick.blood, wick.willpower, wick.generation) == (13, 3, None)
    with pytest.raises(Refusal, match="can hold only 3 Edge"):
        change_pool(dusk.player, wick, "willpower", 1)
    with pytest.raises(Refusal, match="can hold only 13 Power"):
        change_pool(dusk.player, wick, "blood", 1)
    change_pool(dusk.player, wick, "willpower", -1)
    assert Line.objects.latest("pk").label == "Edge points"
    assert not dusk.differences()


def test_on_a_full_track_worse_damage_replaces_the_mildest(dusk):
    wick = dusk.character("Wick")
    for _ in BOOK.health:
        take_wound(dusk.player, wick, "bashing")
    with pytest.raises(Refusal, match="A storyteller decides"):
        take_wound(dusk.player, wick, "bashing")
    assert take_wound(dusk.player, wick, "lethal").wounds.lethal == 1


def test_her_sheet_speaks_the_karmic_words_in_ten_queries(dusk, django_assert_max_num_queries):
    traits = DROWNED | {("resources", "Finance (Cash)"): 2}
    wick = dusk.character("Wick", clan="Drowned", traits=traits)
    client, url = dusk.client(dusk.storyteller), dusk.url("sheet", wick.pk)
    with django_assert_max_num_queries(10):
        page = client.get(url).text
    for said in ("Power reserve", "13 of 13", "Finance 2 (Cash)", "Astral Sorcery", "Karma tokens"):
        assert said in page
    for unsaid in ("XP", "Blood", "Beast", "generation", "Transform"):
        assert unsaid not in page


def test_only_a_storyteller_is_offered_a_luminarys_transformation(dusk):
    url = dusk.url("sheet", dusk.character("Dara", kind=Creature.MORTAL).pk)
    hers, theirs = (dusk.client(each).get(url).text for each in (dusk.player, dusk.storyteller))
    assert "Luminary" in hers
    assert not any(word in hers for word in ("Power reserve", "Potency", "Transform"))
    assert "Transform" in theirs


def test_the_pages_of_what_it_does_without_are_not_there(dusk):
    wick, client = dusk.character("Wick"), dusk.client(dusk.storyteller)
    names = ("blood", "give_blood", "beast", "begin_diablerie", "people")
    urls = [dusk.url("sins"), dusk.url("lapsed"), *(dusk.url(name, wick.pk) for name in names)]
    assert {client.get(url).status_code for url in urls} == {404}


def test_the_editor_suggests_the_catalogue_and_keeps_each_discipline_at_its_level(dusk):
    client, url = dusk.client(dusk.storyteller), dusk.url("new_character")
    page = client.get(url).text
    assert '<option value="Squall">Astral Sorcery</option>' in page
    assert not any(f'name="{name}"' in page for name in ("generation", "sire", "path", "xp"))
    sheet = {"name": "Wick", "kind": "vampire", "clan": "drowned", "reason": "New"}
    misplaced = post(client, url, sheet | {"basic-name": "squall", "basic-rating": 1})
    assert "Squall is Advanced, so it goes under Advanced Disciplines" in misplaced.text
    post(client, url, sheet | {"advanced-name": "squall", "advanced-rating": 1})
    wick = Character.objects.get(name="Wick")
    assert (wick.clan, traits_of(wick)) == ("Drowned", {("advanced", "Squall"): 1})


def test_a_storyteller_enters_disciplines_together_and_ticks_a_types_own(karmic_game):
    game, client = karmic_game, karmic_game.client(karmic_game.storyteller)

    def add(table, **typed):
        url = f"{game.url('home')}rules/change/?at=supernatural&at={table}&do=add"
        seen = client.get(url).context["form"]["seen"].value()
        return post(client, url, {"seen": seen, "reason": "Our lore", **typed})

    assert "Fog is listed twice" in add("disciplines", key="fog\nFog", s0="Basic", s1="Astral").text
    add("disciplines", key="Fog\r\n\r\nTide\r\nMoth", s0="Basic", s1="Astral")
    add("types", key="Drowned", s0=["Fog", "Tide"])
    lore = game.chronicle.book.supernatural
    assert {name: its.school for name, its in lore.disciplines.items()} == dict.fromkeys(
        ("Fog", "Tide", "Moth"), "Astral"
    )
    assert lore.types["Drowned"].basic == ("Fog", "Tide")


def test_the_night_pays_her_by_her_finance(dusk):
    dara = dusk.character("Dara", kind=Creature.MORTAL, traits={("resources", "Finance (Cash)"): 2})
    dusk.turn()
    # $1,200 a month, less a lifestyle of $720, over the 31 nights of March.
    assert fresh(dara).purse == 120_000 // 31 - 72_000 // 31


def test_a_theft_is_no_sin_where_there_is_no_humanity(dusk):
    (site,) = dusk.town(site_plan("Diner"))
    theft = steal(dusk.player, dusk.character("Wick"), site, "The till", shown="free")
    assert (theft.waits, theft.sin) == (True, None)
    assert not dusk.differences()


def test_a_supernatural_hunts_for_power_with_no_predator_type_and_no_town(db):
    game = Game("dusk", "karmic", systems=["hunting"])
    wick = game.character("Wick", traits={"Potency": 2, "Intuition": 3, "Survival": 2})
    change_pool(game.player, wick, "blood", -15)
    made = hunt(game.player, wick, Choice(None), dice=lambda count: [8] * count)
    assert (len(made.faces), fresh(wick).blood, fresh(wick).predator_type) == (5, 16, "")


def test_a_luminary_is_granted_status_without_acknowledgment(dusk):
    dara = dusk.character("Dara", kind=Creature.MORTAL)
    grant(dusk.storyteller, dara, Ruling("She saved the ferry"))
    status = Trait.objects.get(character=dara, group="status")
    assert status.rating + status.earned == 1
    assert not dusk.last_entry().override


def test_check_in_fills_her_reserve_and_sessions_end_knows_her_limits(dusk):
    wick = dusk.character("Wick", traits={"Potency": 2, "Edge": 3})
    change_pool(dusk.player, wick, "blood", -9)
    evening = evenings.opened(dusk, wick)
    (limits,) = limits_of(dusk.chronicle.book, rows_for(dusk.storyteller, evening)).values()
    assert (fresh(wick).blood, limits.blood, limits.willpower) == (16, 16, 3)
