"""Staff's work on filed actions. It is held until the release, and is not game state."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member, Notice, Period
from chronicle.notices.services import Word, tell
from chronicle.periods.models import Stage
from chronicle.periods.moments import spoken
from chronicle.refusal import Refusal
from downtime.filed.models import Filing
from downtime.queue.models import Jotting
from downtime.queue.players import REMINDER, Muster
from sheets.purchases.requests import left_to_others

LONGEST = 10_000


class Basis(NamedTuple):
    """The saved answer and the player's wording that a form was drawn from."""

    revision: int
    edition: int

    @classmethod
    def of(cls, row: Filing | Jotting) -> "Basis":
        return cls(row.revision, row.edition)

    def __str__(self) -> str:
        return f"{self.revision}.{self.edition}"


def is_her_own(member: Member, filing: Filing) -> bool:
    """Whether she must leave this action, and what staff hold on it, to the others."""
    return filing.character.player_id == member.pk and filing.character_id in left_to_others(member)


def answer(
    staff: Member, filing: Filing, words: str, note: str = "", *, ready: bool, basis: Basis
) -> Filing:
    with _working(staff) as entry:
        filing = _held(entry, staff, filing)
        if basis.revision != filing.revision and (words, note) != (filing.answer, filing.note):
            raise Refusal(
                f"{filing.answered_by} saved an answer while you were writing, so yours is not "
                "saved yet. Read that one below. Saving again replaces it with yours."
            )
        _check_edition(filing, basis.edition)
        if ready and not words.strip():
            raise Refusal("An answer needs words before it is ready. Write what she learns.")
        _save(staff, filing, answer=words, note=note, ready=ready)
        Jotting.objects.filter(filing=filing, author=staff).delete()
    return filing


def answer_together(
    staff: Member, editions: Mapping[Filing, int], words: str, *, ready: bool
) -> None:
    """Add the same passage to each answer, after whatever it already says. All or none."""
    if not editions:
        raise Refusal("Tick at least one action.")
    if not words.strip():
        raise Refusal("Write what they all learn.")
    with _working(staff) as entry:
        for each, edition in editions.items():
            filing = _held(entry, staff, each)
            _check_edition(filing, edition)
            joined = f"{filing.answer}\n\n{words}".strip()
            if len(joined) > LONGEST:
                raise Refusal(
                    f"That would take {filing.character}'s answer past {LONGEST:,} characters. "
                    "Shorten one of them."
                )
            _save(staff, filing, answer=joined, ready=ready or filing.ready)


def jot(staff: Member, filing: Filing, words: str, note: str, *, basis: Basis) -> None:
    """Keep what she is typing, for her alone."""
    with _working(staff) as entry:
        filing = _held(entry, staff, filing)
        if (words, note) == (filing.answer, filing.note):
            discard(staff, filing)
        else:
            typed = {"answer": words, "note": note, **basis._asdict()}
            Jotting.objects.update_or_create(filing=filing, author=staff, defaults=typed)


def discard(staff: Member, filing: Filing) -> None:
    Jotting.objects.filter(filing=filing, author=staff).delete()


def assign(staff: Member, filing: Filing, assignee: Member | None, *, was: int | None) -> None:
    """`was` is whom her page showed as having it."""
    with _working(staff) as entry:
        filing = _held(entry, staff, filing)
        if assignee:
            assignee = entry.load(assignee)
            if not (assignee.active and assignee.runs_scenes):
                raise Refusal(f"{assignee} is not a storyteller or narrator here.")
            if not assignee.oversees(filing.character_id):
                raise Refusal(f"{assignee} is shut out of {filing.character}. Choose someone else.")
            if is_her_own(assignee, filing):
                raise Refusal(f"{assignee} plays {filing.character}. Choose someone else.")
        if filing.assignee == assignee:
            return
        if filing.assignee and filing.assignee_id != was:
            raise Refusal(f"{filing.assignee} has just taken this. Assign it again to take over.")
        news = {
            filing.assignee: f"{staff} took {filing.character}'s action off your hands.",
            assignee: f"{staff} asks you to answer {filing.character}'s action.",
        }
        Filing.objects.filter(pk=filing.pk).update(assignee=assignee)
        url = staff.url("answer_action", filing.pk)
        tell(
            Word(who.pk, text, url, for_staff=True)
            for who, text in news.items()
            if who and who != staff
        )


def remind(staff: Member, period: Period, only: int | None = None) -> str:
    """Remind those who may still file and have not, each at most once a day."""
    with _working(staff) as entry:
        period, zone, now = entry.load(period), entry.chronicle.zone, clock.now()
        muster = Muster(staff, period)
        due = list(muster.players([pk for pk in muster.due if only in (None, pk)]).values())
        if not due:
            raise Refusal(
                "Nobody was reminded. A reminder goes at most once a day, and only to a player "
                "who has filed nothing and still has time."
            )
        Notice.objects.bulk_create(
            (
                Notice(
                    member_id=each.player_id,
                    text=f"{each.name} has filed no action in {period}. "
                    f"There is time until {spoken(each.terms.deadline, zone)}.",
                    url=f"{staff.url('downtime')}?as={each.pk}",
                    topic=f"{REMINDER}:{period.pk}:{each.pk}:{now:%Y%m%d}",
                    at=now,
                )
                for each in due
            ),
            ignore_conflicts=True,
        )
    if len(due) == 1:
        return f"Reminded {due[0].name}'s player."
    return f"Sent {counted(len(due), 'reminder')}."


@contextmanager
def _working(staff: Member) -> Iterator[OpenEntry]:
    # For the lock: an entry that changes nothing is not kept.
    with open_entry(staff, "filing.answer", "") as entry:
        if not staff.runs_scenes:
            raise Refusal("Only a storyteller or narrator works the queue.")
        yield entry


def _held(entry: OpenEntry, staff: Member, filing: Filing) -> Filing:
    filing = entry.load(filing)
    if is_her_own(staff, filing):
        raise Refusal("This is your own character's action. Leave it to another storyteller.")
    if not filing.stands:
        raise Refusal(f"{filing.character}'s action is {filing.stage}, and needs no answer.")
    if filing.period.stage == Stage.RELEASED:
        raise Refusal(
            f"{filing.period} has been released, so its answers are settled. "
            "Write to her under the action instead."
        )
    return filing


def _check_edition(filing: Filing, edition: int) -> None:
    if edition != filing.edition:
        raise Refusal(
            f"{filing.character}'s action was edited while you were writing. "
            "Read it as it now stands, then save again."
        )


def _save(staff: Member, filing: Filing, **changes: Any) -> None:
    changes |= {
        "answered_by": staff,
        "answered_at": clock.now(),
        "revision": filing.revision + 1,
        "edition_answered": filing.edition,
    }
    Filing.objects.filter(pk=filing.pk).update(**changes)
    for name, value in changes.items():
        setattr(filing, name, value)
