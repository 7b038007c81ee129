"""Effects as staff read them, and as a player does once they are released."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from downtime.effects.models import Effect, Sort
from downtime.filed.models import Filing, FilingStage
from sheets.purchases.requests import has_colleague


def called(filing: Filing) -> str:
    return f"action {filing.pk} ({filing.get_kind_display().lower()}) in {filing.period}"


def kept_from(reader: Member, period: Period, filings: Iterable[Filing]) -> set[int]:
    """The ids of her own characters' actions, whose answers she waits for like any player.

    A draft that the release passed over stays kept from her.
    """
    held = (each for each in filings if period.stage != Stage.RELEASED or not each.ready)
    hers = {each.pk for each in held if each.character.player_id == reader.pk}
    return hers if hers and (not reader.is_storyteller or has_colleague(reader)) else set()


def _loaded() -> QuerySet[Effect]:
    related = ("filing__character", "filing__period", "attached_by", "entry__reversal")
    return Effect.objects.select_related(*related, "granted_by").order_by("pk")


def effects_of(filing: Filing) -> QuerySet[Effect]:
    """For staff only."""
    return _loaded().filter(filing=filing)


def effects_in(period: Period) -> QuerySet[Effect]:
    """For staff only. Those of a withdrawn action go with it."""
    return _loaded().filter(filing__period=period, filing__stage=FilingStage.FILED)


def released_for(filings: Iterable[Filing]) -> dict[int, list[str]]:
    """What each answer gave or took, in words for her player, by the action's id.

    A rumour is left out: it may be about her, and if she hears it she reads it with the others.
    """
    standing = Effect.objects.filter(
        filing__in=[each.pk for each in filings],
        filing__period__stage=Stage.RELEASED,
        entry__isnull=False,
        entry__reversal=None,
    )
    found = defaultdict(list)
    for effect in standing.exclude(sort=Sort.RUMOUR).order_by("pk"):
        found[effect.filing_id].append(str(effect))
    return dict(found)
