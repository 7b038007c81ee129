from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order
from desk.queue import reading
from desk.queue.approving import QueueForm, approve_all
from desk.waiting import waiting_for
from sheets.experience.claims import with_obstacles
from sheets.experience.doubts import doubts_about
from sheets.models import Character
from sheets.purchases.joins import MOST, approvals
from sheets.purchases.models import Claim, Purchase
from sheets.purchases.reading import reviews
from sheets.purchases.requests import NOT_HER_OWN, left_to_others
from sheets.traits.display import sections


@page(STORYTELLERS)
def queue(request: HttpRequest, me: Member) -> HttpResponse:
    form = QueueForm(posted(request))
    if response := submit(
        request, me, form, lambda: Done(me.url("queue"), approve_all(me, form.chosen))
    ):
        return response
    chronicle, left = me.chronicle, left_to_others(me)

    def own(character: Character) -> str:
        return NOT_HER_OWN if character.pk in left else ""

    bought, claimed = (
        in_order(request, reading.pending(me, model=model), size=MOST)
        for model in (Purchase, Claim)
    )
    reviewed = reviews(chronicle, reading.purchases(list(bought)))
    claims = reading.claims(list(claimed))
    buyers = {each.character: each.account.buyer for each in reviewed}
    sheets = {
        character: sections(
            chronicle, buyer.sheet.traits, character.generation, earned=buyer.earned
        )
        for character, buyer in buyers.items()
    }
    doubts = doubts_about(chronicle, claims)
    context = {
        "form": form,
        "ticked": request.POST.getlist("ticked"),
        "purchases": [
            (
                each,
                f"p{each.purchase.pk}:{each.quote.price}",
                own(each.character) or each.obstacle,
                sheets[each.character],
            )
            for each in reviewed
        ],
        "claims": [
            (claim, f"c{claim.pk}", own(claim.character) or over_cap, doubts[claim.pk])
            for claim, over_cap in with_obstacles(chronicle, claims)
        ],
        "page": claimed if claimed.further else bought,
        "waiting": waiting_for.without(approvals)(me),
    }
    return render(request, "desk/queue/queue.html", context)
