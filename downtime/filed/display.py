"""One character's actions, as the Downtime page shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.crypto import salted_hmac

from chronicle import clock
from chronicle.models import Member, Period
from downtime.filed import drafts
from downtime.filed.models import ActionKind, Extension, Filing, FilingStage, Message, Says
from downtime.filed.reading import filings_for, terms_with
from downtime.filed.rules import Terms
from sheets.characters.reading import may_play
from sheets.models import Character

ASKED = (Says.QUESTION, Says.CALL)


@dataclass(frozen=True)
class Folder:
    """What she has in one period."""

    terms: Terms
    filings: list[Filing]
    open: bool
    write_url: str

    @property
    def left(self) -> int:
        return max(self.terms.allowance - len(self.filings), 0)


def pocket_of(member: Member) -> str:
    """Names her drafts in a browser's storage, which another account on that phone shares."""
    return salted_hmac("action drafts", f"{member.pk}:{member.user_id}").hexdigest()[:24]


def with_asks(filings: QuerySet[Filing]) -> QuerySet[Filing]:
    asked = Message.objects.filter(filing=OuterRef("pk"), kind__in=ASKED, waiting=True)
    return filings.annotate(asked=Exists(asked))


def her_side(me: Member, her: Character | None, periods: Sequence[Period]) -> dict[str, Any]:
    """A folder for each period, by id, and the reader's drafts."""
    # The 0 keeps the queries the same, with or without any period.
    where = {"character_id": her.pk if her else 0, "period__in": [0, *(p.pk for p in periods)]}
    filings = list(with_asks(filings_for(me)).filter(stage=FilingStage.FILED, **where))
    extensions = {each.period_id: each for each in Extension.objects.filter(**where)}
    written, folders = list(drafts.drafts_of(me)), {}
    for period in periods if her else ():
        assert her
        terms = terms_with(period, extensions.get(period.pk))
        blank = drafts.unused(me, period, her, {each.key for each in written})
        folders[period.pk] = Folder(
            terms,
            sorted((each for each in filings if each.period_id == period.pk), key=lambda f: f.pk),
            terms.open_at(clock.now()) and not her.is_gone,
            blank.url if may_play(me, her) and not her.is_gone else "",
        )
    kinds = dict(ActionKind.choices)
    listed = [
        (each, kinds.get(each.typed["kind"], "Draft"), drafts.place_of(me, each).url)
        for each in reversed(drafts.awaiting(written))
    ]
    return {"folders": folders, "drafts": listed, "pocket": pocket_of(me)}


def counts_in(me: Member, periods: Iterable[Period]) -> dict[int, int]:
    """How many actions she may read in each period."""
    standing = filings_for(me).filter(
        stage=FilingStage.FILED, period__in=[0, *(each.pk for each in periods)]
    )
    return dict(standing.values_list("period_id").annotate(Count("pk")))
