from pathlib import Path

import pytest
from defusedxml import ElementTree
from django.contrib.staticfiles import finders
from django.template import Context, Template

from karma.cards.rules.deck import DECK, MAJORS, MINORS

EMBLEMS = {"Swords": "#sword", "Pentacles": "#pentacle", "Cups": "#cup", "Wands": "#wand"}


@pytest.fixture(scope="module")
def sprite():
    return ElementTree.fromstring(Path(finders.find("tarot.svg")).read_bytes())


@pytest.fixture(scope="module")
def drawings(sprite):
    return {each.get("id"): each for each in sprite.iter() if each.get("id")}


def rendered(tag, **context):
    return Template("{% load tarot %}{% " + tag + " %}").render(Context(context))


def drawn(tag, **context):
    return ElementTree.fromstring(rendered(tag, **context))


def references(element):
    return [each.get("href") for each in element.iter() if each.get("href")]


def test_every_card_is_named_and_points_at_its_own_drawing(drawings):
    assert len(DECK) == 78
    for key, card in DECK.items():
        face = drawn("face card", card=card)
        assert (face.get("role"), face.get("aria-label")) == ("img", card.name)
        assert references(face) == [f"/static/tarot.svg#{key}"]
        assert key in drawings


def test_no_two_cards_are_drawn_alike(drawings):
    pictures = {
        b"".join(ElementTree.tostring(shape).strip() for shape in drawings[key])
        for key in (*DECK, "back")
    }
    assert len(pictures) == 79


def test_every_reference_finds_exactly_one_part_and_no_part_is_idle(sprite, drawings):
    parts = {name for name in drawings if name not in (*DECK, "back") and "chips-" not in name}
    assert set(references(sprite)) == {f"#{name}" for name in parts}
    assert len(drawings) == sum(1 for each in sprite.iter() if each.get("id"))


def test_the_drawings_need_nothing_that_the_content_policy_forbids(sprite):
    kinds = {each.tag.partition("}")[2] for each in sprite.iter()}
    assert kinds <= {"svg", "symbol", "g", "use", "path", "circle", "ellipse", "rect"}
    assert not any("style" in each.attrib for each in sprite.iter())


def test_a_minor_shows_as_many_emblems_as_its_number_and_a_court_card_holds_one(drawings):
    for card in MINORS:
        shown = references(drawings[card.key]).count(EMBLEMS[card.suit])
        assert shown == (card.number if card.number <= 10 else 1), card.name


def test_only_the_majors_have_the_gilt_frame(drawings):
    gilt = [card for card in DECK.values() if "#gilt" in references(drawings[card.key])]
    assert gilt == list(MAJORS)


@pytest.mark.parametrize(
    ("key", "lettering"),
    [
        ("the-fool", ["0", "The Fool"]),
        ("the-hermit", ["IX", "The Hermit"]),
        ("temperance", ["XIV", "Temperance"]),
        ("judgement", ["XX", "Judgement"]),
        ("the-world", ["XXI", "The World"]),
        ("ace-of-cups", ["Ace", "Cups"]),
        ("ten-of-wands", ["10", "Wands"]),
        ("knight-of-swords", ["Knight", "Swords"]),
    ],
)
def test_a_card_is_lettered_in_real_text(key, lettering):
    assert [text.text for text in drawn("face card", card=DECK[key]).iter("text")] == lettering


def test_a_face_costs_a_page_under_300_bytes():
    assert max(len(rendered("face card", card=card)) for card in DECK.values()) < 300


def test_the_back_says_only_that_a_card_is_face_down():
    back = drawn("card_back")
    assert back.get("aria-label") == "A card, face down"
    assert references(back) == ["/static/tarot.svg#back"]


def test_chips_give_their_exact_number_beside_a_stack_that_never_shrinks(drawings):
    heights = []
    for count in (*range(20), 500):
        stack = drawn("chips count", count=count)
        assert "".join(stack.itertext()) == str(count)
        picture = drawings[references(stack)[0].partition("#")[2]]
        heights.append(references(picture).count("#chip"))
    assert heights[:6] == [0, 1, 2, 3, 4, 5]
    assert heights == sorted(heights)
