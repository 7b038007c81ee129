import re
from datetime import timedelta

import pytest

from chronicle import clock
from chronicle.journal.reading import lines_for
from chronicle.models import Notice, Role
from chronicle.refusal import Refusal
from downtime.periods.release import prospect
from downtime.periods.services import release_period, reopen_period
from salon.actions import filing, joins, periods, reading, ruling
from salon.actions.resolution import Move
from salon.actions.ruling import Amendment
from sheets.endings import services as endings
from sheets.models import Character, State
from tests.salon.actions.steps import (
    banks,
    files,
    has_banked,
    holder,
    house_rule,
    level,
    period_ends,
    report_of,
    told,
)
from tests.sheets.purchases.steps import buys, undo
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post
from tests.support.periods import closed, opened


def leaves_play(game, her):
    plan = endings.Plan(State.DESTROYED)
    seal = endings.preview(game.storyteller, her, plan).seal
    endings.end(game.storyteller, her, plan, seal=seal, reason="The sun")


def grower(game, **levels):
    traits = {("influence", sphere): dots for sphere, dots in levels.items()}
    return game.character("Gil", xp=50, traits=traits)


def test_police_2_banking_2_earns_3_at_the_third_close_and_has_3_points_once_paid(game):
    gil = grower(game, Police=2)
    for expected in [(2, 0), (2, 0), (2, 1)]:
        files(game, gil, "Police", "grow", 2)
        period_ends(game)
        assert level(gil, "Police") == expected
    with pytest.raises(Refusal, match="she has 2 left"):
        files(game, gil, "Police", "grow", 3)
    buys(game, gil, ("influence", "Police"))
    files(game, gil, "Police", "grow", 3)
    assert (level(gil, "Police"), banks(gil, "Police")) == ((3, 0), (0, 0))
    assert not game.differences()


@pytest.mark.django_db
@pytest.mark.parametrize("book", ["game", "live_game"])
def test_two_attacks_bring_her_down_only_at_the_release_which_reverses(request, book):
    game = request.getfixturevalue(book)
    ada = holder(game, "Ada", Street=2)
    for name in ("Bea", "Cy"):
        files(game, holder(game, name, Street=3), "Street", "attack", 3, ada)
    period = closed(game, files(game, ada, "Street", "defend", 2).period)
    assert level(ada, "Street") == (2, 0)
    release_period(game.storyteller, period)
    assert level(ada, "Street") == (1, 0)
    assert told(ada, "news") == ["She falls to Street 1."]
    assert told(ada, "suffered") == ["Someone attacked her with 3."] * 2
    undo(game, game.last_entry())
    assert level(ada, "Street") == (2, 0) and not reading.reports_for(ada.player)
    release_period(game.storyteller, period)
    assert level(ada, "Street") == (1, 0) and reading.reports_for(ada.player).count() == 1
    assert not game.differences()


def test_a_cover_lasts_until_the_next_release(game, ada, django_assert_num_queries):
    period, chronicle = (
        closed(game, files(game, ada, "Street", "conceal", 1).period),
        game.chronicle,
    )
    assert not reading.concealed(chronicle)
    release_period(game.storyteller, period)
    with django_assert_num_queries(1):
        assert reading.concealed(chronicle) == {(ada.pk, "Street")}
    period_ends(game)
    assert not reading.concealed(chronicle)


def test_a_favour_blocks_the_release_until_it_is_answered(game, ada):
    favour = files(game, ada, "Street", "favour", 2, words="Contraband")
    period = closed(game, favour.period)
    assert [each.what for each in joins.waiting_for(game.storyteller)] == ["Answer 1 favour"]
    with pytest.raises(Refusal, match="1 favour has no answer"):
        release_period(game.storyteller, period)
    fill(game.client(game.storyteller), game.url("rule_on_influence", favour.pk), answer="A crate")
    assert not game.last_entry().override and not joins.waiting_for(game.storyteller)
    release_period(game.storyteller, period)
    notice = Notice.objects.filter(member=ada.player).latest("pk")
    assert "A crate" in words(game.client(ada.player).get(notice.url))


def test_staff_choose_who_takes_a_contested_seat(game):
    rivals = [holder(game, name, Street=4) for name in ("Ada", "Bea")]
    for her in rivals:
        has_banked(game, her, "Street", 12)
    period = closed(game)
    assert "2 holders have earned Street 5" in periods.summary(period).blockers[0]
    with pytest.raises(Refusal, match="so choose 1"):
        ruling.choose(game.storyteller, period, "Street", 5, [her.pk for her in rivals])
    for her, seen in zip(rivals, ([], [rivals[0].pk]), strict=True):
        choice = {"sphere": "Street", "level": 5, "chosen": her.pk, "seen": seen}
        post(game.client(game.storyteller), game.url("choose_influence", period.pk), choice)
    release_period(game.storyteller, period)
    assert [level(her, "Street") for her in rivals] == [(4, 0), (4, 1)]
    assert [banks(her, "Street")[0] for her in rivals] == [12, 0]


def test_a_stale_choice_of_seat_does_not_replace_another_storytellers(game):
    ada, bea = (holder(game, name, Street=4) for name in ("Ada", "Bea"))
    for her in (ada, bea):
        has_banked(game, her, "Street", 12)
    period, client = closed(game), game.client(game.member("second", Role.STORYTELLER))
    ruling.choose(game.storyteller, period, "Street", 5, [ada.pk], seen=[])
    choice = {"sphere": "Street", "level": 5, "chosen": bea.pk}
    page = post(client, game.url("choose_influence", period.pk), choice, follow=True)
    assert "has just changed, to Ada. Yours was not saved." in words(page)
    assert f'name="seen" value="{ada.pk}"' in page.text
    release_period(game.storyteller, period)
    assert (level(ada, "Street"), level(bea, "Street")) == ((4, 1), (4, 0))


def test_an_amendment_needs_a_reason_and_is_marked_as_an_override(game, ada, bea):
    attack = files(game, bea, "Street", "attack", 3, ada)
    with pytest.raises(Refusal, match="still open"):
        ruling.rule_on(game.storyteller, attack, points=4, reason="She had help")
    period = closed(game, attack.period)
    with pytest.raises(Refusal, match="needs a reason"):
        ruling.rule_on(game.storyteller, attack, points=4)
    seal = prospect(period).seal
    ruling.rule_on(game.storyteller, attack, points=4, reason="She had help")
    amendment = game.last_entry()
    assert amendment.override
    with pytest.raises(Refusal, match="has changed"):
        release_period(game.storyteller, period, seal=seal)
    release_period(game.storyteller, period)
    assert level(ada, "Street") == (1, 0)
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, amendment)


def test_a_rise_by_amendment_may_overfill_a_level(game):
    holder(game, "Prince", played=False, Politics=5)
    ada, period = holder(game, "Ada", Politics=4), closed(game)
    amendment = Amendment(Move.RISES, grown=2, note="The mayor owes her.")
    ruling.amend(game.storyteller, period, ada, "Politics", amendment, reason="A secret deal")
    release_period(game.storyteller, period)
    assert (level(ada, "Politics"), banks(ada, "Politics")) == ((4, 1), (2, 0))
    assert game.last_entry().override and "secret" not in game.last_entry().reason


def test_one_storyteller_does_not_replace_anothers_answer_unawares(game, ada):
    favour = files(game, ada, "Street", "favour", 1, words="Gossip")
    client, url = game.client(game.storyteller), game.url("rule_on_influence", favour.pk)
    drawn = form_on(client.get(url))
    ruling.rule_on(game.member("second", Role.STORYTELLER), favour, answer="Theirs")
    page = client.post(url, drawn | {"answer": "Mine"})
    assert all(text in words(page) for text in ("just been ruled on", "Theirs", "Mine"))
    client.post(url, form_on(page))
    assert reading.rulings_in(favour.period).get().words == "Mine"


def test_a_storyteller_does_not_answer_her_own_characters_favour(game):
    hers = holder(game, "Ada", played=game.storyteller, Street=1)
    game.member("second", Role.STORYTELLER)
    favour = files(game, hers, "Street", "favour", 1, words="Gossip")
    with pytest.raises(Refusal, match="another storyteller"):
        ruling.rule_on(game.storyteller, favour, answer="Everything")


def test_reopening_keeps_answers_and_drops_amendments(game, ada):
    favour = files(game, ada, "Street", "favour", 1, words="Gossip")
    period = closed(game, favour.period)
    ruling.rule_on(game.storyteller, favour, answer="None", points=2, reason="Generous")
    reopen_period(game.storyteller, period, clock.now() + timedelta(days=1))
    assert [each.matter for each in reading.rulings_in(period)] == ["answer"]


def test_by_hand_every_action_needs_an_answer_and_only_staff_move_anything(game, ada, bea):
    house_rule(game, "by_hand", True)
    filed = [files(game, bea, "Street", "attack", 3, ada), files(game, ada, "Street", "grow", 1)]
    filed.append(files(game, ada, "Street", "trace", 1, words="Who burnt the stall?"))
    period = closed(game, filed[0].period)
    assert periods.summary(fresh(period)).blockers == ("3 influence actions have no answer.",)
    for action in filed:
        ruling.rule_on(game.storyteller, action, answer="It goes badly")
    ruling.amend(game.storyteller, period, bea, "Street", Amendment(Move.FALLS))
    assert not game.last_entry().override
    release_period(game.storyteller, period)
    assert (banks(ada, "Street"), level(bea, "Street")) == ((0, 0), (2, 0))


def test_one_who_leaves_play_before_the_close_does_nothing_and_nobody_learns_of_it(game, ada, bea):
    files(game, bea, "Street", "attack", 3, ada)
    files(game, ada, "Street", "attack", 2, bea)
    has_banked(game, bea, "Street", 4)
    leaves_play(game, bea)
    period_ends(game)
    assert told(ada) == ["She attacked Bea with 2."]
    assert banks(ada, "Street") == banks(bea, "Street") == (0, 0)
    assert not game.differences()


def test_what_she_did_stands_if_she_leaves_play_after_the_close(game, ada, bea):
    period = closed(game, files(game, bea, "Street", "attack", 3, ada).period)
    leaves_play(game, bea)
    release_period(game.storyteller, period)
    assert banks(ada, "Street") == (0, 3)


def test_a_level_paid_for_after_the_close_adds_no_points(game):
    gil = grower(game, Police=1)
    has_banked(game, gil, "Police", 3)
    period_ends(game)
    period = closed(game)
    buys(game, gil, ("influence", "Police"))
    with pytest.raises(Refusal, match="she has 1 left"):
        files(game, gil, "Police", "grow", 2, period=period, by=game.storyteller, regardless="Late")


def test_a_release_is_not_reversed_while_a_trace_follows_its_report(game, ada, bea):
    files(game, bea, "Street", "attack", 1, ada)
    filing_entry = game.last_entry()
    period_ends(game)
    release = game.last_entry()
    with pytest.raises(Refusal, match="Reverse its release first"):
        undo(game, filing_entry)
    trace = files(game, ada, "Street", "trace", 1, clue=report_of(ada).clues.get())
    with pytest.raises(Refusal, match="Ada has filed a Trace"):
        undo(game, release)
    filing.withdraw(ada.player, trace)
    undo(game, release)
    assert banks(ada, "Street") == (0, 0) and not game.differences()


def test_a_release_is_not_reversed_once_its_level_is_paid_for(game):
    gil = grower(game, Police=1)
    has_banked(game, gil, "Police", 3)
    period_ends(game)
    release = game.last_entry()
    buys(game, gil, ("influence", "Police"))
    with pytest.raises(Refusal, match=r"Reverse .* first"):
        undo(game, release)


def test_a_released_outcome_is_not_rewritten_by_a_later_house_rule(game, ada, bea):
    files(game, bea, "Street", "attack", 3, ada)
    url = game.url("influence_review", period_ends(game).pk)
    house_rule(game, "fall_times", 1)
    page = words(game.client(game.auditor).get(url))
    assert "Attacked by Bea (3)" in page and "Falls to" not in page


def all_she_can_read(game, her):
    client = game.client(her.player)
    urls = [game.url(name) for name in ("home", "influence_actions", "downtime", "inbox")]
    urls += [game.url("history", her.pk), game.url("sheet", her.pk)]
    urls += [game.url("influence_report", each.pk) for each in reading.reports_for(her.player)]
    lines = lines_for(her.player, [her.pk]).values_list("label", "entry__title", "entry__reason")
    return [words(client.get(url)) for url in urls], list(lines)


def test_nothing_that_others_file_or_staff_rule_changes_what_she_can_read(game, ada, bea):
    favour = files(game, ada, "Street", "favour", 1, words="Gossip")
    before = all_she_can_read(game, ada)
    files(game, bea, "Street", "attack", 3, ada)
    assert all_she_can_read(game, ada) == before
    period = closed(game, favour.period)
    before = all_she_can_read(game, ada)
    ruling.rule_on(game.storyteller, favour, answer="Plenty", points=2, reason="Generous")
    amendment = Amendment(Move.FALLS, note="Alas")
    ruling.amend(game.storyteller, period, ada, "Street", amendment, reason="The story")
    assert all_she_can_read(game, ada) == before


def test_after_the_release_she_still_cannot_name_who_attacked_or_lent_to_her(game, ada, bea):
    files(game, bea, "Street", "attack", 2, ada, words="Arson")
    files(game, bea, "Street", "conceal", 1)
    files(game, holder(game, "Cyril", Street=2), "Street", "lend", 2, ada)
    files(game, ada, "Street", "watch", 3)
    period_ends(game)
    read = str(all_she_can_read(game, ada))
    assert "Someone attacked her with 2" in read and "Someone lent 1 point to her" in read
    assert not re.findall(r"\bBea\b|Cyril|Arson", read)


def test_a_report_never_names_one_who_is_unrevealed_when_it_is_read(game, ada, bea):
    files(game, ada, "Street", "attack", 1, bea)
    period_ends(game)
    Character.objects.filter(pk=bea.pk).update(revealed=False)
    assert told(ada) == ["She attacked someone unknown with 1."]


def test_the_preview_is_the_report_that_she_gets(game, ada, bea):
    files(game, bea, "Street", "attack", 3, ada)
    period = closed(game, files(game, ada, "Street", "watch", 1).period)
    shown = game.client(game.narrator).get(game.url("preview_influence", period.pk, ada.pk))
    release_period(game.storyteller, period)
    opened(game)
    got = game.client(game.auditor).get(game.url("influence_report", report_of(ada).pk))
    assert shown.context["spheres"] == got.context["spheres"] != []


def test_a_past_period_leads_her_to_her_own_report_of_it(game, ada, bea):
    pages = []
    for _ in range(2):
        period_ends(game)
        pages.append(game.url("influence_report", report_of(ada).pk))
    shown = game.client(ada.player).get(game.url("downtime")).text
    assert re.findall(r'href="([^"]*/reports/\d+/)"', shown) == pages[::-1]


def test_she_reads_what_she_filed_in_a_closed_period_after_the_next_has_opened(game, ada):
    period = closed(game, files(game, ada, "Street", "favour", 1, words="A lost dog").period)
    opened(game)
    client = game.client(ada.player)
    link = f"{game.url('influence_actions')}?period={period.pk}"
    assert link in client.get(game.url("downtime")).text
    assert "A lost dog" in words(client.get(link))
    assert "A lost dog" not in words(client.get(game.url("influence_actions")))


def test_a_rise_with_nothing_filed_is_counted_before_and_after_the_release(game, ada):
    has_banked(game, ada, "Street", 6)
    period, client = closed(game), game.client(game.auditor)
    assert "Falls 0 Rises 1" in words(client.get(game.url("release_period", period.pk)))
    release_period(game.storyteller, period)
    assert "Falls 0 Rises 1" in words(client.get(game.url("release_period", period.pk)))


def test_home_stops_asking_her_to_file_at_the_very_second_of_the_deadline(game, ada):
    deadline = opened(game).deadline
    with clock.stopped_at(deadline - timedelta(seconds=1)):
        assert len(joins.waiting_for(ada.player)) == 1
    with clock.stopped_at(deadline):
        assert joins.waiting_for(ada.player) == []


def test_the_seal_covers_a_holder_who_takes_no_part(game):
    gil = grower(game, Police=1)
    period = closed(game, opened(game))
    seal = prospect(period).seal
    leaves_play(game, gil)
    with pytest.raises(Refusal, match="has changed"):
        release_period(game.storyteller, period, seal=seal)
