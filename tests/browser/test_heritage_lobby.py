from playwright.sync_api import expect

from tests.support.heritage import heritage_game


def test_two_members_start_a_legacy_and_sit_down_to_it(visit):
    game = heritage_game()
    host = visit().sign_in(game.storyteller)
    host.go("Game", "Heritage")
    host.fill({"Name of the legacy": "The Long Night"})
    host.press("Start it")
    host.is_at("The Long Night")
    host.field("Player 2").select_option(label="Player")
    host.field("Player 3").select_option(label="Open to anyone")
    host.page.get_by_label("Dealt at random").check()
    host.press("Set the table")
    host.sees("Invited", "Open seat")
    host.press("Use the computer : an open seat")
    host.sees("The Automaton")

    guest = visit(laptop=True, theme="light").sign_in(game.player)
    guest.follow("An invitation to Heritage")
    guest.press("Accept")
    assert "/heritage/games/" in guest.page.url

    expect(host.main).to_contain_text("Round 1")
    host.click(host.page.get_by_text("If someone cannot go on"))
    host.press("Abandon the game")
    host.sees("Abandoned in round 1", "The next game")
