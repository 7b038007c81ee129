from datetime import timedelta
from decimal import Decimal

import pytest
from django.test import Client

from chronicle import clock
from chronicle.members.services import join, remove
from chronicle.models import Invitation, Member, Role, User
from chronicle.refusal import Refusal
from sheets.experience.services import award_xp
from tests.support.filling import fill, words
from tests.support.game import PASSWORD, fresh, post


def invite(game, role="player", days=7, by=None):
    post(game.client(by or game.storyteller), game.url("invite"), {"role": role, "days": days})
    return Invitation.objects.latest("pk")


def sign_up(invitation, username="nell"):
    form = {"name": username.title(), "username": username}
    form |= {"password1": PASSWORD, "password2": PASSWORD}
    return Client().post(invitation.get_absolute_url(), form, follow=True)


def give_role(game, member, role, by=None):
    return fill(game.client(by or game.storyteller), game.url("member", member.pk), role=role)


@pytest.mark.parametrize("role", Role.values)
def test_a_newcomer_joins_by_a_link_in_the_role_it_names(game, role):
    page = sign_up(invite(game, role))
    assert page.request["PATH_INFO"] == game.url("home")
    assert Member.objects.get(user__username="nell").role == role
    assert game.last_entry().actor == game.storyteller
    assert game.storyteller.notices.get().text == f"Nell joined as {role}."
    assert not game.differences()


def test_someone_with_an_account_joins_only_when_she_presses_the_button(game, client):
    user, link = game.account("visitor"), invite(game).get_absolute_url()
    client.force_login(user)
    client.get(link)
    assert not user.memberships.exists()
    client.post(link)
    assert user.memberships.get().role == Role.PLAYER


def test_a_players_link_serves_many(game):
    link = invite(game)
    assert [sign_up(link, name).status_code for name in ("nell", "otto")] == [200, 200]
    assert fresh(link).uses == 2


@pytest.mark.parametrize("role", ["narrator", "auditor", "storyteller"])
def test_a_staff_link_serves_one(game, role):
    link = invite(game, role)
    sign_up(link)
    assert "has been used" in words(sign_up(link, "otto"))
    assert not User.objects.filter(username="otto").exists()
    # As for a request that read the link just before it was used.
    with pytest.raises(Refusal, match="has been used"):
        join(game.account("late"), link)


@pytest.mark.parametrize("days", [1, 7, 30])
def test_a_link_expires(game, client, days):
    link = invite(game, days=days)
    with clock.stopped_at(link.issued_at + timedelta(days=days, seconds=-1)):
        assert client.get(link.get_absolute_url()).status_code == 200
    with clock.stopped_at(link.issued_at + timedelta(days=days)):
        assert "has expired" in words(sign_up(link))
    assert not User.objects.filter(username="nell").exists()


def test_a_revoked_link_stops_working_and_leaves_the_list(game):
    link, client = invite(game), game.client(game.storyteller)
    assert link.token in client.get(game.url("members")).text
    assert link.token not in post(client, game.url("revoke", link.pk), follow=True).text
    assert "was withdrawn" in words(sign_up(link))


def test_a_link_does_not_promote_someone_who_is_already_a_member(game):
    link = invite(game, "storyteller")
    game.client(game.player).post(link.get_absolute_url())
    assert (fresh(game.player).role, fresh(link).uses) == (Role.PLAYER, 0)


def test_a_username_that_is_taken_in_any_case_is_refused(game):
    link = invite(game, "narrator")
    assert "already exists" in words(sign_up(link, "Canyon-Player"))
    assert fresh(link).uses == 0


def test_a_removed_member_returns_only_by_a_link_made_since(game):
    old, client = invite(game), game.client(game.narrator)
    give_role(game, game.narrator, "removed")
    assert "You were removed" in words(client.post(old.get_absolute_url()))
    assert client.get(game.url("home")).status_code == 404
    client.post(invite(game).get_absolute_url())
    back = fresh(game.narrator)
    assert (back.active, back.role) == (True, Role.PLAYER)
    assert not game.differences()


@pytest.mark.parametrize("fate", ["removed", "player"])
def test_a_storytellers_links_go_with_her(game, fate):
    second = game.member("second", Role.STORYTELLER)
    link = invite(game, "storyteller", by=second)
    give_role(game, second, fate)
    assert "was withdrawn" in words(sign_up(link))


def test_an_appointment_takes_effect_on_her_next_page(game):
    client = game.client(game.player)
    assert client.get(game.url("audit")).status_code == 403
    assert "Player is now auditor." in words(give_role(game, game.player, "auditor"))
    assert client.get(game.url("audit")).status_code == 200


@pytest.mark.parametrize("fate", ["removed", "player"])
def test_the_journal_still_names_a_former_storyteller_in_the_role_she_had(game, fate):
    second = game.member("second", Role.STORYTELLER)
    award_xp(second, [game.character()], Decimal(2), category="Story", reason="Well played")
    award = game.last_entry()
    give_role(game, second, fate)
    page = game.client(game.auditor).get(game.url("entry", award.pk))
    assert "Second, as storyteller" in words(page)
    assert not game.differences()


@pytest.mark.parametrize("fate", ["removed", "narrator"])
def test_the_last_storyteller_stays(game, fate):
    remove(game.storyteller, game.member("gone", Role.STORYTELLER))
    assert "is the last storyteller" in words(give_role(game, game.storyteller, fate))
    still = fresh(game.storyteller)
    assert still.active and still.is_storyteller


def test_a_storyteller_can_step_down_once_there_is_another(game):
    give_role(game, game.narrator, "storyteller")
    assert give_role(game, game.storyteller, "player").status_code == 200
    assert fresh(game.storyteller).role == Role.PLAYER


def test_two_storytellers_cannot_remove_each_other(game):
    second = game.member("second", Role.STORYTELLER)
    remove(game.storyteller, second)
    with pytest.raises(Refusal, match="role in this chronicle has just changed"):
        remove(second, game.storyteller)
    assert fresh(game.storyteller).active


def test_members_are_searched_by_name(game):
    page = game.client(game.auditor).get(game.url("members"), {"q": "narr"})
    assert list(page.context["members"]) == [game.narrator]
