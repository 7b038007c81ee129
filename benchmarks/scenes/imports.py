"""A club moving in: an empty chronicle, and a roster that names as many players as the cast has."""

import csv
import io
from collections.abc import Iterator
from datetime import date

from benchmarks.pages import Page
from benchmarks.scenes.stage import Stage, open_page, page
from chronicle.chronicles.services import usual_settings
from desk.founding.services import found
from desk.imports import jobs
from desk.imports.arrival import KIND
from desk.imports.models import Claimant, Import, ImportStage
from desk.imports.run import ADDED

SLUG, BOOK = "newcomers", "table"


def previewed(stage: Stage) -> Iterator[Page]:
    found(
        stage.storyteller.user,
        slug=SLUG,
        book=BOOK,
        start=date(1994, 3, 1),
        settings=usual_settings("The Newcomers", BOOK),
        with_penance=False,
    )
    teller = Stage(SLUG).storyteller
    yield page(teller, "found_town")
    roster = io.StringIO()
    rows = stage.cast.exclude(player=None).values_list("name", "clan", "player__name")
    csv.writer(roster).writerows([("Name", "Clan", "Player"), *rows])
    source = jobs.upload(teller, "roster.csv", roster.getvalue().encode())
    _carry_out(source, ImportStage.PREVIEWED)
    yield page(teller, "import", source.pk, state="previewed")


def confirmed(stage: Stage) -> Iterator[Page]:
    teller = Stage(SLUG).storyteller
    source = Import.objects.get(chronicle=teller.chronicle)
    jobs.confirm(teller, source, ())
    _carry_out(source, ImportStage.DONE)
    yield page(teller, "import", source.pk, state="done")
    yield page(teller, "import", source.pk, state="one list", list=ADDED, kind=KIND)
    yield page(teller, "claim_links")
    link = Claimant.objects.filter(chronicle=teller.chronicle).earliest("pk")
    yield open_page(teller.url("claim_link", link.token))


def _carry_out(source: Import, wanted: ImportStage) -> None:
    jobs.carry_out(source.pk)
    source.refresh_from_db()
    if source.stage != wanted:
        raise RuntimeError(f"The import is {source.stage}, and not {wanted}. {source.message}")
