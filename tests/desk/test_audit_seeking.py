"""The audit reads its filters from different indexes, and must find the same lines in each."""

from datetime import UTC, datetime

from chronicle.clock import stopped_at
from desk.audit import views
from sheets.purse.services import spend


def pay_on(game, ada, day):
    with stopped_at(datetime(2031, 5, day, 12, tzinfo=UTC)):
        spend(ada.player, ada, 1_00)
    return game.last_entry()


def listed(game, query):
    client, found = game.client(game.auditor), []
    while query:
        page = client.get(game.url("audit") + query).context
        found += [story.entry for story in page["stories"]]
        query = page["page"].further
    return found


def test_dates_hold_from_page_to_page_though_the_clock_was_put_back(game, monkeypatch):
    monkeypatch.setattr(views, "LINES_ON_A_PAGE", 1)
    ada = game.character(purse=2000_00)
    _, first, _, second, third, _ = (pay_on(game, ada, day) for day in (1, 2, 9, 3, 2, 9))
    for narrowed in ("", "&kind=money", "&character=Ada"):
        assert listed(game, f"?since=2031-05-02&until=2031-05-03{narrowed}") == [
            third,
            second,
            first,
        ]
    assert listed(game, "?since=2031-05-05&until=2031-05-06") == []
