import pytest

from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from downtime.hunting.rules import DICE, Boost
from downtime.hunting.services import Choice, grant_hunt, hunt, set_supply
from downtime.models import Hunt
from downtime.town.plan import TownPlan
from downtime.town.services import lay_out_town
from sheets.models import State
from sheets.states.services import set_state
from tests.downtime.hunting.steps import BOTCHED, NONE, go, house_rule, hunter, registered_to
from tests.support.filling import fill, words
from tests.support.game import SQUARE, Game, fresh, site_plan

ALLEYCAT = {"Strength": 3, "Brawl": 2, "Potence": 2, "Obfuscate": 1}


def screen(game, member=None, **query):
    return game.client(member or game.player).get(game.url("hunt"), query)


def test_every_choice_shows_its_own_dice_and_difficulty(game):
    game.town()
    hunter(game, kind="Alleycat", traits=ALLEYCAT)

    preview = screen(game).context["preview"]

    def rolls(options):
        return [(each.label, each.plan.count, each.plan.target) for each in options]

    assert rolls(preview.places) == [("Old Town", 6, 6), ("The wilderness", 6, 7)]
    assert rolls(preview.ways) == [("By taking", 6, 6), ("By charm", 5, 6), ("On four legs", 5, 6)]
    assert rolls(preview.spending) == [
        ("No blood", 6, 6),
        ("Potence: +2 dice", 8, 6),
        ("Potence: −2 difficulty", 6, 4),
    ]
    assert sum(haul.chance for haul in preview.hauls) == preview.plan.odds.success


def test_two_who_look_at_once_start_on_different_fiefs_and_neither_is_refused(game):
    fief = {"outline": SQUARE, "nightly": 60, "benefit": "Quiet."}
    fiefs = [
        {**fief, "name": name, "hunting_difficulty": base, "sites": [site_plan(name)]}
        for name, base in (("East", 5), ("Hill", 6), ("West", 5))
    ]
    district = {"name": "Centre", "blurb": "", "outline": SQUARE, "label": [9, 9], "fiefs": fiefs}
    town = {"name": "Gulch", "blurb": "", "width": 400, "height": 400, "scenery": []}
    lay_out_town(game.storyteller, TownPlan.model_validate({**town, "districts": [district]}))
    second = game.member("second")
    both = [hunter(game), hunter(game, "Bea", player=second)]

    plans = [screen(game, her.player).context["plan"] for her in both]
    for her, plan in zip(both, plans, strict=True):
        hunt(her.player, her, Choice(plan.ground.fief_id), shown=plan.terms)

    assert {each.ground for each in Hunt.objects.all()} == {"East", "West"}


def test_the_hunt_that_is_kept_is_the_one_that_was_previewed(game):
    hunter(game, kind="Alleycat", traits=ALLEYCAT)
    client, url = game.client(game.player), f"{game.url('hunt')}?boosts=ease:Potence"
    plan = client.get(url).context["plan"]

    after = fill(client, url)

    made = Hunt.objects.get()
    assert (made.dice_parts, made.difficulty_parts) == (plan.dice, plan.difficulty)
    assert after.context["rolled"] == made
    assert "Potence, for 1 blood −2" in words(client.get(game.url("past_hunt", made.pk)))


def test_where_two_are_allowed_a_second_discipline_joins_the_first(game):
    house_rule(game, "costly_most", 2)
    hunter(game, kind="Alleycat", traits={**ALLEYCAT, "Celerity": 1})
    spending = screen(game, boosts="dice:Potence").context["preview"].spending
    assert (spending[1].label, spending[1].plan.count) == ("Celerity: +1 die", 9)


def test_crowding_names_nobody(game):
    hunter(game)
    go(game, hunter(game, "Beatrix", player=game.member("other")))
    page = words(screen(game))
    assert "1 other hunted here this week +1" in page and "Beatrix" not in page


def test_nonsense_in_the_address_falls_back_to_her_plain_hunt(game):
    hunter(game)
    odd = {"ground": "9" * 40, "way": "X", "boosts": "dice:Potence|:", "type": "Siren"}
    assert "Hunt with 5 dice at difficulty 7" in words(screen(game, **odd))


def test_it_works_with_no_holdings_no_town_and_feeding_by_the_game(db):
    game = Game(systems=["hunting"], feeding="per_game")
    ada = hunter(game)
    assert "all its ground is wilderness" in words(screen(game))

    fill(game.client(game.narrator), f"{game.url('hunt')}?as={ada.pk}", faces="9 2 2 2 2")

    assert fresh(ada).blood == 10


def test_the_sheet_links_to_the_hunt_only_while_hunting_is_on(game):
    ada, quiet = hunter(game), Game("quiet", systems=[])
    bea = hunter(quiet)
    assert f"hunt/?as={ada.pk}" in game.client(game.player).get(game.url("sheet", ada.pk)).text
    assert "hunt/" not in quiet.client(quiet.player).get(quiet.url("sheet", bea.pk)).text


def test_staff_search_and_filter_the_hunts(game):
    go(game, hunter(game))
    go(game, hunter(game, "Bea"), BOTCHED)

    def listed(**query):
        page = game.client(game.auditor).get(game.url("hunts"), query).context["page"]
        return [each.character.name for each in page]

    assert (listed(), listed(show="open"), listed(q="ad")) == (["Bea", "Ada"], ["Bea"], ["Ada"])


def test_someone_with_no_vampire_is_told_why_there_is_no_hunt(game):
    assert "You can hunt once you have one" in words(screen(game))
    game.character("Walt", kind="ghoul")
    assert "Only a vampire hunts" in words(screen(game))


def anothers_town(game):
    fief = game.town()[0].fief
    registered_to(game, fief, game.character("The Prince", player=None))
    return fief


def test_only_ground_is_tagged_as_poaching(game):
    fief = anothers_town(game)
    hunter(game, kind="Alleycat", traits=ALLEYCAT)
    assert screen(game, ground=fief.pk).text.count(">Poaching</span>") == 1


def test_a_district_promises_no_odds_that_need_poaching(game):
    anothers_town(game)
    hunter(game)
    assert "Centre all poaching" in words(screen(game))


def test_she_can_skip_to_the_roll_only_while_she_can_make_it(game):
    ada = hunter(game)
    assert "Skip to the roll" in words(screen(game))
    go(game, ada)
    assert "Skip to the roll" not in words(screen(game))


def test_a_miss_says_what_blood_it_cost(game):
    ada = hunter(game, kind="Alleycat", traits=ALLEYCAT)
    made = go(game, ada, NONE, boosts=(Boost("Potence", DICE),))
    assert "at difficulty 7. She paid 1 blood" in words(screen(game, hunt=made.pk))


def test_a_granted_hunt_is_counted_with_the_weeks_own(game):
    grant_hunt(game.storyteller, hunter(game), reason="The fair is in town")
    assert "She has 2 hunts left" in words(screen(game))


def test_one_in_torpor_is_not_told_that_she_has_a_hunt_left(game):
    ada = hunter(game)
    set_state(game.storyteller, ada, State.TORPOR, seen=ada.state, reason="Staked")
    assert "hunt left" not in words(screen(game))


def test_no_hunt_is_granted_to_one_who_has_left_play(game):
    ada = hunter(game)
    set_state(game.storyteller, ada, State.RETIRED, seen=ada.state, reason="Moved away")
    with pytest.raises(Refusal, match="Ada is retired"):
        grant_hunt(game.storyteller, ada, reason="From an old tab")


def test_a_storyteller_with_no_town_is_led_to_the_editor(game):
    hers, editor = {"as": hunter(game).pk}, game.url("town_editor")

    def offered(member):
        return [editor in screen(game, member, **query).text for query in ({}, hers)]

    assert (offered(game.storyteller), offered(game.narrator)) == ([True] * 2, [False] * 2)
    game.town()
    assert offered(game.storyteller) == [False] * 2


def test_her_card_at_home_leads_to_the_hunt(game):
    ada = hunter(game)
    assert f"hunt/?as={ada.pk}" in game.client(game.player).get(game.url("home")).text


def test_a_take_cut_short_says_what_she_had_no_room_for(game):
    made = go(game, hunter(game, blood=8))
    page = screen(game, hunt=made.pk).text
    assert "She had no room for 7 more blood." in page
    assert "0.0 blood" not in page


def test_the_grant_page_says_what_she_already_has(game):
    ada = hunter(game)
    page = game.client(game.storyteller).get(game.url("grant_hunt", ada.pk)).text
    assert "Ada has 2 blood, and 1 hunt left this week" in page
    assert "lapses on Monday 7 March 1994" in page


def test_a_supply_is_not_listed_as_interrupted_once_her_type_needs_none(game):
    ada = hunter(game, kind="Bagger")
    set_supply(game.storyteller, ada, interrupted=True, reason="An audit")
    assert len(screen(game, game.storyteller).context["supplies"]) == 1
    with open_entry(game.storyteller, "character.edit", "Changed her type") as entry:
        entry.set(entry.load(ada), "predator_type", "Siren")
    assert not screen(game, game.storyteller).context["supplies"]
