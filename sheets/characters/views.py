from decimal import Decimal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import searched
from sheets.characters import players, services
from sheets.characters.forms import EditSheetForm, NewSheetForm
from sheets.characters.reading import character_or_404
from sheets.creation import views as drafts


@page(drafts.AUTHORS)
def new(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.is_storyteller:
        if request.method == "POST":
            raise PermissionDenied("Only a storyteller brings a character straight into play.")
        return drafts.listing(request, me)
    form = NewSheetForm(posted(request), me.chronicle)

    def create() -> Done:
        character = services.create_character(
            me,
            form.version(),
            xp=form.cleaned_data.get("xp") or Decimal(0),
            purse=form.cleaned_data.get("purse") or 0,
            override=form.cleaned_data["override"],
            **form.why,
        )
        return Done(me.url("sheet", character.pk), f"{character} is in play.")

    return submit(request, me, form, create) or render(request, "sheets/edit.html", {"form": form})


@page(STORYTELLERS)
def edit(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = EditSheetForm(posted(request), me.chronicle, services.version_of(character))

    def save() -> Done:
        try:
            services.edit_character(
                me,
                character,
                form.version(),
                seen=form.seen_version(),
                xp_price=form.cleaned_data.get("xp_price") or Decimal(0),
                override=form.cleaned_data["override"],
                **form.why,
            )
        except services.Overtaken as overtaken:
            form.catch_up(overtaken.now)
            raise
        return Done(me.url("sheet", pk), "The sheet is saved.")

    return submit(request, me, form, save) or render(
        request, "sheets/edit.html", {"form": form, "character": character}
    )


@page(STORYTELLERS)
def suggest_player(request: HttpRequest, me: Member) -> HttpResponse:
    return JsonResponse({"names": players.labels_like(me.chronicle, searched(request))})
