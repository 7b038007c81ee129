"""Paper, the offline copy, a night on its way, and pages that are reached without a link."""

from collections.abc import Iterator

from django.urls import reverse

from benchmarks.pages import PLAYER, Page
from benchmarks.scenes.stage import Stage, page, page_at
from combat.fights.models import Fight
from desk.paper import jobs
from desk.paper.models import Imprint, Matter
from downtime.night import orders
from karma.cards.models import Prize


def paper(stage: Stage) -> Iterator[Page]:
    order = jobs.Order([Matter.SHEETS], [stage.hers.pk])
    job = jobs.place(stage.player, order, origin="http://localhost")
    jobs.carry_out(job.pk)
    yield page(stage.player, "print_job", job.pk)
    yield page(stage.narrator, "check_paper", Imprint.objects.get(character=stage.hers).code)


def odds_and_ends(stage: Stage) -> Iterator[Page]:
    yield page_at(PLAYER, reverse("offline_copy"))
    yield page(stage.storyteller, "suggest_player", q="a")
    yield page(stage.storyteller, "plot_suggest", "action", q="a")
    fight = Fight.objects.get(chronicle=stage.chronicle, over=False)
    # The demo's fight has the first three players in it already.
    yield page(stage.member("player4"), "join_fight", fight.code)
    yield page(stage.player, "note_gain")
    harbour = Stage("sundown")
    prize = Prize.objects.filter(chronicle=harbour.chronicle).earliest("pk")
    yield page(harbour.storyteller, "refund_prize", prize.pk)


def turning(stage: Stage) -> Iterator[Page]:
    """An order that no worker has taken up yet."""
    everyone = set(stage.cast.values_list("pk", flat=True))
    order = orders.place(stage.storyteller, stage.chronicle.night, skip_to=None, warned_of=everyone)
    yield page(stage.storyteller, "turn_order", order.pk)
