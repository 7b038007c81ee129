"""What a period's release would give out, and what stands in its way."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from django.db.models import Count, Exists

from chronicle.models import Member, Period
from chronicle.notices.services import Word
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.effects.releasing import Answers
from downtime.filed.models import Filing
from downtime.filed.reading import extension_blockers, running_extensions
from salon.actions import periods as influence
from salon.actions import reading as actions
from salon.rumours.models import Rumour
from salon.rumours.reading import held_for
from sheets.characters.models import GONE
from sheets.models import Character


@dataclass(frozen=True)
class Prospect:
    """For staff only."""

    influence: influence.Summary
    # Each held rumour, with the names of those still in play to hear it.
    rumours: list[tuple[Rumour, list[str]]]
    blockers: list[str]
    earlier: Period | None
    # Someone's extension is among the blockers.
    extended: bool
    # Unanswered actions are not among the blockers, since a storyteller may pass them over.
    answers: Answers

    @property
    def seal(self) -> str:
        rumours = [(rumour.pk, rumour.revision, names) for rumour, names in self.rumours]
        return sha256(repr((self.influence, rumours, self.answers.seal)).encode()).hexdigest()[:24]


def prospect(period: Period) -> Prospect:
    earlier = next(iter(_unreleased_before(period.chronicle_id, period.pk)), None)
    summary, blockers = influence.summary(period), []
    if period.stage == Stage.OPEN:
        blockers.append(f"{period} is still open until its deadline, or a storyteller closes it.")
    if earlier:
        blockers.append(f"Periods are released in order. Release {earlier} first.")
    extensions = extension_blockers(period)
    blockers += [*extensions, *summary.blockers]
    names = dict(_still_about(period.chronicle_id, period.pk))
    rumours = [
        (rumour, sorted(names[pk] for pk in rumour.previewed if pk in names))
        for rumour in _held(period.pk)
    ]
    return Prospect(summary, rumours, blockers, earlier, bool(extensions), Answers(period))


@written_once
def _unreleased_before(chronicle_id: int, period_id: int) -> Rows:
    earlier = Period.objects.filter(chronicle_id=chronicle_id, pk__lt=period_id)
    return earlier.filter(stage__in=(Stage.OPEN, Stage.CLOSED)).order_by("pk")[:1]


_held = written_once(held_for)


@written_once
def _still_about(chronicle_id: int, period_id: int) -> Rows:
    """Everyone, if any rumour is held: that is quicker to ask for than a long list of ids."""
    about = Character.rows_of(chronicle_id).exclude(state__in=GONE)
    return about.filter(Exists(held_for(period_id))).values_list("pk", "name")


def glance(period: Period) -> dict[str, int]:
    """How much is waiting, without working out what would come of it. For staff only."""
    filed = actions.filed_in(period).aggregate(
        actions=Count("pk"), characters=Count("character", distinct=True)
    )
    return filed | {"rumours": held_for(period).count()}


def hidden_part_in(member: Member, period: Period) -> bool:
    """Whether its release would show or touch someone whom she is shut out of."""
    if not (shut := member.shut_out_of):
        return False
    rumours = Rumour.objects.filter(period=period).values_list("previewed", "proposer")
    return (
        Filing.objects.filter(period=period, character__in=shut).exists()
        or any(each.character_id in shut for each in running_extensions(period))
        or any(not member.oversees(*hearers, proposer) for hearers, proposer in rumours)
        or actions.hidden_part_in(member, period)
    )


def one_each(words: Iterable[Word]) -> list[Word]:
    """All that a member is to be told, as one notice that leads where the last of it did."""
    hers: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        hers[word.member_id].append(word)
    return [
        Word(pk, " ".join(dict.fromkeys(each.text for each in told)), told[-1].url)
        for pk, told in hers.items()
    ]
