"""The small karmic chronicle of the demo."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from chronicle import clock
from chronicle.chronicles.services import usual_settings
from chronicle.members.services import enrol
from chronicle.models import Member, Role, System, User
from desk.demo.sundown import auction, cast, chapters, transformation
from desk.demo.sundown.lore import enter_lore
from desk.founding.services import found

LIVES = (chapters.first, transformation.play, auction.first, chapters.second, auction.second)


def build_sundown(users: list[User]) -> None:
    """`users` are the storyteller, the narrator, the auditor and then the players."""
    rng = Random("sundown")
    began = clock.now() - timedelta(days=len(LIVES), hours=2)
    usual = replace(usual_settings("Sundown Harbour", "karmic"), time_zone="America/Denver")
    # The harbour has no town to hold.
    usual = replace(usual, systems=[each for each in usual.systems if each != System.HOLDINGS])
    with clock.stopped_at(began):
        _, storyteller = found(
            users[0],
            slug="sundown",
            book="karmic",
            start=date(1994, 3, 1),
            settings=usual,
            with_penance=False,
        )
        assert isinstance(storyteller, Member)
        enter_lore(storyteller)
        storyteller = Member.objects.get(pk=storyteller.pk)
        company = cast.Company(storyteller, enrol(storyteller, users[1], Role.NARRATOR), [])
        enrol(storyteller, users[2], Role.AUDITOR)
        for number, user in enumerate(users[3:][: len(cast.CAST)]):
            player = enrol(storyteller, user, Role.PLAYER)
            company.players.append((player, cast.make(storyteller, player, number)))
        cast.make_others(storyteller, rng)
    for days, play in enumerate(LIVES, start=1):
        with clock.stopped_at(began + timedelta(days=days)):
            play(company, rng)
    cast.submit_newcomer(company)
