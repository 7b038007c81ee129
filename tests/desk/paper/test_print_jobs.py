"""Ordering a PDF, making it whatever goes wrong, and who may have it."""

from datetime import timedelta
from threading import Event

import pytest

from chronicle import clock
from chronicle.journal.reversal import reverse
from chronicle.members.access import VIEWING
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.games.models import Game, Reply
from desk.paper import binding, jobs, tasks
from desk.paper.models import Imprint, PrintJob
from desk.paper.typesetting import Typesetter
from salon.rumours.services import withdraw
from tests.desk.paper.steps import order, planned, printed, text_of
from tests.salon.rumours.steps import send
from tests.support.filings import answered, filed
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post
from tests.support.periods import opened, released
from tests.support.waiting import PATIENCE, until


class Killed(BaseException):
    pass


def later(**span):
    return clock.stopped_at(clock.now() + timedelta(**span))


def fetch(game, member, job):
    return game.client(member).get(game.url("print_file", job.pk), follow=True)


def before_setting(monkeypatch, act):
    """Calls `act` each time that a batch is about to be set."""
    real = Typesetter.pdf

    def pdf(self, data, *args, **options):
        if "pieces" in data:
            act()
        return real(self, data, *args, **options)

    monkeypatch.setattr(Typesetter, "pdf", pdf)


def test_the_game_in_the_address_is_chosen_and_those_coming_are_printed(game):
    ada, _ = game.character(), game.character("Bea", player=game.member("other"))
    planned(game, "Sooner", days=1)
    night = planned(game, days=30)
    client, url = game.client(game.narrator), f"{game.url('paper')}?game={night.pk}"
    assert "Nobody with a character is checked in to The Winter Court" in words(fill(client, url))
    Reply.objects.create(game=night, member=game.player, answer="yes")
    assert "Waiting its turn" in words(fill(client, url))
    job = PrintJob.objects.get()
    assert (job.game, job.characters, job.origin) == (night, [ada.pk], "http://testserver")


def test_her_paper_size_and_sides_are_remembered(game):
    game.character()
    client, url = game.client(game.player), game.url("paper")
    fill(client, url, size="letter", both_sides=[])
    drawn = form_on(client.get(url))
    assert drawn["size"] == ["letter"] and "both_sides" not in drawn
    assert form_on(game.client(game.narrator).get(url))["size"] == ["a4"]


def test_a_player_orders_neither_anothers_sheet_nor_the_sign_in_list(game):
    game.character()
    bea = game.character("Bea", player=game.member("other"))
    client, url = game.client(game.player), game.url("paper")
    for wrong in ({"characters": bea.pk}, {"matters": "sign_in"}):
        assert "Select a valid choice" in words(fill(client, url, **wrong))
    with pytest.raises(Refusal, match="at least one character"):
        order(game.player, "sheets", bea)
    with pytest.raises(Refusal, match="staff print it"):
        order(game.player, "sign_in", game=planned(game))
    assert not PrintJob.objects.exists()


def test_past_its_limits_an_order_is_refused_and_old_pdfs_make_way(game):
    with pytest.raises(Refusal, match="501 characters, and one PDF takes 500"):
        jobs.place(game.narrator, jobs.Order(["sheets"], range(501)), origin="")
    for _ in range(12):
        order(game.player, "precedence")
        PrintJob.objects.update(stage="failed")
    for _ in range(3):
        order(game.player, "precedence")
    with pytest.raises(Refusal, match="3 PDFs being made"):
        order(game.player, "precedence")
    assert PrintJob.objects.count() == 10


def test_a_job_with_nothing_in_it_says_so(game):
    job = printed(game.player, "cards", game.character())
    assert "nothing to print: no item cards" in words(fetch(game, game.player, job))


def test_progress_is_shown_batch_by_batch_and_a_second_worker_keeps_off(game, monkeypatch):
    monkeypatch.setattr(binding, "CHARACTERS_AT_A_TIME", 1)
    job = order(game.player, "sheets", game.character(), game.character("Bea"))
    client, seen = game.client(game.player), []

    def look():
        jobs.carry_out(job.pk)
        seen.append(words(client.get(game.url("print_job", job.pk))))

    before_setting(monkeypatch, look)
    jobs.carry_out(job.pk)
    jobs.carry_out(job.pk)
    assert len(seen) == 2 and "Step 1 of 3" in seen[0] and "Step 2 of 3" in seen[1]
    assert (fresh(job).stage, Imprint.objects.count()) == ("ready", 2)


@pytest.mark.parametrize(("deaths", "stage"), [(1, "ready"), (3, "failed")])
def test_a_job_outlives_its_worker_but_not_for_ever(game, monkeypatch, deaths, stage):
    job, left = order(game.player, "sheets", game.character()), [Killed] * deaths

    def die():
        if left:
            raise left.pop()

    before_setting(monkeypatch, die)
    for death in range(deaths):
        with later(minutes=3 * death):
            assert jobs.waiting() == [job.pk]
            with pytest.raises(Killed):
                jobs.carry_out(job.pk)
            assert jobs.waiting() == []
    with later(minutes=3 * deaths):
        jobs.carry_out(job.pk)
    assert (fresh(job).stage, Imprint.objects.count()) == (stage, stage == "ready")


def test_a_worker_that_was_given_up_on_writes_nothing(game, monkeypatch):
    job, stalls = order(game.player, "sheets", game.character()), [True]

    def stall():
        if stalls and stalls.pop():
            with later(minutes=3):
                jobs.carry_out(job.pk)

    before_setting(monkeypatch, stall)
    jobs.carry_out(job.pk)
    assert str(Imprint.objects.get()) in text_of(fresh(job).pdf)


def test_a_fault_in_setting_ends_the_job_and_is_logged(game, monkeypatch, caplog):
    before_setting(monkeypatch, lambda: 1 / 0)
    job = printed(game.player, "precedence")
    assert job.stage == "failed" and "ZeroDivisionError" in caplog.text


def test_without_redis_the_page_answers_while_the_pdf_is_made(transactional_db, game, monkeypatch):
    go = Event()
    before_setting(monkeypatch, lambda: go.wait(PATIENCE))
    page = fill(game.client(game.player), game.url("paper"))
    assert "<progress" in page.text
    go.set()
    until(PrintJob.objects.filter(stage="ready").exists)
    lost = order(game.player, "precedence")
    tasks.tend()
    until(lambda: fresh(lost).stage == "ready")
    # The thread holds this until it has closed its connection.
    with tasks.errands.one_at_a_time:
        assert jobs.waiting() == []


def test_a_pdf_expires_after_a_day_and_its_codes_do_not(game):
    job = printed(game.player, "sheets", game.character())
    with later(hours=23):
        jobs.clear_away()
        assert fetch(game, game.player, job).content.startswith(b"%PDF")
    with later(hours=25):
        assert "has expired" in words(fetch(game, game.player, job))
        jobs.clear_away()
    assert fresh(job).pdf is None
    with later(days=8):
        jobs.clear_away()
    assert (PrintJob.objects.count(), Imprint.objects.count()) == (0, 1)


@pytest.mark.parametrize("loss", ["role", "shut_characters"])
def test_staff_who_lose_sight_of_a_character_lose_her_paper(game, loss):
    ada, bea = game.character(), game.character("Bea", player=game.narrator)
    made, queued = (each(game.narrator, "sheets", ada, bea) for each in (printed, order))
    assert fetch(game, game.storyteller, made).status_code == 404
    assert "Ada" in text_of(fetch(game, game.narrator, made).content)
    change = {"role": "player", "shut_characters": [ada.pk]}
    Member.objects.filter(pk=game.narrator.pk).update(**{loss: change[loss]})
    assert "may no longer read" in words(fetch(game, game.narrator, made))
    jobs.carry_out(queued.pk)
    text = text_of(fetch(game, game.narrator, queued).content)
    assert "Bea" in text and "Ada" not in text


def test_a_withdrawn_rumour_or_a_reversed_release_takes_its_pdf_with_it(game):
    ada, period = game.character(), opened(game)
    rumour = send(game)
    job = printed(game.player, "news", ada)
    withdraw(game.storyteller, rumour, reason="In error")
    assert "taken back" in words(fetch(game, game.player, job))
    answered(game, filed(game, ada, period))
    released(game, period)
    release, job = game.last_entry(), printed(game.player, "news", ada)
    assert "long box" in text_of(fetch(game, game.player, job).content)
    reverse(game.storyteller, release, reason="Too soon")
    assert "taken back" in words(fetch(game, game.player, job))


def test_a_game_that_runs_late_is_still_the_one_offered(game):
    tonight = planned(game, "Tonight", days=-1)
    planned(game, days=30)
    Game.objects.filter(pk=tonight.pk).update(stage="open", opened_at=tonight.starts)
    drawn = form_on(game.client(game.narrator).get(game.url("paper")))
    assert drawn["game"] == [str(tonight.pk)]


def test_staff_who_are_shut_out_are_warned_that_their_pdfs_are_short(game):
    Member.objects.filter(pk=game.narrator.pk).update(shut_characters=[game.character().pk])
    for reader, warned in ((game.narrator, True), (game.storyteller, False)):
        assert ("are left out" in words(game.client(reader).get(game.url("paper")))) == warned


def test_a_players_view_withholds_a_staff_pdf_and_says_how_to_get_it(game):
    job = printed(game.narrator, "sheets", game.character())
    client = game.client(game.narrator)
    session = client.session
    session[VIEWING] = [game.narrator.pk]
    session.save()
    page = client.get(game.url("print_file", job.pk), follow=True)
    assert "Leave the player's view" in words(page)


def test_a_long_cast_is_searched_and_those_ticked_stay_in_the_list(game, monkeypatch):
    monkeypatch.setattr("desk.paper.forms.MOST_LISTED", 2)
    monkeypatch.setattr("desk.paper.forms.MOST_FOUND", 1)
    ada, bea, cy = (game.character(name) for name in ("Ada", "Bea", "Cy"))
    client, url = game.client(game.storyteller), game.url("paper")

    def boxes(**asked):
        form = client.get(url, asked).context["form"]
        return list(form.cast), form["characters"].value()

    assert boxes() == ([ada.pk], [])
    assert boxes(character=cy.pk) == ([ada.pk, cy.pk], [cy.pk])
    assert boxes(q="cy", characters=bea.pk) == ([bea.pk, cy.pk], [bea.pk])
    ticked = {"matters": "sheets", "whose": "ticked", "past": "latest", "size": "letter"}
    post(client, url, ticked | {"characters": [bea.pk, cy.pk]})
    assert sorted(PrintJob.objects.get().characters) == [bea.pk, cy.pk]
