"""A planned transformation and a hidden Obligation, in every copy that a player can take away."""

import io
import zipfile

import pytest

from desk.exports.files import FILES
from karma.chapters.hiding import hide
from karma.chapters.rules import Sort, Thing
from karma.chapters.services import begin_chapter
from karma.transformation.services import abandon, replan, reveal, transform
from sheets.models import Creature
from tests.desk.offline.test_copy import COPY
from tests.desk.paper.steps import printed, text_of
from tests.support.bot import Bot
from tests.support.filling import words
from tests.support.karma import with_lore

KEPT = ("drowned", "zqpassion", "long breath", "zqwhy", "zqnote", "in secret", "zqenemy")


@pytest.fixture
def game(karmic_game):
    game = with_lore(karmic_game)
    game.ada = game.character(kind=Creature.MORTAL)
    begin_chapter(game.storyteller)
    hide(game.storyteller, game.ada, Thing(Sort.OBLIGATION, "Enemy", 2, "Zqenemy"))
    why = {"reason": "Zqwhy", "staff_note": "Zqnote"}
    game.change = transform(
        game.storyteller, game.ada, "Drowned", "Zqpassion", at_once=False, **why
    )
    reveal(game.storyteller, game.change, ["Basic: Night Eyes"], reason="A dream")
    return game


def text_in(file):
    if file.startswith(b"%PDF"):
        return text_of(file)
    if file.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            return " ".join(text_in(archive.read(name)) for name in archive.namelist())
    return file.decode(errors="replace")


def test_her_api_files_and_paper_hold_only_what_was_revealed(game):
    bot, client, her = Bot(game.player), game.client(game.player), f"/characters/{game.ada.pk}"
    copies = {path: str(bot.read(path)) for path in ("/me", "/characters", her, f"{her}/journal")}
    copies["offline"] = client.get(COPY).text
    for form in FILES:
        copies[form] = text_in(client.get(game.url("export_file", form)).content)
    # Staff print sheets to hand to their players.
    for member in (game.player, game.storyteller):
        copies[member] = text_of(printed(member, "sheets", game.ada).pdf)

    assert [(at, each) for at in copies for each in KEPT if each in copies[at].casefold()] == []
    for at in (her, f"{her}/journal", "offline", "csv", "xlsx", game.player, game.storyteller):
        assert "Night Eyes" in copies[at], at
    assert "Zqpassion" in str(Bot(game.storyteller).read(f"{her}/journal"))


def test_staff_read_why_it_was_begun_changed_and_abandoned_and_her_player_does_not(game):
    replan(game.storyteller, game.change, "Drowned", "Rage", reason="Zqanger")
    reveal(game.storyteller, game.change, ["Type"], reason="The tide")
    abandon(game.storyteller, game.change, reason="Zqenough")
    url, reasons = (
        game.url("transformation", game.change.pk),
        ("Zqwhy", "Zqnote", "Zqanger", "Zqenough"),
    )
    for member in (game.storyteller, game.narrator, game.auditor):
        page = words(game.client(member).get(url))
        assert all(each in page for each in reasons)
    hers = words(game.client(game.player).get(url))
    assert "The tide" in hers and not any(each in hers for each in reasons)
