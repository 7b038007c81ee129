from django.db.models import QuerySet

from chronicle.models import Member
from sheets.characters.reading import played_by
from sheets.models import Coterie


def coteries_for(member: Member) -> QuerySet[Coterie]:
    """A player knows only of those that her characters are in."""
    known = Coterie.rows_of(member.chronicle_id)
    return known if member.is_staff else known.filter(pk__in=played_by(member).values("coterie_id"))
