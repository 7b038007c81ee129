"""Where this subject joins the pages that span several."""

from chronicle.models import Member, Role
from chronicle.prepared import HERE, ME, Rows
from chronicle.written import written_once
from combat.fights.models import Fight
from combat.fights.reading import fights_for
from sheets.waiting import Waiting, when


@written_once
def _going(member: Member) -> Rows:
    going = fights_for(member).filter(over=False).order_by("-changed_at")
    return going.values_list("pk", "name")[:5]


@when(Fight.objects.filter(chronicle_id=HERE, over=False, characters__player=ME), [Role.PLAYER])
def waiting_for(member: Member) -> list[Waiting]:
    if member.is_staff:
        return []
    return [
        Waiting(f"You are in a scene: {name}", "Open the tracker.", member.url("fight", pk))
        for pk, name in _going(member)
    ]
