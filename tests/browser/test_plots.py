"""A plot is begun and its secret revealed; a narrator who plays keeps out of it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")


def test_a_secret_reaches_a_narrators_character_while_its_plot_is_kept_from_her(visit, game):
    game.character("Nell", player=game.narrator)

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Game", "Plots")
    teller.follow("Begin a plot")
    teller.fill({"Name": "The dry well", "What is going on": "The Prince drained it."})
    teller.press("Begin it")
    teller.fill({"A character": "Ne"})
    expect(teller.page.locator("#character-options option")).to_have_attribute("value", "Nell")
    teller.press("Link")
    teller.follow("Write a secret")
    teller.fill({"Title": "The bucket", "What they learn": "It came up red."})
    teller.press("Save the secret")
    teller.field("Nell").check()
    teller.press("Reveal it")
    teller.follow("The dry well")
    teller.follow("Shut someone out")
    teller.field("Who").select_option(label="Narrator")
    teller.press("Shut her out")
    teller.sees("Narrator is shut out of The dry well")

    nell = visit().sign_in(game.narrator)
    nell.go("Game", "Plots")
    nell.sees("No plot is open")
    nell.click(nell.page.get_by_role("link", name="More"))
    nell.follow("A player's view")
    nell.press("Switch to a player's view")
    nell.follow("Nell has learned a secret")
    nell.sees("It came up red.")
    expect(nell.main).not_to_contain_text("dry well")

    nell.fill({"Your entry": "Whose blood?"})
    with nell.offline():
        nell.press("Save the entry")
    asked = []
    nell.page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    nell.page.get_by_role("link", name="More").click(no_wait_after=True)
    expect(nell.field("Your entry")).to_have_value("Whose blood?")
    nell.press("Save the entry")
    assert asked == ["beforeunload"]
    expect(nell.main.get_by_role("article").last).to_contain_text("Whose blood?")
    nell.press("Back to narrator")
    nell.go("Audit")
    nell.sees("Shut out of a plot")
