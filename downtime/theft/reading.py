from django.db.models import QuerySet

from chronicle.models import Chronicle, Member
from downtime.rounds.reading import idle
from downtime.theft import rules
from downtime.theft.models import Stage, Theft
from sheets.models import Character
from sheets.rolls.rules import Standing


def thefts_for(reader: Member) -> QuerySet[Theft]:
    """Staff read them all, and a player only those of her own characters."""
    thefts = Theft.objects.filter(chronicle_id=reader.chronicle_id).exclude(stage="")
    thefts = thefts.select_related("character", "site", "sin")
    return reader.sift(thefts) if reader.is_staff else thefts.filter(character__player=reader)


def unsettled(chronicle_id: int) -> QuerySet[Theft]:
    return Theft.objects.filter(chronicle_id=chronicle_id, stage=Stage.WAITING).order_by("pk")


def obstacle_for(chronicle: Chronicle, character: Character, her: Standing) -> str:
    waiting = unsettled(chronicle.pk).filter(character=character).count()
    return idle(character) or rules.obstacle(chronicle.book, her, waiting)
