"""The house-rules pages, and what a changed rule does."""

from decimal import Decimal
from html import unescape

import pytest

from chronicle.house_rules.articles import as_html, write_article
from chronicle.house_rules.outline import outline
from chronicle.house_rules.reference import blocks, chapters, query_for
from chronicle.house_rules.services import change_rule
from chronicle.journal.reversal import reverse
from chronicle.rulebooks.shelf import NAMES, rulebook
from downtime.holdings.rules import Tier
from downtime.holdings.services import claim_tier, give_up_site, take_fief
from downtime.models import Bank
from sheets.models import State
from sheets.states.services import set_state
from tests.support.filling import form_on, words
from tests.support.game import Game, fresh, post


def change(game, query, typed):
    """Open a rule's form, type over the fields with these labels, and save."""
    client, url = game.client(game.storyteller), f"{game.url('change_rule')}?{query}"
    page = client.get(url)
    names = {field.label: field.name for field in page.context["form"]}
    filled = form_on(page) | {names[label]: text for label, text in typed.items()}
    return client.post(url, filled | {"reason": "Agreed"})


def house(game, *path, to):
    change_rule(game.storyteller, path, to, reason="Agreed")


def read(game, chapter):
    return words(game.client(game.player).get(game.url("rules_chapter", chapter)))


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)


@pytest.mark.parametrize("book", NAMES)
def test_every_setting_has_a_title_of_its_own_and_a_page_that_reaches_it(db, book):
    game = Game(book=book)
    root = outline(book, rulebook(book))
    for node in walk(root):
        if node.shape == "table":
            assert all(field.title for field in node.kind.model_fields.values()), node.path
    for chapter in chapters(game.chronicle, root):
        assert chapter.title in unescape(read(game, chapter.path[0]))
        found = list(blocks(chapter))
        linked = [each.query for each in found if each.settings]
        linked += [row.query for each in found for row in each.rows]
        for leaf in chapter.leaves():
            assert any(f"{query_for(leaf)}&".startswith(f"{query}&") for query in linked), leaf.path


@pytest.mark.parametrize("book", NAMES)
def test_every_form_reads_back_exactly_what_it_shows(db, book):
    game = Game(book=book)
    for chapter in chapters(game.chronicle, outline(book, rulebook(book))):
        for block in blocks(chapter):
            for query in [block.query] if block.settings else [r.query for r in block.rows[:1]]:
                refused = change(game, query, {}).context["form"].errors
                assert refused == {"__all__": ["Nothing was changed."]}, query
            if block.is_open:
                url = f"{game.url('change_rule')}?{block.query}&do=add"
                assert game.client(game.storyteller).get(url).status_code == 200


def test_a_changed_cost_is_in_the_journal_and_on_the_players_page(game):
    assert change(game, "at=rounds", {"XP for a fief": "8"}).status_code == 302
    assert game.chronicle.house_rules == {"rounds": {"fief_xp": 8}}
    (line,) = game.last_entry().lines.all()
    assert (line.label, line.detail) == ("The Rounds › XP for a fief", {"was": "5", "now": "8"})
    assert "XP for a fief 8 House rule Usually: 5" in read(game, "rounds")
    assert game.differences() == []


def test_our_defaults_say_so_until_the_house_changes_them(game):
    assert "Nights that notice lasts Nightledger's default 7" in read(game, "rounds")
    assert "XP for a fief 5" in read(game, "rounds")
    house(game, "rounds", "notice_nights", to=3)
    assert "Nights that notice lasts 3 House rule" in read(game, "rounds")


@pytest.mark.parametrize(
    ("query", "label", "typed", "said"),
    [
        ("at=rounds", "XP for a fief", "-1", "greater than or equal to 0"),
        ("at=rounds", "XP for a fief", "five", "a whole number"),
        ("at=rounds&at=renown&at=2", "Regular, Fixture, Uncontested", "9, 6, 3", "must rise"),
        ("at=rounds&at=renown&at=2", "Regular, Fixture, Uncontested", "3, 6", "missing"),
        ("at=money", "Dollars a month", "200, 1,200", "write 1200 without one"),
        ("at=night", "Levels of damage on rising from torpor", "7", "above the last health level"),
        ("at=groups&at=talents", "Traits", "Brawl\nbrawl", "listed twice"),
        ("at=clans&at=Brujah", "Disciplines", "Fortitud", "not among the Disciplines"),
        ("at=clans&at=Brujah", "Disciplines", "auspex", "as Auspex"),
        ("at=advancement&at=intermediate", "Begins at level", "9", "rising levels"),
        ("at=groups&at=virtues", "Traits", "Conviction\nInstinct\nCourage", "work from Conscience"),
        ("at=groups&at=physical", "Traits", "", "cannot be empty"),
        ("at=creation&at=attributes", "Dots to place", "7", "one for each priority"),
        ("at=creation", "Most dots of Generation", "5", "Lowest generation for a player"),
        ("at=clans&do=add", "Name", "brujah", "already a row"),
        ("at=generations&do=add", "Name", "ninety", "a whole number"),
    ],
)
def test_a_bad_value_is_refused_at_its_field(game, query, label, typed, said):
    form = change(game, query, {label: typed}).context["form"]
    (field,) = (field for field in form if field.label == label)
    assert said in " ".join(field.errors)
    assert field.value() == typed
    assert game.chronicle.house_rules == {}


def test_an_added_trait_and_clan_reach_the_sheet(game):
    ada = game.character()
    talents = "\n".join([*game.chronicle.book.group["talents"].names, "Intuition"])
    change(game, "at=groups&at=talents", {"Traits": talents})
    assert game.last_entry().lines.get().detail == {"was": "—", "now": "Intuition"}
    change(game, "at=clans&do=add", {"Name": "Knocker", "Disciplines": "Auspex\nFortitude"})
    assert game.chronicle.book.clans["Knocker"].disciplines == ("Auspex", "Fortitude")
    assert "Intuition" in game.client(game.player).get(game.url("sheet", ada.pk)).text


def test_a_merit_is_added_and_removed_with_its_points(game):
    points = "at=groups&at=merits&at=points"
    change(game, f"{points}&do=add", {"Name": "Iron Will", "Value": "3"})
    merits = game.chronicle.book.group["merits"]
    assert ("Iron Will" in merits.names, merits.points["Iron Will"]) == (True, 3)
    change(game, f"{points}&at=Iron+Will&do=remove", {})
    assert game.chronicle.house_rules == {}
    assert "Iron Will" not in game.chronicle.book.group["merits"].names


def test_a_health_level_is_added_in_its_place(game):
    change(game, "at=health&do=add", {"Its place in the list": "1", "Level": "Scuffed"})
    assert [level.name for level in game.chronicle.book.health[:2]] == ["Scuffed", "Bruised"]


def test_putting_back_and_removing_leave_no_house_rule(game):
    change(game, "at=rounds", {"XP for a fief": "8"})
    change(game, "at=clans&do=add", {"Name": "Knocker"})
    change(game, "at=rounds&do=restore", {})
    change(game, "at=clans&at=Knocker&do=remove", {})
    assert game.chronicle.house_rules == {}
    kept = game.client(game.storyteller).get(
        f"{game.url('change_rule')}?at=clans&at=Brujah&do=remove"
    )
    assert kept.status_code == 404


def test_a_stale_form_overwrites_nothing(game):
    client, url = game.client(game.storyteller), f"{game.url('change_rule')}?at=rounds"
    old = form_on(client.get(url))
    house(game, "rounds", "fief_xp", to=8)
    assert "while you were editing" in client.post(url, old | {"s0": 7, "reason": "Late"}).text
    assert game.chronicle.house_rules == {"rounds": {"fief_xp": 8}}


def test_a_change_reverses_and_touches_no_other_chronicle(game, live_game):
    change(game, "at=rounds", {"XP for a fief": "8", "Nights that notice lasts": "1"})
    assert live_game.chronicle.book.rounds.fief_xp == 5
    reverse(game.storyteller, game.last_entry(), reason="Outvoted")
    assert game.chronicle.house_rules == {}
    assert game.differences() == []


def claimed(game, sites=1):
    ada, town = game.character(xp=20), game.town()
    for site in town[:sites]:
        game.roll(ada, site, [10] * 10)
        claim_tier(game.player, ada, site, Tier.UNCONTESTED)
        game.turn()
    return ada, town[0]


def test_a_refund_goes_by_the_price_paid_and_not_by_todays(game):
    ada, diner = claimed(game)
    house(game, "rounds", "renown", "1", "xp", to=9)
    house(game, "rounds", "refund_percent", to=50)
    assert fresh(ada).xp_unspent == 17
    give_up_site(game.player, ada, diner)
    assert fresh(ada).xp_unspent == Decimal("18.5")


def test_a_claim_can_spend_the_bank(game):
    house(game, "rounds", "claim_spends_bank", to=True)
    claimed(game)
    assert Bank.objects.get().successes == 1


def test_a_fief_can_outlast_her_majority_but_not_her(game):
    house(game, "rounds", "fief_lapses", to=False)
    ada, diner = claimed(game, sites=3)
    take_fief(game.player, ada, diner.fief)
    give_up_site(game.player, ada, diner)
    assert fresh(diner.fief).holder == ada
    set_state(game.storyteller, ada, State.RETIRED, seen=State.IN_PLAY, reason="Gone")
    assert fresh(diner.fief).holder is None


def test_torpor_can_cost_blood(game):
    ada = game.character()
    house(game, "night", "torpor_spends_blood", to=True)
    set_state(game.storyteller, ada, State.TORPOR, seen=State.IN_PLAY, reason="Staked")
    game.turn()
    assert fresh(ada).blood == 9


def test_markdown_is_drawn_and_markup_stays_text():
    html = as_html("# Hi\n**bold** <script>x</script> [a](javascript:x) ![p](/p.png)")
    assert "<h2>Hi</h2>" in html
    assert "<strong>bold</strong> &lt;script&gt;" in html
    assert "<img" not in html
    assert 'href="javascript' not in html


def test_a_rule_of_her_own_is_written_revised_and_withdrawn(game):
    article = write_article(game.storyteller, "Manners", "Be *kind*.", reason="New")
    teller, url = game.client(game.storyteller), game.url("edit_article", article.pk)
    first = form_on(teller.get(url)) | {"reason": "Clearer"}
    assert "<em>quiet</em>" in teller.post(url, first | {"text": "*quiet*", "do": "preview"}).text
    assert fresh(article).text == "Be *kind*."
    teller.post(url, first | {"text": "Be *very* kind."})
    page = game.client(game.player).get(game.url("article", article.pk))
    assert "Be <em>very</em> kind." in page.text
    assert "while you were writing" in post(teller, url, first | {"once": "b", "text": "Old"}).text
    teller.post(url, form_on(teller.get(url)) | {"reason": "Done", "do": "withdraw"})
    assert "Manners" not in game.client(game.player).get(game.url("rules")).text
    assert game.differences() == []


def test_the_rules_can_be_searched(game):
    page = words(game.client(game.player).get(game.url("rules"), {"q": "fief xp"}))
    assert "The Rounds › XP for a fief 5" in page
