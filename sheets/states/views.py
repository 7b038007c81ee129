from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from sheets.characters.reading import character_or_404
from sheets.models import State
from sheets.seats import services as seats
from sheets.states import services
from sheets.states.forms import StateForm


@page(STORYTELLERS)
def state(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = StateForm(posted(request), me.chronicle, character)

    def save() -> Done:
        wanted = State(form.cleaned_data["state"])
        lost = services.set_state(me, character, wanted, seen=form.cleaned_data["seen"], **form.why)
        return Done(
            me.url("sheet", pk), f"{character} is now {wanted.label.lower()}. {lost}".strip()
        )

    lost = seats.lost_on_return(me.chronicle, character) if character.is_gone else []
    return submit(request, me, form, save) or render(
        request,
        "sheets/state.html",
        {"form": form, "character": character, "seats_lost": seats.in_words(lost)},
    )
