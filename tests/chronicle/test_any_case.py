import pytest

from chronicle.written import written_once
from sheets.models import Character


def named(words):
    return Character.objects.filter(name__icontains=words).values_list("name", flat=True)


@pytest.mark.parametrize("ask", [named, written_once(named)], ids=["plain", "written once"])
def test_a_list_is_searched_in_any_case_whatever_the_alphabet(game, ask):
    for name in ("Öberg", "Oberg", "Жанна", "100% Émile"):
        game.character(name)
    assert list(ask("öBERG")) == ["Öberg"]
    assert list(ask("oBERG")) == ["Oberg"]
    assert list(ask("жан")) == ["Жанна"]
    assert list(ask("% é")) == ["100% Émile"]
    assert list(ask("é%e")) == list(ask("é_ile")) == []
