"""Taking a cargo in, all or nothing."""

from collections.abc import Callable
from dataclasses import asdict

from django.db import transaction
from django.urls import reverse

from chronicle.journal.reversal import UNDONE_ELSEWHERE
from chronicle.journal.writing import Actor, open_entry
from chronicle.notices.services import Word, tell
from desk.imports import opening, world
from desk.imports.cargo import Cargo
from desk.imports.characters import take_sheets
from desk.imports.models import Fingerprint, Import, ImportStage
from desk.imports.run import ACTION, Run, wording
from sheets.characters.staff import flag_own

# Told how many steps are done, of how many.
Report = Callable[[int, int], None]
TITLE = "Brought in from a file"
NOT_HERE = "An import is undone as a whole, from its report under More › Import."


def take(
    actor: Actor, source: Import, cargo: Cargo, *, rehearse: bool, report: Report | None = None
) -> None:
    """Leaves the outcome on `source`. A rehearsal does all the same work, and rolls it back."""
    cargo = opening.checked(cargo, source.chronicle.book)
    steps = len(cargo.sheets) + 2
    tick = report or (lambda done, steps: None)
    source.awaited = {}
    with transaction.atomic():
        with open_entry(actor, ACTION, TITLE) as entry:
            entry.record.detail[UNDONE_ELSEWHERE] = NOT_HERE
            marks = Fingerprint.objects.filter(source__chronicle=entry.chronicle)
            run = Run(actor, entry, marks.values_list("mark", flat=True), set(source.ticked))
            take_sheets(run, source, cargo, lambda done: tick(done, steps))
            tick(steps - 2, steps)
            world.take_in(run, cargo)
            tick(steps - 1, steps)
            for each in cargo.skipped:
                run.skipped(each.what, each.why)
            _tell_players(run)
        source.what = cargo.what[:200]
        source.findings = [list(each) for each in run.findings]
        source.questions = [asdict(each) for each in cargo.assumed]
        source.message = ""
        if rehearse:
            source.stage, source.awaited = ImportStage.PREVIEWED, {}
            transaction.set_rollback(True)
            return
        Fingerprint.objects.bulk_create(
            (Fingerprint(source=source, mark=mark) for mark in run.fingerprints), batch_size=2000
        )
        source.entry = entry.record if entry.record.pk else None
        source.made = [[row._meta.label_lower, row.pk, wording(row)] for row in run.rows]
        source.stage, source.data = ImportStage.DONE, None
        source.save()


def _tell_players(run: Run) -> None:
    touched = [run.cast[pk] for pk in sorted(run.entry.characters) if pk in run.cast]
    flag_own(run.entry, touched)
    roster = reverse("roster", args=[run.chronicle.slug])
    tell(
        Word(each.player_id, f"An import changed {each}.", f"{roster}{each.pk}/history/")
        for each in touched
        if each.player_id and each.player_id != run.entry.record.actor_id
    )
