"""What staff have at hand beside an action."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count

from chronicle.models import Member, System
from downtime.filed.models import Concern, Filing, Says
from downtime.filed.reading import GIVEN, thread_of
from downtime.queue.docket import Docket
from salon.actions.models import Action
from salon.ledger.telling import sphere_query
from sheets.characters.reading import traits_of
from sheets.traits.display import sections

LAST_ANSWERS = 4
NAMED_IN_A_COLLISION = 3


def beside(docket: Docket, filing: Filing) -> dict[str, Any]:
    reader, her = docket.reader, filing.character
    traits = traits_of(her)
    concerns = list(filing.about.select_related("character", "site"))
    for each in concerns:
        if each.character_id in reader.shut_out_of:
            # Left with only the name that its writer knew her by.
            each.character = None
    thread = list(thread_of(filing))
    earlier = Filing.objects.filter(GIVEN, character=her, period_id__lt=filing.period_id)
    brought = brought_traits(filing.brought, (name for _, name in traits))
    named = {each.character_id for each in concerns} - {her.pk}
    return {
        "concerns": concerns,
        "thread": thread,
        "followed_up": any(each.kind == Says.FOLLOW_UP and each.waiting for each in thread),
        "sheet": sections(reader.chronicle, traits, her.generation, marked=brought),
        "last_answers": earlier.select_related("period").order_by("-period", "pk")[:LAST_ANSWERS],
        "her_others": [
            row
            for row in docket.rows.values()
            if row.character_id == her.pk and row.pk != filing.pk
        ],
        "of_those_named": [row for row in docket.rows.values() if row.character_id in named],
        "collisions": [
            (
                each,
                [docket.rows[pk] for pk in each.actions if pk != filing.pk][:NAMED_IN_A_COLLISION],
            )
            for each in docket.collisions_of(filing.pk)
        ],
        "influence": influence_in(reader, filing, concerns),
        "as_answered": filing.editions.filter(number=filing.edition_answered or 0).first()
        if filing.edited_since_answer
        else None,
    }


def brought_traits(labels: Sequence[str], names: Iterable[str]) -> set[str]:
    """The traits that labels such as "Contacts 2" or "Brawny ×2" stand for."""
    bare = {*labels, *(label.rstrip("0123456789").rstrip(" ×") for label in labels)}
    return bare.intersection(names)


def influence_in(
    reader: Member, filing: Filing, concerns: Iterable[Concern]
) -> list[tuple[str, int, str]]:
    """Each sphere that it touches, with how many influence actions are filed there, and where."""
    if System.INFLUENCE not in reader.chronicle.systems:
        return []
    filed = Action.objects.filter(period_id=filing.period_id, points__gt=0)
    counts = dict(filed.values_list("sphere").annotate(Count("pk")))
    review = reader.url("influence_review", filing.period_id)
    return [
        (sphere, counts[sphere], review + sphere_query(sphere))
        for sphere in dict.fromkeys(each.sphere for each in concerns)
        if sphere in counts
    ]
