from datetime import date

import pytest
from django.urls import reverse

from chronicle.members.services import enrol, remove
from chronicle.models import Chronicle, Role
from downtime.models import District
from tests.support.filling import fill, form_on, words
from tests.support.game import Game


def found(game, **typed):
    typed = {"name": "Ashes of Denver", "with_penance": [], **typed}
    return fill(game.client(game.player), reverse("new_chronicle"), **typed)


def change(game, **typed):
    return fill(game.client(game.storyteller), game.url("settings"), **typed)


def test_whoever_founds_a_chronicle_is_its_storyteller_and_gains_nothing_elsewhere(game):
    page = found(game, book="live", start="1888-08-31", systems=["influence"])
    made = Chronicle.objects.get(slug="ashes-of-denver")
    assert "Ashes of Denver has begun." in words(page)
    assert (made.rulebook, made.night, made.systems) == ("live", date(1888, 8, 31), ["influence"])
    roles = game.player.user.memberships.values_list("chronicle__slug", "role")
    assert dict(roles) == {"canyon": Role.PLAYER, made.slug: Role.STORYTELLER}
    assert not District.rows_of(made.pk).exists()


def test_a_new_chronicle_can_start_from_the_ten_districts_of_penance(game):
    found(game, slug="ashes", with_penance="on")
    assert District.rows_of(Chronicle.objects.get(slug="ashes").pk).count() == 10


@pytest.mark.parametrize(("name", "slug"), [("Canyon", "canyon-2"), ("Ночь", "chronicle")])
def test_an_address_left_empty_is_made_from_the_name_and_is_free(game, name, slug):
    assert found(game, name=name).request["PATH_INFO"] == f"/c/{slug}/"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"slug": "canyon"}, "Another chronicle already has the address “canyon”."),
        ({"slug": "Two Words"}, "Use lower-case letters, digits and hyphens."),
        ({"start": "9999-12-31"}, "The latest year is 8999."),
        ({"start": "1994-02-30"}, "Write the date as year-month-day"),
        ({"time_zone": "Mars/Olympus"}, "Choose a time zone from the list"),
        ({"pace": "schedule", "turn_days": []}, "Choose at least one day"),
    ],
)
def test_a_refused_founding_says_why_and_keeps_the_name(game, typed, answer):
    page = found(game, **typed)
    assert answer in words(page)
    assert form_on(page)["name"] == ["Ashes of Denver"]
    assert Chronicle.objects.count() == 1


def test_a_double_send_founds_one_chronicle(game):
    client, url = game.client(game.player), reverse("new_chronicle")
    form = form_on(client.get(url)) | {"name": "Ashes", "with_penance": []}
    assert [client.post(url, form).url for _ in range(2)] == ["/c/ashes/"] * 2
    assert Chronicle.objects.count() == 2


def test_the_lobby_lists_the_chronicles_she_is_still_in(game):
    other, client = Game("elsewhere"), game.client(game.player)
    guest = enrol(other.storyteller, game.player.user, Role.AUDITOR)
    assert all(name in words(client.get("/")) for name in ("Canyon", "Elsewhere"))
    remove(other.storyteller, guest)
    assert client.get("/").url == game.url("home")


def test_changed_settings_are_journaled_with_before_and_after(game):
    change(game, name="Gulch", time_zone="denver")
    lines = set(game.last_entry().lines.values_list("field", "before", "after"))
    assert lines == {("name", "Canyon", "Gulch"), ("time_zone", "UTC", "America/Denver")}
    assert not game.differences()


def test_saving_the_settings_untouched_writes_no_entry(game):
    last = game.last_entry()
    assert "Settings saved." in words(change(game))
    assert game.last_entry() == last


def test_the_schedule_runs_only_while_it_is_chosen(game):
    change(game, pace="schedule", turn_hour="4")
    assert game.chronicle.next_turn_at.hour == 4
    change(game, pace="hand")
    assert game.chronicle.next_turn_at is None


def test_an_old_form_does_not_undo_a_colleagues_change(game):
    client, url = game.client(game.storyteller), game.url("settings")
    old = form_on(client.get(url))
    change(game, feeding="per_game")
    client.post(url, old | {"name": "Gulch"})
    assert (game.chronicle.name, game.chronicle.feeding) == ("Gulch", "per_game")


def test_two_changes_cannot_together_leave_a_schedule_with_no_days(game):
    client, url = game.client(game.storyteller), game.url("settings")
    old = form_on(client.get(url))
    change(game, turn_days=[])
    assert "Choose at least one day" in words(client.post(url, old | {"pace": "schedule"}))
    assert not game.chronicle.automatic
