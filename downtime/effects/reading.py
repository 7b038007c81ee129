"""Effects as staff read them, and as a player does once they are released."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from downtime.effects.models import Effect, Sort
from downtime.filed.models import Filing, FilingStage
from sheets.purchases.requests import left_to_others

UNSEEN = "someone whom you are shut out of"


class Brief(NamedTuple):
    """What a forecast and a total need of an effect. Effects come by the hundred."""

    pk: int
    sort: str
    xp: Decimal
    earned_on: date | None
    cents: int
    heading: str
    aimed: dict[str, Any]
    departures: list[str]
    override_reason: str
    # Of the character whose action it answers.
    her_id: int
    her_name: str
    her_state: str
    her_purse: int


def in_brief(effects: QuerySet[Effect]) -> Rows:
    """A row for each `Brief`."""
    return effects.values_list(*(it.replace("her_", "filing__character__") for it in Brief._fields))


def called(filing: Filing) -> str:
    return f"action {filing.pk} ({filing.get_kind_display().lower()}) in {filing.period}"


def veiled(said: str, effect: Effect, reader: Member) -> str:
    """Why an effect cannot apply, without its giver's name if the reader is shut out of her."""
    if reader.oversees(effect.granted_by_id):
        return said
    said = re.sub(rf"(?<!\w){re.escape(str(effect.granted_by))}(?!\w)", UNSEEN, said)
    return re.sub(rf"(^|\. ){UNSEEN}", rf"\1{UNSEEN.capitalize()}", said)


def kept_from(reader: Member, period: Period, filings: Iterable[Filing]) -> set[int]:
    """The ids of her own characters' actions, whose answers she waits for like any player.

    A draft that the release passed over stays kept from her.
    """
    held = (each for each in filings if period.stage != Stage.RELEASED or not each.ready)
    hers = [each for each in held if each.character.player_id == reader.pk]
    if hers and reader.is_storyteller:
        left = left_to_others(reader)
        hers = [each for each in hers if each.character_id in left]
    return {each.pk for each in hers}


@planned_once
def effects_of(filing_id: int) -> Rows:
    return as_shown(Effect.objects.filter(filing_id=filing_id))


def as_shown(effects: QuerySet[Effect]) -> QuerySet[Effect]:
    """For staff only. Of the rows that they point at, only what a page shows is read."""
    own = (field.name for field in Effect._meta.concrete_fields)
    found = effects.select_related("attached_by", "granted_by", "entry__reversal")
    shown = ("attached_by__name", "granted_by__name", "entry__reversal__reverses")
    return found.only(*own, *shown).order_by("pk")


def effects_in(period_id: int) -> QuerySet[Effect]:
    """For staff only. Those of a withdrawn action go with it."""
    related = ("filing__character", "filing__period", "attached_by", "entry__reversal")
    found = Effect.objects.filter(filing__period_id=period_id, filing__stage=FilingStage.FILED)
    return found.select_related(*related, "granted_by").order_by("pk")


all_effects_in = written_once(effects_in)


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
