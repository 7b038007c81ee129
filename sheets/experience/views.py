from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.figures import listed, plain
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import searched
from sheets.characters.reading import character_or_404, forbid_unless, may_play
from sheets.experience.claims import claim_xp
from sheets.experience.forms import AwardForm, ClaimForm
from sheets.experience.services import award_xp
from sheets.roster.ticking import ticks


@page(STORYTELLERS)
def award(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.chronicle.book.karma.uses_xp:
        raise Http404
    form = AwardForm(posted(request), me)

    def give() -> Done:
        chosen, amount = form.chosen, form.cleaned_data["amount"]
        terms = {name: form.cleaned_data[name] for name in ("category", "earned_on")}
        terms["past_cap"] = form.cleaned_data.get("past_cap") or "refuse"
        shares = award_xp(me, chosen, amount, **terms, **form.why)
        where = me.url("sheet", chosen[0].pk) if len(chosen) == 1 else me.url("roster")
        said = f"{plain(amount)} XP to {listed([each.name for each in chosen], 3)}."
        capped = [
            f"{each} {plain(shares.get(each, 0))}" for each in chosen if shares.get(each) != amount
        ]
        return Done(where, f"{said} The cap left {listed(capped)}." if capped else said)

    if response := submit(request, me, form, give):
        return response
    ticked = (request.POST if form.is_bound else request.GET).getlist("characters")
    offered = ticks(form.eligible, ticked, searched(request))
    return render(request, "sheets/award.html", {"form": form, "ticks": offered})


@page(EVERYONE)
def claim(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    if not me.chronicle.book.karma.uses_xp:
        raise Http404
    character = character_or_404(me, pk)
    forbid_unless(may_play(me, character))
    form = ClaimForm(posted(request), me.chronicle)

    def ask() -> Done:
        made = claim_xp(me, character, **form.cleaned_data)
        return Done(me.url("xp", pk), f"Claimed {made}. A storyteller will answer.")

    if response := submit(request, me, form, ask):
        return response
    return render(
        request, "sheets/purchases/new_claim.html", {"character": character, "form": form}
    )
