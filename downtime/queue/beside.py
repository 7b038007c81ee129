"""What staff have at hand beside an action."""

from collections.abc import Iterable, Sequence
from typing import Any

from chronicle.models import Member, System
from downtime.filed.models import Concern, Filing, Says
from downtime.filed.reading import thread_of
from downtime.queue import queries
from downtime.queue.docket import Docket
from salon.ledger.telling import sphere_query
from sheets.characters.rules import TraitKey
from sheets.traits.display import sections

NAMED_IN_A_COLLISION = 3


def beside(docket: Docket, filing: Filing, traits: dict[TraitKey, int]) -> dict[str, Any]:
    reader, her = docket.reader, filing.character
    concerns = queries.concerns_of(filing.pk)
    for each in concerns:
        if each.character_id in reader.shut_out_of:
            # Left with only the name that its writer knew her by.
            each.character = None
    thread = thread_of(filing)
    brought = brought_traits(filing.brought, (name for _, name in traits))
    named = {each.character_id for each in concerns} - {her.pk}
    return {
        "concerns": concerns,
        "thread": thread,
        "followed_up": any(each.kind == Says.FOLLOW_UP and each.waiting for each in thread),
        "sheet": sections(reader.chronicle, traits, her.generation, marked=brought),
        "last_answers": queries.last_answers(her.pk, filing.period_id),
        "her_others": docket.rows(pk for pk in docket.filed_by({her.pk}) if pk != filing.pk),
        "of_those_named": docket.rows(docket.filed_by(named)),
        "collisions": [
            (
                each,
                docket.rows([pk for pk in each.actions if pk != filing.pk][:NAMED_IN_A_COLLISION]),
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
    counts = dict(queries.influence_by_sphere(filing.period_id))
    review = reader.url("influence_review", filing.period_id)
    return [
        (sphere, counts[sphere], review + sphere_query(sphere))
        for sphere in dict.fromkeys(each.sphere for each in concerns)
        if sphere in counts
    ]
