"""The audit page, its spreadsheet, and a character's history."""

import csv
import io
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from chronicle.clock import stopped_at
from chronicle.journal.writing import SCHEDULE, Machine, open_entry
from chronicle.members.services import remove
from chronicle.models import Line
from desk.audit import spreadsheet
from downtime.holdings.rules import Tier
from downtime.night.services import turn_night
from sheets.experience.services import award_xp
from sheets.models import State
from sheets.purse.services import spend
from tests.downtime.steps import bank, claim, configure, mark, undo
from tests.support.filling import words
from tests.support.game import fresh, post


@pytest.fixture
def ada(game):
    return game.character(purse=2000_00)


def award(game, *characters, amount=2, reason="Well played", **more):
    award_xp(game.storyteller, characters, Decimal(amount), category="Story", reason=reason, **more)
    return game.last_entry()


def pay(game, character, cents=1_00, **why):
    spend(character.player, character, cents, **why)
    return game.last_entry()


def audit(game, **filters):
    return game.client(game.auditor).get(game.url("audit"), filters)


def entries(page):
    return [story.entry for story in page.context["stories"]]


def lines(page):
    return [told for story in page.context["stories"] for told in story.lines]


def sheet(game, **filters):
    response = game.client(game.auditor).get(game.url("audit_csv"), filters)
    text = b"".join(response.streaming_content).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_the_audit_shows_who_why_before_and_after_newest_first(game, ada):
    awarded, paid = award(game, ada, staff_note="Hush"), pay(game, ada)
    page = audit(game)
    assert entries(page)[:2] == [paid, awarded]
    assert lines(page)[0].shown == ("Purse", "$2,000.00", "$1,999.00", "−$1.00")
    for text in ("Player, as player", "Well played", "Staff note: Hush"):
        assert text in page.text


def test_a_first_value_stands_alone_and_a_later_one_follows_the_old(game, ada):
    for concept in ("Night nurse", "Grave digger"):
        with open_entry(game.storyteller, "sheet.edit", "Edited") as entry:
            entry.set(entry.load(ada), "concept", concept)
    page = words(audit(game))
    assert "Concept Night nurse → Grave digger" in page
    assert page.count("Concept Night nurse") == 2
    assert "— →" not in page


def test_filters_by_character_and_kind_combine(game, ada):
    bea = game.character("Bea")
    both = award(game, ada, bea)
    award(game, bea)
    pay(game, ada)
    page = audit(game, character="ada", kind="xp")
    assert entries(page) == [both]
    assert {told.character for told in lines(page)} == {"Ada"}


def test_the_actor_is_a_member_past_or_present_or_the_schedule(game, ada):
    paid = pay(game, ada)
    night, _ = turn_night(Machine(ada.chronicle_id, SCHEDULE), game.chronicle.night)
    remove(game.storyteller, game.player)
    assert entries(audit(game, actor="player")) == [paid]
    assert entries(audit(game, actor="The schedule")) == [night]


def test_dates_are_whole_days_in_the_chronicles_time_zone(game, ada):
    configure(game, time_zone="America/Denver")
    paid = []
    # In June, Denver's midnight is 06:00 UTC.
    for day, hour, minute in ((2, 5, 59), (2, 6, 0), (3, 5, 59), (3, 6, 0)):
        with stopped_at(datetime(2020, 6, day, hour, minute, tzinfo=UTC)):
            paid.append(pay(game, ada))
    assert entries(audit(game, since="2020-06-02", until="2020-06-02")) == [paid[2], paid[1]]


def test_overrides_reversals_and_own_characters_are_marked_and_can_be_picked_out(game, ada):
    slip = award(game, ada)
    mended = undo(game, slip)
    mark(game, ada, State.DESTROYED)
    override = mark(game, ada, State.IN_PLAY)
    own = game.character("Hers", player=game.storyteller)
    made, favour = game.last_entry(), award(game, own)

    for marked, found, tags in (
        ("reversals", [mended, slip], ["Reversal", "Reversed"]),
        ("overrides", [override], ["Override"]),
        ("own", [favour, made], ["Own character"]),
    ):
        page = audit(game, marked=marked)
        assert entries(page) == found
        assert all(f">{tag}</span>" in page.text for tag in tags)


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ({"character": "Nobody"}, "No one character is called"),
        ({"actor": "Nobody"}, "No member is called"),
        ({"actor": "a\0b"}, "Null characters"),
        ({"kind": "luck"}, "Select a valid choice"),
        ({"since": "yesterday"}, "year-month-day"),
        ({"until": "9999-12-31"}, "latest year"),
        ({"since": "2020-06-02", "until": "2020-06-01"}, "before the first date"),
    ],
)
def test_a_bad_filter_is_explained_on_the_page_and_for_the_download(game, filters, said):
    assert said in audit(game, **filters).text
    assert said in game.client(game.auditor).get(game.url("audit_csv"), filters, follow=True).text


def test_another_chronicle_is_in_neither_the_page_nor_the_file(game, live_game):
    award(live_game, live_game.character("Stranger"))
    assert "Nothing matches" in audit(game, kind="xp").text
    assert sheet(game, kind="xp") == []


def test_a_nights_payouts_are_folded_away_until_asked_for(game, ada):
    night, _ = game.turn()

    def fields(page):
        return [told.line.field for told in lines(page) if told.line.entry_id == night.pk]

    assert fields(audit(game)) == ["night"]
    assert fields(audit(game, character="Ada")) == ["purse", "blood"]
    whole = game.client(game.auditor).get(game.url("entry", night.pk))
    assert fields(whole) == ["night", "purse", "blood"]


def test_paging_keeps_the_filter_and_shows_each_line_once_while_play_goes_on(game, ada):
    paid = [pay(game, ada) for _ in range(60)]
    first = audit(game, actor="Player")
    pay(game, ada)
    second = game.client(game.auditor).get(game.url("audit") + first.context["page"].further)
    assert len(entries(first)) == 50
    assert entries(first) + entries(second) == paid[::-1]
    assert second.context["page"].further == ""


def test_markup_in_a_name_or_a_reason_stays_plain_text(game):
    award(game, game.character("<i>Ada</i>"), reason="<i>why</i>", staff_note="<i>note</i>")
    page = audit(game).text
    assert all(f"&lt;i&gt;{text}&lt;/i&gt;" in page for text in ("Ada", "why", "note"))
    assert "<i>" not in page


def test_the_file_has_every_line_once_oldest_first(game, ada, monkeypatch):
    game.turn()
    monkeypatch.setattr(spreadsheet, "LINES_AT_A_TIME", 4)
    expected = Line.objects.order_by("pk").values_list("entry_id", "kind")
    assert [(int(row["entry"]), row["kind"]) for row in sheet(game)] == list(expected)


def test_amounts_in_the_file_are_numbers(game, ada):
    pay(game, ada, 1200_50)
    award(game, ada, amount="1.5")
    figures = [(row["before"], row["after"], row["change"]) for row in sheet(game, character="Ada")]
    assert figures[-3:] == [("2000.00", "799.50", "-1200.50"), *[("0", "1.5", "1.5")] * 2]
    assert ("0.00", "120.00", "") in figures


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "\t=1+1"])
def test_text_that_a_spreadsheet_would_run_is_made_inert(game, text):
    award(game, game.character(text), reason=text, staff_note=text)
    row = sheet(game, kind="xp")[0]
    assert [row[name] for name in ("character", "reason", "staff_note")] == [f"'{text}"] * 3


def test_the_file_keeps_prose_whole_and_links_a_reversal_to_its_original(game, ada):
    slip = award(game, ada, reason='Café, "late"\nand long')
    mended = undo(game, slip)
    first, *_, last = sheet(game, kind="xp")
    assert (first["reason"], first["reversed_by"]) == (slip.reason, str(mended.pk))
    assert last["reverses"] == str(slip.pk)


def test_a_storyteller_reverses_from_the_page_with_a_reason(game, ada):
    slip, client = award(game, ada), game.client(game.storyteller)
    url = game.url("reverse", slip.pk)
    assert url in client.get(game.url("entry", slip.pk)).text
    above, button, _ = client.get(url).text.partition("Reverse it")
    assert button and slip.title in above
    assert "required" in post(client, url, {"reason": ""}).context["form"].errors["reason"][0]
    assert fresh(ada).xp_unspent == 2

    page = post(client, url, {"reason": "A slip"}, follow=True)
    assert (page.context["entry"].reverses, fresh(ada).xp_unspent) == (slip, 0)


def test_the_page_names_an_obstacle_before_and_after_she_tries(game, ada):
    site = game.town()[0]
    url = game.url("reverse", bank(game, ada, site, 3).pk)
    claimed, client = claim(game, ada, site, Tier.REGULAR), game.client(game.storyteller)
    said = f"Entry {claimed.pk} (Claimed Regular at Diner) relies on this"
    assert said in client.get(url).text
    assert said in post(client, url, {"reason": "A slip"}).text
    assert game.last_entry() == claimed


@pytest.mark.parametrize("role", ["auditor", "narrator", "player"])
def test_nobody_else_reverses(game, ada, role):
    url = game.url("reverse", award(game, ada).pk)
    assert post(game.client(getattr(game, role)), url, {"reason": "Mine"}).status_code == 403
    assert fresh(ada).xp_unspent == 2


def test_a_players_history_has_her_lines_and_no_one_elses_and_no_staff_note(game, ada):
    bea = game.character("Beatrix", player=game.member("other"))
    shared = award(game, ada, bea, staff_note="Hush")
    client, url = game.client(game.player), game.url("history", ada.pk)
    page = client.get(url).text
    assert "Well played" in page
    assert "Hush" not in page
    assert "Beatrix" not in page
    assert entries(client.get(url, {"kind": "xp"})) == [shared]
    assert client.get(game.url("history", bea.pk)).status_code == 404
