from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.figures import listed
from chronicle.members.access import SCENE_RUNNERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from sheets.characters.reading import character_or_404
from sheets.spent.forms import RefreshForm
from sheets.spent.reading import lasting_wounds, spenders
from sheets.spent.refreshing import clear_lasting_wound, refresh_spent
from sheets.spent.rules import spends_traits


@page(SCENE_RUNNERS)
def refresh(request: HttpRequest, me: Member) -> HttpResponse:
    _live_or_404(me)
    form = RefreshForm(posted(request), me.chronicle)

    def give_back() -> Done:
        willpower = form.cleaned_data["willpower"]
        names = [
            each.name for each in refresh_spent(me, form.cleaned_data["whom"], willpower=willpower)
        ]
        also = " 1 Willpower went back to each who was short of it." if willpower else ""
        return Done(me.url("refresh_traits"), f"Refreshed {listed(names, 3)}.{also}")

    if response := submit(request, me, form, give_back):
        return response
    wounds = me.sift(lasting_wounds(me.chronicle)).select_related("character")
    context = {
        "form": form,
        "spenders": [each for each in spenders(me.chronicle) if me.oversees(each.character.pk)],
        "wounds": wounds.order_by("character__name"),
        "ticked": set((request.POST if form.is_bound else request.GET).getlist("characters")),
    }
    return render(request, "sheets/refresh.html", context)


@page(SCENE_RUNNERS, post_only=True)
def clear_mettle(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    _live_or_404(me)
    character, back = character_or_404(me, pk), me.url("refresh_traits")

    def clear() -> Done:
        clear_lasting_wound(me, character)
        return Done(back, f"Cleared the aggravated wound of {character}.")

    return press(request, me, clear, back=back)


def _live_or_404(me: Member) -> None:
    if not spends_traits(me.chronicle.book):
        raise Http404
