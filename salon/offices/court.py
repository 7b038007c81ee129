"""The court as one reader sees it: its seats and its news."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from django.db.models import F, OuterRef, Q, Subquery

from chronicle.models import Line, Member
from chronicle.prepared import Rows
from chronicle.rulebooks.chapters.offices import Office
from chronicle.written import written_once
from salon.offices import rules
from salon.offices.models import Tenure, Term
from salon.offices.reading import terms_for
from salon.status.models import Act, Deed
from salon.status.reading import Standing, acts
from salon.status.rules import NO_CLAN
from sheets.roster.naming import name_for

NEWS = 10
PUBLIC_DEEDS = {
    Deed.ACKNOWLEDGED: "{whom} was Acknowledged",
    Deed.GRANTED: "{whom} was granted {what}",
    Deed.STRIPPED: "{whom} was stripped of {what}",
    Deed.RESTORED: "{whom} had {what} restored",
    Deed.TAKEN: "{whom} was stripped of temporary Status",
}
LEAVINGS = {Tenure.STEPPED_DOWN: "stepped down as", Tenure.REMOVED: "was removed as"}


@dataclass(frozen=True)
class Holder:
    """A term, as far as this reader may know of it."""

    term: Term
    name: str
    sitting: bool
    # How it ended, or why staff should not count on her.
    note: str
    ended: date | None


@dataclass(frozen=True)
class Bench:
    """An office and whoever sits in it."""

    title: str
    office: Office
    url: str
    holders: Sequence[Holder]
    free: int
    # For an office held by clan, the clans in town that have a seat free.
    unseated: Sequence[str]


@dataclass(frozen=True)
class News:
    night: date
    entry_id: int
    text: str
    character_id: int
    by: str = ""
    why: str = ""


def counted_traits(standing: Standing) -> list[str]:
    """One name for each point of her permanent Status, so that the two can be compared."""
    return [mark.name for mark in standing.marks if mark.counts and not mark.clan]


def office_url(member: Member, title: str, route: str = "office") -> str:
    return f"{member.url(route)}?{urlencode({'name': title})}"


@written_once
def sitting(member: Member) -> Rows:
    running = Q(tenure=Tenure.HELD) | Q(lingers=True)
    return terms_for(member).filter(running).order_by("clan", "pk")


def holder(member: Member, term: Term) -> Holder:
    her = term.character
    name = name_for(member, her)
    inside = her.player_id == member.pk or member.oversees(her.pk)
    if term.is_held or (term.lingers and not inside):
        return Holder(term, name, True, "Absent" if term.absent else "", None)
    if term.lingers:
        return Holder(term, name, True, "Left play, unannounced", None)
    if term.tenure == Tenure.LEFT_PLAY and not (inside or her.announced):
        # Its date and its cause would both tell of her end.
        return Holder(term, name, False, "Out of office", None)
    return Holder(term, name, False, term.get_tenure_display(), term.ended)


def benches(member: Member, terms: Sequence[Term], claimed: Iterable[str]) -> list[Bench]:
    """`claimed` is the clans that anyone in town claims, never those that they truly are."""
    book = member.chronicle.book
    clans = sorted(set(claimed) & set(book.clan_names) - {NO_CLAN})
    found = []
    for title in rules.in_precedence(book, (term.office for term in terms)):
        office, its = rules.office_called(book, title), [it for it in terms if it.office == title]
        seated = [term.clan for term in its]
        unseated = [it for it in clans if office.by_clan and seated.count(it) < office.seats]
        free = len(unseated) if office.by_clan else max(0, office.seats - len(its))
        holders = [holder(member, term) for term in its]
        found.append(Bench(title, office, office_url(member, title), holders, free, unseated))
    return found


def news(member: Member) -> list[News]:
    deeds = acts(member.chronicle_id).filter(
        stands=True, in_clan=False, deed__in=PUBLIC_DEEDS, character__revealed=True
    )
    found = [_of_status(member, act, act.entry_id) for act in deeds.order_by("-pk")[:NEWS]]
    lines = Line.objects.filter(subject=Term.subject, subject_id=OuterRef("pk"), field="tenure")
    terms = terms_for(member).annotate(
        first=Subquery(lines.order_by("id").values("entry_id")[:1]),
        last=Subquery(
            lines.filter(entry__reverses=None, entry__reversal=None)
            .exclude(after=Tenure.LEFT_PLAY.value)
            .order_by("-id")
            .values("entry_id")[:1]
        ),
    )
    latest = terms.filter(character__revealed=True).order_by(F("last").desc(nulls_last=True))
    for term in latest[:NEWS]:
        name, pk = name_for(member, term.character), term.character_id
        found.append(News(term.began, term.first, f"{name} became {term}", pk))
        if term.ended and term.tenure != Tenure.LEFT_PLAY:
            left = LEAVINGS.get(Tenure(term.tenure), "ceased to be")
            found.append(News(term.ended, term.last, f"{name} {left} {term}", pk))
    return sorted(found, key=lambda each: -each.entry_id)[:NEWS]


def _of_status(member: Member, act: Act, entry_id: int) -> News:
    text = PUBLIC_DEEDS[Deed(act.deed)].format(whom=name_for(member, act.character), what=act.name)
    by = f"{name_for(member, act.by)} ({act.right})" if act.by else act.right
    return News(act.night, entry_id, text, act.character_id, by, act.why)
