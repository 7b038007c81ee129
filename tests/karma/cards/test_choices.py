"""The pure rules: what is legal, and why a card is useless."""

import pytest

from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from karma.cards.rules.choices import Winner, options, plan, why_useless
from karma.cards.rules.effects import EFFECTS
from karma.cards.rules.wording import text_of
from sheets.characters.rules import Sheet
from tests.karma.cards.steps import CARDS

POWERS = {
    "Night Eyes": {"level": "Basic", "school": "Universal"},
    "Second Face": {"level": "Advanced", "school": "Universal"},
    "Cold Room": {"level": "Basic", "school": "Orphic"},
    "Squall": {"level": "Advanced", "school": "Astral"},
    "Refuse the Grave": {"level": "Elder", "school": "Universal"},
}
KARMIC = rulebook("karmic", {"supernatural": {"disciplines": POWERS}})
TABLE, LIVE = rulebook("table"), rulebook("live")


def winner(book, traits=None, mortal=False, **sheet):
    keys = {
        key
        if isinstance(key, tuple)
        else (next(group.key for group in book.groups if key in group.names), key): dots
        for key, dots in (traits or {}).items()
    }
    return Winner(Sheet(keys, **sheet), mortal)


def legal(book, her, name):
    return {each.name for each in options(book, her, EFFECTS[CARDS[name]][0]) if not each.obstacle}


@pytest.mark.parametrize(
    "card, taught",
    [
        ("The Moon", {"Night Eyes", "Cold Room", "Second Face"}),
        ("The Hierophant", {"Second Face", "Squall"}),
        ("The Magician", {"Cold Room", "Squall"}),
        ("The Sun", {"Night Eyes", "Second Face"}),
        ("The World", {"Night Eyes", "Second Face", "Cold Room", "Squall"}),
        ("The Devil", set()),
    ],
)
def test_a_major_teaches_only_its_levels_and_schools(card, taught):
    assert legal(KARMIC, winner(KARMIC), card) == taught


def test_the_hanged_man_raises_the_six_attributes_and_not_edge():
    six = {"Strength", "Agility", "Intuition", "Logic", "Charisma", "Willpower"}

    assert legal(KARMIC, winner(KARMIC), "The Hanged Man") == six


@pytest.mark.parametrize("book", [KARMIC, TABLE, LIVE], ids=["karmic", "table", "live"])
def test_every_skill_belongs_to_exactly_one_suit(book):
    her = winner(book)
    suits = [legal(book, her, f"Three of {suit}") for suit in ("Swords", "Pentacles", "Cups")]

    assert sorted(name for suit in suits for name in suit) == sorted(
        legal(book, her, "Knight of Cups")
    )


@pytest.mark.parametrize(
    "book, traits, sheet, card, why",
    [
        (KARMIC, {"Edge": 6}, {}, "The Fool", "Edge 7 is over the limit of 6"),
        (KARMIC, {}, {"mortal": True}, "The World", "A mortal cannot learn"),
        (KARMIC, {("basic", "Cold Room"): 1}, {}, "Death", "already has every Discipline"),
        (KARMIC, {}, {}, "The Devil", "The rulebook lists no Discipline"),
        (KARMIC, {}, {}, "Queen of Cups", "She has no skill to raise"),
        (KARMIC, {}, {}, "Eight of Wands", "She has no Background to raise"),
        (KARMIC, {}, {}, "The Empress", "It needs only her word"),
        (TABLE, {"Strength": 5}, {"generation": 8}, "Strength", "over the limit of 5"),
        (TABLE, {"Allies": 4}, {}, "Nine of Wands", "room for +2"),
        (TABLE, {"Allies": 1, "Fame": 5}, {}, "Seven of Wands", "only Allies would do"),
        (TABLE, {"Stealth": 3}, {}, "Two of Swords", "no physical Ability at 4 or more"),
        (TABLE, {"Auspex": 1}, {}, "The Hierophant", "No Discipline's next level"),
        (TABLE, {"Auspex": 5}, {"generation": 7}, "The Hierophant", "No Discipline's next level"),
        (LIVE, {"Tough": 10}, {}, "The Chariot", "Physical Traits 11 is over the limit of 10"),
    ],
)
def test_a_useless_card_says_why(book, traits, sheet, card, why):
    assert why in why_useless(book, winner(book, traits, **sheet), CARDS[card])


def test_generation_clan_and_flaws_set_her_limits():
    elder = winner(TABLE, {"Strength": 5}, generation=7)
    hideous = winner(TABLE, clan="Nosferatu")
    fanged = winner(TABLE, {"Appearance": 3, "Permanent Fangs": 3})

    assert legal(TABLE, elder, "Strength") == {"Strength"}
    assert "Appearance" in legal(TABLE, elder, "The Star")
    assert "Appearance" not in legal(TABLE, hideous, "The Star") | legal(TABLE, fanged, "The Star")


def test_no_card_raises_generation_or_status_kept_among_her_backgrounds():
    kept = {("backgrounds", "Generation"): 1, ("backgrounds", "Status (Anarch)"): 1, "Fame": 1}

    assert legal(TABLE, winner(TABLE, kept), "Eight of Wands") == {"Fame"}


def test_house_rules_move_a_card_and_its_text():
    book = rulebook(
        "table",
        {
            "cards": {"traits": {"Edge": ["Wits"]}, "starts_skills": False, "quality_points": 1},
            "card_levels": {"out_of_clan": False},
        },
    )
    her = winner(book, clan="Brujah")

    assert text_of(book, CARDS["The Fool"]) == "+1 Wits."
    assert legal(book, her, "The Fool") == {"Wits"}
    assert legal(book, her, "The World") == {"Celerity", "Potence", "Presence"}
    assert not legal(book, her, "Five of Swords")
    assert "Sanctity" not in legal(book, her, "Ten of Wands")


def test_a_trait_that_the_house_dropped_leaves_its_card_useless():
    book = rulebook("live", {"groups": {"abilities": {"names": ["Brawl"]}}})

    assert "no trait for Drive" in why_useless(book, winner(book), CARDS["Seven of Swords"])


@pytest.mark.parametrize(
    "book, card, name, why",
    [
        (KARMIC, "Queen of Wands", " - ", "Write its name"),
        (KARMIC, "Queen of Wands", "x" * 61, "room for 60 characters"),
        (TABLE, "Queen of Wands", "x" * 50, "room for 49 characters"),
        (KARMIC, "Queen of Wands", "a\0b", "control character"),
        (KARMIC, "Queen of Wands", " BASQUE ", "already has Basque"),
        (TABLE, "King of Wands", "basque", r"already has Language \(Basque\)"),
        (KARMIC, "Three of Wands", "stealth", "another trait's name"),
        (KARMIC, "Three of Wands", "Generation", "No card gives Generation"),
        (TABLE, "Three of Wands", "A Castle", "not among this card's choices"),
        (KARMIC, "Page of Cups", "Stealth:", "Write its field"),
        (KARMIC, "Page of Cups", "Stealth:  crowds", "already has Stealth: Crowds"),
        (KARMIC, "Page of Cups", "Stealth: " + "x" * 52, "room for 51 characters"),
    ],
)
def test_a_name_of_her_own_must_fit_and_be_new(book, card, name, why):
    held = [("languages", "Basque"), ("merits", "Language (Basque)")]
    her = winner(book, dict.fromkeys([*held, ("specialties", "Stealth: Crowds"), "Stealth"], 1))

    with pytest.raises(Refusal, match=why):
        plan(book, her, CARDS[card], [name])
