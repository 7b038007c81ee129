from celery import shared_task

from desk.errands import Errands
from desk.paper import jobs


@shared_task
def make_pdf(job_id: int) -> None:
    jobs.carry_out(job_id)


errands = Errands(make_pdf, "print job")


def tend() -> None:
    """For each tick: start the jobs that nobody is making, and drop what has expired."""
    for job_id in jobs.waiting():
        errands.hurry(job_id)
    jobs.clear_away()
