"""A new storyteller's first steps."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle import clock
from chronicle.members.services import invite, remove
from chronicle.models import Role
from desk.checklist.reading import leads_home, progress_of
from desk.games.planning import cancel_game, open_doors
from desk.imports import jobs
from desk.imports.models import Claimant
from desk.tasks import settle_due
from tests.downtime.steps import configure
from tests.support import evenings
from tests.support.filling import said, words
from tests.support.game import Game, fresh, post


def left(game):
    return {step.key: step for step in progress_of(fresh(game.storyteller)).left}


def press(game, do, **more):
    return post(game.client(game.storyteller), game.url("first_steps_button"), {"do": do, **more})


def read(game, name):
    return words(game.client(game.storyteller).get(game.url(name)))


def test_each_step_is_ticked_by_doing_it(game):
    remove(game.storyteller, game.player)
    acts = {
        "characters": lambda: game.character("The Prince", player=None),
        "town": game.town,
        "pace": lambda: configure(game, automatic=True),
        "invitations": lambda: setattr(game, "player", game.member("robin")),
        "seats": game.character,
        "calendar": lambda: setattr(game, "evening", evenings.planned(game)),
        "doors": lambda: open_doors(game.storyteller, game.evening),
    }
    for done, act in enumerate(acts.values()):
        assert list(left(game)) == list(acts)[done:]
        assert leads_home(game.chronicle.pk)
        act()
    assert not left(game) and "First steps" not in read(game, "home")


@pytest.mark.parametrize(
    ("terms", "has", "lacks"),
    [
        ({"book": "karmic"}, {"types", "chapter"}, set()),
        ({"systems": ["hunting"]}, {"town"}, {"types", "chapter"}),
        ({"book": "live", "systems": []}, {"characters"}, {"town", "types", "chapter"}),
    ],
)
def test_the_steps_suit_her_rulebook_and_systems_and_each_link_opens(db, terms, has, lacks):
    game = Game(**terms)
    steps, client = left(game), game.client(game.storyteller)
    assert has <= set(steps) and not lacks & set(steps)
    assert {client.get(step.url, follow=True).status_code for step in steps.values()} == {200}


def test_a_step_follows_what_she_has_begun(game):
    remove(game.storyteller, game.player)
    invite(game.storyteller, Role.PLAYER, days=7)
    source, evening = jobs.start(game.storyteller, "ours.gex"), evenings.planned(game)
    now = clock.now()
    named = Claimant.objects.create(
        chronicle=game.chronicle, name="Robin", token="t", issued_at=now, expires_at=now
    )
    steps = left(game)
    assert steps["characters"].url == game.url("import", source.pk)
    assert "nobody has joined" in steps["invitations"].why
    assert "1 player from your file" in steps["claims"].why
    assert steps["doors"].url == game.url("game", evening.pk)

    cancel_game(game.storyteller, evening)
    named.member = game.member("robin")
    named.save()
    assert "calendar" in left(game) and "claims" not in left(game)


def test_a_skipped_step_can_be_restored(game):
    assert press(game, "skip", step="town", home="on").url == game.url("home")
    assert "town" not in left(game) and "Lay out the town Skipped" in read(game, "home")
    assert press(game, "restore", step="town").url == game.url("first_steps")
    assert "town" in left(game)


def test_skipping_the_last_step_puts_the_list_away(game):
    answers = [press(game, "skip", step=key) for key in left(game)]
    assert "That was the last" in said(answers[-1])[0]
    assert not leads_home(game.chronicle.pk)


def test_the_list_is_put_away_and_brought_back_for_this_chronicle_alone(game, live_game):
    press(game, "put_away")
    assert "First steps" not in read(game, "home") and "First steps" in read(live_game, "home")
    assert "Show on the home page" in read(game, "first_steps")
    press(game, "bring_back")
    assert "First steps" in read(game, "home")


@pytest.mark.parametrize(("do", "step"), [("skip", "dance"), ("dance", "town"), ("", "")])
def test_an_unknown_button_is_refused(game, do, step):
    before = left(game)
    assert said(press(game, do, step=step)) == ["Press one of the buttons on the page."]
    assert left(game) == before


def test_a_night_turned_by_the_schedule_or_with_nobody_playing_is_not_play(live_game):
    game = live_game
    game.turn()
    assert leads_home(game.chronicle.pk)
    game.character()
    assert not leads_home(game.chronicle.pk)

    other = Game("other", book="live")
    other.character()
    with clock.stopped_at(clock.now() + timedelta(days=1)):
        settle_due()
    assert other.chronicle.night > other.chronicle.started and leads_home(other.chronicle.pk)


def test_the_home_page_of_a_chronicle_in_play_reads_no_step(game):
    evenings.opened(game)
    client = game.client(game.storyteller)
    with CaptureQueriesContext(connection) as made:
        assert client.get(game.url("home")).context["progress"] is None
    assert sum("desk_checklist" in query["sql"] for query in made) == 1


def test_an_upgrade_puts_the_list_away_where_there_are_players_and_characters(game, live_game):
    game.character()
    import_module("desk.migrations.0009_first_steps_and_tick").spare_those_in_play(apps, None)
    assert [leads_home(each.chronicle.pk) for each in (game, live_game)] == [False, True]


@pytest.mark.parametrize("name", ["members", "claim_links"])
def test_she_is_warned_before_sending_a_link_that_only_this_computer_can_open(game, settings, name):
    settings.ALLOWED_HOSTS, now = ["*"], clock.now()
    invite(game.storyteller, Role.PLAYER, days=7)
    Claimant.objects.create(chronicle=game.chronicle, name="Robin", issued_at=now, expires_at=now)
    client = game.client(game.storyteller)
    for host, warned in (("127.0.0.1:8000", True), ("ledger.example.org", False)):
        page = client.get(game.url(name), headers={"host": host})
        assert ("work only on this computer" in words(page)) == warned


def test_imported_sheets_can_be_handed_over_from_the_step_that_asks_for_it(game):
    assert not left(game)["seats"].otherwise
    game.character("The Prince", player=None)
    assert left(game)["seats"].otherwise.url == game.url("roster")
    assert "Already has a sheet? Open it and press Edit" in read(game, "first_steps")


@pytest.mark.parametrize(("book", "takes"), [("live", True), ("table", False)])
def test_grapevine_is_offered_only_to_a_rulebook_that_takes_it(db, book, takes):
    game = Game(book=book)
    assert ("Grapevine" in left(game)["characters"].why) == takes
    assert ("Bring in a Grapevine" in read(game, "imports")) == takes
