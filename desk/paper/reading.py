"""Her print jobs, and whether she may still have what one of them made."""

from typing import NamedTuple

from django.db.models import QuerySet

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from desk.paper.models import Matter, Printer, PrintJob
from salon.rumours.models import Hearing
from sheets.characters.reading import characters_for


class Contents(NamedTuple):
    """The ids of what a PDF holds that she could lose the right to read."""

    characters: list[int]
    hearings: list[int]
    releases: list[int]


def jobs_of(member: Member) -> QuerySet[PrintJob]:
    return PrintJob.objects.filter(member=member).defer("pdf").order_by("-pk")


def printer_of(member: Member) -> Printer:
    return Printer.objects.filter(user=member.user_id).first() or Printer()


def withheld(reader: Member, job: PrintJob) -> str:
    """Why a finished PDF can no longer be had, if it cannot."""
    if job.expired:
        return "This PDF has expired."
    held = Contents(**job.contents)
    readable = characters_for(reader).filter(pk__in=held.characters)
    if readable.count() < len(held.characters) or (
        Matter.SIGN_IN in job.matters and not reader.is_staff
    ):
        if reader.viewing_as_player:
            return "This PDF holds more than a player may read. Leave the player's view for it."
        return "This PDF holds something that you may no longer read."
    withdrawn = Hearing.objects.filter(pk__in=held.hearings, heard=False)
    recalled = Period.objects.filter(pk__in=held.releases).exclude(stage=Stage.RELEASED)
    if withdrawn.exists() or recalled.exists():
        return "Staff have since taken back a rumour or an answer that this PDF holds."
    return ""
