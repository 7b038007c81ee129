"""How the Salon's entries read in the journal and in a character's history."""

from salon.offices.models import Tenure, Term
from tests.desk.checks.steps import punish
from tests.salon.status.steps import an_entry, grants, kindred, seat
from tests.support.filling import words


def read(game, member, name, *args, **query):
    return game.client(member).get(game.url(name, *args), query)


def test_a_boons_lines_say_what_happened_and_lead_to_the_boon(game):
    ada, bea = kindred(game, "Ada", 2), kindred(game, "Bea", player=None)
    boon = punish(game, bea, ada, bea)
    page = read(game, game.auditor, "entry", game.last_entry().pk)
    assert "punished as broken" in words(page)
    assert "punished as broken no → yes" not in words(page)
    assert game.url("boon", boon.pk) in page.text


def test_a_grant_shows_no_line_for_the_empty_row_that_it_fills(live_game):
    ada = kindred(live_game, "Ada")
    grants(live_game, ada)
    page = words(read(live_game, live_game.player, "history", ada.pk, kind="status"))
    assert "Exalted (Status) 0 → 1" in page
    assert "0 → 0" not in page


def test_her_history_filters_by_office_and_a_past_sheet_has_only_those_she_held(game):
    ada = kindred(game, "Ada")
    seat(game, ada, "Harpy")
    page = read(game, game.player, "history", ada.pk, kind="office")
    assert {told.line.kind for story in page.context["stories"] for told in story.lines} == {
        "office"
    }
    assert "Offices" in read(game, game.player, "past_sheet", ada.pk).context["belongings"]
    with an_entry(game) as entry:
        entry.set(Term.objects.get(), "tenure", Tenure.STEPPED_DOWN.value)
    assert "Offices" not in read(game, game.player, "past_sheet", ada.pk).context["belongings"]
