import re
from html import unescape
from itertools import product

import pytest

from chronicle import clock
from chronicle.announcements.models import Announcement
from chronicle.house_rules.articles import write_article
from desk.plots.models import DiaryEntry, Plot, PlotNote, Reveal, Secret
from desk.search import results
from desk.search.rules import Query
from desk.search.seeking import Seeking
from sheets.characters.reading import characters_for
from sheets.items.cards import issue
from sheets.notes.reading import all_notes_for
from sheets.notes.services import add_note, notes_for
from tests.support.filings import answered, filed
from tests.support.filling import words
from tests.support.game import site_plan
from tests.support.periods import opened, released


def found(member, typed):
    """The titles that she finds, by kind."""
    return {
        group.kind: [unescape(re.sub("</?mark>", "", row.title)) for row in group.rows]
        for group in results.search(member, Query(typed))
    }


@pytest.mark.parametrize("typed", ["zoe", "ZOË", "o’brien", "ØRSTED zoe", "ИВАН", "[x]\\^-%"])
def test_the_database_matches_whatever_the_case_or_accent(game, typed):
    game.character("Zoë O'Brien-Ørsted", concept="Called иван, or [x]\\^-%")
    game.character("Ada")
    assert found(game.storyteller, typed) == {"characters": ["Zoë O'Brien-Ørsted"]}


def test_a_player_finds_another_only_by_her_public_face(game):
    other = game.member("other")
    game.character("Odile Marsh", player=other, known_as="The Widow", traits={"Auspex": 2})

    assert found(game.player, "widow") == {"characters": ["The Widow"]}
    assert found(game.player, "odile") == {}
    assert "traits" not in found(game.player, "auspex")
    assert found(other, "widow") == {"characters": ["Odile Marsh"]}


def test_a_name_narrows_her_traits_and_cards_but_does_not_list_them(game):
    odile = game.character("Odile", traits={"Auspex": 2})
    game.character("Nils", traits={"Auspex": 4})
    issue(game.storyteller, odile, name="A brass key", reason="Found")

    assert found(game.narrator, "auspex")["traits"] == ["Auspex 4", "Auspex 2"]
    assert found(game.narrator, "odile auspex") == {"traits": ["Auspex 2"]}
    assert found(game.narrator, "odile key") == {"cards": ["A brass key"]}
    assert found(game.narrator, "odile") == {"characters": ["Odile"]}


def test_notes_are_found_by_exactly_those_who_read_them_on_the_sheet(game):
    ada, hidden = game.character(), game.character("Nils", player=None)
    for her in (ada, hidden):
        add_note(game.storyteller, her, "A plain remark")
        add_note(game.storyteller, her, "A deep remark", plot_secret=True)
    game.narrator.shut_characters = [hidden.pk]

    for me, count in (
        (game.storyteller, 4),
        (game.narrator, 2),
        (game.auditor, 2),
        (game.player, 0),
    ):
        on_sheets = {note for her in characters_for(me) for note in notes_for(me, her)}
        assert set(all_notes_for(me)) == on_sheets
        assert len(found(me, "remark").get("notes", [])) == count


def test_staff_who_are_shut_out_of_a_character_find_only_her_face(game):
    odile = game.character("Odile", known_as="The Widow", traits={"Auspex": 2})
    issue(game.storyteller, odile, name="A xylophone", reason="Found")
    answered(game, filed(game, odile, opened(game), "She tunes the xylophone."))
    assert set(found(game.narrator, "xylophone")) == {"cards", "actions"}

    game.narrator.shut_characters = [odile.pk]

    assert found(game.narrator, "xylophone") == found(game.narrator, "odile") == {}
    assert found(game.narrator, "widow") == {"characters": ["The Widow"]}


@pytest.mark.parametrize("role", ["player", "narrator"])
def test_her_own_answer_is_found_only_once_it_is_released(game, role):
    me, period = getattr(game, role), opened(game)
    answered(game, filed(game, game.character(player=me), period), "A xylophone.", note="Zither")
    assert found(game.storyteller, "xylophone zither") == {"actions": ["Ada: investigate"]}
    assert found(me, "xylophone") == {}

    released(game, period)

    assert found(me, "xylophone") == {"actions": ["Ada: investigate"]}
    assert found(me, "zither") == {}


def test_plots_secrets_diaries_and_announcements_reach_their_own_readers(game):
    ada, now, author = game.character(), clock.now(), game.storyteller
    here = {"chronicle": game.chronicle}
    plot = Plot.objects.create(**here, name="The xylophone", touched_at=now)
    PlotNote.objects.create(plot=plot, author=author, text="A xylophone sounds", at=now)
    told, _ = (
        Secret.objects.create(**here, title=title, text="Xylophone", author=author, at=now)
        for title in ("Told", "Untold")
    )
    Reveal.objects.create(secret=told, character=ada, by=author, at=now)
    DiaryEntry.objects.create(character=ada, author=game.player, text="That xylophone", at=now)
    Announcement.objects.create(**here, author=author, text="Bring a xylophone", at=now)

    def counts(member):
        return {kind: len(titles) for kind, titles in found(member, "xylophone").items()}

    assert counts(author) == {"plots": 2, "secrets": 2, "announcements": 1}
    assert counts(game.player) == {"secrets": 1, "diaries": 1, "announcements": 1}
    assert counts(game.auditor) == {"announcements": 1}


def test_systems_that_are_off_vanish(game):
    game.town(site_plan("Xylophone Hall", keeper="Old Zither"))
    game.character(traits={("influence", "Underworld"): 2})
    me = game.storyteller
    assert "places" in found(me, "zither") and "traits" in found(me, "underworld")

    me.chronicle.systems = ["hunting"]
    assert found(me, "zither") == {} and "traits" not in found(me, "underworld")
    assert "/ground/" in results.search(me, Query("xylophone"))[0].rows[0].url

    me.chronicle.systems = []
    assert found(me, "xylophone") == {}


def test_offices_rules_and_articles_are_found(game):
    write_article(game.storyteller, "On guests", "No xylophones at court.", reason="Noise")
    assert found(game.player, "xylophones") == {"rules": ["On guests"]}
    assert "Prince" in found(game.player, "prince")["offices"]
    assert found(game.player, "one office at a time")["rules"]


def test_the_page_shows_a_few_of_each_kind_and_leads_to_the_rest(game):
    for n in range(results.FEW + 1):
        game.character(f"Xylophonist {n}")
    client, url = game.client(game.storyteller), game.url("search")

    page = client.get(url, {"q": "xyloph"})
    assert "The first 5 results" in words(page) and "<mark>Xyloph</mark>onist 0" in page.text
    more = unescape(re.search(r'href="([^"]+)">More characters', page.text)[1])

    assert "6 results" in words(client.get(more))
    assert "two letters" in words(client.get(url, {"q": "x"}))
    assert "Nothing found" in words(client.get(url, {"q": "zither"}))


@pytest.mark.parametrize("most", [1, 2, 3, 9])
def test_stopping_early_finds_the_same_rows_in_the_same_order(game, most):
    for name, concept in [
        *(("Theo", "Vet"), ("Ruth Thea", "Nurse"), ("Thelma", "Nurse"), ("Edith", "The nurse")),
        *(("Ethel", "Nurse"), ("Ada", "Nurse"), ("Bea", "Weather girl")),
    ]:
        game.character(name, concept=concept)
    for typed, beside in product(("the", "the nurse", "nurse the e", "zzz"), (False, True)):
        seek = Seeking(game.narrator, Query(typed), most)
        fields, terms = ["name"], {"beside": ["concept"]}
        if not beside:
            fields, terms = ["name", "concept"], {}
        plain = seek.among(characters_for, *fields, **terms)
        assert seek.among(characters_for, *fields, **terms, many=True) == plain
        assert bool(plain) == (typed != "zzz")


def test_staff_find_the_first_and_last_trait_of_every_group(game):
    held = {("disciplines", "Auspex"): 1, ("disciplines", "Zeal"): 2, ("merits", "Zealot"): 3}
    game.character(traits={**held, ("merits", "Auspicious"): 4})
    assert found(game.narrator, "zeal")["traits"] == ["Zealot 3", "Zeal 2"]
    assert found(game.narrator, "ausp")["traits"] == ["Auspicious 4", "Auspex 1"]
