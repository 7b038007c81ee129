import re

from playwright.sync_api import expect

from chronicle.models import Letter
from chronicle.outbox import subscribing
from tests.chronicle.outbox import servers
from tests.chronicle.outbox.rounds import settle_threads, work_after
from tests.support.game import Game
from tests.support.waiting import until


def link_in(mail, start):
    return re.search(rf"{servers.SITE}({start}\S+)", mail.text)[1]


def test_an_announcement_reaches_discord_and_her_mail_though_the_server_was_down(visit, settings):
    game = Game()
    with servers.mail_server(settings) as smtp, servers.stand_in(settings) as discord:
        player = visit().sign_in(game.player)
        player.open(game.url("more"))
        player.follow("Notices by mail")
        player.sees("Your account has no address")
        player.field("As things happen").check()
        player.fill({"Your address": "ada@example.org"})
        player.press("Save")
        player.sees("until you confirm ada@example.org")
        until(lambda: Letter.objects.get().why)

        teller = visit().sign_in(game.storyteller)
        teller.open(game.url("more"))
        teller.follow("Outbox")
        teller.sees("1 waiting", "Address check for Player", "refused the connection")
        smtp.start()
        teller.press("Retry: Address check for Player")
        player.open(link_in(until(lambda: smtp.mail)[0], "/c/"))
        player.press("Confirm")
        player.sees("Notices go to ada@example.org")

        teller.fill({"Webhook address": servers.ADDRESS})
        teller.press("Save the webhook")
        expect(teller.field("Webhook address")).to_have_value("")
        teller.press("Send a test")
        until(lambda: discord.said)
        settle_threads()
        teller.follow("Announce something")
        teller.fill({"What everyone should know": "Doors at *seven*."})
        teller.press("Announce")
        teller.sees("Doors at *seven*.")
        assert until(lambda: discord.said[1:]) == [r"Doors at \*seven\*."]
        settle_threads()

        work_after(minutes=3)
        assert "Doors at *seven*." in smtp.mail[1].text
        player.open(link_in(smtp.mail[1], "/mail/stop/"))
        player.press("Stop the mail")
        player.is_at("Your mail is stopped")
        assert subscribing.pace_of(game.player) == "never"
