"""Pages that load only part of the cast say what they would if they loaded it all."""

import re

import pytest

from chronicle.periods.reading import current
from salon.actions.sitting import Sitting
from salon.offices import court, views
from salon.offices.precedence import Order
from salon.status.reading import standings
from sheets.models import Character, Trait
from sheets.seats import reading as seats
from sheets.seats import rules
from tests.salon.actions.steps import files, has_banked, holder
from tests.salon.offices.steps import house_rule, kindred, seat
from tests.support.filling import words


@pytest.mark.parametrize("office_first", [True, False])
def test_the_courts_pages_add_up_to_the_whole_order(game, monkeypatch, office_first):
    monkeypatch.setattr(views, "PLACES", 2)
    if game.chronicle.book.offices.office_before_status != office_first:
        house_rule(game, "offices.office_before_status", office_first)
    seat(game, kindred(game, "Zed", "Just"), "Sheriff")
    kindred(game, "Abe", "Just", "Feared", "Wise", known_as="Yan")
    kindred(game, "eve", "Just", "Feared", "Wise")
    kindred(game, "Fay", "Just")
    kindred(game, "Gus", acknowledged=False)
    kindred(game, "Hidden", "Just", revealed=False)
    reader, client = game.player, game.client(game.player)
    whole = Order(reader, court.sitting(reader)).whole()

    def listed(query):
        return [
            (row.number, row.name) for row in client.get(game.url("court") + query).context["rows"]
        ]

    paged = [row for page in (1, 2, 3, 4) for row in listed(f"?page={page}")]
    assert paged == [(place.number, place.public_name) for place in whole]
    first = [(1, "Zed"), (2, "eve"), (2, "Yan")]
    first = first if office_first else [(1, "eve"), (1, "Yan"), (3, "Zed")]
    assert paged == [*first, (4, "Fay"), (None, "Gus")]
    known = standings(game.chronicle, reader)
    assert [place.permanent for place in whole] == [known[place.pk].permanent for place in whole]
    assert listed("?q=gus") == [(None, "Gus")]
    assert listed("?q=abe") == []


def test_a_few_holders_are_read_as_they_are_among_all(game):
    ada, bea = holder(game, "Ada", Police=2, Street=1), holder(game, "Bea", Police=2, Media=1)
    for her, name in ((ada, "Église"), (bea, "église")):
        Trait.objects.create(
            chronicle=game.chronicle, character=her, group="influence", name=name, rating=1
        )
    chronicle = game.chronicle
    everyone = seats.holders(chronicle)
    assert seats.holders(chronicle, among=[bea.pk]) == [it for it in everyone if it.name == "Bea"]
    assert [it.sphere for it in seats.holders(chronicle, "ÉGLISE")] == ["Église", "Église"]
    assert seats.taken(chronicle) == rules.taken(everyone)
    assert seats.spheres_in_play(chronicle) == [*rules.spheres(chronicle.book), "Église"]


def test_a_visitor_in_a_scarce_seat_takes_no_part_in_the_outcome(game):
    top = max(game.chronicle.book.seats.limits)
    sitter, guest = holder(game, "Sitter", Police=top), holder(game, "Guest", Media=top)
    Character.objects.filter(pk=guest.pk).update(visiting=True)
    part = Sitting(game.chronicle, current(game.chronicle), including=())
    assert list(part.outcome.standings) == [(sitter.pk, "Police")]
    assert seats.levels(game.chronicle.pk) == [(sitter.pk, "Police", top, 0)]


def test_leaving_bystanders_out_changes_nobodys_outcome(game):
    top = max(game.chronicle.book.seats.limits)
    holder(game, "Sitter", Police=top)
    riser, lender = holder(game, "Riser", Police=top - 1), holder(game, "Lender", Police=2)
    target, bystander = (
        holder(game, "Target", Police=1),
        holder(game, "Bystander", Police=1, Media=1),
    )
    has_banked(game, riser, "Police", 99)
    files(game, riser, "Police", "attack", 1, target)
    files(game, lender, "Police", "lend", 2, riser)
    period = current(game.chronicle)
    whole, part = Sitting(game.chronicle, period), Sitting(game.chronicle, period, including=())
    kept = {place: it for place, it in whole.outcome.standings.items() if place[0] != bystander.pk}
    assert part.outcome.standings == kept
    assert kept[riser.pk, "Police"].waits == f"no seat is free at {top}"
    hers = Sitting(game.chronicle, period, riser.pk).funding.purses[riser.pk, "Police"]
    assert (len(hers), hers) == (2, whole.funding.purses[riser.pk, "Police"])

    client, review = game.client(game.storyteller), game.url("influence_review", period.pk)
    overview = client.get(review)
    assert "Bystander" not in words(overview)
    assert set(re.findall(r'href="\?sphere=(\w+)"', overview.text)) == {"Media", "Police"}
    assert "Bystander" in words(client.get(review + "?sphere=Police"))
    assert "Bystander" in words(client.get(review + "?q=byst"))
