"""Why a claim deserves a second look before it is paid."""

from collections.abc import Sequence

from chronicle.models import Chronicle, Line
from sheets.experience.cap import standing_awards
from sheets.models import Character
from sheets.purchases.models import Claim, Stage

AWARDED = "She already has an award in this category for that date."
CLAIMED = "An earlier claim in this category for that date is also waiting."
TOO_EARLY = (
    "That is before she was made. If it is the date in the game, "
    "it counts toward no real month: decline it, and ask for the real date."
)


def doubts_about(chronicle: Chronicle, claims: Sequence[Claim]) -> dict[int, list[str]]:
    """By the claim's id. A doubt forbids nothing: two awards can fall on one day."""
    whose = {claim.character_id for claim in claims}
    awarded = {
        (pk, detail["category"], detail["earned_on"])
        for pk, detail in standing_awards(whose).values_list("subject_id", "detail")
        if detail
    }
    waiting = Claim.objects.filter(character__in=whose, stage=Stage.PENDING).order_by("-pk")
    earliest = {_occasion(each): each.pk for each in waiting}
    births = Line.objects.filter(
        subject=Character.subject, subject_id__in=whose, born__isnull=False
    )
    made = {
        pk: at.astimezone(chronicle.zone).date()
        for pk, at in births.values_list("subject_id", "entry__at")
    }
    return {
        claim.pk: [
            doubt
            for doubt, applies in (
                (AWARDED, _occasion(claim) in awarded),
                (CLAIMED, earliest.get(_occasion(claim), claim.pk) < claim.pk),
                (TOO_EARLY, claim.earned_on < made.get(claim.character_id, claim.earned_on)),
            )
            if applies
        ]
        for claim in claims
    }


def _occasion(claim: Claim) -> tuple[int, str, str]:
    return claim.character_id, claim.category, claim.earned_on.isoformat()
