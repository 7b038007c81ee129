import json
import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client
from django.utils import timezone
from PIL import Image

from chronicle.members.services import enrol, remove
from chronicle.models import Role
from chronicle.web.pinning import pinned
from desk.offline import shell
from sheets.items.cards import issue
from sheets.models import Character
from sheets.notes.services import add_note
from tests.support.filling import words
from tests.support.game import Game

COPY = "/offline/copy/"


def test_the_copy_has_her_sheet_her_cards_and_her_pass(game):
    ada = game.character(purse=12_50, xp=7, traits={"Auspex": 2})
    issue(game.storyteller, ada, name="A brass key", text="Warm to the touch", reason="Found")

    copy = game.client(game.player).get(COPY)

    for text in ("Ada", "Auspex", "10 of 10", "$12.50", "A brass key", "Warm to the touch"):
        assert text in words(copy)
    assert "Your pass for the door" in copy.text
    assert "<form" not in copy.text and 'href="/' not in copy.text
    assert copy["Copy-Reader"] == str(game.player.user_id)
    assert "no-store" in copy["Cache-Control"]


def test_staff_keep_only_whom_they_play_and_nothing_that_is_for_staff(game):
    game.character("Ada")
    game.character("The Sheriff", player=None)
    own = game.character("Mara", player=game.storyteller)
    issue(game.storyteller, own, name="A locket", secret="It is cursed", reason="Found")
    add_note(game.narrator, own, "She is watched")

    kept = game.client(game.storyteller).get(COPY).text

    assert "Mara" in kept and "A locket" in kept
    assert not [each for each in ("Ada", "Sheriff", "cursed", "watched") if each in kept]


def test_a_character_who_has_left_play_is_not_kept(game):
    game.character("Ada")
    Character.objects.update(state="retired")
    assert "Ada" not in game.client(game.player).get(COPY).text


def test_it_spans_her_chronicles_until_she_is_removed_from_one(game):
    other = Game("elysium", "live")
    there = enrol(other.storyteller, game.player.user, Role.PLAYER)
    game.character("Ada")
    other.character("Odile", player=there)
    client = game.client(game.player)
    assert all(name in client.get(COPY).text for name in ("Ada", "Odile", "Elysium"))

    remove(other.storyteller, there, reason="Moved away")

    kept = client.get(COPY).text
    assert "Ada" in kept and "Odile" not in kept and "Elysium" not in kept


def test_the_copy_lasts_no_longer_than_her_session(game):
    client = game.client(game.player)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=2))
    assert round(int(client.get(COPY)["Copy-Seconds"]) / 86400) == 2


def test_the_reader_is_the_same_for_everyone_and_the_worker_keeps_all_that_it_loads(game):
    page = Client().get("/offline/").text
    assert game.client(game.player).get("/offline/").text == page

    kept = json.loads(re.match(r"const SHELL = (.*);", Client().get("/worker.js").text)[1])["files"]

    assert set(re.findall(r'(?:href|src)="(/[^"]+)', page)) < set(kept)
    assert all(finders.find(each.removeprefix("/static/").partition("?")[0]) for each in kept)


def test_a_changed_script_gets_a_new_address_and_a_new_worker(monkeypatch):
    def drawn():
        shell.page.cache_clear()
        pinned.cache_clear()
        return re.search(r"reader\.js\?v=\w+", shell.page())[0], shell.worker.__wrapped__()

    address, worker = drawn()
    with monkeypatch.context() as patch:
        read = shell.Path.read_bytes
        patch.setattr(shell.Path, "read_bytes", lambda f: read(f) + b";" * (f.name == "reader.js"))
        new_address, new_worker = drawn()

    assert drawn() == (address, worker)
    assert new_address != address
    assert new_address in new_worker and address not in new_worker


@pytest.mark.parametrize("purpose", ["any", "maskable"])
def test_the_manifests_icons_are_the_size_that_it_says(purpose):
    folder = settings.STATICFILES_DIRS[0]
    icons = json.loads((folder / "app/manifest.json").read_text())["icons"]
    icons = [each for each in icons if each.get("purpose", "any") == purpose]
    assert icons
    for icon in icons:
        with Image.open(folder / icon["src"].removeprefix("/static/")) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]


def test_the_browser_may_not_store_her_pages_where_a_wipe_cannot_reach(game):
    page = game.client(game.player).get(game.url("sheet", game.character().pk))
    assert "no-store" in page["Cache-Control"]
