from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from heritage.campaign import services
from heritage.campaign.book import the_story
from heritage.campaign.forms import DecisionForm
from heritage.campaign.reading import players_of, record_of
from heritage.campaign.showing import Showing
from heritage.cards.box import the_box
from heritage.matches.models import UNDER_WAY, Legacy, may_play
from heritage.matches.reading import ancillae_of
from heritage.matches.services import may_begin


@page(EVERYONE, system=System.HERITAGE)
def campaign(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    legacy = get_object_or_404(Legacy, chronicle=me.chronicle_id, pk=pk)
    players, book = players_of(legacy), me.chronicle.book
    shown = Showing(the_story(), the_box(), book, record_of(legacy), players, ancillae_of(legacy))
    # The last winner is still let in once it is made, since her form may be arriving again.
    winner, stands_in = shown.last_winner, services.may_stand_in(me, legacy)
    hers = winner is not None and winner.member_id == me.pk and may_play(me)
    if request.method == "POST" and not (hers or stands_in):
        raise PermissionDenied("A chapter's decision is for its winner, the host or a storyteller.")
    form = DecisionForm(posted(request), standing_in=not hers)

    def act() -> Done:
        services.decide(me, legacy, **form.cleaned_data)
        return Done(me.url("heritage_campaign", legacy.pk), "It is decided.")

    if response := submit(request, me, form, act):
        return response
    context = {
        "legacy": legacy,
        "campaign": shown,
        "box": shown.box,
        "rules": book.campaign,
        "form": form,
        "hers": hers,
        "stands_in": stands_in,
        "begins": may_begin(me, legacy),
        "under_way": legacy.matches.filter(stage__in=UNDER_WAY).defer("state").first(),
    }
    return render(request, "heritage/campaign/campaign.html", context)
