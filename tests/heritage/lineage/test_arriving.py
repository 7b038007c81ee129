import pytest

from chronicle.journal.reversal import reverse
from chronicle.refusal import Refusal
from heritage.cards.box import the_box
from heritage.lineage.arriving import bring_in
from heritage.lineage.reading import stock_of
from heritage.lineage.rules import elders
from heritage.lineage.seeing import seen_by
from sheets.characters.reading import traits_of
from sheets.characters.services import Version
from sheets.models import Character
from tests.heritage.lineage.steps import a_past_match, bring, elevate, key, sires_seen
from tests.support.filling import form_on
from tests.support.game import Game, post
from tests.support.karma import with_lore

VOIVODE, ABBOT, WIDOW = "border-voivode", "athonite-abbot", "boyar-widow"


@pytest.mark.parametrize("book", ["table", "live"])
def test_her_name_clan_depth_and_century_carry_over(db, book):
    game = Game(book=book)
    vampire = elevate(a_past_match(game, campaign_game=4), "Dragomir", VOIVODE, under=[ABBOT])
    her = bring(game, vampire)
    assert (her.name, her.clan, her.generation) == ("Dragomir", "Ventrue", 8)
    assert (her.sire, her.player) == ("Athonite Abbot", None)
    assert her.concept == "Border Voivode, raised among the Ventrue in the 15th century"
    assert sum(n for (group, _), n in traits_of(her).items() if group == "disciplines") == 16
    assert game.differences() == []


def test_in_a_karmic_chronicle_she_has_no_generation_and_no_sire_on_her_sheet(db):
    game = Game(book="karmic", systems=["heritage"])
    vampire = elevate(a_past_match(game), "Dragomir", VOIVODE)
    client, url = game.client(game.storyteller), game.url("lineage_bring", vampire.pk)
    assert post(client, url, form_on(client.get(url))).status_code == 302
    her = Character.objects.get()
    assert (her.name, her.generation, her.sire) == ("Dragomir", None, "")
    assert "Ventrue" in her.concept and traits_of(her)
    assert "In the chronicle" in client.get(game.url("lineage")).text


def test_in_a_karmic_chronicle_with_types_she_is_dealt_one_with_its_powers(db):
    game = with_lore(Game(book="karmic", systems=["heritage"]))
    match, boons = a_past_match(game), list(the_box().boons)[:3]
    client = game.client(game.storyteller)
    for n, clan in enumerate(the_box().clans):
        vampire = elevate(match, f"Elder {n}", clan=clan, boons=boons[:n])
        url = game.url("lineage_bring", vampire.pk)
        page = client.get(url)
        assert "dealt as a mortal" not in page.text
        assert post(client, url, form_on(page)).status_code == 302
        her, lore = Character.objects.get(name=f"Elder {n}"), game.chronicle.book.supernatural
        assert her.is_vampire and her.clan in lore.types and clan.title() in her.concept
        assert {name for _, name in traits_of(her)} & set(lore.types[her.clan].basic)
        assert not game.last_entry().override
    assert game.differences() == []


@pytest.mark.parametrize("book", ["table", "live"])
def test_the_sheet_suggested_for_any_clan_and_depth_breaks_no_rule(db, book):
    game, cards = Game(book=book), list(the_box().characters)
    match, boons = a_past_match(game), list(the_box().boons)[:3]
    for n, clan in enumerate(the_box().clans):
        vampire = elevate(match, f"Elder {n}", under=cards[: n * 3], clan=clan, boons=boons)
        assert bring(game, vampire, seed=n).generation == (7, 10, 13, 13)[n]
        assert not game.last_entry().override


def test_her_card_sets_what_is_favoured_and_each_boon_adds_a_dot(game):
    boons = list(the_box().boons.values())[:2]
    template = elders.template_for(game.chronicle.book, the_box().people[VOIVODE], boons, 7)
    assert {"Melee", "Etiquette", "Intimidation"} <= set(template.favours)
    assert "Occult" not in template.favours
    assert (template.extra, template.disciplines) == (8, 18)


def test_her_century_is_that_of_her_games_year(game):
    # A custom game, then 1300, 1631, 1815, 1989, 2008 and the present.
    centuries = {None: "14th", 1: "14th", 9: "17th", 13: "19th", 19: "20th", 20: "21st", 21: "21st"}
    for number, century in centuries.items():
        match = a_past_match(game, name=f"Legacy {number}", campaign_game=number)
        vampire = elevate(match, f"Elder {number}", VOIVODE)
        face = seen_by(game.player, stock_of(game.chronicle)).faces[key(vampire)]
        assert face.about == f"Border Voivode, {century} century"


def test_exactly_the_previewed_sheet_is_made_and_she_starts_unrevealed(game):
    vampire = elevate(a_past_match(game), "Dragomir")
    client, url = game.client(game.storyteller), game.url("lineage_bring", vampire.pk)
    page = client.get(url)
    shown = page.context["form"].initial["seen"]["traits"]
    assert not Character.objects.exists()
    done = post(client, url, form_on(page))
    her = Character.objects.get()
    assert traits_of(her) == {(group, name): dots for group, name, dots in shown}
    assert not her.revealed
    assert done.url == client.get(url).url == game.url("sheet", her.pk)


def test_she_enters_once_and_for_good(game):
    vampire = elevate(a_past_match(game), "Dragomir")
    bring(game, vampire)
    with pytest.raises(Refusal, match="Retire her instead"):
        reverse(game.storyteller, game.last_entry(), reason="A slip")
    with pytest.raises(Refusal, match="already in the chronicle"):
        bring(game, vampire, name="Another")


def test_a_taken_name_and_a_narrator_are_refused(game):
    vampire = elevate(a_past_match(game), game.character("Ada").name)
    with pytest.raises(Refusal, match="already called Ada"):
        bring(game, vampire)
    with pytest.raises(Refusal, match="Only a storyteller"):
        bring_in(game.narrator, vampire, Version({"name": "Other"}))


def test_a_forebear_has_her_name_only_if_she_was_elevated_by_then(game):
    first = a_past_match(game)
    elevate(first, "Dragomir", VOIVODE, under=[ABBOT])
    second = a_past_match(game, first.legacy)
    elevate(second, "Gregorios", ABBOT, under=[VOIVODE])
    elevate(second, "Marfa", WIDOW, clan="tremere")
    assert sires_seen(game.player) == {
        "Gregorios": "Dragomir",
        "Dragomir": "Athonite Abbot",
        "Athonite Abbot": the_box().people["ventrue"].name,
        "Marfa": the_box().people["tremere"].name,
    }
