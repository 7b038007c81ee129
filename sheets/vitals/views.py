from django import forms
from django.http import HttpRequest, HttpResponse

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, press
from sheets.characters.reading import tended_or_404
from sheets.vitals import services
from sheets.vitals.display import condition
from sheets.vitals.rules import DAMAGE

TAPS = [f"{what}{sign}" for what in (*services.POOLS, *DAMAGE) for sign in "+-"]


class TapForm(forms.Form):
    tap = forms.ChoiceField(choices=[(tap, tap) for tap in TAPS])


@page(EVERYONE, post_only=True)
def tap(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = tended_or_404(me, pk)
    form, sheet = TapForm(request.POST), me.url("sheet", pk)

    def change() -> Done:
        what, more = form.cleaned_data["tap"][:-1], form.cleaned_data["tap"].endswith("+")
        if what in services.POOLS:
            now = services.change_pool(me, character, what, 1 if more else -1)
            word = getattr(me.chronicle.book.words, what)
            return Done(sheet, f"{word.capitalize()}: {getattr(now, what)}.")
        now = (services.take_wound if more else services.clear_wound)(me, character, what)
        return Done(sheet, f"{condition(me.chronicle.book, now.wounds)}.")

    return press(request, me, change, back=sheet, form=form)
