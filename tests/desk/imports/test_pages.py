from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from chronicle import clock
from chronicle.members.services import appoint, remove
from chronicle.models import Role, User
from chronicle.refusal import Refusal
from desk.imports import jobs, opening, progress, world
from desk.imports.cargo import Ambiguous, Cargo, Question
from desk.imports.claims import claim
from desk.imports.models import Claimant, Import
from downtime.models import Site
from sheets.models import Character
from tests.desk.imports.flow import bring, her, sheet
from tests.desk.spreadsheets.files import SAMPLES
from tests.support.game import post

ROSTER = b"Name,Player,Clan,Generation,Brawl\nMara Voss,Jo,Brujah,11,2\n"
SIGN_UP = {
    "name": "Jo",
    "username": "jo",
    "password1": "a long night 7",
    "password2": "a long night 7",
}


@pytest.fixture
def game(live_game):
    return live_game


def uploaded(game, data=ROSTER):
    client = game.client(game.storyteller)
    address = post(client, game.url("imports"), {"file": SimpleUploadedFile("a.csv", data)}).url
    assert "Reading the file" in client.get(address).text
    return client, address


def worked(client, address):
    """No message was sent, so this is the tick finding the job."""
    for pk in jobs.waiting():
        jobs.carry_out(pk)
    return client.get(address).text


def test_questions_then_a_preview_then_one_import(game, monkeypatch):
    question = Question("dates", "Which comes first?", [("d", "Day"), ("m", "Month")])

    def read(data, book, answers):
        if "dates" not in answers:
            raise Ambiguous("3/4 is March or April.", [question])
        return Cargo("A roster", sheets=[sheet(f"Mara {answers['dates']}")], assumed=[question])

    monkeypatch.setattr(opening, "read", read)
    client, address = uploaded(game)
    assert "3/4 is March or April." in worked(client, address)
    for answer in "dm":
        post(client, address, {"do": "answer", "q0": answer})
        assert f"Mara {answer}" in worked(client, address)
    assert not Character.objects.exists()
    post(client, address, {"do": "confirm"})
    assert "has moved on" in post(client, address, {"do": "confirm"}, follow=True).text
    assert "Undo this import" in worked(client, address)
    assert Character.objects.get().name == "Mara m"
    assert Import.objects.get().data is None


@pytest.mark.parametrize("trouble", [Refusal("The town is full."), ZeroDivisionError()])
def test_trouble_halfway_leaves_nothing(game, monkeypatch, trouble):
    client, address = uploaded(game)
    worked(client, address)
    post(client, address, {"do": "confirm"})
    midway = []

    def fail(run, cargo):
        midway.append((Character.objects.count(), progress.percent(Import.objects.get().pk)))
        raise trouble

    monkeypatch.setattr(world, "take_in", fail)
    assert "Nothing was imported" in worked(client, address)
    assert midway == [(1, 33)]
    assert not (Character.objects.exists() or Claimant.objects.exists())


def test_a_dead_workers_job_is_taken_up_after_a_silence(game):
    client, address = uploaded(game)
    Import.objects.update(attempts=1, heard_at=clock.now())
    assert "Reading the file" in worked(client, address)
    Import.objects.update(heard_at=clock.now() - jobs.SILENCE)
    assert "Confirm the import" in worked(client, address)


def test_an_unknown_or_oversize_file_is_named_as_such(game, monkeypatch):
    client, address = uploaded(game, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    assert "Nothing was imported" in worked(client, address)
    monkeypatch.setattr(opening, "MOST_BYTES", 10)
    sent = post(client, game.url("imports"), {"file": SimpleUploadedFile("a.csv", ROSTER)})
    assert "the most for one import" in sent.text


def test_the_command_rehearses_imports_and_fails_in_a_line(game, tmp_path):
    (file := tmp_path / "roster.csv").write_bytes(ROSTER)
    call_command("import_file", "live", str(file), "--dry-run", stdout=(out := StringIO()))
    assert "Characters: Mara Voss" in out.getvalue()
    assert not (Character.objects.exists() or Import.objects.exists())
    call_command("import_file", "live", str(file), stdout=out)
    assert her().awaits == "Jo"
    with pytest.raises(CommandError, match="Could not read"):
        call_command("import_file", "live", str(tmp_path / "missing"))


def test_a_link_hands_over_her_characters_once(game):
    sheets = [sheet(player="Jo March"), sheet("Ivo", player="jo march"), sheet("Rex", player="Kim")]
    bring(game, *sheets)
    address = game.url("claim_link", Claimant.objects.get(name="Jo March").token)
    assert address in game.client(game.storyteller).get(game.url("claim_links")).text
    assert Client().post(address, SIGN_UP).status_code == 302
    assert her().player.user.username == her("Ivo").player.user.username == "jo"
    assert her("Rex").player is None
    assert game.client(game.player).post(address).status_code == 410
    assert bring(game, *sheets).entry is None
    bring(game, sheet("Una", player="Jo March"))
    assert her("Una").player == her().player


def test_a_withdrawn_or_replaced_link_is_dead_and_lets_no_removed_member_back(game):
    bring(game, sheet(player="Jo"))
    link, client = Claimant.objects.get(), game.client(game.storyteller)
    old = game.url("claim_link", link.token)
    for do, status in (("revoke", 410), ("renew", 404)):
        post(client, game.url("claim_links"), {"which": link.pk, "do": do})
        assert Client().post(old, SIGN_UP).status_code == status
    assert not User.objects.filter(username="jo").exists()
    new = game.url("claim_link", Claimant.objects.get().token)
    remove(game.storyteller, game.player)
    assert "You were removed" in game.client(game.player).post(new).text
    game.client(game.narrator).post(new)
    assert her().player == game.narrator and her().player.role == "narrator"


@pytest.mark.parametrize("removed", [True, False])
def test_links_lapse_when_a_storyteller_who_could_read_them_steps_down(game, removed):
    other = game.member("other", Role.STORYTELLER)
    bring(game, sheet(player="Jo"), sheet("Rex", player="Kim"))
    link = Claimant.objects.get(name="Jo")
    remove(game.storyteller, game.player)
    assert Client().get(game.url("claim_link", link.token)).status_code == 200
    if removed:
        remove(game.storyteller, other)
    else:
        appoint(game.storyteller, other, Role.PLAYER)
    assert Client().post(game.url("claim_link", link.token), SIGN_UP).status_code == 410
    with pytest.raises(Refusal, match="stepped down"):
        claim(other.user, link)
    client = game.client(game.storyteller)
    assert "the 2 that have lapsed" in client.get(game.url("claim_links")).text
    post(client, game.url("claim_links"), {"do": "lapsed"})
    link.refresh_from_db()
    assert Client().post(game.url("claim_link", link.token), SIGN_UP).status_code == 302


def test_a_question_is_put_once(game):
    page = worked(*uploaded(game, b"Date,Character,XP\n01/02/2024,Ada,3\n"))
    assert page.count("Which is it?") == 1


def test_a_town_goes_with_an_undo(game):
    client, address = uploaded(game, SAMPLES["town"].encode())
    worked(client, address)
    post(client, address, {"do": "confirm"})
    assert "cannot be taken back" not in worked(client, address)
    assert Site.objects.exists()
    post(client, address, {"do": "undo"})
    assert Import.objects.get().stage == "undone" and not Site.objects.exists()
    assert game.differences() == []
