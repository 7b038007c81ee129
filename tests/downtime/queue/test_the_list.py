from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle import clock
from chronicle.models import Notice
from chronicle.refusal import Refusal
from downtime.filed import services as filed
from downtime.filed import talk
from downtime.filed.models import Concern, Filing, Message, Says
from downtime.filed.reading import terms_of
from downtime.queue import services
from downtime.queue.players import players_in
from salon.actions.models import Action
from tests.downtime.queue.steps import answer, docket, file
from tests.support.filling import words
from tests.support.game import fresh, post
from tests.support.periods import closed, opened, released


def fill(game, period, cast, sites, count):
    """Straight into the tables: the queue only reads them."""
    now, staff = clock.now(), game.narrator
    filings = Filing.objects.bulk_create(
        Filing(
            chronicle_id=period.chronicle_id,
            period=period,
            character=cast[n % len(cast)],
            kind="meet",
            words=f"Action {n}",
            filed_at=now,
            assignee=staff if n % 4 == 3 else None,
        )
        for n in range(count)
    )
    Concern.objects.bulk_create(
        Concern(filing=each, called="There", **about)
        for n, each in enumerate(filings)
        for about in ({"site": sites[n % 4]}, {"character": cast[n % 7]}, {"sphere": "Police"})
    )
    Message.objects.bulk_create(
        Message(filing=each, kind=Says.QUESTION, author=staff, at=now, waiting=True)
        for each in filings[1::3]
    )


def test_the_queue_opens_with_as_many_queries_for_600_actions_as_for_10(game, period):
    cast, sites = [game.character(f"Extra {n}") for n in range(60)], game.town()
    client = game.client(game.storyteller)

    def queries(filed):
        counts = []
        for query in ("", "?show=unanswered&q=action&order=unheard"):
            with CaptureQueriesContext(connection) as made:
                page = client.get(game.url("action_queue") + query)
            counts.append(len(made))
            assert f"0 of {filed} ready" in words(page)
        return counts

    fill(game, period, cast, sites, 10)
    few = queries(10)
    fill(game, period, cast, sites, 590)
    assert queries(600) == few
    last = client.get(game.url("action_queue"), {"page": 12})
    assert "551 of 600" in words(last) and len(last.context["rows"]) == 50


@pytest.mark.parametrize(
    ("sieve", "names"),
    [
        ({}, "Ada Bea Cy"),
        ({"show": "unanswered"}, "Cy"),
        ({"show": "waiting"}, "Bea"),
        ({"show": "ready"}, "Ada"),
        ({"kind": "meet"}, "Bea"),
        ({"q": "police"}, "Ada Bea"),
        ({"q": "ada station"}, "Ada"),
        ({"q": "second"}, "Bea"),
    ],
)
def test_the_list_filters_and_searches(game, period, filing, other, sieve, names):
    file(game.character("Cy"), period)
    answer(game.narrator, filing)
    talk.ask(game.narrator, other, "With what?")
    assert [row.name for row in docket(game.narrator, period, **sieve).shown] == names.split()


def test_her_sheet_her_last_answers_and_her_other_actions_are_at_hand(game, ada, period):
    answer(game.narrator, file(ada, period), "He took the night train.", "He did not.")
    released(game, period)
    summer = opened(game, "Summer")
    filing = file(ada, summer, "She follows.", "Police", brought=["Contacts 2"])
    file(ada, summer, "She pawns the ring.")
    Action.objects.create(
        chronicle=game.chronicle, period=summer, character=ada, sphere="Police", points=1
    )
    page = game.client(game.narrator).get(game.url("answer_action", filing.pk))
    for text in ("night train", "He did not.", "pawns the ring", "1 influence action in Police"):
        assert text in words(page)
    assert page.text.count('class="brought"') == 1
    assert '<li class="brought"><span>Contacts' in page.text


def test_the_queue_opens_on_the_next_period_to_be_released(game, period, filing):
    closed(game, period)
    opened(game, "Summer")
    assert "Spring · closed" in words(game.client(game.narrator).get(game.url("action_queue")))


def test_an_empty_queue_says_what_belongs_there(game):
    client, url = game.client(game.storyteller), game.url("action_queue")
    assert url in client.get(game.url("queue")).text
    assert "No period has been opened" in words(client.get(url))
    opened(game, "Spring")
    assert "Nothing is filed in Spring" in words(client.get(url))


def test_only_those_who_have_not_filed_are_reminded_and_once_a_day(game, period, filing, bea):
    reminders = Notice.objects.filter(text__contains="has filed no action in Spring")
    post(game.client(game.narrator), game.url("queue_players", period.pk))
    assert [each.member for each in reminders.all()] == [bea.player]
    with pytest.raises(Refusal, match="at most once a day"):
        services.remind(game.narrator, period)
    with clock.stopped_at(clock.now() + timedelta(days=1)):
        services.remind(game.narrator, period, bea.pk)
    assert reminders.count() == 2


def test_nobody_is_reminded_who_can_no_longer_file(game, period, bea):
    closed(game, period)
    with pytest.raises(Refusal, match="still has time"):
        services.remind(game.narrator, period)


def test_a_held_answer_does_not_count_as_having_reached_her(game, ada, bea, period):
    answer(game.narrator, file(ada, period))
    released(game, period)
    summer = opened(game)
    answer(game.narrator, file(bea, summer))
    file(ada, summer)
    assert [each.character for each in players_in(game.narrator, summer)] == [bea, ada]
    assert [row.name for row in docket(game.narrator, summer, order="unheard").shown] == [
        *("Bea", "Ada")
    ]


def test_a_storyteller_grants_an_extension_and_ends_it(game, period, bea):
    closed(game, period)
    client, url = game.client(game.storyteller), game.url("grant_extension", period.pk, bea.pk)
    form = {"until": f"{clock.now() + timedelta(days=3):%Y-%m-%dT%H:%M}", "extra": 1}
    post(client, url, form)
    terms = terms_of(fresh(period), bea)
    assert (terms.open_at(clock.now()), terms.allowance) == (True, 4)
    post(client, url, form | {"end": "1"})
    assert not terms_of(fresh(period), bea).open_at(clock.now())


def test_the_extension_of_one_who_has_filed_can_be_found_and_ended(game, period, ada, filing):
    filed.extend(game.storyteller, ada, period, until=period.deadline + timedelta(days=2))
    page = game.client(game.storyteller).get(game.url("queue_players", period.pk))
    assert "Extensions running" in words(page)
    assert game.url("grant_extension", period.pk, ada.pk) in page.text


def test_extra_actions_after_the_close_need_a_deadline_too(game, period, bea):
    closed(game, period)
    url = game.url("grant_extension", period.pk, bea.pk)
    page = post(game.client(game.storyteller), url, {"extra": 1})
    assert "Give her a deadline of her own as well" in words(page)
    assert terms_of(fresh(period), bea).allowance == 3


def test_an_extension_granted_beside_an_action_leads_back_to_it(game, period, ada, filing):
    client = game.client(game.storyteller)
    here = f"{game.url('answer_action', filing.pk)}?order=name"
    url = f"{game.url('grant_extension', period.pk, ada.pk)}?order=name&action={filing.pk}"
    assert url.replace("&", "&amp;") in client.get(here).text
    assert post(client, url, {"extra": 1}).url == here
