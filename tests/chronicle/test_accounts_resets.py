import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from chronicle import clock
from chronicle.members.services import appoint, enrol, remove
from chronicle.models import Receipt, ResetLink, Role
from chronicle.outbox.dispatch import send_due
from tests.support.filling import fill, words
from tests.support.game import PASSWORD, Game, fresh

NEW = "seven crows on a wire"
SITE = "https://ledger.example.org"


@pytest.fixture
def mail(game, settings, mailoutbox):
    settings.MAIL_IS_SET_UP, settings.SITE_URL = True, SITE
    fill(game.client(game.player), reverse("account"), email="ada@example.org")
    return mailoutbox


def ask_by_mail(email):
    page = fill(Client(), reverse("account_reset_password"), email=email)
    send_due("mail")
    return page


def use_mailed_link(message, password):
    client = Client()
    page = client.get(re.search(rf"{SITE}(/accounts/\S+)", message.body)[1], follow=True)
    client.post(page.request["PATH_INFO"], {"password1": password, "password2": password})


def ask_storyteller(game, member):
    return game.client(game.storyteller).post(game.url("reset_link", member.pk))


def link_for(game, member):
    return re.search(r"/accounts/password/link/[\w-]+/", ask_storyteller(game, member).text)[0]


def status_of(link):
    return Client().get(link).status_code


def test_without_mail_she_is_sent_to_a_storyteller(game, client, mailoutbox):
    page = client.post(reverse("account_reset_password"), {"email": "ada@example.org"})
    assert "storyteller" in words(page)
    assert not mailoutbox


def test_a_mailed_link_sets_a_password_once(game, mail):
    ask_by_mail("Ada@example.org")
    assert [message.to for message in mail] == [["ada@example.org"]]
    use_mailed_link(mail[0], NEW)
    use_mailed_link(mail[0], "and yet another one")
    assert fresh(game.player.user).check_password(NEW)


def test_an_unknown_address_gets_the_same_page_and_no_mail(mail):
    assert words(ask_by_mail("nobody@example.org")) == words(ask_by_mail("ada@example.org"))
    assert len(mail) == 1


def test_an_address_she_has_given_up_no_longer_resets_her_password(game, mail):
    ask_by_mail("ada@example.org")
    use_mailed_link(mail[0], NEW)
    client = Client()
    fill(client, reverse("account_login"), login="ada@example.org", password=NEW)
    fill(client, reverse("account"), email="new@example.org")
    mail.clear()
    ask_by_mail("ada@example.org")
    ask_by_mail("new@example.org")
    assert [message.to for message in mail] == [["new@example.org"]]


def test_a_storytellers_link_sets_a_password_once_and_the_player_is_told(game, client):
    link = link_for(game, game.player)
    page = fill(client, link, new_password1=NEW, new_password2=NEW)
    assert fresh(game.player.user).check_password(NEW)
    assert "Storyteller made a link that resets your password." in words(page)
    assert status_of(link) == 410


def test_a_weak_password_does_not_spend_the_link(game, client):
    link = link_for(game, game.player)
    assert "too short" in words(fill(client, link, new_password1="x", new_password2="x"))
    assert fresh(game.player.user).check_password(PASSWORD)
    assert status_of(link) == 200


def test_the_link_itself_is_stored_nowhere(game):
    token = link_for(game, game.player).split("/")[-2]
    kept = [*ResetLink.objects.values(), *Receipt.objects.values(), *game.player.notices.values()]
    assert kept and token not in str(kept)


def test_a_link_lasts_a_day(game):
    link = link_for(game, game.player)
    for hours, status in ((23, 200), (25, 410)):
        with clock.stopped_at(clock.now() + timedelta(hours=hours)):
            assert status_of(link) == status


def test_a_second_link_voids_the_first(game):
    links = [link_for(game, game.player) for _ in range(2)]
    assert [status_of(link) for link in links] == [410, 200]


@pytest.mark.parametrize("who", ["storyteller", "narrator", "auditor"])
def test_no_link_is_made_for_staff(game, who):
    assert "holds a staff role" in words(ask_storyteller(game, getattr(game, who)))
    assert not ResetLink.objects.exists()


def test_no_link_is_made_for_a_removed_member(game):
    remove(game.storyteller, game.player)
    assert "Only a current member" in words(ask_storyteller(game, game.player))
    assert not ResetLink.objects.exists()


def test_a_link_for_someone_who_plays_elsewhere_needs_the_storyteller_of_both(game):
    other = Game("elsewhere")
    enrol(other.storyteller, game.player.user, Role.PLAYER)
    assert "a chronicle that you do not run" in words(ask_storyteller(game, game.player))
    assert not ResetLink.objects.exists()
    enrol(other.storyteller, game.storyteller.user, Role.STORYTELLER)
    assert status_of(link_for(game, game.player)) == 200


def test_a_link_dies_when_the_player_becomes_staff(game):
    link = link_for(game, game.player)
    appoint(game.storyteller, game.player, Role.AUDITOR)
    assert status_of(link) == 410


def test_a_link_dies_when_its_maker_is_removed(game):
    link = link_for(game, game.player)
    remove(game.member("second", Role.STORYTELLER), game.storyteller)
    assert status_of(link) == 410
