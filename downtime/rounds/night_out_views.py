from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import number
from downtime.models import Site
from downtime.rounds.forms import GrantForm, NightOutForm
from downtime.rounds.nights_out import NIGHTLY, begin_night_out, grant_night_out
from downtime.rounds.reading import outing_of
from sheets.characters.acting import acting_or_404, as_query
from sheets.characters.reading import forbid_unless, may_play
from sheets.models import Character


def _back(request: HttpRequest, me: Member, character: Character) -> str:
    """The site's card that she came from, or else the town."""
    pk = number(request.GET.get("site"))
    known = pk and Site.rows_of(me.chronicle_id).filter(pk=pk).exists()
    return (me.url("site", pk) if known else me.url("rounds")) + as_query(character)


@page(EVERYONE, system=System.HOLDINGS, post_only=True)
def begin(request: HttpRequest, me: Member) -> HttpResponse:
    character, form = acting_or_404(request, me), NightOutForm(request.POST)
    forbid_unless(may_play(me, character))
    back = _back(request, me, character)

    def set_out() -> Done:
        outing = begin_night_out(me, character, **form.cleaned_data)
        return Done(back, f"Night out {outing.number} of {outing.allowed} begins.")

    return press(request, me, set_out, back=back, form=form)


@page(STORYTELLERS, system=System.HOLDINGS)
def grant(request: HttpRequest, me: Member) -> HttpResponse:
    character, form = acting_or_404(request, me), GrantForm(posted(request))
    back = _back(request, me, character)

    def give() -> Done:
        grant_night_out(me, character, **form.cleaned_data)
        return Done(back, f"{character} has one more night out.")

    if response := submit(request, me, form, give):
        return response
    context = {
        "form": form,
        "character": character,
        "outing": outing_of(me.chronicle, character),
        "nightly": NIGHTLY,
        "back": back,
    }
    return render(request, "downtime/grant_night_out.html", context)
