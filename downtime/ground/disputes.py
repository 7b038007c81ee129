"""A quarrel over ground, brought to the court. Domain there is each side's standing."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member
from chronicle.refusal import Refusal
from downtime.ground.models import Dispute, Hearing
from downtime.ground.reading import domain_of, folio_of
from downtime.ground.register import name_holder
from downtime.ground.voices import send_word, speak, still_about, storytellers_only, veil
from downtime.town.models import Fief
from sheets.characters.reading import may_play, refuse_unless
from sheets.items.approval import check_approver
from sheets.models import Character
from sheets.roster.naming import face, public_name


def standing_in(chronicle: Chronicle, dispute: Dispute) -> tuple[int, int]:
    """The claimant's and the respondent's: as the court found them, or as they are tonight."""
    if dispute.claimant_dots is not None and dispute.respondent_dots is not None:
        return dispute.claimant_dots, dispute.respondent_dots
    sides = dispute.claimant_id, dispute.respondent_id
    covered = domain_of(chronicle, sides)
    claimant, respondent = (covered.get(each, {}).get(dispute.fief_id, 0) for each in sides)
    return claimant, respondent


def raise_dispute(
    member: Member, fief: Fief, claimant: Character, respondent: Character | None, plea: str
) -> Dispute:
    """With no respondent, it is against the holder, whose name she may not know."""
    with open_entry(member, "ground.dispute", f"Raised a dispute over {fief}") as entry:
        fief, claimant = entry.load(fief), entry.load(claimant)
        refuse_unless(may_play(member, claimant), claimant)
        fief.refuse_if_retired()
        respondent = respondent or folio_of(fief).holder
        if not respondent or respondent == claimant:
            raise Refusal("Name the other side of the dispute.")
        respondent = entry.load(respondent)
        still_about(member, respondent)
        sides = {"fief": fief, "claimant": claimant, "respondent": respondent}
        if Dispute.objects.filter(stage=Hearing.RAISED, **sides).exists():
            raise Refusal("That dispute is already before the court.")
        night = entry.chronicle.night
        dispute = entry.create(Dispute(**sides, night=night, plea=plea, stage=Hearing.RAISED.value))
        _tell(entry, member, dispute, f"{face(claimant)} has brought a dispute over {fief}.")
    return dispute


def answer(member: Member, dispute: Dispute, words: str) -> None:
    with open_entry(member, "ground.answer", f"Answered a dispute over {dispute.fief}") as entry:
        dispute = _before_the_court(entry, dispute)
        speak(entry, member, dispute.respondent)
        entry.rely_on_births(Dispute, [dispute.pk])
        entry.set(dispute, "answer", words)
        _tell(entry, member, dispute, f"The dispute over {dispute.fief} has been answered.")


def drop(member: Member, dispute: Dispute) -> None:
    with open_entry(member, "ground.drop", f"Dropped a dispute over {dispute.fief}") as entry:
        dispute = _before_the_court(entry, dispute)
        speak(entry, member, dispute.claimant)
        veil(entry, dispute, dispute.claimant, by=dispute.claimant)
        entry.set(dispute, "stage", Hearing.DROPPED.value)
        _tell(entry, member, dispute, f"The dispute over {dispute.fief} has been dropped.")


def rule(
    member: Member, dispute: Dispute, winner: Character | None, words: str, *, grant: bool = False
) -> None:
    """`grant` writes the winner into the register in the same entry."""
    with open_entry(member, "ground.rule", f"Ruled on a dispute over {dispute.fief}") as entry:
        storytellers_only(member, "records the court's ruling")
        dispute = _before_the_court(entry, dispute)
        for side in (dispute.claimant, dispute.respondent):
            check_approver(entry, member, side, dispute.claimant_id, dispute.respondent_id)
        if winner not in (dispute.claimant, dispute.respondent, None):
            raise Refusal("The court finds for one of the two sides, or for neither.")
        if grant and not winner:
            raise Refusal("Find for one side, if the register is to name her.")
        claimant, respondent = standing_in(entry.chronicle, dispute)
        entry.set(dispute, "stage", Hearing.RULED.value)
        entry.set(dispute, "claimant_dots", claimant)
        entry.set(dispute, "respondent_dots", respondent)
        entry.set(dispute, "winner_id", winner.pk if winner else None)
        entry.set(dispute, "ruling", words)
        if grant and folio_of(dispute.fief).holder != winner:
            name_holder(member, dispute.fief, winner, reason=words)
        found = public_name(winner) if winner else "neither side"
        _tell(entry, member, dispute, f"The court has found for {found} over {dispute.fief}.")


def _before_the_court(entry: OpenEntry, dispute: Dispute) -> Dispute:
    dispute = entry.load(dispute)
    if dispute.stage != Hearing.RAISED:
        raise Refusal("That dispute is no longer before the court.")
    return dispute


def _tell(entry: OpenEntry, member: Member, dispute: Dispute, news: str) -> None:
    sides = [dispute.claimant, dispute.respondent]
    send_word(entry, sides, news, member.url("ground_dispute", dispute.pk))
