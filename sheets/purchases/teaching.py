"""Tutors, and doing without one."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.models import Character, Trait
from sheets.purchases.models import Insight, Purchase, Stage
from sheets.purchases.reading import review_of
from sheets.purchases.requests import take_up, tell_asker
from sheets.purchases.tiers import DISCIPLINES
from sheets.roster.naming import face


def learned_by_diablerie(entry: OpenEntry, character: Character, discipline: str) -> None:
    """Spare her a tutor up to the next tier. Call it once the stolen dot is on her sheet."""
    held = Trait.objects.filter(character=character, group=DISCIPLINES, name=discipline).first()
    level = max(held.rating if held else 0, 1)
    entry.create(Insight(character=character, discipline=discipline, level=level))


def answer_pupil(member: Member, purchase: Purchase, *, agrees: bool) -> None:
    """A player's tutor gives her own answer. The pupil learns only whether it was yes or no."""
    title = "A tutor agreed to teach" if agrees else "A tutor would not teach"
    with open_entry(member, "xp.tutor", title) as entry:
        purchase, pupil = take_up(entry, purchase)
        review = review_of(entry.chronicle, purchase)
        if not review.tutor or review.tutor.player_id != member.pk:
            raise Refusal("Only the tutor's player can answer for her.")
        if not agrees:
            entry.set(purchase, "stage", Stage.DECLINED)
            entry.set(purchase, "answer", "The tutor will not teach it.")
        elif review.unfit:
            raise Refusal(review.unfit)
        elif purchase.tutor_agreed:
            raise Refusal(f"{review.tutor} has already agreed.")
        else:
            entry.set(purchase, "tutor_agreed", True)
        will = "will" if agrees else "will not"
        tell_asker(member, pupil, f"{face(review.tutor)} {will} teach {pupil} {purchase}.")
