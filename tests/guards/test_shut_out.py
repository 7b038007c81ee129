"""Staff who also play: shut out of characters or a plot, or in a player's view."""

import pytest

from chronicle.models import Member, Role
from desk.plots import revealing, shutting
from sheets.models import Character
from tests.guards.crawl import crawl
from tests.guards.house import mark, undone
from tests.guards.ids import Id
from tests.guards.routes import FORMS
from tests.guards.routes.row import SCENE_RUNNERS, STAFF
from tests.guards.tables import changed_since, everything
from tests.guards.test_secrets import KNOWS, SECRETS
from tests.support.game import fresh

# A draft is not yet a character, a secret is its plot's, and a raised hand is its player's.
NO_CHARACTERS = {"draft", "plotknown", "raisedhand"}
HERS = KNOWS["owner"] - KNOWS["coterie_mate"] - NO_CHARACTERS | {"note", "plot", "spender"}
OF_THE_PLOT = {"plotname", "plotsummary", "plotlog", "plotunknown", "plotknown"}
WAYS_TO_HER = ("character_id", "debtor_id", "tenant_id", "proposer_id", "giver_id", "claimant_id")


def marks_in(pages):
    return {name: url for url, (_, text) in pages.items() for name in SECRETS if mark(name) in text}


def statuses(pages):
    return {url: response.status_code for url, (response, _) in pages.items()}


def owners(house):
    """The marks are spread among all her characters, here and in the other chronicles."""
    return Character.objects.filter(player__user=house.owner.user)


def shut_out_of_the_owners(house, who):
    games = (house, house.live, house.karmic)
    keepers = [game.member("keeper", Role.STORYTELLER) for game in games]
    for keeper in keepers:
        reader = keeper.chronicle.members.get(user=getattr(house, who).user)
        for character in owners(house).filter(chronicle=keeper.chronicle):
            shutting.shut_out(keeper, reader, character)
    return keepers[0]


@pytest.mark.parametrize("who", STAFF)
def test_shut_out_she_finds_nothing_of_theirs_and_is_still_staff_to_the_rest(house, who):
    keeper = shut_out_of_the_owners(house, who)
    if who == "narrator":
        shutting.shut_out(keeper, house.narrator, house.plot)
    pages = crawl(house, who)
    found = marks_in(pages)
    hidden = HERS | OF_THE_PLOT if who == "narrator" else HERS
    assert {name: url for name, url in found.items() if name in hidden} == {}
    assert {"unrevealed", "staffnote", "coterie"} <= set(found)
    assert ("plotname" in found) == (who == "storyteller")
    assert "Widow" in pages[house.url("sheet", house.ada.pk)][1]


def is_about(thing, ids):
    if isinstance(thing, Character):
        return thing.pk in ids
    thing = getattr(thing, "filing", None) or getattr(thing, "terms", None) or thing
    return any(getattr(thing, way, None) in ids for way in WAYS_TO_HER)


@pytest.mark.parametrize("who", SCENE_RUNNERS)
def test_shut_out_she_changes_nothing_with_a_form_that_was_drawn_before(house, who):
    ids = set(owners(house).values_list("pk", flat=True))
    forms = []
    for route in FORMS:
        named = [*route.ids_in_address, *(v.of for v in route.form.values() if isinstance(v, Id))]
        if who not in route.post or route.prepare:
            continue
        if any(is_about(getattr(house, name), ids) for name in named):
            with undone():
                forms.append((route, house.valid_form(route, who)))
    assert len(forms) > 20
    shut_out_of_the_owners(house, who)
    before, acted = everything(), []
    for route, form in forms:
        with undone():
            response = house.browser(who).post(route.url(house), form, follow=True)
            if changed_since(before) or mark("name") in response.text:
                acted.append(str(route))
    assert acted == []


def test_in_a_players_view_a_storyteller_finds_exactly_what_she_would_as_a_player(house):
    revealing.reveal(house.storyteller, house.unknown_secret, [house.bea])
    as_player = crawl(house, "owner")
    Member.objects.filter(pk=house.owner.pk).update(role=Role.STORYTELLER)
    client = house.browser("owner")
    assert mark("plotunknown") in client.get(house.url("plot", house.plot.pk)).text
    client.post(house.url("players_view"), {"to": "player"})
    pages = crawl(house, "owner")
    assert marks_in(pages) == marks_in(as_player)
    assert KNOWS["owner"] <= set(marks_in(pages))
    assert statuses(pages) == statuses(as_player) | {house.url("players_view"): 200}
    ours = house.url("home")
    framed = {url for url, (_, text) in pages.items() if f'class="brand" href="{ours}"' in text}
    assert len(framed) > 100
    assert {url for url in framed if "Back to storyteller" not in pages[url][1]} == set()
    assert fresh(house.owner).role == Role.STORYTELLER
