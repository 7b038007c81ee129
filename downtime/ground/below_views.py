from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import forbid_if_shut_out
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, newest_first
from downtime.ground import below
from downtime.ground.forms import PassageForm, WarrenForm
from downtime.ground.listing import holder_name
from downtime.ground.models import Favour, Passage
from downtime.ground.pages import act_on, anyone, button, storytellers
from downtime.ground.register import may_keep
from sheets.characters.acting import acting_as, switcher
from sheets.characters.reading import forbid_unless


def _passages(me: Member) -> QuerySet[Passage]:
    found = Passage.objects.filter(chronicle_id=me.chronicle_id).exclude(state="")
    hers = Q(character__player=me) | Q(warren__master__player=me, character__revealed=True)
    return me.readable(found, hers, "character", "warren__master")


@anyone
def warrens(request: HttpRequest, me: Member) -> HttpResponse:
    page = in_order(request, below.warrens_for(me).order_by("-open", "name"), size=48)
    counted = _passages(me).filter(state=Favour.COUNTED).values_list("warren_id")
    favours = dict(counted.annotate(favours=Count("pk")))
    rows = [(each, holder_name(me, each.master), favours.get(each.pk, 0)) for each in page]
    return render(request, "downtime/ground/below.html", {"page": page, "rows": rows})


@anyone
def warren(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(below.warrens_for(me), pk=pk)
    me.stand_aside(found.master_id)
    character = acting_as(request, me)
    keeps = may_keep(me, found.master)
    passes = keeps or bool(character and character.player_id == me.pk)
    form = PassageForm(posted(request), me, keeps=keeps)
    forbid_unless(not form.is_bound or passes)

    def save() -> Done:
        typed = form.cleaned_data
        passer = typed.get("character", character)
        assert passer
        below.count_passage(me, found, passer, typed["words"])
        return Done(me.url("warren", pk), "The favour is counted.")

    if response := submit(request, me, form, save):
        return response
    passages = _passages(me).filter(warren=found)
    context = {
        "warren": found,
        "master": holder_name(me, found.master),
        "form": form,
        "keeps": keeps,
        "passes": passes and found.open,
        "favours": passages.filter(state=Favour.COUNTED).count(),
        "page": newest_first(request, passages.select_related("character"), size=30),
    }
    return render(request, "downtime/ground/warren.html", context | switcher(me, character))


@storytellers
def chart(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    found = None if pk is None else get_object_or_404(below.warrens_for(me), pk=pk)
    forbid_if_shut_out(not me.oversees(found.master_id if found else None))
    form = WarrenForm(posted(request), me, found)

    def save() -> Done:
        made = below.chart(me, found, form.survey, seen=form.cleaned_data.get("seen"))
        return Done(me.url("warren", made.pk), f"{made} is charted.")

    heading, back = str(found or "Chart new ground"), (me.url("below"), "Below the street")
    return act_on(request, me, form, save, back=back, heading=heading, button="Chart it")


@button
def returned(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    passage = get_object_or_404(_passages(me), pk=pk)
    if not may_keep(me, passage.warren.master):
        raise Http404
    back = me.url("warren", passage.warren_id)

    def act() -> Done:
        below.mark_returned(me, passage)
        return Done(back, "The favour is returned.")

    return press(request, me, act, back=back)
