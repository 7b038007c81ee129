import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.urls import reverse

from chronicle import clock
from chronicle.announcements.services import announce, withdraw
from chronicle.members.services import appoint, remove
from chronicle.models import Chronicle, Letter, Notice, Role, User
from chronicle.notices.services import Word, tell, tell_staff
from chronicle.outbox import by_mail, confirming, outcomes, subscribing
from desk.waiting import waiting_for
from tests.chronicle.outbox.rounds import later, subscribe, work, work_after
from tests.chronicle.outbox.servers import SITE
from tests.support.filling import fill, form_on, said, words
from tests.support.game import Game, fresh, post

SECRET = "zqtruenameqz"


def news(member, path="characters/7/"):
    tell([Word(member.pk, f"{SECRET} earned 3 XP.", member.url("home") + path)])


def outbox(game):
    return game.client(game.storyteller).get(game.url("outbox"))


def press(game, do, letter=None):
    form = {"do": do, "letter": letter.pk if letter else ""}
    return said(post(game.client(game.storyteller), game.url("outbox_button"), form))


def link_in(mail, start):
    return re.search(rf"{SITE}({start}\S+)", mail.text)[1]


def test_nobody_gets_mail_unless_she_asks_and_then_only_what_is_new(game, smtp):
    news(game.player)
    work_after(days=2)
    subscribe(game.player)
    work_after(days=2)
    assert not smtp.mail and not Letter.objects.exists()


def test_a_burst_makes_one_mail_with_announcements_in_full_and_no_secret(game, smtp):
    address = subscribe(game.player)
    for path in ("characters/7/", "diableries/3/", "salon/rumours/4/"):
        news(game.player, path)
    announce(game.storyteller, "Doors at <seven> & not\nbefore. 夜", game.url("rules"))
    work_after(minutes=1)
    assert not smtp.mail
    work_after(minutes=3)
    work_after(minutes=30)
    [mail] = smtp.mail
    assert mail.recipients == [address]
    assert mail["Subject"] == "Canyon: 1 announcement and 3 notices"
    assert f"Doors at <seven> & not\nbefore. 夜\n{SITE}/c/canyon/rules/\n" in mail.text
    assert "Rumours: 1\n  Characters: 2\n" in mail.text
    assert f"{SITE}/c/canyon/inbox/\n" in mail.text
    assert not re.search(f"{SECRET}|diabler|characters/", str(mail) + mail.text)


def test_a_burst_that_never_pauses_is_mailed_after_ten_minutes(game, smtp):
    subscribe(game.player)
    for minute in range(12):
        with later(minutes=minute):
            news(game.player)
            work()
    assert [mail["Subject"] for mail in smtp.mail] == ["Canyon: 11 notices"]


def test_a_notice_that_commits_after_a_later_one_is_still_mailed(game, smtp):
    subscribe(game.player)
    for pk in (900, 800):
        Notice.objects.create(pk=pk, member=game.player, text="x", at=clock.now())
        work_after(minutes=3)
    assert len(smtp.mail) == 2


def test_the_digest_comes_once_a_day_at_eight_where_the_chronicle_is(game, smtp):
    Chronicle.objects.update(time_zone="America/Denver")
    subscribe(game.player, "daily")
    sent = []
    for hour in range(0, 72, 3):
        with clock.stopped_at(datetime(2025, 1, 6, 18, tzinfo=UTC) + timedelta(hours=hour)):
            work()
            sent += [hour] * (len(smtp.mail) - len(sent))
            if hour < 30:
                news(game.player)
    assert sent == [21, 45]
    assert [mail["Subject"] for mail in smtp.mail] == [
        "Canyon: daily digest, 7 notices",
        "Canyon: daily digest, 3 notices",
    ]


def test_a_chronicles_name_stays_text_in_the_subject(game, smtp):
    Chronicle.objects.update(name="=?utf-8?q?x?=\r\nBcc: b@example.org\u2028é")
    address = subscribe(game.player)
    news(game.player)
    work_after(minutes=3)
    [mail] = smtp.mail
    # The parser keeps the space with which a long header is folded.
    assert mail["Subject"].lstrip() == "= ?utf-8?q?x?= Bcc: b@example.org é: 1 notice"
    assert (mail.recipients, mail["Bcc"]) == ([address], None)


def test_with_the_server_down_for_a_year_nothing_is_lost_and_storytellers_see_why(game, dead_smtp):
    address = subscribe(game.player)
    for days in (0, 1, 40, 365):
        with later(days=days):
            news(game.player)
        with later(days=days, minutes=3):
            work()
            work()
            outcomes.prune()
    assert Letter.objects.get().attempts == 4
    page = words(outbox(game))
    assert "1 waiting" in page and "Notices for Player" in page and "refused the connection" in page
    assert address not in page and SECRET not in page
    assert [each.url for each in game.storyteller.notices.all()] == [game.url("outbox")]
    assert "1 message could not be sent" in [each.what for each in waiting_for(game.storyteller)]
    assert "has been waiting" in words(game.client(game.player).get(game.url("notice_mail")))
    dead_smtp.start()
    work_after(days=366)
    assert [mail["Subject"] for mail in dead_smtp.mail] == ["Canyon: 4 notices"]
    assert "Nothing is waiting" in words(outbox(game))


def test_a_dead_server_is_tried_once_for_all_and_retry_skips_the_wait(game, dead_smtp, monkeypatch):
    for member in (game.player, game.narrator):
        subscribe(member)
        news(member)
    tried, deliver = [], by_mail._deliver
    monkeypatch.setattr(by_mail, "_deliver", lambda *args: tried.append(deliver(*args)))
    with later(minutes=3):
        work()
        dead_smtp.start()
        work_after(seconds=29)
        assert len(tried) == 1 and not dead_smtp.mail
        assert press(game, "retry_all") == ["They will be tried again."]
        work()
    assert len(dead_smtp.mail) == 2


CHANGES = {
    "removed": lambda game: remove(game.storyteller, game.narrator),
    "no longer staff": lambda game: appoint(game.storyteller, game.narrator, Role.PLAYER),
    "read": lambda game: Notice.objects.update(read=True),
    "unsubscribed": lambda game: subscribing.choose(game.narrator, "never"),
    "new address": lambda game: User.objects.update(email="new@example.org"),
    "closed account": lambda game: User.objects.update(is_active=False),
    "discarded": lambda game: press(game, "discard", Letter.objects.get()),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_was_queued_does_not_leave_once_things_have_changed(game, dead_smtp, change):
    subscribe(game.narrator)
    tell_staff(game.narrator.chronicle_id, SECRET)
    work_after(minutes=3)
    assert Letter.objects.get().state == "waiting"
    CHANGES[change](game)
    dead_smtp.start()
    work_after(minutes=30)
    assert not dead_smtp.mail
    assert Letter.objects.get().state == "dropped"


def test_an_announcement_that_she_has_seen_on_its_page_is_not_mailed(game, smtp):
    subscribe(game.player)
    other = subscribe(game.narrator)
    announce(game.storyteller, "Doors at seven.")
    game.client(game.player).get(game.url("announcements"))
    work_after(minutes=3)
    assert [mail.recipients for mail in smtp.mail] == [[other]]


def test_a_withdrawn_announcement_is_not_mailed(game, smtp):
    subscribe(game.player)
    withdraw(game.storyteller, announce(game.storyteller, SECRET))
    work_after(minutes=3)
    assert not smtp.mail


def test_a_refused_address_is_shown_holds_up_nobody_and_is_left_alone(game, smtp):
    bad, good = subscribe(game.player), subscribe(game.narrator)
    smtp.answers[bad] = f"550 5.1.1 <{bad}> is unknown"
    announce(game.storyteller, "One")
    work_after(minutes=3)
    smtp.answers.clear()
    announce(game.storyteller, "Two")
    work_after(days=40)
    assert [mail.recipients for mail in smtp.mail] == [[good], [good]]
    page = words(outbox(game))
    assert "Refused The mail server refused the address (550 5.1.1)." in page and bad not in page
    client = game.client(game.player)
    assert "none can reach you" in words(client.get(game.url("inbox")))
    assert "Your mail has stopped" in words(client.get(game.url("notice_mail")))
    fill(client, game.url("notice_mail"))
    work_after(days=40)
    assert (smtp.mail[2].recipients, smtp.mail[2]["Subject"]) == ([bad], "Canyon: 2 announcements")


@pytest.mark.parametrize(
    ("step", "answer", "state"),
    [
        ("sender", "550 5.7.1 Not you", "waiting"),
        ("data", "451 4.3.0 Later", "waiting"),
        ("data", "554 5.6.0 Never", "refused"),
        ("canyon-player@example.org", "450 4.2.0 Greylisted", "waiting"),
        ("canyon-player@example.org", "530 5.7.0 Sign in first", "waiting"),
    ],
)
def test_only_a_refusal_of_the_letter_itself_is_final(game, smtp, step, answer, state):
    subscribe(game.player)
    news(game.player)
    smtp.answers[step] = answer
    work_after(minutes=3)
    letter = Letter.objects.get()
    assert letter.state == state and answer[:9] in letter.why
    smtp.answers.clear()
    press(game, "retry", letter)
    work()
    assert len(smtp.mail) == 1


def test_a_fault_in_one_letter_holds_up_no_other(game, smtp, caplog):
    for member in (game.player, game.narrator):
        subscribe(member)
        news(member)
    broken = f"{SECRET}\n@example.org"
    User.objects.filter(pk=game.narrator.user_id).update(email=broken, confirmed_email=broken)
    work_after(minutes=3)
    assert len(smtp.mail) == 1
    assert "fault of its own" in Letter.objects.waiting().get().why
    assert "while sending letter" in caplog.text and SECRET not in caplog.text


def test_sent_letters_are_pruned_after_thirty_days(game, smtp):
    subscribe(game.player)
    news(game.player)
    work_after(minutes=3)
    for days, left in ((29, 1), (31, 0)):
        with later(days=days):
            outcomes.prune()
        assert Letter.objects.count() == left


def test_one_click_unsubscribes_and_a_get_does_not(game, smtp):
    subscribe(game.player)
    news(game.player)
    work_after(minutes=3)
    path = link_in(smtp.mail[0], "/mail/stop/")
    assert re.search(rf"List-Unsubscribe:\s+<{SITE}{path}>\r\n".encode(), smtp.raw[0])
    assert smtp.mail[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    provider = Client(enforce_csrf_checks=True)
    assert provider.get(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert subscribing.pace_of(game.player) == "soon"
    provider.cookies.clear()
    assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert subscribing.pace_of(game.player) == "never"

    subscribing.choose(game.player, "daily")
    assert "is stopped" in words(provider.post(path, form_on(provider.get(path)), follow=True))
    assert subscribing.pace_of(game.player) == "never"


def test_the_page_says_when_there_is_no_mail_or_no_address(game, settings):
    client, url = game.client(game.player), game.url("notice_mail")
    assert "has no mail server" in words(client.get(url))
    fill(client, url, pace="daily", email="ada@example.org")
    assert subscribing.pace_of(game.player) == "daily" and not Letter.objects.exists()
    settings.MAIL_IS_SET_UP = True
    assert "Another account already" in words(
        fill(game.client(game.auditor), url, email="ada@example.org")
    )
    assert "Mail needs an address" in words(fill(client, url, email=""))
    assert "has no address" in words(fill(client, url, pace="never", email=""))
    assert fresh(game.player).name == "Player"


def test_notices_wait_until_she_confirms_her_address_from_her_own_account(game, smtp):
    client = game.client(game.player)
    fill(client, game.url("notice_mail"), pace="soon", email="Ada@example.org")
    announce(game.storyteller, "Doors at seven.")
    work_after(minutes=3)
    [asking] = smtp.mail
    assert asking.recipients == ["ada@example.org"] and "Doors" not in asking.text
    link = link_in(asking, "/c/")
    client.get(link)
    assert "another account" in words(post(game.client(game.narrator), link))
    assert not fresh(game.player.user).email_is_confirmed
    assert "Your address is confirmed." in words(fill(client, link))
    work_after(minutes=3)
    assert "Doors at seven." in smtp.mail[1].text

    fill(client, reverse("account"), email="other@example.org")
    assert "another account or address" in words(fill(client, link))
    assert "none can reach you" in words(client.get(game.url("inbox")))


def test_a_confirmation_lapses(game, monkeypatch):
    token = confirming.token_for(game.player.user)
    assert confirming.is_hers(game.player.user, token)
    monkeypatch.setattr(confirming, "LIFETIME", timedelta(seconds=-1))
    assert not confirming.is_hers(game.player.user, token)


def test_an_account_cannot_send_strangers_more_than_three_confirmations_a_day(game, smtp):
    client = game.client(game.player)
    for n in (0, 0, 1, 2, 3):
        page = fill(client, game.url("notice_mail"), pace="soon", email=f"n{n}@example.org")
        work()
    assert [mail.recipients[0][:2] for mail in smtp.mail] == ["n0", "n1", "n2"]
    assert "the most is 3 a day" in words(page)


def test_a_reset_outlasts_a_dead_server_and_its_link_is_kept_nowhere(game, dead_smtp):
    other = Game("other")
    User.objects.filter(pk=game.player.user_id).update(email="ada@example.org")
    for _ in range(2):
        page = fill(Client(), reverse("account_reset_password"), email="ada@example.org")
        assert "a link is on its way" in words(page)
        work()
    assert "1 waiting" in words(outbox(game)) and "Password reset for Player" in words(outbox(game))
    assert "Password reset" not in words(outbox(other))
    assert press(other, "discard", Letter.objects.waiting().get())[0].startswith("That has")
    dead_smtp.start()
    work_after(days=30)
    [mail] = dead_smtp.mail
    link = link_in(mail, "/accounts/")
    assert (
        link.split("-")[-1].strip("/") not in f"{outbox(game).text}{list(Letter.objects.values())}"
    )
    client, new = Client(), "seven crows on a wire"
    client.post(client.get(link).url, {"password1": new, "password2": new})
    assert fresh(game.player.user).check_password(new)


def test_a_reset_does_not_go_to_an_address_she_has_since_given_up(game, smtp):
    subscribing.ask_for_reset(game.player.user, "old@example.org")
    User.objects.filter(pk=game.player.user_id).update(email="new@example.org")
    work()
    assert not smtp.mail and Letter.objects.get().state == "dropped"


def test_her_storytellers_are_told_once_of_a_reset_that_cannot_leave(game, dead_smtp):
    Game("other")
    User.objects.filter(pk=game.player.user_id).update(email="ada@example.org")
    subscribing.ask_for_reset(game.player.user, "ada@example.org")
    told = Notice.objects.filter(url__endswith="/outbox/")
    work()
    assert not told.exists()
    for hours in (2, 3):
        work_after(hours=hours)
    assert [each.member for each in told] == [game.storyteller]
