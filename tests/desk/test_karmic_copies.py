"""A karmic sheet away from its page: on paper, in files, offline and through the API."""

import io
import json

import pytest

from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from desk.demo.sundown import cast
from desk.exports import printing, whole
from desk.exports.files import FILES
from karma.chapters.hiding import hide
from karma.chapters.rules import Sort, Thing
from karma.chapters.services import begin_chapter
from sheets.characters.reading import traits_of
from sheets.models import Character
from sheets.tokens.services import grant_tokens
from tests.desk.offline.test_copy import COPY
from tests.desk.paper.steps import pages_of, printed, text_of
from tests.desk.spreadsheets.test_writing import ELEVEN, bring
from tests.sheets.items.steps import give
from tests.support.bot import Bot
from tests.support.game import Game, fresh
from tests.support.karma import with_lore


@pytest.fixture
def game(karmic_game):
    game = with_lore(karmic_game)
    game.drowned, game.luminary = (cast.make(game.storyteller, game.player, n) for n in (0, 1))
    return game


def export(game, form):
    return FILES[form].write(game.storyteller, Character.rows_of(game.chronicle.pk))


def test_a_printed_sheet_is_one_page_in_the_rulebooks_words_and_keeps_what_is_hidden(game):
    begin_chapter(game.storyteller, "Low Water")
    hide(game.storyteller, game.drowned, Thing(Sort.HIDDEN, "Enemies", 2, "Harbourmaster"))
    pdf = printed(game.storyteller, "sheets", game.drowned, game.luminary, both_sides=False).pdf

    drowned, luminary = (page.casefold() for page in pages_of(pdf))
    for words in ("power reserve", "13 of 13", "despair", "squall", "the crew's widows", "tokens"):
        assert words in drowned
    for words in ("harbourmaster", "blood", "xp ", "clan", "vampire", "generation"):
        assert words not in drowned
    assert "luminary" in luminary and "power reserve" not in luminary and "potency" not in luminary
    assert "Harbourmaster" not in text_of(printing.sheets(game.storyteller)[0])


@pytest.mark.parametrize(
    ("book", "has", "lacks"),
    [
        ("karmic", "Sabotage", "generation"),
        ("table", "Dexterity", "tokens"),
        ("live", "Courage", "tokens"),
    ],
)
def test_a_player_with_no_character_prints_a_blank_sheet(db, book, has, lacks):
    text = text_of(printed(Game(book=book).player, "blank").pdf)
    assert has in text and lacks not in text.casefold()


def test_the_blank_sheet_is_one_page_and_the_order_of_precedence_another(game):
    order, blank = pages_of(printed(game.player, "precedence blank", both_sides=False).pdf)
    assert "Marguerite Oake" in order and "Drowned" not in order
    assert "Agility" in blank


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_exported_roster_imports_as_the_same_characters(game, form):
    other = with_lore(Game("elsewhere", "karmic"))
    bring(other, export(game, form))

    for was in map(fresh, (game.drowned, game.luminary)):
        now = Character.rows_of(other.chronicle.pk).get(name=was.name)
        assert traits_of(now) == traits_of(was)
        for detail in ("kind", "clan", "generation", "blood", "willpower", "concept"):
            assert getattr(now, detail) == getattr(was, detail)


def test_the_roster_keeps_its_first_eleven_columns(game):
    header, drowned, luminary = export(game, "csv").decode("utf-8-sig").splitlines()
    assert header.startswith(ELEVEN)
    assert drowned.startswith("Marguerite Oake,vampire,Player,Drowned,,7,5,6,0,0,0,")
    assert luminary.startswith("Tobias Renn,mortal,Player,,,5,6,7,0,0,0,")


def test_a_storytellers_own_spreadsheet_is_read_in_the_rulebooks_words(game):
    bring(
        game,
        b"Name,Type,Potency,Edge,Skills,Disciplines,Resources,Generation\n"
        b'Ash,cinderkin,2,4,"Drive 2, Medicine 1","Squall, Night Eyes",Finance 2 (Cash),9\n'
        b"Bo,Luminary,,2,Empathy 3,,,\n",
    )
    ash, bo = (Character.objects.get(name=name) for name in ("Ash", "Bo"))
    assert (ash.kind, ash.clan, ash.generation) == ("vampire", "Cinderkin", None)
    assert (ash.blood, ash.willpower) == (16, 4)
    assert traits_of(ash).items() >= {
        (("physical_skills", "Drive"), 2),
        (("technical_skills", "Medicine"), 1),
        (("advanced", "Squall"), 1),
        (("basic", "Night Eyes"), 1),
        (("resources", "Finance (Cash)"), 2),
    }
    assert (bo.kind, bo.clan, bo.blood, bo.willpower) == ("mortal", "", 0, 2)


@pytest.mark.parametrize("column", ["Potency", "Edge"])
def test_a_word_before_a_rating_is_refused_and_not_made_a_trait(game, column):
    with pytest.raises(Refusal, match="about 2"):
        bring(game, f"Name,Type,{column}\nAsh,Cinderkin,about 2\n".encode())


def test_grapevine_is_refused_and_the_whole_chronicle_is_json(game):
    with pytest.raises(Refusal, match="only a live chronicle's will fit"):
        export(game, "gex")
    whole.write(game.storyteller, file := io.BytesIO())
    assert "Walk the Dream" in json.dumps(json.loads(file.getvalue()))


def test_the_api_and_the_offline_copy_give_her_reserve_her_edge_and_her_tokens(game):
    with open_entry(game.storyteller, "test.tokens", "Tokens") as entry:
        grant_tokens(entry, game.drowned, 3)
    bot = Bot(game.player)

    me, vitals = bot.read("/me"), bot.read(f"/characters/{game.drowned.pk}")["vitals"]
    assert (me["tokens"], me["chronicle"]["uses_xp"]) == (3, False)
    assert (vitals["blood_max"], vitals["willpower_max"]) == (13, 3)
    assert bot.do(f"/characters/{game.drowned.pk}/willpower", change=-1)["willpower"] == 2
    copy = game.client(game.player).get(COPY).text
    assert copy.count("Power reserve") == 1 and "Luminary" in copy
    assert '<dt>Tokens</dt><dd class="gold">3<' in copy and "XP" not in copy


def test_an_item_card_is_printed_for_a_karmic_character(game):
    give(game, game.drowned, "A brass key")
    assert "A brass key" in text_of(printed(game.storyteller, "cards", game.drowned).pdf)
