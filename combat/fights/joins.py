"""Where this subject joins the pages that span several."""

from chronicle.models import Member
from combat.fights.reading import fights_for
from sheets.waiting import Waiting


def waiting_for(member: Member) -> list[Waiting]:
    if member.is_staff:
        return []
    going = fights_for(member).filter(over=False).order_by("-changed_at")
    return [
        Waiting(f"You are in a scene: {name}", "Open the tracker.", member.url("fight", pk))
        for pk, name in going.values_list("pk", "name")[:5]
    ]
