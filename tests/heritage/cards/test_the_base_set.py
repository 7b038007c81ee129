from collections import Counter
from itertools import combinations

import pytest

from heritage.cards.box import the_box
from heritage.cards.rules.checking import mistakes
from heritage.cards.rules.vocabulary import HARMS

BOX = the_box()
PEOPLE = [card for card in BOX.characters.values() if not card.locked]
VALUES = {"type": 4, "rank": 2, "temper": 2, "origin": 5}
CLANS = ("ventrue", "tremere", "nosferatu", "malkavian")


def schemes_of(clan):
    return [card for card in BOX.schemes.values() if card.clan == clan and not card.locked]


def using(clan, *verbs):
    return sum(any(each.do in verbs for each in card.effects) for card in schemes_of(clan))


def test_the_box_has_sixty_characters_ten_generic_missions_and_a_dozen_boons():
    boons = [card for card in BOX.boons.values() if not card.locked]
    assert (len(PEOPLE), len(BOX.generic_missions), len(boons)) == (60, 10, 12)
    assert {bool(card.needs) for card in boons} == {True, False}


@pytest.mark.parametrize("trait", VALUES)
def test_the_characters_are_spread_evenly_over(trait):
    spread = Counter(getattr(card, trait) for card in PEOPLE)
    assert list(spread.values()) == [60 // VALUES[trait]] * VALUES[trait]


@pytest.mark.parametrize("traits", [t for n in (2, 3, 4) for t in combinations(VALUES, n)], ids=str)
def test_no_combination_of_attributes_is_commoner_than_another_by_more_than_one(traits):
    spread = Counter(tuple(getattr(card, each) for each in traits) for card in PEOPLE)
    possible = 1
    for each in traits:
        possible *= VALUES[each]
    assert len(spread) == min(possible, 60)
    assert max(spread.values()) - min(spread.values()) <= 1


def test_every_character_has_a_name_to_offer_and_an_elevated_side_of_her_own():
    assert all(card.given_name and (card.effects or card.stars) for card in PEOPLE)
    assert len({card.given_name for card in PEOPLE}) == 60
    assert len({(card.effects, card.stars) for card in PEOPLE}) == 60


def test_no_two_cards_share_a_name():
    cards = [*BOX.people.values(), *BOX.schemes.values(), *BOX.boons.values()]
    names = Counter(card.name for card in (*cards, *BOX.missions.values()))
    assert [name for name, n in names.items() if n > 1] == []


@pytest.mark.parametrize("clan", CLANS)
def test_a_clan_has_twelve_different_schemes_of_which_two_or_three_are_reactions(clan):
    hers = schemes_of(clan)
    assert len(hers) == len({card.effects for card in hers}) == 12
    assert sum(bool(card.reacts_to) for card in hers) in (2, 3)
    assert all(1 <= len(card.needs) <= 4 for card in hers)


@pytest.mark.parametrize(
    ("clan", "verbs"),
    [
        ("ventrue", ("compel", "forbid")),
        ("tremere", HARMS),
        ("nosferatu", ("look", "discard", "spot")),
        ("malkavian", ("reserve", "bury", "hasten", "summon", "shuffle", "foresee")),
    ],
)
def test_each_clan_does_its_own_thing_more_than_any_other(clan, verbs):
    assert all(using(clan, *verbs) > using(other, *verbs) for other in CLANS if other != clan)


def test_only_the_infamous_can_be_sent_into_torpor_by_a_rival():
    cards = [*PEOPLE, *(card for clan in CLANS for card in schemes_of(clan))]
    effects = [each for card in cards for each in card.effects]
    blows = [each for each in effects if each.do == "torpor" and each.who.side.startswith("rival")]
    assert blows
    assert all("infamous" in each.who.being for each in blows)


def test_each_battleground_has_its_open_scheme():
    assert {BOX.schemes[key].name: BOX.schemes[key].effects[-1].do for key in BOX.open_schemes} == {
        "Rebellion and Counterrebellion": "marker",
        "Explore the Ways of the Beast": "resist",
        "Palace Intrigue": "envoy",
    }


def test_no_card_uses_the_engines_own_verbs_or_means_someone_not_yet_chosen():
    assert mistakes(BOX) == []
