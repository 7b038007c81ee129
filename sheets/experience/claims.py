"""Awards that a player asks for."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from chronicle import clock
from chronicle.figures import plain
from chronicle.journal.writing import open_entry
from chronicle.models import Chronicle, Member
from chronicle.refusal import Refusal
from sheets.characters.reading import may_play, refuse_unless
from sheets.experience import cap
from sheets.experience.services import NO_XP, check_award, check_earner, check_uses_xp, grant_xp
from sheets.models import Character
from sheets.purchases.models import Claim, Stage
from sheets.purchases.requests import check_approver, take_up, tell_asker

MOST_WAITING = 40


def claim_xp(
    member: Member,
    character: Character,
    *,
    amount: Decimal,
    category: str,
    earned_on: date,
    note: str,
) -> Claim:
    with open_entry(member, "xp.claim", f"Claimed {plain(amount)} XP", reason=note) as entry:
        character = entry.load(character)
        refuse_unless(may_play(member, character), character)
        check_earner(character)
        check_award(entry.chronicle, amount, earned_on)
        cap.within_cap(entry, [character], amount, earned_on, "refuse")
        waiting = Claim.objects.filter(character=character, stage=Stage.PENDING)
        if waiting.filter(
            amount=amount, category=category, earned_on=earned_on, note=note
        ).exists():
            raise Refusal(
                "This same claim is already waiting. If this is another, say how it differs."
            )
        if waiting.count() >= MOST_WAITING:
            raise Refusal(f"{MOST_WAITING} claims are already waiting. Withdraw one, or wait.")
        return entry.create(
            Claim(
                character=character,
                amount=amount,
                category=category,
                earned_on=earned_on,
                note=note,
                asked_at=clock.now(),
            )
        )


def approve_claim(
    storyteller: Member, claim: Claim, *, override: bool = False, reason: str = ""
) -> None:
    title = f"Awarded {plain(claim.amount)} XP, as claimed"
    with open_entry(storyteller, cap.CLAIM_APPROVED, title, reason=reason) as entry:
        claim, character = take_up(entry, claim)
        check_approver(entry, storyteller, character)
        refuse_unless(True, character)
        check_uses_xp(entry.chronicle)
        check_earner(character)
        past: cap.PastCap = "override" if override else "refuse"
        cap.within_cap(entry, [character], claim.amount, claim.earned_on, past)
        if not (reason or entry.record.override):
            entry.record.reason = claim.note
        entry.set(claim, "stage", Stage.APPROVED)
        grant_xp(entry, character, claim.amount, category=claim.category, earned_on=claim.earned_on)
        tell_asker(storyteller, character, f"{character}'s claim of {claim} was approved.")


def with_obstacles(chronicle: Chronicle, claims: Sequence[Claim]) -> list[tuple[Claim, str]]:
    """Each claim, and what the house rules now say against it."""
    if not chronicle.book.karma.uses_xp:
        return [(claim, NO_XP) for claim in claims]
    most = chronicle.book.advancement.monthly_cap
    if most is None:
        return [(claim, "") for claim in claims]
    months, found = cap.earned_by_month({claim.character_id for claim in claims}), []
    for claim in claims:
        left = cap.room(most, months, claim.character_id, claim.earned_on)
        over = cap.over_cap(most, claim.earned_on, {claim.character: left})
        found.append((claim, over if left < claim.amount else ""))
    return found
