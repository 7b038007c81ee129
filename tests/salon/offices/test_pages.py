import re
from html import unescape

import pytest

from salon.offices import terms
from salon.offices.court import office_url
from salon.offices.wielding import power_url
from tests.salon.offices.steps import (
    broken_boon,
    destroy,
    house_rule,
    kindred,
    last_term,
    officer,
    temporary,
    traits,
    uses,
)
from tests.support.filling import fill, form_on, words
from tests.support.game import Game, post


@pytest.fixture
def game(live_game):
    return live_game


def read(game, member, url, **query):
    return words(game.client(member).get(url, query or None))


def test_an_empty_court_shows_every_office_vacant(game):
    court = read(game, game.player, game.url("court"))
    assert court.count("Vacant") == 10 and "Nobody is here yet" in court


def test_the_court_shows_holders_precedence_news_and_her_own_powers(game):
    harpy, bea = officer(game, "Harpy", name="Ada"), kindred(game, "Bea", "Just", "Admired")
    officer(game, "Prince", name="Augusta", player=None)
    uses(game, harpy, "Strip for scandal", bea, trait="Just", words="The photographs")

    court = read(game, game.player, game.url("court"))

    assert re.search("1 Augusta Prince .* 2 Ada Harpy Yours .* 3 Bea", court)
    assert "Bea was stripped of Just 1 March 1994 · by Ada (Harpy) The photographs" in court
    assert "Augusta became Prince" in court and "By acclaim" not in court
    assert "As Harpy Strip for a broken boon Free" in court and "As Prince" not in court


def test_a_search_keeps_everyones_place_and_finds_only_the_claimed_clan(game):
    officer(game, "Prince", player=None)
    kindred(game, "Imp", clan="Lasombra", claimed_clan="Ventrue")
    assert "2 Imp Ventrue" in read(game, game.player, game.url("court"), q="ventrue")
    assert "Nobody at court matches" in read(game, game.player, game.url("court"), q="lasombra")


def test_vacant_clan_seats_follow_what_the_town_claims(game):
    officer(game, "Primogen")
    kindred(game, "Imp", clan="Lasombra", claimed_clan="Ventrue")
    kindred(game, "Hidden", clan="Gangrel", revealed=False)
    assert "Vacant for Ventrue." in read(game, game.player, office_url(game.player, "Primogen"))


def test_an_unannounced_end_changes_nothing_that_another_player_reads(game):
    sheriff = officer(game, "Sheriff", player=None)
    uses(game, sheriff, "Name a deputy", kindred(game, "Bea"))
    urls = [game.url("court"), *(office_url(game.player, it) for it in ("Sheriff", "Deputy"))]
    urls.append(game.url("sheet", sheriff.character_id))
    before = [read(game, game.player, url) for url in urls]

    destroy(game, sheriff.character, announce=False)

    assert [read(game, game.player, url) for url in urls] == before
    assert "Left play, unannounced" in read(game, game.storyteller, urls[0])
    officer(game, "Sheriff", name="Heir", player=None)
    assert "Left play" not in read(game, game.player, urls[1])


def test_an_office_page_lists_its_terms(game):
    first = officer(game, "Harpy", name="Ada")
    game.turn()
    terms.step_down(game.player, first)
    officer(game, "Harpy", name="Bea", player=None)
    page = read(game, game.auditor, office_url(game.player, "Harpy"))
    assert "Bea From 2 March 1994 In office Ada From 1 March 1994 to 2 March 1994 Stepped" in page


def test_a_power_is_previewed_with_its_cost_and_a_double_tap_acts_once(game):
    prince, bea = officer(game, "Prince"), kindred(game, "Bea", "Just")
    client = game.client(game.player)
    url = power_url(game.player, prince, "Grant Status") + "&on=bea"
    page = client.get(url)
    assert "Bea's Status goes from 1 to 2" in words(page)
    assert "The Prince's temporary Status 3 Grant Status −1 Afterwards 2" in words(page)

    form = form_on(page) | {"trait": "Admired", "words": "Well done"}
    for _ in range(2):
        assert client.post(url, form).status_code == 302

    assert (traits(bea), temporary(prince.character)) == (["Admired", "Just"], 2)


def test_a_price_that_rose_is_shown_again_before_she_pays_it(game):
    prince, bea = officer(game, "Prince", "Just"), kindred(game, "Bea")
    client = game.client(game.player)
    url = power_url(game.player, prince, "Grant Status") + "&on=Bea"
    stale = form_on(client.get(url)) | {"trait": "Admired", "words": "Well done"}
    for name in ("Praised", "Faultless", "Respected"):
        uses(game, prince, "Grant Status", bea, trait=name)

    refused = client.post(url, stale)

    assert "it is now 1 permanent Status" in words(refused) and len(traits(bea)) == 3
    assert client.post(url, form_on(refused)).status_code == 302
    assert "Just" not in traits(prince.character)


def test_the_preview_says_what_stands_in_the_way_and_offers_a_player_no_button(game):
    primogen = officer(game, "Primogen")
    kindred(game, "Vo", "Just", clan="Ventrue")
    url = power_url(game.player, primogen, "Strip Status in the clan") + "&on=Vo"
    page = game.client(game.player).get(url)
    assert "does not claim to be Brujah" in words(page) and not form_on(page)


@pytest.mark.parametrize("book", ["live", "table"])
def test_every_power_can_be_used_from_its_page(db, book):
    game = Game(book=book)
    client, used = game.client(game.player), set()
    for office in ("Seneschal", "Prince", "Primogen", "Harpy", "Sheriff", "Keeper of Elysium"):
        term = officer(game, office, "Just", "Adored", "Admired")
        bea = kindred(game, f"Before the {office}", "Just", "Adored", "Admired")
        stray = kindred(game, f"Stray of the {office}", acknowledged=False)
        boon = broken_boon(game, bea)
        listing = client.get(office_url(game.player, office)).text
        for url in map(unescape, re.findall(r'href="([^"]*powers/\?term[^"]*)"', listing)):
            whom = stray if "Acknowledge" in url else bea
            if re.search("Name|Sponsor", url):
                whom = kindred(game, f"Named by the {office}")
            url += f"&boon={boon.pk}" if "boon" in url else f"&on={whom}"
            typed = {"trait": "Praised"} if "Grant" in url else {}
            assert "Done." in words(fill(client, url, words="For cause", **typed)), url
            used.add(term.office)
    assert len(used) == 6 and not game.differences()


def test_a_boon_in_the_address_fills_in_the_harpys_strip(game):
    officer(game, "Harpy")
    bea = kindred(game, "Bea", "Just")
    client, url = (
        game.client(game.player),
        f"{game.url('use_power')}?boon={broken_boon(game, bea).pk}",
    )
    assert "Bea broke a major boon owed to Bea's creditor" in words(client.get(url))
    fill(client, url)
    assert traits(bea) == []
    assert "punished already" in words(client.get(url))


def test_a_private_boon_looks_to_the_harpy_like_none(game):
    officer(game, "Harpy")
    private = broken_boon(game, kindred(game, "Bea"), registered=False)
    client = game.client(game.player)
    for pk in (private.pk, 10**9):
        assert client.get(game.url("use_power"), {"boon": pk}).status_code == 404


def test_where_staff_confirm_first_the_page_says_so_and_sends_a_request(game):
    house_rule(game, "status.confirm_first", "stripping")
    harpy, bea = officer(game, "Harpy"), kindred(game, "Bea", "Just")
    client = game.client(game.player)
    url = power_url(game.player, harpy, "Strip for scandal") + "&on=Bea"
    assert "Ask the storytellers" in words(client.get(url))
    assert post(client, url, form_on(client.get(url)) | {"words": "Seen"}).status_code == 302
    assert traits(bea) == ["Just"]
    assert "Strip for scandal (Bea, Just)" in read(game, game.storyteller, game.url("queue"))


def test_stepping_down_warns_of_who_goes_with_her(game):
    sheriff = officer(game, "Sheriff")
    uses(game, sheriff, "Name a deputy", kindred(game, "Bea"))
    client, url = game.client(game.player), game.url("end_term", sheriff.pk)
    assert "leave with her: Bea (Deputy)" in words(client.get(url))
    fill(client, url)
    assert not last_term().is_held


def test_a_power_in_the_clan_is_shown_in_the_chronicles_own_word(karmic_game):
    game, stored = karmic_game, "Grant Status in the clan"
    called = f"Grant Status in the {game.chronicle.book.words.clan}"
    primogen, client = officer(game, "Primogen", "Just"), game.client(game.player)
    uses(game, primogen, stored, kindred(game, "Bea"), trait="Just")
    assert called != stored and called in game.last_entry().title
    power = power_url(game.player, primogen, stored)
    for url in (game.url("office") + "?name=Primogen", power, power + "&on=Bea"):
        text = words(client.get(url))
        assert called in text and "Status in the clan" not in text
