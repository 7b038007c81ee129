import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from chronicle.members import services as members
from chronicle.models import Role
from desk.exports import whole
from desk.exports.tables import EXPORTED, LEFT_OUT
from desk.plots import diary, shutting
from desk.plots.models import Plot
from tests.support.filling import words
from tests.support.game import Game, fresh


def taken(reader):
    whole.write(reader, file := BytesIO())
    return json.loads(file.getvalue())


def test_every_model_is_exported_or_knowingly_left_out():
    labels = [model._meta.label for model in apps.get_models(include_auto_created=True)]
    assert sorted(labels) == sorted([*EXPORTED, *LEFT_OUT]), "see desk/exports/tables.py"


def test_no_exported_column_holds_a_credential_or_leads_to_an_account():
    suspects = [
        f"{label}.{field.name}"
        for label, table in EXPORTED.items()
        for field in apps.get_model(label)._meta.concrete_fields
        if field.name not in table.without and re.search("token|password|hash|user", field.name)
    ]
    # These count karma tokens, or say that a price is in them.
    karma = ["sheets.Purchase.in_tokens", "sheets.Stack.tokens", "karma.Ration.tokens"]
    assert sorted(suspects) == sorted(karma)


def test_the_whole_chronicle_has_its_own_rows_and_nothing_private(game):
    Game("other").character("Stranger")
    ada = game.character("Åda", xp="2.5")
    hers = game.character("Bea", player=game.storyteller)
    diary.write(game.player, ada, "private")
    diary.write(game.player, ada, "shared", shared=True)
    diary.write(game.storyteller, hers, "her own")
    link = members.invite(game.storyteller, Role.PLAYER, days=1)

    response = game.client(game.storyteller).get(game.url("export_whole"))
    text = response.getvalue().decode()

    document = json.loads(text)
    tables = document.pop("tables")
    assert document == {"format": "nightledger-chronicle", "version": 1, "slug": "canyon"}
    sheets = [(row["name"], row["xp_unspent"]) for row in tables["sheets.character"]]
    assert sheets == [("Åda", "2.50"), ("Bea", "0.00")]
    assert [row["text"] for row in tables["desk.diaryentry"]] == ["shared", "her own"]
    assert {row["chronicle_id"] for row in tables["chronicle.line"]} == {ada.chronicle_id}
    assert isinstance(tables["chronicle.chronicle"][0]["systems"], list)
    for kept_back in (link.token, game.player.user.password, game.player.user.username, "Stranger"):
        assert kept_back not in text


def test_the_whole_chronicle_takes_one_query_for_each_table(game):
    game.character()
    with CaptureQueriesContext(connection) as queries:
        taken(game.storyteller)
    assert len(queries) == len(EXPORTED)


@pytest.mark.parametrize("of", ["character", "plot"])
def test_a_storyteller_who_is_shut_out_cannot_take_the_whole(game, of):
    second = game.member("second", Role.STORYTELLER)
    plot = Plot.objects.create(chronicle=game.chronicle, name="P", touched_at=game.last_entry().at)
    shutting.shut_out(game.storyteller, second, plot if of == "plot" else game.character())
    client = game.client(fresh(second))
    assert "cannot take the whole" in words(client.get(game.url("export")))
    assert client.get(game.url("export_whole")).status_code == 403


def test_each_reader_chooses_among_the_characters_that_she_may_read(game):
    ada, npc = game.character("Ada Quill"), game.character("Nobody's", player=None)
    game.character("Bea", player=game.narrator)

    def roster(member, whose):
        return game.client(member).get(game.url("export_file", "csv"), {"whose": whose})

    def names(member, whose):
        return [name for name in ("Ada", "Bea", "Nobody") if name in roster(member, whose).text]

    assert names(game.auditor, "all") == ["Ada", "Bea", "Nobody"]
    assert names(game.auditor, "played") == ["Ada", "Bea"]
    assert names(game.auditor, ada.pk) == names(game.player, "all") == ["Ada"]
    assert "ada-quill-roster.csv" in roster(game.player, ada.pk)["Content-Disposition"]
    assert roster(game.player, npc.pk).status_code == 404

    def by_name(member, who):
        asked = {"whose": "all", "who": who}
        return game.client(member).get(game.url("export_file", "csv"), asked, follow=True).text

    assert "Ada Quill" in by_name(game.auditor, "quill")
    assert "Bea" not in by_name(game.auditor, "quill")
    assert "No one character is called “Bea”" in by_name(game.player, "Bea")


def test_a_workbook_opens_and_does_not_say_when_it_was_made(game):
    game.character()
    made = BytesIO(game.client(game.player).get(game.url("export_file", "xlsx")).content)
    assert load_workbook(made)["Roster"]["A2"].value == "Ada"
    with ZipFile(made) as parts:
        assert {each.date_time[0] for each in parts.infolist()} == {1980}
        assert b"W3CDTF" not in parts.read("docProps/core.xml")


def test_an_empty_page_says_what_belongs_there(game):
    assert "Once you have a character" in words(game.client(game.player).get(game.url("export")))
