from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import SCENE_RUNNERS, STAFF, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ProseField
from chronicle.web.paging import newest_first
from sheets.characters.reading import character_or_404, forbid_unless
from sheets.notes import services


class NoteForm(forms.Form):
    text = ProseField(label="A new note", max_length=10_000, rows=4)
    plot_secret = forms.BooleanField(label="A plot secret: keep it from auditors", required=False)


@page(STAFF)
def notes(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = NoteForm(posted(request))
    forbid_unless(me.runs_scenes or not form.is_bound)

    def add() -> Done:
        services.add_note(me, character, **form.cleaned_data)
        return Done(me.url("notes", pk), "Noted.")

    if response := submit(request, me, form, add):
        return response
    found = newest_first(request, services.notes_for(me, character), size=20)
    return render(
        request, "sheets/notes.html", {"character": character, "form": form, "notes": found}
    )


@page(SCENE_RUNNERS, post_only=True)
def delete(request: HttpRequest, me: Member, pk: int, note: int) -> HttpResponse:
    character = character_or_404(me, pk)

    def remove() -> Done:
        found = services.notes_for(me, character).filter(pk=note).first()
        if not found:
            raise Refusal("That note is already gone.")
        services.delete_note(me, found)
        return Done(me.url("notes", pk), "The note is deleted.")

    return press(request, me, remove, back=me.url("notes", pk))
