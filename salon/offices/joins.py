"""Where this subject joins the acts and pages that span several."""

from chronicle.figures import long_date
from chronicle.journal.writing import OpenEntry
from chronicle.models import Line
from chronicle.refusal import Refusal
from salon.offices import rules
from salon.offices.models import Tenure, Term
from salon.offices.reading import seen
from salon.offices.seating import depart_unheard, unseat
from salon.status.recording import Right
from sheets.models import Character


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Called again when her end is announced."""
    for term in entry.find(Term, seen, character=character):
        if character.announced:
            unseat(entry, term, Tenure.LEFT_PLAY, Right("the office"))
        elif term.is_held:
            depart_unheard(entry, term)


def check_reversal(entry: OpenEntry) -> None:
    resumed = {*entry.changed(Term, "tenure"), *entry.changed(Term, "lingers")}
    for term in entry.changed(Term):
        if term.is_held and term.until and term.until < entry.chronicle.night:
            raise Refusal(
                f"{term.character}'s term as {term} would have ended on {long_date(term.until)}. "
                "Appoint her again, or change her last night, instead."
            )
        if term.is_seen and term in resumed:
            _check_resumed(entry, term)


def _check_resumed(entry: OpenEntry, term: Term) -> None:
    book, her = entry.chronicle.book, term.character
    if term.is_held and her.is_gone:
        raise Refusal(f"{her} has left play, so she cannot be {term}. Reverse her ending first.")
    if term.patron and not term.patron.is_seen and book.offices.appointees_go_too:
        raise Refusal(f"The {term.patron} who named {her} has left office. Reverse that first.")
    # What was overridden before the term ended is no obstacle now.
    later = Line.objects.filter(subject=Term.subject, entry_id__gt=entry.record.reverses_id or 0)
    seated_since = set(later.filter(after=Tenure.HELD.value).values_list("subject_id", flat=True))
    others = list(seen(entry.chronicle.pk).exclude(pk=term.pk))
    rivals = [it for it in others if (it.office, it.clan) == (term.office, term.clan)]
    full = len(rivals) >= rules.office_called(book, term.office).seats
    for other in (it for it in others if it.pk in seated_since):
        barred = book.offices.one_office_each or other.office == term.office
        if (full and other in rivals) or (barred and other.character_id == her.pk):
            raise Refusal(f"{other.character} has become {other} since. Reverse that first.")
