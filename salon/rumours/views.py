"""What a player reads and proposes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, newest_first, number, searched
from salon.rumours import proposals, reading, staff_views
from salon.rumours.forms import ProposalForm
from salon.rumours.models import Rumour
from sheets.characters.reading import character_or_404, played_by, still_played_by

PAGE = 20


@page(EVERYONE)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    return staff_views.desk(request, me) if me.is_staff else _heard(request, me)


@page(EVERYONE)
def heard(request: HttpRequest, me: Member) -> HttpResponse:
    """Staff come here for their own characters, or to listen through another's ears."""
    return _heard(request, me)


def _heard(request: HttpRequest, me: Member) -> HttpResponse:
    own, query = list(played_by(me)), searched(request)
    chosen = character_or_404(me, number(request.GET["as"]) or 0) if "as" in request.GET else None
    listeners = [chosen] if chosen else own
    found = in_order(request, reading.heard_by(listeners, query), size=PAGE)
    context = {
        "own": own,
        "chosen": chosen,
        "query": query,
        "page": found,
        "heard": reading.with_hearers(found.items, listeners),
        "may_propose": any(not her.is_gone for her in own),
        "proposals": reading.proposals_of(me).order_by("-pk")[:3],
    }
    return render(request, "salon/rumours/heard.html", context)


@page(EVERYONE)
def propose(request: HttpRequest, me: Member) -> HttpResponse:
    form = ProposalForm(posted(request), list(still_played_by(me)))

    def act() -> Done:
        said = form.cleaned_data
        proposals.propose(me, form.own[said["character"]], said["text"], wishes=said["wishes"])
        return Done(me.url("rumours_heard"), "The storytellers have your rumour.")

    if response := submit(request, me, form, act):
        return response
    hers = newest_first(request, reading.proposals_of(me), size=PAGE)
    context = {"form": form, "proposals": hers, "page": hers}
    return render(request, "salon/rumours/propose.html", context)


@page(EVERYONE, post_only=True)
def take_back(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rumour, back = get_object_or_404(Rumour, pk=pk, proposer__player=me), me.url("rumours_heard")

    def act() -> Done:
        proposals.take_back(me, rumour)
        return Done(back, "The proposal is taken back.")

    return press(request, me, act, back=back)
