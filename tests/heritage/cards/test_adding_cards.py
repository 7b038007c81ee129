import random
import re
from importlib.resources import files
from pathlib import Path

import pytest

from chronicle.rulebooks.shelf import rulebook
from heritage.cards.box import box_from
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.turns import start, step

MANUAL = Path(__file__).parents[3] / "docs" / "heritage-cards.md"


def a_scheme(effects, more=""):
    return f'[schemes.plot]\nname = "Plot"\nneeds = ["warlike"]\neffects = [{effects}]\n{more}'


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (a_scheme('{ do = "oust" }'), "plot uses `oust`, which is the engine's own"),
        (a_scheme('{ do = "look" }'), "plot means a rival before one is chosen"),
        (a_scheme('{ do = "torpor", who = { side = "that" } }'), "plot means `that` before"),
        (
            a_scheme('{ do = "drain", who = { side = "rivals" }, each = true }, { do = "look" }'),
            "plot means a rival before one is chosen",
        ),
        (a_scheme('{ do = "cancel" }', 'reacts_to = ["scheme"]'), "plot cancels"),
        (a_scheme('{ do = "draw", n = 0 }'), "plot has an amount of 0"),
        (a_scheme('{ do = "draw" }', 'clan = "brujah"'), "plot belongs to brujah, which is no"),
        (a_scheme('{ do = "bite" }'), "plot.effects.0.do: Input should be"),
        (a_scheme('{ do = "draw" }', "price = 1"), "plot.price: Unexpected"),
        ('[boons.x]\nname = " "', "x has an empty name"),
        ('[boons."a:b"]\nname = "Odd"', "a:b is no key"),
        ('[boons.x]\nname = "X"\n[missions.x]\nname = "X"', "uses the key x a second time"),
        ('[scheme.plot]\nname = "Plot"', "scheme is not a table of cards"),
        ("[boons.x", "Expected ']'"),
    ],
)
def test_a_faulty_card_is_refused_by_file_and_cause(text, why):
    with pytest.raises(ValueError, match=f"^mine.toml:? {re.escape(why)}"):
        box_from({"mine.toml": text})


def test_the_manuals_examples_add_a_clan_that_plays_a_whole_game():
    texts = {f.name: f.read_text("utf-8") for f in (files("heritage.cards") / "data").iterdir()}
    texts["mine.toml"] = "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    box, chance, used = box_from(texts), random.Random(1), set()
    setup = Setup(rulebook("table").heritage, [Entrant("gangrel"), Entrant("ventrue")], {})
    state, _ = start(box, setup, chance.randrange)
    while (place := state.to_act) is not None:
        moves = legal_moves(box, state, place)
        move = next((each for each in moves if each.what == "run-to-ground"), chance.choice(moves))
        used.add(move.what)
        state, _ = step(box, state, place, move, chance.randrange)
    assert state.phase == "over"
    assert "run-to-ground" in used
