"""What challenges take from a sheet, and the refresh that gives it back."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Line, Notice
from chronicle.refusal import Refusal
from desk.history.past import sheet_after
from sheets.beast.reading import derangements_of
from sheets.blood.reading import body_of
from sheets.conditions.services import begin, conditions_of
from sheets.models import Character, State, Trait
from sheets.rolls.reading import standing_of
from sheets.spent.refreshing import clear_lasting_wound, refresh, refresh_spent
from sheets.spent.services import METTLE, RENEWED, set_spent
from sheets.traits.services import set_traits
from sheets.vitals.services import change_pool
from tests.support.filling import said, words
from tests.support.game import Game, fresh, post

BRAWNY, QUICK, BRAWL = ("physical", "Brawny"), ("physical", "Quick"), ("abilities", "Brawl")
TRAITS = {BRAWNY: 3, QUICK: 1, ("physical", "Tough"): 1, ("social", "Witty"): 2, BRAWL: 3}


@pytest.fixture
def game(live_game):
    return live_game


@pytest.fixture
def ada(game):
    return game.character("Ada", traits=TRAITS)


@pytest.fixture
def bea(game):
    return game.character("Bea", player=game.member("second"), traits=TRAITS)


def spend(game, character, spent=None, *conditions):
    with open_entry(game.narrator, "test.challenge", "A challenge") as entry:
        set_spent(entry, character, spent or {})
        for kind, trait in conditions:
            begin(entry, character, kind, f"{kind}: {trait}", trait=trait)
    return game.last_entry()


def rate(game, character, ratings):
    with open_entry(game.storyteller, "test.edit", "An edit") as entry:
        set_traits(entry, character, ratings)


def spent_by(character):
    rows = Trait.objects.filter(character=character, spent__gt=0)
    return {(row.group, row.name): row.spent for row in rows}


def held_by(game, character):
    return list(conditions_of(game.chronicle, character).values_list("kind", "trait"))


def sheet(game, character, reader=None):
    return game.client(reader or game.player).get(game.url("sheet", character.pk))


def send(game, **form):
    return post(game.client(game.narrator), game.url("refresh_traits"), form, follow=True)


def test_spending_is_journalled_and_leaves_the_other_traits_alone(game, ada):
    spend(game, ada, {QUICK: 1})
    line = spend(game, ada, {BRAWNY: 2}).lines.get()
    assert (line.label, line.before, line.after) == ("Brawny (Physical), spent", 0, 2)
    assert spent_by(ada) == {BRAWNY: 2, QUICK: 1}
    assert game.differences() == []


def test_a_trait_that_she_never_had_cannot_be_spent(game, ada):
    with pytest.raises(Refusal, match="Ada has no Wiry to spend"):
        spend(game, ada, {BRAWNY: 1, ("physical", "Wiry"): 1})
    assert spent_by(ada) == {}


def test_spending_twice_before_the_rows_are_saved_reconciles(game, ada):
    with open_entry(game.narrator, "test.challenge", "A challenge") as entry, entry.together():
        set_spent(entry, ada, {BRAWNY: 1})
        set_spent(entry, ada, {BRAWNY: 2})
    assert (spent_by(ada), game.differences()) == ({BRAWNY: 2}, [])


def test_an_earlier_loss_reverses_by_its_amount(game, ada):
    first = spend(game, ada, {BRAWNY: 1})
    spend(game, ada, {BRAWNY: 3})
    reverse(game.storyteller, first, reason="She had won")
    assert spent_by(ada) == {BRAWNY: 2}


def test_a_journal_from_before_the_field_reconciles_and_draws_her_past(game, monkeypatch):
    with monkeypatch.context() as older:
        older.delitem(Trait.tracked, "spent")
        ada = game.character("Ada", traits=TRAITS)
    made = game.last_entry()
    births = Line.objects.filter(subject="trait").values_list("born", flat=True)
    assert births and not any("spent" in born for born in births)
    call_command("audit", game.slug)
    lost = spend(game, ada, {BRAWNY: 2})
    call_command("audit", game.slug)
    then, now = (sheet_after(game.player, ada, each.pk, each.night) for each in (made, lost))
    assert (then.traits[BRAWNY], then.spent, now.spent) == (3, {}, {BRAWNY: 2})
    page = game.client(game.player).get(game.url("past_sheet", ada.pk), {"on": "2999-01-01"})
    assert "Brawny ×3 (2 spent)" in words(page)
    Trait.objects.filter(character=ada, name="Quick").update(spent=1)
    assert ["spent of trait" in each.text for each in game.differences()] == [True]


def test_neither_kind_of_condition_changes_a_rating(game, ada):
    before = standing_of(game.chronicle, ada), body_of(ada, [])
    spend(game, ada, {}, (RENEWED, "Physical"), (METTLE, "lethal"))
    held = list(conditions_of(game.chronicle, ada))
    assert (standing_of(game.chronicle, ada), body_of(ada, held)) == before
    assert derangements_of(before[0], held) == []


def test_the_sheet_says_what_is_spent_and_what_is_left(game, ada):
    assert "left of" not in words(sheet(game, ada))
    spend(game, ada, {BRAWNY: 2, QUICK: 1, BRAWL: 1})
    page = sheet(game, ada)
    assert "Physical 2 left of 5 Brawny ×3 (2 spent) Quick spent Tough Social 2" in words(page)
    assert "Brawl 1 spent, 2 left" in words(page)
    assert "<b></b><b></b><s></s><i></i><i></i>" in page.text


def test_showing_what_is_spent_takes_no_further_query(game, ada):
    client, url = game.client(game.narrator), game.url("sheet", ada.pk)

    def queries():
        client.get(url)
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    whole = queries()
    spend(game, ada, {BRAWNY: 2, BRAWL: 1}, (RENEWED, "Physical"))
    assert queries() == whole


def test_no_more_shows_as_spent_than_she_now_has(game, ada):
    spend(game, ada, {BRAWNY: 3, QUICK: 1, BRAWL: 3})
    rate(game, ada, {BRAWNY: 2, QUICK: 0, BRAWL: 1})
    page = words(sheet(game, ada))
    assert "Physical 1 left of 3 Brawny ×2 spent Tough" in page
    assert "Brawl 1 spent, none left" in page
    listing = words(game.client(game.narrator).get(game.url("refresh_traits")))
    assert "Physical: Brawny ×2, Quick (no longer hers) Abilities: Brawl Refresh" in listing
    refresh_spent(game.narrator)
    assert spent_by(ada) == {}


def test_only_those_who_may_refresh_are_shown_the_way(game, ada):
    url = game.url("refresh_traits")
    # A refresh would leave this wound, so the sheet does not offer one for it.
    spend(game, ada, {}, (METTLE, "aggravated"))
    assert url not in sheet(game, ada, game.narrator).text
    spend(game, ada, {}, (RENEWED, "Social"))
    for who in (game.storyteller, game.narrator, game.auditor, game.player):
        may = who in (game.storyteller, game.narrator)
        assert (f"{url}?characters={ada.pk}" in sheet(game, ada, who).text) == may
        assert (url in game.client(who).get(game.url("more")).text) == may


def test_a_chronicle_of_dots_has_no_such_page(db):
    game = Game("table")
    ada, client, url = game.character(), game.client(game.storyteller), game.url("refresh_traits")
    assert client.get(url).status_code == post(client, url, {"whom": "everyone"}).status_code == 404
    assert post(client, game.url("clear_mettle", ada.pk)).status_code == 404
    assert url not in client.get(game.url("more")).text


def test_the_page_lists_who_has_spent_what(game, ada, bea):
    client, url = game.client(game.narrator), game.url("refresh_traits")
    assert "Nobody has anything spent" in words(client.get(url))
    spend(game, ada, {BRAWL: 1, BRAWNY: 2}, (METTLE, "lethal"), (RENEWED, "Prowess"))
    page = client.get(url, {"characters": ada.pk})
    assert (
        "Ada · Player Physical: Brawny ×2 Abilities: Brawl "
        "Renewals used: Prowess Mettle: a lethal wound"
    ) in words(page)
    assert f'value="{ada.pk}" checked' in page.text and "Bea" not in words(page)


def test_those_who_have_left_play_are_passed_over(game, ada):
    spend(game, ada, {BRAWNY: 1}, (METTLE, "aggravated"))
    Character.objects.update(state=State.DESTROYED)
    assert "Nobody has anything spent" in words(send(game, whom="everyone"))
    assert spent_by(ada) == {BRAWNY: 1}


def test_one_or_the_ticked_or_everyone_is_refreshed(game, ada, bea):
    cy, di = (game.character(name, player=None, traits=TRAITS) for name in ("Cy", "Di"))
    for each in (ada, bea, cy, di):
        spend(game, each, {BRAWNY: 1})
    assert "Tick at least one" in words(send(game, whom="ticked"))
    assert "Refreshed Ada." in words(send(game, whom=ada.pk, characters=[bea.pk]))
    assert "Refreshed Bea." in words(send(game, whom="ticked", characters=[ada.pk, bea.pk]))
    assert [bool(spent_by(each)) for each in (ada, bea, cy, di)] == [False, False, True, True]
    assert "Refreshed Cy and Di." in words(send(game, whom="everyone"))
    assert {line.character_id for line in game.last_entry().lines.all()} == {cy.pk, di.pk}
    assert not Trait.objects.filter(spent__gt=0) and game.differences() == []


def test_a_refresh_ends_renewals_and_lesser_wounds_and_nothing_else(game, ada, bea):
    spend(game, ada, {}, (RENEWED, "Physical"), (METTLE, "bashing"), ("taint", ""))
    spend(game, bea, {}, (RENEWED, "Prowess"), (METTLE, "aggravated"))
    refresh_spent(game.narrator)
    assert (held_by(game, ada), held_by(game, bea)) == ([("taint", "")], [(METTLE, "aggravated")])


def test_an_aggravated_wound_has_its_own_button(game, ada):
    spend(game, ada, {}, (METTLE, "aggravated"))
    client, url = game.client(game.narrator), game.url("clear_mettle", ada.pk)
    assert f'action="{url}"' in client.get(game.url("refresh_traits")).text
    assert said(post(client, url)) == ["Cleared the aggravated wound of Ada."]
    assert held_by(game, ada) == []
    assert "Mettle level is healed" in Notice.objects.filter(member=game.player).latest("pk").text
    assert "Ada has no aggravated wound" in said(post(client, url))[-1]


def test_willpower_returns_once_if_asked_and_never_past_her_rating(game, ada, bea):
    idle = game.character("Idle", player=None)
    for each in (ada, ada, idle):
        change_pool(game.narrator, each, "willpower", -1)
    spend(game, ada, {BRAWNY: 1})
    send(game, whom="everyone")
    assert fresh(ada).willpower == 3
    for each in (ada, bea):
        spend(game, each, {BRAWNY: 1})
    send(game, whom="everyone", willpower="on")
    assert "nothing to refresh" in words(send(game, whom=ada.pk, willpower="on"))
    assert [fresh(each).willpower for each in (ada, bea, idle)] == [4, 5, 4]


def test_players_are_told_and_her_own_character_is_flagged(game, ada):
    own = game.character("Own", player=game.narrator, traits=TRAITS)
    change_pool(game.narrator, ada, "willpower", -1)
    spend(game, ada, {BRAWNY: 1})
    spend(game, own, {BRAWNY: 1}, (METTLE, "aggravated"))
    Notice.objects.all().delete()
    refresh_spent(game.narrator, [ada], willpower=True)
    assert not game.last_entry().own_character
    refresh_spent(game.narrator)
    assert game.last_entry().own_character
    clear_lasting_wound(game.narrator, own)
    assert game.last_entry().own_character
    text = "Ada: her Traits and Abilities are refreshed, and she regains 1 Willpower."
    assert list(Notice.objects.values_list("member", "text")) == [(game.player.pk, text)]


def test_a_refresh_is_reversed_from_the_audit(game, ada):
    change_pool(game.narrator, ada, "willpower", -1)
    spend(game, ada, {BRAWNY: 2}, (RENEWED, "Mental"), (METTLE, "lethal"))
    refresh_spent(game.narrator, willpower=True)
    url = game.url("reverse", game.last_entry().pk)
    assert post(game.client(game.storyteller), url, {"reason": "Too soon"}).status_code == 302
    assert (spent_by(ada), fresh(ada).willpower) == ({BRAWNY: 2}, 4)
    assert held_by(game, ada) == [(RENEWED, "Mental"), (METTLE, "lethal")]
    assert game.differences() == []


def test_a_reversal_cannot_put_two_wounds_in_mettle(game, ada):
    spend(game, ada, {}, (METTLE, "lethal"))
    refresh_spent(game.narrator)
    refreshed = game.last_entry()
    spend(game, ada, {}, (METTLE, "bashing"))
    with pytest.raises(Refusal, match="another wound in her Mettle level"):
        reverse(game.storyteller, refreshed, reason="Too soon")


def test_a_larger_act_can_refresh_within_its_own_entry(game, ada, bea):
    spend(game, ada, {BRAWNY: 1})
    change_pool(game.narrator, bea, "willpower", -1)
    with open_entry(game.storyteller, "test.end", "The session ended") as entry:
        assert refresh(entry, game.storyteller, [ada, bea], willpower=True) == [ada, bea]
    assert (game.last_entry().action, game.last_entry().lines.count()) == ("test.end", 2)
    assert (spent_by(ada), fresh(bea).willpower) == ({}, 5)


def test_refreshing_many_takes_no_more_queries_than_one(game):
    def queries(count):
        for n in range(count):
            each = game.character(f"Brawler {n} of {count}", traits=TRAITS)
            change_pool(game.narrator, each, "willpower", -1)
            spend(game, each, {BRAWNY: 1, BRAWL: 2}, (RENEWED, "Physical"))
        with CaptureQueriesContext(connection) as made:
            assert len(refresh_spent(game.narrator, willpower=True)) == count
        return len(made)

    # The first also loads the narrator's chronicle, which a page already has.
    queries(2)
    assert queries(1) == queries(12)
