"""The worked cases of the Rounds and the night, with their exact numbers."""

from collections import Counter
from datetime import date

import pytest

from chronicle.dice.rules import Result, read
from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from downtime.holdings.reading import tier_at
from downtime.holdings.rules import Tier
from downtime.holdings.services import take_fief
from downtime.models import Fief
from downtime.rounds.services import make_round
from sheets.coteries.services import form_coterie
from sheets.models import Upkeep
from sheets.purse.services import change_upkeep
from tests.downtime.steps import bank, banked, claim, drain, hold, next_roll, told
from tests.support.game import fresh, site_plan


def test_pool_7_at_security_1_rolls_7_at_7_then_6_at_8_then_5_at_9_and_no_more(game):
    ada = game.character(traits={"Charisma": 4, "Empathy": 3})
    [site] = game.town(site_plan("Diner", security=1))

    rounds = [make_round(game.player, ada, site, dice=lambda n: [5] * n) for _ in range(3)]

    assert [(len(made.faces), made.target) for made in rounds] == [(7, 7), (6, 8), (5, 9)]
    with pytest.raises(Refusal, match="difficulty 10"):
        make_round(game.player, ada, site)


def test_10_8_7_3_1_at_difficulty_7_is_two_successes():
    assert read([10, 8, 7, 3, 1], 7) == Result(successes=2, botch=False)


def test_8_1_1_at_difficulty_7_is_a_failure_and_not_a_botch():
    assert read([8, 1, 1], 7) == Result(successes=0, botch=False)


def test_a_botch_at_renown_2_takes_a_bank_of_12_to_7_and_puts_the_keeper_on_notice(game):
    ada = game.character()
    [site] = game.town(site_plan("Diner", renown=2))
    bank(game, ada, site, 12)

    made = game.roll(ada, site, [5, 4, 1])

    assert (made.target, made.outcome) == (7, "Botch")
    assert banked(ada, site) == 7
    assert fresh(made.bank).notice_until == date(1994, 3, 8)
    assert "on notice" in told(game.storyteller)[-1]


def test_two_of_a_coterie_who_bank_9_and_7_may_claim_fixture_and_a_third_may_not(game):
    coterie = form_coterie(game.storyteller, "The Lamplighters")
    ada, bea, cy = (game.character(name, coterie_id=coterie.pk) for name in ("Ada", "Bea", "Cy"))
    [site] = game.town(site_plan("Diner", renown=3))
    bank(game, ada, site, 9)
    bank(game, bea, site, 7)

    claim(game, ada, site, Tier.FIXTURE)
    claim(game, bea, site, Tier.FIXTURE)
    with pytest.raises(Refusal, match="worked the site"):
        claim(game, cy, site, Tier.FIXTURE)

    assert [tier_at(each, site) for each in (ada, bea, cy)] == [Tier.FIXTURE, Tier.FIXTURE, 0]


def test_a_fief_of_four_sites_is_refused_with_two_and_taken_for_5_xp_with_three(game):
    ada = game.character(xp=14)
    sites = game.town()
    fief = sites[0].fief
    hold(game, ada, *sites[:2])
    with pytest.raises(Refusal, match="3 of its 4 sites Uncontested; she holds 2"):
        take_fief(game.player, ada, fief)

    hold(game, ada, sites[2])
    assert fresh(ada).xp_unspent == 5
    take_fief(game.player, ada, fief)

    assert (fresh(fief).holder, fresh(ada).xp_unspent) == (ada, 0)


def test_of_two_claims_on_one_uncontested_one_holds_it_and_only_she_pays(game):
    ada, bea = game.character(xp=3), game.character("Bea", xp=3, player=game.member("other"))
    site = game.town()[0]
    bank(game, ada, site, 9)
    bank(game, bea, site, 9)

    # Both act on the site as they saw it, with no holder.
    claim(game, ada, site)
    assert site.holder is None
    with pytest.raises(Refusal, match="another holds it"):
        claim(game, bea, site)

    assert fresh(site).holder == ada
    assert (fresh(ada).xp_unspent, fresh(bea).xp_unspent) == (0, 3)


def with_income_1200_and_upkeep_900(game, **sheet):
    ada = game.character(traits={"Resources": 2, "Charisma": 5}, **sheet)
    line = Upkeep.objects.get(character=ada)
    change_upkeep(game.storyteller, line, "Upkeep", 900_00, seen=line.monthly, reason="Test")
    return ada


def test_the_first_of_march_1994_nets_118_dollars_and_costs_one_blood(game):
    ada = with_income_1200_and_upkeep_900(game, xp=8)
    diner, chapel = game.town(site_plan("Diner", nightly=40), site_plan("Chapel", nightly=25))
    # The case has one Uncontested site and a fief, so her Fixture is in another fief.
    move_to_a_fief_of_its_own(game, chapel)
    hold(game, ada, diner)
    take_fief(game.player, ada, diner.fief)
    bank(game, ada, chapel, 6)
    claim(game, ada, chapel, Tier.FIXTURE)

    entry, [card] = game.turn()

    assert entry.night == date(1994, 3, 1)
    assert [(part.kind, part.amount) for part in card.parts] == [
        ("site", 40_00),
        ("site", 8_33),
        ("fief", 60_00),
        ("resources", 38_70),
        ("upkeep", -29_03),
    ]
    assert (card.net, card.purse, card.blood) == (118_00, 118_00, 9)
    assert (fresh(ada).purse, fresh(ada).blood) == (118_00, 9)
    assert game.differences() == []


def move_to_a_fief_of_its_own(game, site):
    with open_entry(game.storyteller, "town.redraw", "Redrew the town") as entry:
        fief = Fief(district=site.fief.district, name="New Town", nightly=0, hunting_difficulty=6)
        entry.set(entry.load(site), "fief_id", entry.create(fief).pk)


def test_all_31_nights_of_that_march_add_up_to_the_month(game):
    ada = with_income_1200_and_upkeep_900(game)
    month = Counter()
    for _ in range(31):
        _, [card] = game.turn()
        drain(game, ada, to=10)
        month.update({part.kind: part.amount for part in card.parts})

    assert month == {"resources": 1200_00, "upkeep": -900_00}
    assert (game.chronicle.night, fresh(ada).purse) == (date(1994, 4, 1), 300_00)


def test_a_live_sheet_with_7_social_traits_and_etiquette_2_rolls_5_dice(live_game):
    social = {("social", "Charming"): 4, ("social", "Witty"): 3}
    ada = live_game.character(traits={**social, "Etiquette": 2})
    [site] = live_game.town(site_plan("Club", attribute="Charisma", ability="Etiquette"))

    assert next_roll(live_game, ada, site) == (5, 6)
    assert len(make_round(live_game.player, ada, site).faces) == 5
