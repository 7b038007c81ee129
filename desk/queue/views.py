from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order
from desk.queue.approving import QueueForm, approve_all
from desk.waiting import waiting_for
from sheets.experience.claims import with_obstacles
from sheets.experience.doubts import doubts_about
from sheets.models import Character
from sheets.purchases.joins import IN_THE_QUEUE, MOST
from sheets.purchases.models import Claim, Purchase, Stage
from sheets.purchases.reading import reviews
from sheets.purchases.requests import NOT_HER_OWN, has_colleague
from sheets.traits.display import sections


@page(STORYTELLERS)
def queue(request: HttpRequest, me: Member) -> HttpResponse:
    form = QueueForm(posted(request))
    if response := submit(
        request, me, form, lambda: Done(me.url("queue"), approve_all(me, form.chosen))
    ):
        return response
    chronicle, colleague = me.chronicle, has_colleague(me)

    def own(character: Character) -> str:
        return NOT_HER_OWN if colleague and character.player_id == me.pk else ""

    purchases, claims = (
        in_order(request, me.sift(rows).filter(stage=Stage.PENDING).order_by("pk"), size=MOST)
        for rows in (
            Purchase.rows_of(chronicle.pk),
            Claim.rows_of(chronicle.pk).select_related("character__player"),
        )
    )
    reviewed = reviews(chronicle, purchases.items)
    buyers = {each.character: each.account.buyer for each in reviewed}
    sheets = {
        character: sections(
            chronicle, buyer.sheet.traits, character.generation, earned=buyer.earned
        )
        for character, buyer in buyers.items()
    }
    doubts = doubts_about(chronicle, claims.items)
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
            for claim, over_cap in with_obstacles(chronicle, claims.items)
        ],
        "page": claims if claims.further else purchases,
        "waiting": [each for each in waiting_for(me) if IN_THE_QUEUE not in each.url],
    }
    return render(request, "desk/queue/queue.html", context)
