from datetime import date

from django.db import transaction

from chronicle.chronicles.services import Settings, found_chronicle
from chronicle.journal.writing import Actor
from chronicle.models import Chronicle, User
from downtime.town.plan import penance
from downtime.town.services import lay_out_town


@transaction.atomic
def found(
    founder: User | None,
    *,
    slug: str,
    book: str,
    start: date,
    settings: Settings,
    with_penance: bool,
) -> tuple[Chronicle, Actor]:
    chronicle, actor = found_chronicle(
        founder, slug=slug, book=book, start=start, settings=settings
    )
    if with_penance:
        lay_out_town(actor, penance())
    return chronicle, actor
