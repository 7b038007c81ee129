"""What the rest of the desk asks about imports."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from chronicle.models import Member
from desk.imports.models import Import, Passage
from sheets.models import Character


def player_names(chronicle_id: int) -> dict[int, str]:
    """Who plays each character: a member, or else whoever has yet to claim her."""
    rows = Character.rows_of(chronicle_id).values_list("pk", "player", "player__name", "awaits")
    names = {pk: name if player else awaits for pk, player, name, awaits in rows}
    return {pk: name for pk, name in names.items() if name}


def has_remarks() -> Exists:
    return Exists(Passage.objects.filter(character=OuterRef("pk")))


def remarks_of(character_ids: Iterable[int]) -> defaultdict[int, dict[str, str]]:
    """Each one's imported text, by title. Whoever may read her sheet may read it."""
    found: defaultdict[int, dict[str, str]] = defaultdict(dict)
    rows = Passage.objects.filter(character__in=character_ids).order_by("pk")
    for pk, title, text in rows.values_list("character", "title", "text"):
        found[pk][title] = text
    return found


def imports_for(storyteller: Member) -> QuerySet[Import]:
    """A report can tell of anything, so one who is shut out of something reads only her own."""
    whose = Q(member=storyteller) if storyteller.shut_out_of or storyteller.shut_plots else Q()
    return Import.objects.filter(whose, chronicle_id=storyteller.chronicle_id).defer("data")
