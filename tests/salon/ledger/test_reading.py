"""Who reads the ledger, and what it keeps from them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.models import Period
from chronicle.periods.models import Stage
from desk.plots.shutting import shut_out
from salon.actions.models import Cover
from salon.ledger import ceding, history
from salon.ledger.reading import nameable
from sheets.models import State
from sheets.seats.rules import spheres
from tests.salon.ledger.steps import becomes, earns, falls, holder, house_rule, pays, set_details
from tests.support.filling import words

PAGES = (
    ("ledger", {}),
    ("ledger", {"view": "table"}),
    ("ledger", {"q": "street"}),
    ("sphere", {"sphere": "Street"}),
    ("sphere_history", {"sphere": "Street"}),
)


@pytest.fixture
def ada(game):
    return holder(game, "Ada", player=game.player, acknowledged=True, Street=2)


def read(game, member):
    client = game.client(member)
    return [client.get(game.url(name), query) for name, query in PAGES]


def conceals(game, *characters):
    """As a released period leaves it. tests/salon/actions covers how it comes to be."""
    now = game.last_entry().at
    period = Period.objects.create(
        chronicle=game.chronicle, stage=Stage.RELEASED, name="March", opened_at=now, deadline=now
    )
    for each in characters:
        terms = {"character": each, "sphere": "Street", "period": period, "points": 1}
        Cover.objects.create(chronicle=game.chronicle, **terms)


def test_only_the_acknowledged_read_it_unless_house_rules_say_otherwise(game, ada):
    bea = holder(game, "Bea", player=game.member("new"), Street=1)
    pages = [words(page) for page in read(game, bea.player)]
    assert all("shut to you" in page and "Ada" not in page for page in pages)
    assert "Cede" in pages[0] and "Hear what the corners are saying" in pages[3]
    assert nameable(game.chronicle, bea) == []
    house_rule(game, "seats.acknowledged_only", False)
    assert all("Ada" in words(page) for page in read(game, bea.player))
    assert [each.name for each in nameable(game.chronicle, bea)] == ["Ada"]


def test_a_character_who_has_left_play_no_longer_opens_it(game, ada):
    becomes(game, ada, State.RETIRED)
    assert "shut to you" in words(read(game, game.player)[0])


def test_players_read_public_names_and_staff_true_ones(game, ada):
    holder(game, "Zenobia", known_as="The Widow", Street=3)
    for page in read(game, game.player):
        assert "The Widow" in page.text and "Zenobia" not in page.text
    assert all("Zenobia" in page.text for page in read(game, game.auditor))


@pytest.mark.parametrize("veil", ["Concealed", "Unrevealed"])
def test_a_hidden_holder_is_a_seat_held_with_no_name(game, ada, veil):
    hidden = holder(
        game, "Aaron", player=game.member("sly"), revealed=veil == "Concealed", Street=3
    )
    holder(game, "Zed", Street=3)
    earns(game, hidden, "Street")
    conceals(game, *([hidden] if veil == "Concealed" else []))
    pages = read(game, game.player)
    for page in pages:
        assert "Aaron" not in page.text and f"/characters/{hidden.pk}/" not in page.text
    assert "3 Zed 3 No name given 3 1 empty seat" in words(pages[3])
    assert "4 No name given Earned, unpaid" in words(pages[3])
    assert [each.name for each in history.events(game.player, "Street")] == ["Zed", "Ada"]
    assert [each.name for each in nameable(game.chronicle, ada, "Street")] == ["Zed"]
    found = game.client(game.player).get(game.url("ledger"), {"q": "aaron"})
    assert "No seat matches" in words(found)
    assert f"Aaron {veil}" in words(read(game, game.narrator)[3])


def test_concealing_hides_her_in_that_sphere_until_the_next_period_is_released(game, ada):
    bea = holder(game, "Bea", Street=3, Media=1)
    conceals(game, bea, ada)
    assert [each.sphere for each in nameable(game.chronicle, ada)] == ["Media"]
    assert "Ada Concealed" in words(read(game, game.player)[3])
    conceals(game)
    assert [each.sphere for each in nameable(game.chronicle, ada)] == ["Media", "Street"]


def test_house_rules_can_name_those_who_concealed(game, ada):
    conceals(game, holder(game, "Bea", Street=3))
    house_rule(game, "seats.hides_concealed", False)
    assert "Bea" in words(read(game, game.player)[0])


def test_a_spheres_history_tells_each_move_and_keeps_reasons_and_quiet_ends_for_staff(game, ada):
    bea = holder(game, "Bea", Street=3)
    earns(game, ada, "Street")
    pays(game, ada, "Street")
    falls(game, ada, "Street")
    ceding.accept(game.player, ceding.offer(game.storyteller, bea, "Street", ada))
    becomes(game, bea, State.DESTROYED)
    told = history.events(game.player, "Street")
    assert [f"{each.name} {each.what}" for each in reversed(told)] == [
        "Ada entered the ledger at 2",
        "Bea entered the ledger at 3",
        "Ada earned 3",
        "Ada paid for 3",
        "Ada lost 3 and fell to 2",
        "Ada earned 3 by cession",
        "Bea ceded 3 and fell to 2",
    ]
    assert not any(each.reason or each.entry_id for each in told)
    latest = history.events(game.auditor, "Street")[0]
    assert (latest.what, latest.reason) == ("left play", "In play")


def test_an_unacknowledged_reader_learns_of_no_sphere_from_another_sheet(game, ada):
    holder(game, "Bea", Smuggling=1)
    assert "Smuggling" in words(read(game, game.player)[0])
    set_details(game, ada, acknowledged=False)
    assert "Smuggling" not in words(read(game, game.player)[0])


def test_two_hundred_characters_cost_no_more_queries_than_twenty_and_stay_readable(game, ada):
    names = spheres(game.chronicle.book)

    def add(numbers):
        for n in numbers:
            levels = {("influence", "Street"): 1 + n % 2, ("influence", names[n % 11]): 1}
            holder(game, f"Holder {n}", xp=0, traits=levels)

    def queries():
        with CaptureQueriesContext(connection) as made:
            pages = [*read(game, game.player), *read(game, game.storyteller)]
        return len(made), pages[0].context["drawings"]

    add(range(19))
    few, _ = queries()
    add(range(19, 199))
    many, drawings = queries()
    assert many == few
    street = next(each for each in drawings if each.ladder.sphere == "Street")
    assert [line.text for line in street.bands[3].lines] == ["Ada (you)", "Holder 1", "and 98 more"]
    assert max(each.height for each in drawings) < street.width


def test_staff_who_are_offered_a_level_read_no_true_name_that_they_are_shut_out_of(game):
    giver = holder(game, "Zenobia", known_as="The Widow", Street=3)
    ceding.offer(game.storyteller, giver, "Street", holder(game, "Bea", player=game.narrator))
    shut_out(game.storyteller, game.narrator, giver)
    page = words(game.client(game.narrator).get(game.url("sphere"), {"sphere": "Street"}))
    assert "The Widow offers Street 3 to Bea" in page and "Zenobia" not in page


def test_a_holder_is_counted_once_whether_or_not_she_has_paid(game, ada):
    earns(game, ada, "Street")
    earns(game, holder(game, "Bea"), "Street")
    page = game.client(game.storyteller).get(game.url("ledger"))
    assert "Street 2 holders" in words(page)
    assert "Street as a ladder: 1 held, 2 reserved, 5 empty" in page.text
