import pytest

from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import Sheet, departures


@pytest.mark.parametrize(
    ("flaw", "appearance", "legal"),
    [
        ("Monstrous", 0, True),
        ("Monstrous", 1, False),
        ("Permanent Fangs", 3, True),
        ("Permanent Fangs", 4, False),
    ],
)
def test_a_flaw_limits_her_appearance(flaw, appearance, legal):
    sheet = Sheet({("social", "Appearance"): appearance, ("flaws", flaw): 3})
    assert (departures(rulebook("table"), sheet) == []) == legal
