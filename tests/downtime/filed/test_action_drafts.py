from datetime import timedelta

import pytest

from chronicle import clock
from downtime.filed import drafts, services
from downtime.filed.display import pocket_of
from downtime.filed.models import ActionDraft, Filing
from tests.support.filings import filed
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post
from tests.support.periods import closed, opened

TEXT = "She watches the depot."


class Desk:
    def __init__(self, game):
        self.ada = game.character(traits={"Contacts": 2})
        self.period, self.client = opened(game, "Spring"), game.client(game.player)
        self.url = game.url("write_filing", self.period.pk, self.ada.pk, 1)

    def keep(self, text, writer, version=0, stroke=1):
        pen = {"writer": writer, "version": version, "stroke": stroke}
        return self.client.post(self.url, {"do": "keep", "words": text, **pen}).json()

    def file(self, **more):
        return fill(self.client, self.url, **{"kind": "meet", "words": TEXT, **more})

    @property
    def text(self):
        return form_on(self.client.get(self.url))["words"]


@pytest.fixture
def desk(game):
    return Desk(game)


def test_filing_one_second_late_keeps_her_text_and_says_why(desk):
    with clock.stopped_at(desk.period.deadline + timedelta(seconds=1)):
        page = desk.file()
    assert "Not filed. Spring closed on" in words(page)
    assert form_on(page)["words"] == desk.text == [TEXT]
    assert not Filing.objects.exists()


def test_an_unfiled_draft_is_carried_to_the_next_period(game, desk):
    desk.keep(TEXT, "phone")
    closed(game, desk.period)
    assert "No later period is open" in words(fill(desk.client, desk.url, do="carry"))
    summer = opened(game, "Summer")
    page = fill(desk.client, desk.url, do="carry")
    assert ActionDraft.objects.get(live=True).period == summer
    fill(desk.client, page.request["PATH_INFO"], kind="meet")
    assert (Filing.objects.get().period, Filing.objects.get().words) == (summer, TEXT)
    assert not ActionDraft.objects.filter(live=True).exists()


def test_a_second_device_is_shown_the_first_ones_text_and_overwrites_nothing(desk):
    desk.keep("From the phone", "phone")
    assert desk.keep("From the laptop", "laptop")["typed"]["words"] == "From the phone"
    stale = post(desk.client, desk.url, {"kind": "meet", "words": "From the laptop", "version": 0})
    assert "From the phone" in words(stale) and form_on(stale)["words"] == ["From the laptop"]
    assert desk.text == ["From the phone"] and not Filing.objects.exists()
    assert desk.keep("From the laptop", "laptop", version=1) == {"version": 2}


def test_a_lost_reply_is_no_conflict_and_a_slow_save_undoes_no_later_one(desk):
    desk.keep("One", "phone", stroke=1)
    desk.keep("One two three", "phone", stroke=3)
    desk.keep("One two", "phone", stroke=2)
    assert desk.text == ["One two three"]


def test_a_save_that_arrives_after_the_filing_does_not_bring_the_draft_back(desk):
    desk.keep("She", "phone")
    desk.file(writer="phone")
    assert "filed" in desk.keep("She watches", "phone", version=1, stroke=2)["conflict"]
    assert not ActionDraft.objects.filter(live=True).exists()


def test_a_draft_too_long_to_file_is_still_kept(desk):
    desk.keep("x" * 7000, "phone")
    assert "at most 6000" in words(desk.file(words="x" * 7000))
    assert desk.text == ["x" * 7000]
    assert "at most 100,000" in desk.keep("x" * 100_001, "phone")["refused"]


def test_a_draft_is_its_authors_alone(game, desk):
    desk.keep(TEXT, "phone")
    staff = game.client(game.storyteller)
    assert TEXT not in staff.get(desk.url).text
    assert TEXT not in staff.get(game.url("downtime"), {"as": desk.ada.pk}).text
    assert TEXT in desk.client.get(game.url("downtime")).text
    assert pocket_of(game.player) != pocket_of(game.storyteller)


def test_she_names_only_those_she_may_know_of_and_brings_only_what_she_has(game, desk):
    site = game.town()[0]
    widow = game.character("Bea", known_as="The Widow", player=None)
    game.character("Lodger", revealed=False, player=None)
    for name in ("Lodger", "Bea", "Nobody"):
        assert f"Nobody in play is called “{name}”" in words(desk.file(who=name))
    assert "not on her sheet" in words(desk.file(brought="Contacts 5"))
    desk.file(who="the widow", where="diner", spheres="street", brought="Contacts 2")
    action = Filing.objects.get()
    assert action.brought == ["Contacts 2"]
    assert list(action.about.values_list("character", "site", "called")) == [
        (widow.pk, None, "The Widow"),
        (None, site.pk, "Diner"),
        (None, None, "Street"),
    ]


def test_a_hidden_character_named_by_staff_stays_hidden_through_her_edit(game, desk):
    lodger = game.character("Lodger", revealed=False, player=None)
    plan = services.Plan("meet", TEXT, concerns=[lodger])
    action = services.file(game.storyteller, desk.ada, desk.period, plan)
    page = fill(desk.client, game.url("edit_filing", action.pk), words="New words")
    assert "Lodger" not in page.text and fresh(action).words == "New words"
    assert action.about.get().character == lodger


def test_an_edit_does_not_silently_replace_a_storytellers(game, desk):
    action = filed(game, desk.ada, desk.period)
    url = game.url("edit_filing", action.pk)
    form = form_on(desk.client.get(url))
    services.edit(game.storyteller, action, services.Plan("meet", "As agreed"))
    page = desk.client.post(url, form | {"words": "Mine"})
    assert "edited since you began" in words(page) and "As agreed" in words(page)
    desk.client.post(url, form_on(page))
    assert fresh(action).words == "Mine"


def test_a_withdrawn_action_goes_back_among_her_drafts_until_discarded(game, desk):
    post(desk.client, game.url("withdraw_filing", filed(game, desk.ada, desk.period).pk))
    assert desk.text == [TEXT]
    fill(desk.client, desk.url, do="discard")
    assert ActionDraft.objects.get().typed == drafts.BLANK


def test_unfiled_changes_to_a_withdrawn_action_can_still_be_filed(game, desk):
    action = filed(game, desk.ada, desk.period)
    fill(desk.client, game.url("edit_filing", action.pk), words="Second thoughts", do="leave")
    post(desk.client, game.url("withdraw_filing", action.pk))
    first, second = drafts.awaiting(list(drafts.drafts_of(game.player)))
    assert (first.typed["words"], second.typed["words"]) == (TEXT, "Second thoughts")
    fill(desk.client, drafts.place_of(game.player, second).url)
    assert Filing.objects.get(stage="filed").words == "Second thoughts"
