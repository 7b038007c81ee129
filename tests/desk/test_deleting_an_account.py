import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from chronicle import clock
from chronicle.accounts import first
from chronicle.journal.keys import keep_receipt
from chronicle.members import services as members
from chronicle.models import Entry, Notice, Role, Subscription, User
from desk.api.models import ApiToken
from desk.backups.saving import _records
from desk.games.models import Feed
from desk.imports import claims
from desk.imports.cargo import Question, Remark
from desk.imports.models import Claimant
from desk.leaving.names import Eraser
from desk.plots import diary, shutting
from sheets.characters.services import Version, edit_character, version_of
from tests.desk.imports.flow import bring, her, sheet
from tests.support.filling import words
from tests.support.game import PASSWORD, Game, fresh

DELETE = "/accounts/delete/"


def leave(game, member, password=PASSWORD):
    return game.client(member).post(DELETE, {"password": password})


def tables_holding(*marks):
    found = set()
    for record in _records():
        if isinstance(record, dict):
            table = record["table"]
        elif any(mark in str(record).lower() for mark in marks):
            found.add(table)
    return found


def test_nothing_of_her_is_left_in_any_chronicle_under_any_name_she_has_had(game):
    other = Game("other", "live")
    user = User.objects.create_user("zelda9", "zelda@example.org", PASSWORD, name="Zelda Marsh")
    here, there = (
        members.join(user, members.invite(each.storyteller, Role.PLAYER, days=1))
        for each in (game, other)
    )
    ada = game.character(player=here)
    phone = game.client(here)
    phone.post(reverse("account"), {"name": "Quenby", "email": user.email})
    diary.write(fresh(here), ada, "zelda's secret", shared=True)
    keep_receipt(game.storyteller, "key", "hash", ["/c/canyon/", "Quenby is now player."])
    Subscription.objects.create(member=here, token="zelda-mail")
    Feed.objects.create(member=here, token="zelda-feed")
    ApiToken.objects.create(member=here, user=user, name="zelda-bot", made_at=clock.now())
    # One file misspells her, and she uses its link. The other link she never uses.
    bring(other, sheet("Mara", player="Z. Zeldason"), sheet("Nell", player="ZELDA MARSH"))
    claims.claim(user, Claimant.objects.get(name="Z. Zeldason"))
    members.remove(other.storyteller, there)
    entries = set(Entry.objects.values_list("pk", flat=True))
    assert len(tables_holding("zelda", "quenby")) >= 11

    response = leave(game, here)

    assert (response.url, response["Clear-Site-Data"]) == (reverse("account_login"), '"storage"')
    assert tables_holding("zelda", "quenby") == set()
    assert not Session.objects.exists()
    assert phone.get(game.url("home")).status_code == 302
    assert [(str(it), it.active) for it in map(fresh, (here, there))] == [
        ("A former member", False)
    ] * 2
    assert entries < set(Entry.objects.values_list("pk", flat=True))
    assert game.differences() == other.differences() == []
    told = list(Notice.objects.filter(member=game.storyteller).values_list("text", flat=True))
    assert "A former member joined as player." in told
    assert "Ada's player has gone. Hand her to another, or retire her." in told
    assert "Ada" in words(game.client(game.storyteller).get(game.url("sheet", ada.pk)))


def hand_over(game, name, member):
    wanted, seen = Version({"player_id": member.pk}), version_of(her(name))
    edit_character(game.storyteller, her(name), wanted, seen=seen, override=True, reason="Hers")


@pytest.mark.parametrize("way", ["handed", "difference", "question", "storyteller character"])
def test_no_corner_of_an_import_keeps_her_name(live_game, way):
    game = live_game
    user = User.objects.create_user("z9", "z9@example.org", PASSWORD, name="Zelda Marsh")
    member = members.enrol(game.storyteller, user, Role.PLAYER)
    if way == "handed":
        bring(game, sheet("Mara", player="Z. Zeldason"))
        hand_over(game, "Mara", member)
    elif way == "difference":
        game.character("Mara")
        bring(game, sheet("Mara", player="ZELDA MARSH"))
    elif way == "question":
        asked = Question("cell:player", "Which cell?", help="Mara has “Zelda Marsh” in B2.")
        bring(game, sheet("Mara"), assumed=[asked])
    else:
        bring(game, sheet("Mara", remarks=[Remark("Details", "Age: 90\nPlayed by: zelda marsh")]))
    assert tables_holding("zelda") & {"desk_import", "desk_passage"}

    leave(game, member)

    assert tables_holding("zelda") == set()
    assert game.differences() == []


def test_the_player_whose_character_she_took_over_keeps_her_link(live_game):
    bring(live_game, sheet("Mara", player="Quenby"), sheet("Nell", player="Quenby"))
    hand_over(live_game, "Mara", live_game.player)
    leave(live_game, live_game.player)
    assert her("Nell").awaits == Claimant.objects.get().name == "Quenby"


def test_a_wrong_password_deletes_nothing_and_guessing_is_cut_short(game):
    client = game.client(game.player)
    for _ in range(10):
        assert "not your password" in words(client.post(DELETE, {"password": "guess"}))
    assert "too many tries" in words(client.post(DELETE, {"password": PASSWORD}))
    assert fresh(game.player).user


def test_the_only_storyteller_is_told_what_to_do_first_and_leaves_no_chronicle_meanwhile(game):
    later = Game("later")
    as_player = members.enrol(game.storyteller, later.storyteller.user, Role.PLAYER)
    page = words(later.client(later.storyteller).get(DELETE))
    assert "In Later: you are its only storyteller" in page and "Delete my account" not in page

    assert leave(later, later.storyteller).status_code == 200
    assert fresh(as_player).active and fresh(as_player).name

    members.appoint(later.storyteller, later.narrator, Role.STORYTELLER)
    link = members.invite(later.storyteller, Role.STORYTELLER, days=1)
    assert leave(later, later.storyteller).status_code == 302
    assert fresh(link).revoked


def test_she_cannot_leave_a_character_whom_no_storyteller_can_see(game):
    shutting.shut_out(game.storyteller, game.member("second", Role.STORYTELLER), game.character())
    assert "Let one of them back in" in words(leave(game, game.storyteller))


def test_a_storyteller_on_her_own_may_go_and_the_next_first_account_finds_her_chronicle(game):
    for member in (game.narrator, game.auditor, game.player):
        leave(game, member)
    assert "only member of Canyon" in words(game.client(game.storyteller).get(DELETE))
    leave(game, game.storyteller)
    assert first.is_wanted() and game.differences() == []
    assert first.adopt_chronicles(game.account("heir"))


def test_no_imported_players_link_leads_into_a_chronicle_that_nobody_runs(live_game):
    game = live_game
    bring(game, sheet("Mara", player="Quenby"))
    for member in (game.narrator, game.auditor, game.player):
        leave(game, member)
    assert not Claimant.objects.get().lapse
    leave(game, game.storyteller)
    assert Claimant.objects.get().lapse == "was withdrawn"


def test_a_demo_account_cannot_be_deleted(game):
    User.objects.filter(pk=game.player.user_id).update(is_demo=True)
    assert "cannot be deleted" in words(leave(game, game.player))
    assert fresh(game.player).user


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Sam joined.", "A former member joined."),
        ("Assigned to Sam.", "Assigned to a former member."),
        ("Sam Lee approved Samuel.", "Sam Lee approved Samuel."),
        ("/c/Sam/", "/c/Sam/"),
        ({"Sam": ["(S.) left", 3]}, {"Sam": ["A former member left", 3]}),
    ],
)
def test_only_her_own_name_is_erased(before, after):
    assert Eraser(["Sam", "(S.)", ""], ["Sam Lee", "Sam"])(before) == after
