from html import escape

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from chronicle.figures import listed, plain
from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from sheets.experience.forms import AwardForm
from sheets.experience.services import award_xp


@page(STORYTELLERS)
def award(request: HttpRequest, me: Member) -> HttpResponse:
    form = AwardForm(posted(request), me.chronicle)

    def give() -> Done:
        chosen, amount = list(form.cleaned_data["characters"]), form.cleaned_data["amount"]
        terms = {name: form.cleaned_data[name] for name in ("category", "earned_on")}
        award_xp(me, chosen, amount, **terms, **form.why)
        where = me.url("sheet", chosen[0].pk) if len(chosen) == 1 else me.url("roster")
        return Done(where, f"{plain(amount)} XP to {listed([each.name for each in chosen], 3)}.")

    if response := submit(request, me, form, give):
        return response
    ticked = set((request.POST if form.is_bound else request.GET).getlist("characters"))
    return render(request, "sheets/award.html", {"form": form, "choices": _choices(form, ticked)})


def _choices(form: AwardForm, ticked: set[str]) -> SafeString:
    rows = form.eligible.order_by("name").values_list("pk", "name", "player__name", "coterie__name")
    return SafeString(
        "".join(
            f'<label class="choice"><input type="checkbox" name="characters" value="{pk}"'
            f"{' checked' if str(pk) in ticked else ''}{' data-played' if player else ''}>"
            f"<span>{escape(name)} <small>{escape(player or 'Storytellers')}"
            f"{f' · {escape(coterie)}' if coterie else ''}</small></span></label>"
            for pk, name, player, coterie in rows
        )
    )
