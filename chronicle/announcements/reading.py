from django.db.models import QuerySet

from chronicle.models import Announcement


def recent(chronicle_id: int) -> QuerySet[Announcement]:
    """Those that stand, newest first."""
    return Announcement.objects.filter(chronicle_id=chronicle_id, withdrawn=False).order_by("-pk")
