from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from karma.tokens import services
from karma.tokens.forms import AdjustForm, NominateForm
from sheets.characters.reading import character_or_404, played_by
from sheets.roster.naming import called
from sheets.tokens.reading import tokens_held


@page(EVERYONE, system=System.KARMA, post_only=True)
def take(request: HttpRequest, me: Member) -> HttpResponse:
    def act() -> Done:
        if not services.take_tokens(me):
            raise Refusal("No tokens are waiting for you. They may have just been dealt.")
        return Done(me.url("karma"), "The chapter's tokens are yours.")

    return press(request, me, act, back=me.url("karma"))


@page(EVERYONE, system=System.KARMA)
def nominate(request: HttpRequest, me: Member) -> HttpResponse:
    form = NominateForm(posted(request), me)

    def act() -> Done:
        name = form.cleaned_data["to"]
        # Her own may be unrevealed, or go by another name, and should be refused as hers.
        to = played_by(me).filter(name__iexact=name).first() or called(me, name)
        services.nominate(me, to, form.cleaned_data["why"])
        return Done(me.url("karma"), f"The token is with {name}'s player.")

    context = {"form": form, "karma": me.chronicle.book.karma}
    return submit(request, me, form, act) or render(request, "karma/tokens/nominate.html", context)


@page(STORYTELLERS, system=System.KARMA)
def adjust(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = AdjustForm(posted(request))

    def act() -> Done:
        services.adjust_tokens(me, character, form.change, **form.why)
        return Done(me.url("karma"), "Her tokens are adjusted.")

    if response := submit(request, me, form, act):
        return response
    held = sum(tokens_held([character.player_id or 0]).values())
    context = {"form": form, "character": character, "held": held}
    return render(request, "karma/tokens/adjust.html", context)
