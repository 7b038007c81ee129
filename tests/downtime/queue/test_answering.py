import pytest

from chronicle.models import Notice, Role
from chronicle.refusal import Refusal
from downtime.filed import services as filed
from downtime.filed import talk
from downtime.queue import services
from downtime.queue.joins import waiting_for
from downtime.queue.rules import Standing
from downtime.queue.services import Basis
from tests.downtime.queue.steps import answer, docket, file, standing
from tests.support.filling import form_on, words
from tests.support.game import fresh, post
from tests.support.periods import closed, opened, released


def at(game, filing, route="answer_action"):
    return game.url(route, filing.pk)


def test_a_narrator_marks_an_answer_ready_and_goes_on_to_the_next(game, filing, other):
    client = game.client(game.narrator)
    form = form_on(client.get(at(game, filing))) | {"answer": "Nobody comes.", "note": "A lie."}
    assert client.post(at(game, filing), form).url == at(game, other)
    saved = fresh(filing)
    assert (saved.answer, saved.note, saved.ready) == ("Nobody comes.", "A lie.", True)
    assert "1 of 2 ready" in words(client.get(at(game, other)))
    assert not game.differences()


def test_an_answer_without_words_is_not_ready(game, filing):
    with pytest.raises(Refusal, match="needs words"):
        answer(game.storyteller, filing, " ")


def test_the_second_of_two_staff_sees_the_first_answer_before_replacing_it(game, filing):
    client = game.client(game.storyteller)
    form = form_on(client.get(at(game, filing))) | {"answer": "Mine."}
    answer(game.narrator, filing, "The narrator's.")
    refused = client.post(at(game, filing), form)
    assert "Narrator saved an answer while you were writing" in words(refused)
    assert "As Narrator saved it The narrator's." in words(refused)
    assert (fresh(filing).answer, form_on(refused)["answer"]) == ("The narrator's.", ["Mine."])
    client.post(at(game, filing), form_on(refused))
    assert fresh(filing).answer == "Mine."


def test_an_answer_to_words_that_have_changed_is_not_saved_unread(game, filing):
    basis = Basis.of(filing)
    filed.edit(game.player, filing, filed.Plan("meet", "She burns the station."))
    with pytest.raises(Refusal, match="was edited while you were writing"):
        services.answer(game.narrator, filing, "All quiet.", ready=True, basis=basis)


def test_an_action_edited_after_its_answer_returns_to_the_queue_saying_so(game, filing):
    answer(game.narrator, filing)
    assert not waiting_for(game.storyteller)
    filed.edit(game.player, filing, filed.Plan("meet", "She burns the station."))
    assert standing(game.storyteller, filing) is Standing.EDITED
    assert [each.what for each in waiting_for(game.storyteller)] == ["Answer 1 filed action"]
    page = words(game.client(game.storyteller).get(at(game, filing)))
    assert "edited this after it was answered" in page
    assert "She watches the station." in page and "She burns the station." in page


def test_what_she_types_comes_back_to_her_alone_until_she_saves(game, filing):
    client = game.client(game.narrator)
    typed = {"answer": "Half a thou", "basis": "0.1"}
    assert client.post(at(game, filing, "jot_answer"), typed).status_code == 204
    assert form_on(client.get(at(game, filing)))["answer"] == ["Half a thou"]
    assert "Half a thou" not in game.client(game.storyteller).get(at(game, filing)).text
    answer(game.narrator, filing, "A whole thought.")
    assert form_on(client.get(at(game, filing)))["answer"] == ["A whole thought."]


def test_an_old_draft_does_not_overwrite_what_was_saved_since(game, filing):
    services.jot(game.narrator, filing, "Old draft.", "", basis=Basis.of(filing))
    answer(game.storyteller, filing, "Saved since.")
    client = game.client(game.narrator)
    page = client.get(at(game, filing))
    assert "As Storyteller saved it Saved since." in words(page)
    assert client.post(at(game, filing), form_on(page)).status_code == 200
    client.post(at(game, filing), form_on(page) | {"then": "discard"})
    assert form_on(client.get(at(game, filing)))["answer"] == ["Saved since."]


def test_an_answer_typed_as_the_action_is_withdrawn_is_shown_back(game, filing):
    client = game.client(game.narrator)
    form = form_on(client.get(at(game, filing))) | {"answer": "A long evening's work."}
    filed.withdraw(game.player, filing)
    page = words(client.post(at(game, filing), form))
    assert "is withdrawn" in page and "A long evening's work." in page


def test_a_question_waits_on_the_player_and_her_reply_brings_it_back(game, filing):
    post(game.client(game.narrator), at(game, filing, "ask_about_action"), {"question": "Alone?"})
    assert standing(game.narrator, filing) is Standing.WAITING
    assert not waiting_for(game.narrator)
    talk.reply(game.player, filing, "With Sam.")
    assert standing(game.narrator, filing) is Standing.REPLIED
    assert "With Sam." in words(game.client(game.narrator).get(at(game, filing)))


def test_assigning_tells_her_and_others_pass_over_the_action(game, period, filing, other):
    services.assign(game.storyteller, filing, game.narrator, was=None)
    assert Notice.objects.filter(member=game.narrator, url=at(game, filing)).exists()
    assert docket(game.storyteller, period).next_unanswered() == other.pk
    assert docket(game.narrator, period, show="mine").shown == [filing.pk]
    with pytest.raises(Refusal, match="Narrator has just taken this"):
        services.assign(game.storyteller, filing, game.storyteller, was=None)


def test_an_auditor_reads_the_held_answer_but_never_the_note(game, filing, other):
    answer(game.narrator, filing, "Nobody comes.", "He is upstairs.")
    client = game.client(game.auditor)
    for route in ("answer_action", "answer_together"):
        page = client.get(at(game, filing, route)).text
        assert "Nobody comes." in page and "upstairs" not in page
    assert not docket(game.auditor, filing.period, q="upstairs").shown
    with pytest.raises(Refusal, match="Only a storyteller or narrator"):
        answer(game.auditor, filing)


@pytest.mark.parametrize("role", [Role.NARRATOR, Role.STORYTELLER])
def test_staff_neither_answer_nor_read_what_is_held_for_their_own(game, period, other, role):
    her = game.member("playing", role)
    own = file(game.character("Cy", player=her), period, "She waits.", "Police")
    answer(game.storyteller, own, "An ambush.", "By Bea.")
    client = game.client(her)
    for url in (at(game, own), at(game, other), at(game, other, "answer_together")):
        page = client.get(url).text
        assert "An ambush." not in page and "By Bea." not in page
    with pytest.raises(Refusal, match="your own character"):
        answer(her, own)
    with pytest.raises(Refusal, match="plays Cy"):
        services.assign(game.storyteller, own, her, was=None)
    answer(game.storyteller, other)
    released(game, period)
    later = file(own.character, opened(game))
    for each in (own, later):
        page = client.get(at(game, each)).text
        assert "An ambush." in page and "By Bea." not in page
    assert not waiting_for(her)


def test_the_only_storyteller_answers_for_her_own_character(game, period):
    own = file(game.character("Cy", player=game.storyteller), period)
    assert len(waiting_for(game.storyteller)) == 1
    assert answer(game.storyteller, own).ready


def test_a_shared_answer_follows_what_each_already_says(game, filing, other):
    answer(game.narrator, filing, "She waits an hour.", ready=False)
    client, url = game.client(game.storyteller), at(game, filing, "answer_together")
    page = client.get(url)
    assert "She watches the station." in words(page) and "bribes the sergeant" in words(page)
    client.post(url, form_on(page) | {"shared": "They see each other.", "ready": "on"})
    assert [(fresh(each).answer, fresh(each).ready) for each in (filing, other)] == [
        ("She waits an hour.\n\nThey see each other.", True),
        ("They see each other.", True),
    ]


def test_a_shared_answer_reaches_all_or_none(game, filing, other):
    filed.edit(other.character.player, other, filed.Plan("meet", "She stays home."))
    with pytest.raises(Refusal, match="Bea's action was edited"):
        services.answer_together(game.storyteller, {filing: 1, other: 1}, "They meet.", ready=True)
    assert fresh(filing).answer == ""


def test_a_released_answer_is_settled_and_its_follow_up_is_answered(game, period, filing):
    answer(game.narrator, filing)
    released(game, period)
    with pytest.raises(Refusal, match="has been released"):
        answer(game.narrator, filing, "Second thoughts.")
    talk.follow_up(game.player, filing, "Gone where?")
    (waiting,) = waiting_for(game.narrator)
    client = game.client(game.narrator)
    assert waiting.what == "Answer 1 follow-up"
    assert "Gone where?" in words(client.get(waiting.url))
    post(client, at(game, filing, "answer_follow_up"), {"reply": "West."})
    assert filing.messages.last().words == "West." and not waiting_for(game.narrator)


def test_unsaved_changes_to_a_ready_answer_are_pointed_out_to_their_author(game, period, filing):
    answer(game.storyteller, filing)
    services.jot(game.storyteller, filing, "He is back.", "", basis=Basis.of(fresh(filing)))
    closed(game, period)
    assert docket(game.storyteller, period).row(filing.pk).tag == "Ready · unsaved"
    url, warning = game.url("release_period", period.pk), "You have unsaved changes to 1 answer."
    assert warning in words(game.client(game.storyteller).get(url))
    assert "have not saved" not in words(game.client(game.narrator).get(url))
