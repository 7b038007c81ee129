"""The details that other subjects put on their lines."""

import pytest

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from tests.support.filling import words


def audit(game, name="audit"):
    return game.client(game.auditor).get(game.url(name))


@pytest.mark.parametrize(
    ("detail", "shown"),
    [({"remark": "A whim"}, True), ({"remark": ["A whim"]}, False), (["category"], False)],
)
def test_a_remark_is_shown_when_it_is_text(game, detail, shown):
    ada = game.character()
    with open_entry(game.storyteller, "test", "Changed") as entry:
        entry.set(entry.load(ada), "concept", "A seer", detail=detail)
    assert ("A whim" in words(audit(game))) == shown


def test_a_change_in_words_is_shown_in_place_of_its_values_and_swapped_when_reversed(game):
    with open_entry(game.storyteller, "test", "Changed a rule") as entry:
        rules = {"characters": {"usual_generation": 12}}
        entry.set(entry.chronicle, "house_rules", rules, detail={"was": "13th", "now": "12th"})
    reverse(game.storyteller, entry.record, reason="Slip")
    page, sheet = words(audit(game)), audit(game, "audit_csv").getvalue().decode()
    assert "13th → 12th" in page and "12th → 13th" in page
    assert ",13th,12th," in sheet and ",12th,13th," in sheet
    assert "usual_generation" not in page + sheet
