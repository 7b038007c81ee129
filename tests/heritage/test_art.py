"""Heritage's cards and boards, as the tags draw them."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags

from chronicle.rulebooks.shelf import rulebook
from heritage.art import portraits
from heritage.cards.box import the_box
from heritage.cards.rules.kinds import Boon, Box, Clan, Mission, Person, Scheme
from heritage.cards.rules.vocabulary import TYPES, Effect, Star
from heritage.engine.rules.battlegrounds import opening_courts
from heritage.engine.rules.state import Ancilla, Kin, Seat, State

STATIC = Path(__file__).parents[2] / "static"
SPRITES = {
    name: ElementTree.parse(STATIC / name).getroot()
    for name in ("heritage.svg", "heritage-portraits.svg")
}
WORDS = {
    "high": "High", "low": "Low", "calm": "Calm", "cruel": "Cruel", "east": "East",
    "south": "South", "north": "North", "west": "West", "many": "Multicolour",
} | {each: each.title() for each in TYPES}  # fmt: skip
MARKUP = '<img src="x">'
SMITH = Person("Smith", "warlike", "calm", "low", "north", "Jutta", (Effect("draw"),))
BOX = Box(
    clans={"gangrel": Clan("Gangrel", "", Person("The Wolf", "warlike", "cruel"))},
    characters={"smith": SMITH},
    boons={"renown": Boon("Renown", stars=(Star(2),))},
)
BOARDS = "{% clans_board state %}{% beast_board state names %}{% princes_board state %}"


def drawn(source, **given):
    return Template("{% load heritage %}" + source).render(Context({"box": BOX} | given))


def words(markup):
    return " ".join(strip_tags(re.sub("</t[hd]>", " ", markup)).split())


def game(*seats, neutral=3, **fields):
    seats = list(seats or (Seat(), Seat()))
    return State(rulebook("table").heritage, seats, courts=opening_courts(neutral), **fields)


def ids_in(sprite):
    return [each.get("id") for each in SPRITES[sprite].iter() if each.get("id")]


def test_every_card_and_board_points_only_at_drawings_that_exist():
    box = the_box()
    page = drawn(
        "{% for key in box.people %}{% person box key her kin %}{% endfor %}"
        "{% for card in box.schemes.values %}{% scheme card %}{% endfor %}"
        "{% for card in box.missions.values %}{% mission card %}{% endfor %}"
        "{% for card in box.boons.values %}{% boon card %}{% endfor %}" + BOARDS,
        box=box,
        her=Ancilla("Ada", "unheard-of"),
        kin=Kin("", power=1, infamy=1),
        state=game(Seat(temper="calm"), Seat(temper="cruel"), Seat()),
        names="ABC",
    )
    wanted = set(re.findall(r'href="/static/([^"#]+)#([^"]+)"', page))
    assert {sprite for sprite, _ in wanted} == set(SPRITES)
    assert not wanted - {(sprite, each) for sprite in SPRITES for each in ids_in(sprite)}
    assert "style" not in re.findall(r"(\w+)=", page)


def test_every_part_that_a_new_card_could_be_given_is_drawn():
    choices = (*portraits.HATS.values(), *portraits.HELD.values(), portraits.CALLINGS)
    choices += (portraits.SETTINGS, portraits.CUTS, portraits.SHORT_CUTS)
    assert not {part for each in choices for part in each} - {*ids_in("heritage-portraits.svg")}


@pytest.mark.parametrize("sprite", SPRITES)
def test_a_file_of_drawings_is_whole_and_has_no_styles(sprite):
    ids, shapes = ids_in(sprite), list(SPRITES[sprite].iter())
    assert len(ids) == len(set(ids))
    assert {each.get("href")[1:] for each in shapes if each.get("href")} <= set(ids)
    assert not [each for each in shapes if each.get("style") or each.tag.endswith("style")]


def test_every_attribute_and_type_has_its_own_shape_and_word():
    outlines = set()
    for key, word in WORDS.items():
        for tag in ("{% gem key %}", "{% gem key bare=True %}"):
            assert words(drawn(tag, key=key)) == word
        shape = re.search('#([^"]+)"', drawn("{% gem key %}", key=key))[1]
        outlines.add(SPRITES["heritage.svg"].find(f"*[@id='{shape}']")[0].get("d"))
    assert len(outlines) == 13


def test_no_two_portraits_are_alike_even_without_their_colours():
    box = the_box()
    faces = {re.sub(' fill="[^"]+"', "", portraits.portrait(box, key)) for key in box.people}
    assert len(faces) == len(box.people)


def test_a_plain_character_is_grey_and_her_ability_waits():
    card = drawn('{% person box "smith" %}')
    assert "h-grey" in card
    assert words(card) == "Smith Warlike Low Calm North Once elevated: Draw a scheme."


def test_an_elevated_one_has_her_name_clan_boons_and_star():
    card = drawn('{% person box "smith" her %}', her=Ancilla("Ada", "gangrel", ("renown",)))
    assert words(card).startswith("Ada Gangrel · Smith")
    assert "Renown." in words(card)
    assert "#star" in card
    assert "#clan-other" in card
    assert "h-grey" not in card
    assert "Once elevated" not in card


@pytest.mark.parametrize("compact", [False, True])
def test_torpor_exhaustion_and_tokens_are_given_in_words(compact):
    kin = Kin("smith", power=5, infamy=2, ally=True, torpid=True, exhausted=True)
    card = drawn('{% person box "smith" None kin compact=compact %}', kin=kin, compact=compact)
    assert words(card).endswith("Ally Torpor Exhausted 5 Power 2 Infamy")


def test_a_small_card_shows_its_attributes_by_word_as_well_as_by_shape():
    small, whole = (drawn(f'{{% person box "smith" compact={each} %}}') for each in (True, False))
    assert "unseen" not in small
    assert whole.count("heritage.svg#") == small.count("heritage.svg#")
    assert len(words(small).split()) > 4
    assert words(whole).startswith(words(small))


def test_a_scheme_shows_each_type_that_it_needs():
    card = Scheme("Raid", ("warlike", "warlike", "wealthy"), (Effect("draw"),))
    assert "Needs Warlike Warlike Wealthy" in words(drawn("{% scheme card %}", card=card))


def test_a_mission_gives_its_price_and_its_points():
    text = words(drawn("{% mission card %}", card=Mission("Feast", pay=2, points=3)))
    assert "Generic mission To fulfil Pay 2 Power." in text
    assert text.endswith("Score 3 points.")


@pytest.mark.parametrize(
    "tag",
    [
        '{% person box "smith" her %}',
        '{% person box "smith" her compact=True %}',
        "{% beast_board state names %}",
        "{% scheme scheme %}",
        "{% gem markup %}",
    ],
)
def test_names_stay_text(tag):
    page = drawn(
        tag,
        her=Ancilla(MARKUP, MARKUP),
        state=game(Seat(step=1), Seat(step=1), Seat()),
        names=[MARKUP, "{0}", MARKUP],
        scheme=Scheme(MARKUP, (), ()),
        markup=MARKUP,
    )
    assert "&lt;img" in page
    assert "<img" not in page.lower()


@pytest.mark.parametrize(
    ("marker", "said"), [(6, "High leads by 6."), (-1, "Low leads by 1."), (0, "Neither side")]
)
def test_the_track_says_who_leads(marker, said):
    assert said in words(drawn("{% clans_board state %}", state=game(marker=marker)))


def test_the_ladder_follows_the_game_s_own_steps_and_points():
    state = game(Seat(step=2, temper="calm"), Seat(step=-1, light=False, temper="cruel"))
    state = replace(state, rules=state.rules.model_copy(update={"step_points": 3}))
    text = words(drawn("{% beast_board state names %}", state=state, names=["Ana", "Bo"]))
    assert "1 Ana Calm Light +2 +6 2 Bo Cruel Dark \N{MINUS SIGN}1 \N{MINUS SIGN}3" in text
    assert "Ana leads, on +6." in text


def test_the_map_counts_a_shared_court_for_both_and_leaves_out_courts_not_in_play():
    state = game(neutral=1)
    state.courts["prague"] = (2, 0, 2, 1)
    text = words(drawn("{% princes_board state %}", state=state))
    assert "Prague 2 East, 2 North, 1 West East and North" in text
    assert "East and North lead." in text
    assert "Venice" not in text
