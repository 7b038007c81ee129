from django.db.models import QuerySet

from chronicle.models import Member
from sheets.characters.reading import characters_for
from sheets.models import Note


def all_notes_for(reader: Member) -> QuerySet[Note]:
    """What `notes_for` gives her, on every sheet that she may read."""
    notes = Note.objects.filter(character__in=characters_for(reader)).select_related("author")
    if not reader.is_staff:
        return notes.none()
    return notes if reader.runs_scenes else notes.filter(plot_secret=False)
