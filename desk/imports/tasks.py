from celery import shared_task

from desk.errands import Errands
from desk.imports import jobs


@shared_task
def work_on_import(import_id: int) -> None:
    jobs.carry_out(import_id)


errands = Errands(work_on_import, "import")


def tend() -> None:
    """For each tick: start the imports that nobody is working on, and drop what has expired."""
    for import_id in jobs.waiting():
        errands.hurry(import_id)
    jobs.clear_away()
