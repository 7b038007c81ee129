"""What a period's release would give out, and what stands in its way."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from chronicle.models import Member, Period
from chronicle.notices.services import Word
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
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
    # Unanswered actions are not among the blockers, since a storyteller may pass them over.
    answers: Answers

    @property
    def seal(self) -> str:
        rumours = [(rumour.pk, rumour.revision, names) for rumour, names in self.rumours]
        return sha256(repr((self.influence, rumours, self.answers.seal)).encode()).hexdigest()[:24]


def prospect(period: Period) -> Prospect:
    unreleased = periods_of(period.chronicle).exclude(stage=Stage.RELEASED)
    earlier = unreleased.filter(pk__lt=period.pk).first()
    summary, blockers = influence.summary(period), []
    if period.stage == Stage.OPEN:
        blockers.append(f"{period} is still open until its deadline, or a storyteller closes it.")
    if earlier:
        blockers.append(f"Periods are released in order. Release {earlier} first.")
    blockers += extension_blockers(period)
    about = Character.rows_of(period.chronicle_id).exclude(state__in=GONE)
    names = dict(about.values_list("pk", "name"))
    rumours = [
        (rumour, sorted(names[pk] for pk in rumour.previewed if pk in names))
        for rumour in held_for(period)
    ]
    return Prospect(summary, rumours, [*blockers, *summary.blockers], earlier, Answers(period))


def hidden_part_in(member: Member, period: Period) -> bool:
    """Whether its release would show or touch someone whom she is shut out of."""
    if not (shut := member.shut_out_of):
        return False
    rumours = Rumour.objects.filter(period=period).values_list("previewed", "proposer")
    return (
        Filing.objects.filter(period=period, character__in=shut).exists()
        or running_extensions(period).filter(character__in=shut).exists()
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
