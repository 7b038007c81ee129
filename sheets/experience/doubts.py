"""Why a claim deserves a second look before it is paid."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from chronicle.models import Chronicle, Line
from chronicle.prepared import Rows
from chronicle.written import written_once
from sheets.experience.cap import standing_awards
from sheets.models import Character
from sheets.purchases.models import Claim, Stage

AWARDED = "She already has an award in this category for that date."
CLAIMED = "An earlier claim in this category for that date is also waiting."
TOO_EARLY = (
    "That is before she was made. If it is the date in the game, "
    "it counts toward no real month: decline it, and ask for the real date."
)


@written_once
def _awards(whose: list[int]) -> Rows:
    return standing_awards(whose).values_list("subject_id", "detail")


@written_once
def _waiting(whose: list[int]) -> Rows:
    return Claim.objects.filter(character__in=whose, stage=Stage.PENDING).order_by("-pk")


@written_once
def _births(whose: list[int]) -> Rows:
    """Her birth is at the head of her lines, so the search of each ends at once."""
    hers = Line.objects.filter(subject=Character.subject, subject_id=OuterRef("pk"))
    birth = hers.filter(born__isnull=False).order_by("pk").values("entry__at")[:1]
    return Character.objects.filter(pk__in=whose).values_list("pk", Subquery(birth))


def doubts_about(chronicle: Chronicle, claims: Sequence[Claim]) -> dict[int, list[str]]:
    """By the claim's id. A doubt forbids nothing: two awards can fall on one day."""
    if not (whose := list({claim.character_id for claim in claims})):
        return {}
    awarded = {
        (pk, detail["category"], detail["earned_on"]) for pk, detail in _awards(whose) if detail
    }
    earliest = {_occasion(each): each.pk for each in _waiting(whose)}
    made = {pk: at.astimezone(chronicle.zone).date() for pk, at in _births(whose) if at}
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
