"""Transformations and rewards, as far as each reader may know of them."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from chronicle.models import Entry, Line, Member
from karma.transformation.models import Reward, Share, Transformation
from karma.transformation.rules import CHOICES, MASTER_PASSION, POWER, TYPE
from sheets.models import Character


class Step(NamedTuple):
    chapter: str
    night: date
    words: str
    gained: list[str]
    by_choice: bool


def transformations_for(member: Member) -> QuerySet[Transformation]:
    """A player knows of hers only once she has learnt the type."""
    rows = Transformation.objects.filter(chronicle_id=member.chronicle_id).exclude(course="")
    hers = Q(character__player=member, known=True)
    rows = member.sift(rows, unless=hers) if member.is_staff else rows.filter(hers)
    return rows.select_related("character")


def rewards_for(member: Member) -> QuerySet[Reward]:
    """Each with `seen`, the shares that she may read. A player does not learn who else had one."""
    shares = Share.objects.filter(chronicle_id=member.chronicle_id, taken=True)
    hers = Q(character__player=member)
    shares = member.sift(shares, unless=hers) if member.is_staff else shares.filter(hers)
    rewards = Reward.objects.filter(chronicle_id=member.chronicle_id)
    return rewards.filter(Exists(shares.filter(reward=OuterRef("pk")))).prefetch_related(
        Prefetch("shares", shares.select_related("character").order_by("pk"), to_attr="seen")
    )


def latest_of(character: Character) -> Transformation | None:
    return Transformation.objects.filter(character=character).exclude(course="").last()


def standing_lines(change: Transformation) -> QuerySet[Line]:
    lines = Line.objects.filter(subject=change.subject, subject_id=change.pk, entry__reversal=None)
    # Asked as `reverses=None`, SQLite takes the index for a short cut and walks every entry.
    return lines.exclude(entry__reverses__isnull=False)


def plans_of(change: Transformation) -> list[Entry]:
    """For staff: the entries that began, replanned or abandoned it, whose reasons no step tells."""
    lines = list(standing_lines(change).values_list("entry_id", "field"))
    stepped = {pk for pk, field in lines if field in ("revealed", "chosen")}
    plans = Entry.objects.filter(pk__in={pk for pk, _ in lines} - stepped)
    return list(plans.select_related("actor").order_by("pk"))


def steps_of(change: Transformation) -> list[Step]:
    """Only what has been revealed, so her player may read them all."""
    lines = standing_lines(change).filter(field__in=("revealed", "chosen"))
    steps = []
    for line in lines.select_related("entry").order_by("pk"):
        detail, entry, by_choice = line.detail or {}, line.entry, line.field == "chosen"
        # A step that showed her nothing new is not in her history, and its reason is not hers.
        unseen = (CHOICES,) if by_choice else (CHOICES, *change.doubled)
        if gained := [told(change, p) for p in detail.get("parts", ()) if p not in unseen]:
            steps.append(Step(detail["chapter"], entry.night, entry.reason, gained, by_choice))
    return steps


def told(change: Transformation, part: str) -> str:
    """A part in words that follow "she has discovered"."""
    return {
        TYPE: f"her nature ({change.type_name})",
        POWER: "Potency and a Power reserve",
        MASTER_PASSION: f"a Master Passion ({change.passion})",
    }.get(part, part.partition(": ")[2])


def share_in_words(share: Share) -> list[str]:
    return [
        *([f"+{share.potency} Potency"] if share.potency else []),
        *share.elder,
        *(["+1 Status"] if share.respect else []),
        *(["a name as a loose cannon"] if share.notoriety else []),
    ]
