"""Exports for every reader, and the furnished chronicle once its makers have gone."""

from chronicle.members.services import appoint
from chronicle.models import Member, Role
from desk.exports.files import FILES
from desk.leaving.services import delete_account
from desk.plots.shutting import shut_out
from sheets.notes.services import add_note
from tests.guards.crawl import crawl
from tests.guards.house import body, mark
from tests.guards.routes import PAGES


def test_each_file_of_a_live_chronicle_holds_only_what_its_reader_may_see(live_game):
    game = live_game
    ada = game.character(mark("name"), sire=mark("sire"))
    game.character(mark("unrevealed"), player=None, revealed=False)
    add_note(game.narrator, ada, mark("note"))
    add_note(game.storyteller, ada, mark("plot"), plot_secret=True)
    shut, other = game.member("shut", Role.STORYTELLER), game.member("other")
    shut_out(game.storyteller, shut, ada)
    hers = {"name", "sire"}
    may_know = {
        game.storyteller: hers | {"unrevealed", "note", "plot"},
        game.narrator: hers | {"unrevealed", "note", "plot"},
        game.auditor: hers | {"unrevealed", "note"},
        game.player: hers,
        shut: {"unrevealed"},
        other: set(),
    }
    for reader, known in may_know.items():
        client = game.client(reader)
        for form in FILES:
            text = body(client.get(game.url("export_file", form)))
            found = {name for name in may_know[game.storyteller] if mark(name) in text}
            assert found <= known, (reader, form)
            # Nobody has earned any XP, so its log is no control.
            assert form == "xp" or found >= known - {"note", "plot"}, (reader, form)


def test_every_page_still_opens_and_the_audit_passes(house):
    leavers = [house.storyteller, house.owner, house.narrator, house.auditor, house.coterie_mate]
    for place in Member.objects.filter(user=house.storyteller.user):
        heir = place.chronicle.members.filter(user=house.other_player.user).first()
        appoint(place, heir or house.live.member("heir"), Role.STORYTELLER)

    for member in leavers:
        delete_account(Member.objects.get(pk=member.pk).user)

    pages = crawl(house, "other_player")
    assert house.differences() == []
    # The client raises whatever a view raises. Their drafts, feeds and passes are rightly gone.
    opened = {url for url, (response, _) in pages.items() if response.status_code == 200}
    plain = [
        route
        for route in PAGES
        if "storyteller" in route.get and not (route.ids_in_address or route.prepare)
    ]
    wanted = {route.url(house) for route in plain if route.in_chronicle and route.get_status == 200}
    assert wanted | {house.url("sheet", house.ada.pk)} <= opened
    assert "A former member" in pages[house.url("audit")][1]
