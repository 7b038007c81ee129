"""Answers that a release passes over, and those that a reply has overtaken."""

from downtime.filed import talk
from downtime.queue.joins import waiting_for
from downtime.queue.players import Muster
from tests.downtime.effects.steps import release
from tests.downtime.queue.steps import answer, file
from tests.support.periods import opened

DRAFT = "The sergeant is the Lodger."


def test_a_draft_answer_that_the_release_passed_over_never_reaches_her(game, filing):
    answer(game.storyteller, filing, DRAFT, ready=False)
    release(game, unanswered=True)
    client = game.client(game.player)
    page = client.get(game.url("filing", filing.pk)).text
    assert DRAFT not in page and "Staff gave no answer" in page
    assert "No answer" in client.get(game.url("filings")).text
    assert "watches the station" not in client.get(game.url("filings") + "?q=sergeant").text


def test_staff_who_play_her_do_not_read_a_draft_that_was_passed_over(game, period):
    own = file(game.character("Cy", player=game.narrator), period)
    answer(game.storyteller, own, DRAFT, ready=False)
    release(game, unanswered=True)
    client = game.client(game.narrator)
    for route in ("answer_action", "effects"):
        assert DRAFT not in client.get(game.url(route, own.pk)).text
    assert (
        "Cy"
        not in client.get(game.url("release_period", period.pk) + "?q=sergeant").text.split(
            'id="answers"'
        )[1]
    )


def test_a_draft_that_was_passed_over_does_not_count_as_her_last_answer(game, ada, filing):
    answer(game.storyteller, filing, DRAFT, ready=False)
    release(game, unanswered=True)
    hers = Muster(game.storyteller, filing.period).players([ada.pk])[ada.pk]
    assert hers.first_filed and not hers.last_answer
    client, later = game.client(game.storyteller), file(ada, opened(game))
    assert DRAFT not in client.get(game.url("answer_action", later.pk)).text
    assert "A draft that she never saw" in client.get(game.url("answer_action", filing.pk)).text


def test_a_reply_after_the_answer_is_ready_waits_on_staff_until_they_save_again(game, filing):
    client, preview = game.client(game.storyteller), game.url("release_period", filing.period_id)
    talk.ask(game.storyteller, filing, "Armed?")
    answer(game.storyteller, filing)
    assert not waiting_for(game.storyteller)
    talk.reply(game.player, filing, "With a shotgun.")
    assert [each.what for each in waiting_for(game.storyteller)] == ["Answer 1 filed action"]
    assert "Replied since the answer" in client.get(preview).text
    answer(game.storyteller, filing)
    assert not waiting_for(game.storyteller)
    assert "Replied since the answer" not in client.get(preview).text
