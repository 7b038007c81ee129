"""Filling and emptying a seat, within the caller's entry. The caller checks her right to."""

from datetime import date

from django.db.models import Q
from django.urls import reverse

from chronicle.figures import long_date
from chronicle.journal.writing import OpenEntry
from chronicle.models import Role
from chronicle.notices.services import Word, tell, tell_staff
from chronicle.refusal import Refusal
from salon.offices import rules
from salon.offices.models import Tenure, Term
from salon.offices.reading import seen
from salon.status.recording import Right, check_about, depart, who
from salon.status.services import divest, invest
from sheets.characters.models import GONE
from sheets.characters.staff import flag_own
from sheets.models import Character

PARTINGS = {
    Tenure.STEPPED_DOWN: "She stepped down",
    Tenure.REMOVED: "She was removed",
    Tenure.EXPIRED: "Her term ran out",
    Tenure.LAPSED: "Whoever named her left office",
    # It may be read before her end is announced, so it does not say why.
    Tenure.LEFT_PLAY: "Her term ended",
}


def candidate(character: Character, name: str) -> rules.Candidate:
    hers = seen(character.chronicle_id).filter(character=character)
    offices = tuple(hers.values_list("office", flat=True))
    return rules.Candidate(name, character.acknowledged, character.claimed_clan, offices)


def seat(
    entry: OpenEntry,
    character: Character,
    title: str,
    right: Right,
    *,
    clan: str = "",
    until: date | None = None,
    patron: Term | None = None,
) -> Term:
    book, character = entry.chronicle.book, entry.load(character)
    if not (office := book.offices.titles.get(title)):
        raise Refusal(f"This chronicle has no office of {title}. A house rule can add one.")
    check_about(entry, character)
    check_last_night(entry, until)
    clan = (clan or character.claimed_clan) if office.by_clan else ""
    if office.by_clan and not clan:
        raise Refusal(f"A {title} sits for a clan, and {who(entry, character)} claims none.")
    clan = next((each for each in book.clan_names if each.casefold() == clan.casefold()), clan)
    her = candidate(character, who(entry, character))
    if title in her.offices:
        raise Refusal(f"{her.name} is already {title}.")
    broken = [] if character.revealed else [f"An office is public, and {her.name} is unrevealed."]
    broken += [f"{her.name} is only visiting, and takes no seats here."] * character.visiting
    rivals = _rivals(entry, title, clan, office.seats, by_staff=patron is None)
    depart(entry, broken + rules.bars_to_office(book, title, clan, her, rivals), right)
    term = Term(
        character=character,
        office=title,
        clan=clan,
        patron=patron,
        traits=list(office.traits),
        began=entry.chronicle.night,
        until=until,
    )
    entry.create(term)
    invest(entry, character, str(term), office.traits, _for(right, f"She took office as {term}."))
    last = f", through {long_date(until)}" if until else ""
    _tell(entry, character, f"{character} is now {term}{last}.")
    if character.is_gone:
        # A player has named someone whose end she has not heard of.
        depart_unheard(entry, term)
    return term


def unseat(entry: OpenEntry, term: Term, how: Tenure, right: Right) -> None:
    """End a term that is running, or that the court thinks is."""
    term = entry.load(term)
    if not term.is_seen:
        raise Refusal(f"That term as {term} is already over.")
    (character,) = entry.load_all(Character, [term.character_id])
    if term.is_held:
        entry.set(term, "tenure", how.value)
        last = term.until if how == Tenure.EXPIRED else None
        entry.set(term, "ended", last or entry.chronicle.night)
    entry.set(term, "lingers", False)
    parting = PARTINGS[Tenure(term.tenure)]
    divest(entry, character, str(term), _for(right, f"{parting}: she is no longer {term}."))
    if not character.is_gone:
        _tell(entry, character, f"{character} is no longer {term}. {parting}.")
    if entry.chronicle.book.offices.appointees_go_too:
        for appointee in seen(entry.chronicle.pk).filter(patron=term):
            unseat(entry, appointee, Tenure.LAPSED, Right("the office"))


def depart_unheard(entry: OpenEntry, term: Term) -> None:
    """Her powers end now. What the court would notice waits until it hears."""
    entry.set(term, "tenure", Tenure.LEFT_PLAY.value)
    entry.set(term, "ended", entry.chronicle.night)
    entry.set(term, "lingers", True)


def terms_run_out(entry: OpenEntry) -> None:
    """Called once the night has turned."""
    returned = Q(lingers=True) & ~Q(character__state__in=GONE)
    over = seen(entry.chronicle.pk).filter(Q(until__lt=entry.chronicle.night) | returned)
    flagged = entry.record.own_character
    for term in entry.load_all(Term, over.order_by("until", "pk").values_list("pk", flat=True)):
        if term.is_seen:
            unseat(entry, term, Tenure.EXPIRED, Right("the office"))
            text = f"{term.character}'s term as {term} is over, and the seat is free."
            tell_staff(
                entry.chronicle.pk,
                text,
                reverse("court", args=[entry.chronicle.slug]),
                about=[term.character_id],
            )
    # The calendar did this, not whoever turned it.
    entry.record.own_character = flagged


def check_last_night(entry: OpenEntry, until: date | None) -> None:
    if until and until < (tonight := entry.chronicle.night):
        raise Refusal(f"Her last night in office cannot be before tonight, {long_date(tonight)}.")


def _rivals(entry: OpenEntry, title: str, clan: str, seats: int, *, by_staff: bool) -> int:
    """How many seats are taken. Staff, who know better, may fill that of someone who is gone."""
    taken = list(seen(entry.chronicle.pk).filter(office=title, clan__iexact=clan))
    for term in [each for each in taken if each.lingers]:
        if by_staff and len(taken) >= seats:
            unseat(entry, term, Tenure.LEFT_PLAY, Right("the office"))
            taken.remove(term)
    return len(taken)


def _for(right: Right, why: str) -> Right:
    # The whole court reads `why`, and the entry's own reason is not for them.
    return Right(right.name, right.by, of_office=True, why=why)


def _tell(entry: OpenEntry, character: Character, text: str) -> None:
    if entry.record.role != Role.PLAYER:
        flag_own(entry, [character])
    if character.player_id and character.player_id != entry.record.actor_id:
        tell([Word(character.player_id, text, reverse("court", args=[entry.chronicle.slug]))])
