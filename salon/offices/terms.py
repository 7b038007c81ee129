"""Appointing, stepping down and removing, and what can change while a term runs."""

from datetime import date

from chronicle.figures import long_date
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell, tell_staff
from chronicle.refusal import Refusal
from salon.offices import rules
from salon.offices.models import Tenure, Term
from salon.offices.reading import held
from salon.offices.seating import check_last_night, seat, unseat
from salon.status.recording import Right
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.purchases.requests import check_approver
from sheets.roster.naming import face


def appoint(
    storyteller: Member,
    character: Character,
    office: str,
    *,
    clan: str = "",
    until: date | None = None,
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> Term:
    """`clan` is for an office held by clan. Left empty, it is the one that she claims."""
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(
        storyteller, "office.appoint", f"Appointed to office: {office}", **why
    ) as entry:
        _storytellers_only(storyteller, reason)
        if (character := entry.load(character)).is_gone:
            raise Refusal(f"{character} has left play, so she cannot take office.")
        check_approver(entry, storyteller, character)
        return seat(entry, character, office, Right(override=override), clan=clan, until=until)


def step_down(member: Member, term: Term, *, reason: str = "", staff_note: str = "") -> None:
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(member, "office.step_down", f"Stepped down as {term}", **why) as entry:
        term, character = _hers(entry, member, term)
        unseat(entry, term, Tenure.STEPPED_DOWN, Right("her own choice", character))
        if not member.is_storyteller:
            news = f"{character} has stepped down as {term}."
            tell_staff(member.chronicle_id, news, member.url("court"), about=[character.pk])


def remove(storyteller: Member, term: Term, *, reason: str, staff_note: str = "") -> None:
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(storyteller, "office.remove", f"Removed from office: {term}", **why) as entry:
        _storytellers_only(storyteller, reason)
        unseat(entry, term, Tenure.REMOVED, Right())


def set_last_night(
    storyteller: Member, term: Term, until: date | None, *, reason: str, staff_note: str = ""
) -> None:
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(storyteller, "office.term", f"Changed a term as {term}", **why) as entry:
        _storytellers_only(storyteller, reason)
        term, character = _hers(entry, storyteller, term)
        check_last_night(entry, until)
        if until == term.until:
            raise Refusal("That is already how her term stands, so nothing was changed.")
        entry.set(term, "until", until)
        lasts = f"runs through {long_date(until)}" if until else "has no set end"
        tell_player(storyteller, character, f"{character}'s term as {term} now {lasts}.")


def set_absent(member: Member, term: Term, *, absent: bool) -> None:
    """While she is absent her own powers rest, and whoever stands in for her may act."""
    title = f"{'Absent from' if absent else 'Back at'} court: {term}"
    with open_entry(member, "office.absence", title) as entry:
        term, character = _hers(entry, member, term)
        if term.absent == absent:
            raise Refusal(f"{character} is already {'absent' if absent else 'at court'}.")
        entry.set(term, "absent", absent)
        book = entry.chronicle.book
        news = f"{face(character)}, the {term}, is {'absent from' if absent else 'back at'} court."
        tell(
            Word(other.character.player_id, news, member.url("court"))
            for other in held(member.chronicle_id)
            if other.character.player_id
            and rules.office_called(book, other.office).stands_in
            and rules.oversees(book, term.office, term.clan, other.office, other.clan)
        )


def running(entry: OpenEntry, term_id: int) -> Term:
    """The term under the lock. Whatever is done in it keeps its appointment from being reversed."""
    (term,) = entry.load_all(Term, [term_id])
    if not term.is_held:
        raise Refusal(f"That term as {term} is over.")
    entry.rely_on_births(Term, [term.pk])
    return term


def _hers(entry: OpenEntry, member: Member, term: Term) -> tuple[Term, Character]:
    term = running(entry, term.pk)
    (character,) = entry.load_all(Character, [term.character_id])
    refuse_unless(may_play(member, character), character)
    if member.is_staff:
        flag_own(entry, [character])
    return term, character


def _storytellers_only(member: Member, reason: str) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller fills an office, empties it or sets its term.")
    if not reason.strip():
        raise Refusal("Give a reason. It is kept in the journal.")
