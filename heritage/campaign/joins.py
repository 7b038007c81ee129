"""Where this subject joins the pages that span several."""

from django.db.models import Q

from chronicle.models import Member, Role, System
from chronicle.prepared import HERE, ME
from heritage.campaign.book import the_story
from heritage.campaign.reading import records_of
from heritage.campaign.rules import chapters
from heritage.matches.models import Player, may_play
from sheets.waiting import Waiting, when

GONE = Q(member__active=False) | Q(member__role=Role.AUDITOR)


@when(Player.objects.filter(Q(member=ME) | GONE, legacy__chronicle=HERE))
def waiting_for(member: Member) -> list[Waiting]:
    if System.HERITAGE not in member.chronicle.systems or not may_play(member):
        return []
    story, found = the_story(), []
    players = _spoken_for(member)
    records = records_of(each.legacy_id for each in players)
    for player in players:
        record = records[player.legacy_id]
        chapter = chapters.undecided(story, record)
        if chapter and chapters.chapter_winner(story, record, chapter) == player.pk:
            who, detail = "You", "Its decision is yours to make"
            if player.member_id != member.pk:
                who, detail = str(player), "She no longer plays, so make its decision for her"
            url = member.url("heritage_campaign", player.legacy_id)
            found.append(Waiting(f"{who} won chapter {chapter} of {player.legacy}", detail, url))
    return found


def _spoken_for(member: Member) -> list[Player]:
    """Herself in each legacy, and those who can no longer play where she may stand in."""
    gone = GONE if member.is_storyteller else GONE & Q(legacy__host=member)
    found = Player.objects.filter(Q(member=member) | gone, legacy__chronicle=member.chronicle_id)
    return list(found.select_related("legacy", "member").order_by("pk"))
