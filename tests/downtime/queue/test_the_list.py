from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle import clock
from chronicle.models import Notice
from chronicle.refusal import Refusal
from downtime.filed import extensions, talk
from downtime.filed.models import Concern, Filing, Message, Says
from downtime.filed.reading import terms_of
from downtime.filed.services import withdraw
from downtime.queue import services
from downtime.queue.docket import Docket, Sieve
from downtime.queue.players import Muster
from salon.actions.models import Action
from tests.downtime.queue.steps import answer, docket, file, shown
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
    assert "551 of 600" in words(last) and len(last.context["lines"].rows) == 50
    assert " collide, " in words(last) and " listed here" in words(last)


def test_an_action_has_the_same_collisions_when_only_its_neighbours_are_read(game, period):
    cast, sites, dice = [game.character(f"Extra {n}") for n in range(5)], game.town(), Random(3)
    topics = [*({"character": each} for each in cast), {"site": sites[0]}, {"sphere": "Police"}]
    filings = [file(cast[n % 5], period) for n in range(10)]
    Concern.objects.bulk_create(
        Concern(filing=each, called="There", **about)
        for each in filings
        for about in dice.sample(topics, dice.randrange(4))
    )
    whole = docket(game.narrator, period)
    kinds = {topic.key.partition("-")[0] for each in whole.collisions for topic in each.topics}
    assert kinds == {"character", "site", "sphere", "pair"}
    for each in filings:
        near = Docket(game.narrator, period, Sieve(), near=each)
        assert near.collisions == whole.collisions_of(each.pk)


def test_a_collision_is_read_together_from_an_action_that_is_not_in_it(game, period, filing, other):
    apart = file(game.character("Cy"), period)
    url = game.url("answer_together", apart.pk)
    page = game.client(game.narrator).get(url, {"about": "sphere-Police"})
    assert [each[0] for each in page.context["actions"]] == [filing, other]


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
    assert shown(game.narrator, period, **sieve) == names.split()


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


def test_the_queue_points_to_what_waits_in_another_period(game, ada, period):
    first = file(ada, period)
    answer(game.narrator, first)
    released(game, period)
    summer, client = opened(game, "Summer"), game.client(game.narrator)
    url = game.url("answer_action", file(ada, summer).pk)
    assert "Answer 1" not in words(client.get(url))
    talk.follow_up(game.player, first, "And then?")
    assert "Answer 1 follow-up: Spring" in words(client.get(url))
    page = client.get(game.url("answer_action", first.pk))
    assert "Answer 1 filed action: Summer" in words(page)


def test_the_release_names_a_few_unanswered_and_the_queue_has_them_all(game, period, ada, bea):
    answer(game.narrator, file(bea, period))
    hers = file(ada, period)
    Filing.objects.bulk_create(
        Filing(chronicle=game.chronicle, period=period, character=ada, kind="meet", filed_at=at)
        for at in [hers.filed_at] * 20
    )
    page = game.client(game.storyteller).get(game.url("release_period", period.pk))
    assert "21 filed actions have no answer" in words(page) and "1 of 22" in words(page)
    assert len(page.context["unanswered"]) == 20 and "show=unready" in page.text
    assert shown(game.narrator, period, show="unready") == ["Ada"] * 21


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
    assert Muster(game.narrator, summer).everyone == [bea.pk, ada.pk]
    assert shown(game.narrator, summer, order="unheard") == ["Bea", "Ada"]


def test_the_never_answered_come_first_and_those_who_never_filed_last(game, ada, bea, period):
    cy, di, abe = (game.character(name) for name in ("Cy", "Di", "Abe"))
    hers = file(ada, period)
    answer(game.narrator, hers)
    answer(game.narrator, file(bea, period))
    released(game, period)
    summer = opened(game)
    for minutes, her in enumerate((di, cy), 1):
        with clock.stopped_at(clock.now() + timedelta(minutes=minutes)):
            file(her, summer)
    assert Muster(game.narrator, summer).everyone == [di.pk, cy.pk, ada.pk, bea.pk, abe.pk]
    with clock.stopped_at(clock.now() + timedelta(hours=1)):
        talk.answer_follow_up(game.narrator, hers, "One thing more.")
    assert Muster(game.narrator, summer).everyone == [di.pk, cy.pk, bea.pk, ada.pk, abe.pk]


def test_those_who_are_missing_are_paged_and_all_counted(game, period, ada, bea, monkeypatch):
    monkeypatch.setattr("downtime.queue.player_views.ON_A_PAGE", 1)
    client, url = game.client(game.narrator), game.url("queue_players", period.pk)
    first, second, found = (words(client.get(url + q)) for q in ("", "?page=2", "?q=bea"))
    assert "Not filed 2" in first and "Remind all 2" in first and "More are on" in first
    assert "Remind Ada" in first and "Bea" not in first
    assert "Remind Bea" in second and "Remind Bea" in found and "Ada" not in found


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
    extensions.extend(game.storyteller, ada, period, until=period.deadline + timedelta(days=2))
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


def test_the_list_holds_still_while_actions_are_filed_and_withdrawn(game, period, ada, bea):
    hers = file(ada, period)
    read = docket(game.narrator, period)
    withdraw(ada.player, hers)
    file(bea, period)
    assert [row.name for row in read.rows(read.shown)] == ["Ada"]
