import pytest

from desk.search.rules import SNIPPET, Query


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("zoe", "ZOË"),
        ("ZOË", "Zoe"),
        ("zoey", "Zoe\u0308y"),
        ("lodz", "Łódź"),
        ("o’neil", "O'Neil"),
        ("οδυσσευσ", "Οδυσσεύς"),
        ("ИВАН", "иван"),
        ("istanbul", "İstanbul"),
        ("夜", "千夜"),
        ("quill ada", "Ada Quill"),
        ("[a-z]^\\", "is [a-z]^\\ text"),
    ],
)
def test_words_match_in_any_case_order_or_accent(typed, text):
    assert Query(typed).is_in(text)


@pytest.mark.parametrize("typed", ["a.a", "a%", "a_a", "[a-z]", "ada|bea", "ada bea", "\\w"])
def test_punctuation_is_only_itself_and_every_word_is_needed(typed):
    assert not Query(typed).is_in("Ada Quill")


def test_runs_mark_each_word_as_it_was_written():
    runs = Query("zoe lo").runs("Zoë lost")
    assert runs == [("Zoë", True), (" ", False), ("lo", True), ("st", False)]


def test_a_snippet_is_cut_around_the_match_from_the_text_that_has_it():
    long = "before " * 100 + "the brass key " + "after " * 100
    snippet = Query("brass").snippet("Something else", long)
    assert snippet.startswith("…before") and snippet.endswith("after…")
    assert "the brass key" in snippet and len(snippet) <= SNIPPET + 2


def test_with_no_match_in_its_texts_a_snippet_is_the_first_that_says_anything():
    assert Query("brass").snippet("", " ", "A\nlocket", "A ring") == "A locket"
