from django.db.models import QuerySet

from chronicle import clock
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.models import Character, Note


def notes_for(reader: Member, character: Character) -> QuerySet[Note]:
    notes = Note.objects.filter(character=character).select_related("author")
    if not reader.oversees(character.pk):
        return notes.none()
    return notes if reader.runs_scenes else notes.filter(plot_secret=False)


def add_note(author: Member, character: Character, text: str, *, plot_secret: bool = False) -> Note:
    return Note.objects.create(
        character=character, author=author, text=text, plot_secret=plot_secret, at=clock.now()
    )


def delete_note(member: Member, note: Note) -> None:
    if not member.is_storyteller and note.author_id != member.pk:
        raise Refusal("Only its author or a storyteller can delete a note.")
    note.delete()
