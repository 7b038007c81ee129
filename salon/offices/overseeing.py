"""What an officer may do about those who answer to her: overrule them, or dismiss them."""

from collections.abc import Callable, Iterable
from typing import Any

from django.urls import reverse

from chronicle.journal.writing import OpenEntry
from chronicle.models import Line, Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from salon.offices import rules
from salon.offices.models import Decree, Force, Tenure, Term
from salon.offices.reading import seen
from salon.offices.reckoning import bars_to_acting
from salon.offices.seating import unseat
from salon.offices.terms import running
from salon.status import services as status
from salon.status.models import Deed, Petition
from salon.status.petitions import Use, use_power
from salon.status.reading import acts
from salon.status.recording import Right
from salon.status.temporary import give_temporary
from sheets.roster.naming import face, name_for

OVERRULE, DISMISS = "office.overrule", "office.dismiss"


def overruler(book: Rulebook, decree: Decree, terms: Iterable[Term]) -> Term | None:
    """Which of these terms, if any, could overrule it now."""
    if decree.force != Force.STANDS or decree.effect not in rules.OVERRULABLE:
        return None
    under = decree.term.office, decree.term.clan
    return next((it for it in terms if rules.oversees(book, it.office, it.clan, *under)), None)


def dismisser(book: Rulebook, appointee: Term, terms: Iterable[Term]) -> Term | None:
    seat = appointee.office, appointee.clan
    able = (it for it in terms if rules.may_dismiss(book, it.office, it.clan, *seat))
    return next(able, None) if appointee.is_seen else None


def overrule(member: Member, term: Term, decree: Decree, *, words: str) -> Petition | None:
    """It costs nothing, and what the other paid is not given back."""
    called = rules.power_called(member.chronicle.book, decree.power)
    whom = f" ({name_for(member, decree.target)})" if decree.target else ""
    asked = Use(
        OVERRULE,
        f"{term}: overruled the {decree.term}",
        f"As {term}: overrule “{decree.term}: {called}”{whom}",
        {"term": term.pk, "decree": decree.pk},
        reason=words,
        strips=decree.effect not in rules.STRIPS,
    )
    return use_power(member, term.character, asked)


def dismiss(member: Member, term: Term, appointee: Term, *, words: str) -> Petition | None:
    asked = Use(
        DISMISS,
        f"{term}: dismissed a {appointee}",
        f"As {term}: dismiss {name_for(member, appointee.character)} as {appointee}",
        {"term": term.pk, "appointee": appointee.pk},
        reason=words,
    )
    return use_power(member, term.character, asked)


def _overrule(entry: OpenEntry, terms: dict[str, Any]) -> None:
    term, right = _acting(entry, terms)
    (decree,) = entry.load_all(Decree, [terms["decree"]])
    if decree.force != Force.STANDS:
        raise Refusal(f"That has already been {decree.force or 'reversed'}.")
    if not (decree.target and overruler(entry.chronicle.book, decree, [term])):
        raise Refusal(f"The {term} cannot overrule that: the {decree.term} does not answer to her.")
    if decree.target_id == term.character_id and decree.effect not in rules.STRIPS:
        raise Refusal("She cannot use her office's powers on herself.")
    entry.rely_on_births(Decree, [decree.pk])
    if not decree.honour:
        if _refreshed_since(decree):
            raise Refusal("Her temporary Status has been refreshed since, so she has it back.")
        give_temporary(entry, decree.target, right)
    elif decree.honour.acts.filter(stands=True).latest("pk").by_id != decree.character_id:
        raise Refusal(f"Someone else has acted on {decree.honour} since, so it is too late.")
    elif _used_since(decree):
        raise Refusal(f"The {decree.term} has acted on {decree.honour} since. Overrule that.")
    elif decree.effect == "strip":
        status.restore(entry, decree.honour, right)
    else:
        status.strip(entry, decree.target, right, honour=decree.honour)
    entry.set(decree, "force", Force.OVERRULED.value)
    if (player := decree.character.player_id) and player != entry.record.actor_id:
        called = rules.power_called(entry.chronicle.book, decree.power)
        news = f"{face(term.character)}, as {term}, overruled {decree.character}: {called}."
        tell([Word(player, news, reverse("court", args=[entry.chronicle.slug]))])


def _refreshed_since(decree: Decree) -> bool:
    born = Line.objects.filter(subject=Decree.subject, subject_id=decree.pk).earliest("id")
    refreshes = acts(decree.chronicle_id).filter(deed=Deed.REFRESHED, stands=True)
    return refreshes.filter(character=decree.target, entry_id__gt=born.entry_id).exists()


def _used_since(decree: Decree) -> bool:
    later = Decree.objects.filter(honour=decree.honour, pk__gt=decree.pk, force=Force.STANDS)
    return later.exists()


def _dismiss(entry: OpenEntry, terms: dict[str, Any]) -> None:
    term, right = _acting(entry, terms)
    (appointee,) = entry.load_all(Term, [terms["appointee"]])
    if appointee.is_seen and not dismisser(entry.chronicle.book, appointee, [term]):
        raise Refusal(f"The {term} does not name the {appointee}, so she cannot dismiss her.")
    unseat(entry, appointee, Tenure.REMOVED, right)


def _acting(entry: OpenEntry, terms: dict[str, Any]) -> tuple[Term, Right]:
    term = running(entry, terms["term"])
    if bars := list(bars_to_acting(entry.chronicle.book, term, list(seen(entry.chronicle.pk)))):
        raise Refusal(" ".join(bars))
    if not entry.record.reason.strip():
        raise Refusal("Say why. It is kept in the journal.")
    return term, Right(str(term), term.character, of_office=True)


PERFORMERS: dict[str, Callable[[OpenEntry, dict[str, Any]], None]] = {
    OVERRULE: _overrule,
    DISMISS: _dismiss,
}
