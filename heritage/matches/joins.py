"""Where this subject joins the pages that span several."""

from django.db.models import Q

from chronicle.models import Member, System
from chronicle.prepared import ME
from heritage.matches.models import Chair, Stage, may_play
from sheets.waiting import Waiting, when

ASKED = Q(match__stage=Stage.GATHERING, accepted=False)


@when(Chair.objects.filter(Q(match__waits_for=ME) | ASKED, player__member=ME))
def waiting_for(member: Member) -> list[Waiting]:
    if System.HERITAGE not in member.chronicle.systems or not may_play(member):
        return []
    # Practice keeps nobody waiting.
    her_move = Q(match__waits_for=member, match__legacy__practice=False)
    chairs = Chair.objects.filter(her_move | ASKED, player__member=member).order_by("match")
    waiting = []
    for chair in chairs.select_related("match__legacy", "match__host").defer("match__state"):
        match = chair.match
        if chair.accepted:
            what, detail = "Your move in Heritage", f"{match.legacy}, round {match.round}."
            url = member.url("heritage_match", match.pk)
        else:
            what, detail = "An invitation to Heritage", f"{match.host} asks you to {match.legacy}."
            url = member.url("legacy", match.legacy_id)
        waiting.append(Waiting(what, detail, url))
    return waiting
