from typing import Any

from django.db.models import Count, Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import forbid_if_shut_out
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press
from chronicle.web.paging import in_order, newest_first, number, searched
from downtime.ground import listing, register
from downtime.ground.forms import BreachForm, HolderForm, PostingForm
from downtime.ground.models import ALIVE, Breach, Dispute, Folio, Stage, Terms, Trespass
from downtime.ground.pages import act_on, anyone, button, ground_or_404, staff, storytellers
from downtime.ground.reading import (
    door_warning,
    folio_of,
    keeper_of,
    recognised,
    standings,
    url_of,
)
from downtime.town.models import Fief, Site, Town
from sheets.characters.acting import acting_as, as_query, switcher
from sheets.characters.reading import forbid_unless
from sheets.items.reading import speaks_for
from sheets.models import Character


@anyone
def the_register(request: HttpRequest, me: Member) -> HttpResponse:
    character, query = acting_as(request, me), searched(request)
    district, show = number(request.GET.get("district")), request.GET.get("show", "")
    rows = listing.register_rows(me, character)
    shown = listing.narrowed(rows, query, district, show)
    town = Town.rows_of(me.chronicle_id).first()
    context = {
        "map": town and listing.draw(town, rows, shown, me.url("ground"), as_query(character)),
        "page": in_order(request, shown, size=100),
        "districts": list(dict.fromkeys(row.fief.district for row in rows)),
        "blank": not any(row.holder for row in rows),
        "filters": {"q": query, "district": district, "show": show},
        "showing": listing.SHOWING.items(),
    }
    return render(request, "downtime/ground/register.html", context | switcher(me, character))


@anyone
def folio(request: HttpRequest, me: Member, pk: int, site: bool = False) -> HttpResponse:
    ground, character = ground_or_404(me, pk, site=site), acting_as(request, me)
    if ground.retired:
        return render(request, "downtime/ground/retired.html", {"ground": ground})
    page = folio_of(ground)
    keeper = keeper_of(page)
    me.stand_aside(keeper.pk if keeper else None)
    if character and not me.is_staff and character.player_id != me.pk:
        character = None
    keeps = register.may_keep(me, keeper)
    reads_list = keeps or me.is_staff or page.list_posted
    breaches = Breach.objects.filter(folio=page.pk or 0, stands=True).select_related("offender")
    breaches = me.readable(
        breaches, Q(offender__revealed=True) | Q(offender__player=me), "offender"
    )
    context = {
        "ground": ground,
        "fief": ground.fief if isinstance(ground, Site) else ground,
        "site": site,
        "folio": page,
        "here": url_of(me.chronicle, ground),
        "keeper": keeper,
        "holder": listing.holder_name(me, keeper),
        "keeps": keeps,
        "reads_list": reads_list,
        "rules": [line for line in page.house_rules.splitlines() if line.strip()],
        "page": newest_first(request, breaches, size=20) if reads_list else None,
    }
    if isinstance(ground, Fief):
        context |= _of_a_fief(me, ground, page, character)
    elif character:
        context["warning"] = door_warning(me.chronicle, character, ground)
    return render(request, "downtime/ground/folio.html", context | switcher(me, character))


def _of_a_fief(me: Member, fief: Fief, page: Folio, character: Character | None) -> dict[str, Any]:
    terms = Terms.objects.filter(fief=fief, stage__in=ALIVE).select_related("tenant", "holder")
    disputes = Dispute.objects.filter(fief=fief).exclude(stage="")
    terms = me.readable(terms, Q(tenant__player=me) | Q(holder__player=me), "tenant", "holder")
    hers = Q(claimant__player=me) | Q(respondent__player=me)
    disputes = me.readable(disputes, hers, "claimant", "respondent")
    alive = list(terms.select_related("fief").order_by("stage", "pk"))
    houses = {each.site_id: each for each in Folio.objects.filter(site__fief=fief)}
    sites = Site.standing(me.chronicle_id).filter(fief=fief).order_by("name")
    claims = recognised(me.chronicle).filter(fief=fief).select_related("character")
    has_terms = character and any(each.tenant_id == character.pk for each in alive)
    in_rounds = me.chronicle.has_holdings and fief.holder
    return {
        "standing": character and standings(me.chronicle, [character]).at(character.pk, fief.pk),
        "terms": alive,
        "may_offer": page.holder and (me.is_storyteller or speaks_for(me, page.holder)),
        "may_ask": character
        and character.player_id == me.pk
        and page.holder_id not in (None, character.pk)
        and not has_terms,
        "disputes": disputes.select_related("claimant", "respondent", "fief").order_by("-pk")[:10],
        "sites": [(each, houses.get(each.pk)) for each in sites],
        "claims": me.sift(claims) if me.is_staff else (),
        "rounds_holder": listing.holder_name(me, fief.holder) if in_rounds else "",
    }


@storytellers
def name_holder(request: HttpRequest, me: Member, pk: int, site: bool = False) -> HttpResponse:
    ground = ground_or_404(me, pk, site=site)
    forbid_if_shut_out(not me.oversees(folio_of(ground).holder_id))
    tenants = 0 if site else Terms.objects.filter(fief=pk, stage=Stage.AGREED).count()
    form, back = (
        HolderForm(posted(request), me, folio_of(ground), tenants),
        url_of(me.chronicle, ground),
    )

    def save() -> Done:
        register.name_holder(me, ground, **form.cleaned_data)
        return Done(back, f"The register names {form.cleaned_data['holder'] or 'nobody'}.")

    note = "From tonight, hunting here without her leave is poaching."
    if site:
        note = "She keeps this door, its rules and its list. Hunting rights go with the fief."
    words = {"heading": f"Who holds {ground}", "button": "Write it in", "notes": [note]}
    return act_on(request, me, form, save, back=(back, ground), **words)


@anyone
def post_rules(request: HttpRequest, me: Member, pk: int, site: bool = False) -> HttpResponse:
    ground = ground_or_404(me, pk, site=site)
    page, back = folio_of(ground), url_of(me.chronicle, ground)
    forbid_unless(register.may_keep(me, keeper_of(page)))
    form = PostingForm(posted(request), page)

    def save() -> Done:
        register.post_rules(me, ground, form.posting, seen=form.cleaned_data["seen"])
        return Done(back, "The rules are posted.")

    words = {"heading": "The door and its rules", "button": "Post them"}
    return act_on(request, me, form, save, back=(back, ground), **words)


@anyone
def list_breach(request: HttpRequest, me: Member, pk: int, site: bool = False) -> HttpResponse:
    ground = ground_or_404(me, pk, site=site)
    page, back = folio_of(ground), url_of(me.chronicle, ground)
    forbid_unless(register.may_keep(me, keeper_of(page)))
    form = BreachForm(posted(request), me)

    def save() -> Done:
        register.list_breach(me, ground, **form.cleaned_data)
        return Done(back, "The name is on the list.")

    note = "The list is read aloud: she is told." if page.list_posted else "She is not told."
    words = {"heading": "Add to the list", "button": "Write her name", "notes": [note]}
    return act_on(request, me, form, save, back=(back, ground), **words)


@button
def strike(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    breach = get_object_or_404(Breach.rows_of(me.chronicle_id), pk=pk)
    if not register.may_keep(me, keeper_of(breach.folio)):
        raise Http404
    back = url_of(me.chronicle, breach.folio.ground)

    def act() -> Done:
        register.strike(me, breach)
        return Done(back, "The name is struck from the list.")

    return press(request, me, act, back=back)


@staff
def trespasses(request: HttpRequest, me: Member) -> HttpResponse:
    """One row for each character on each ground, the latest first."""
    query, show = searched(request), request.GET.get("show", "")
    noted = Trespass.objects.filter(chronicle_id=me.chronicle_id, stands=True)
    noted = me.sift(noted, "character", "holder")
    if show in ("poached", "unexpected"):
        noted = noted.filter(**{show: True})
    for word in query.split():
        noted = noted.filter(
            Q(character__name__icontains=word)
            | Q(fief__name__icontains=word)
            | Q(site__name__icontains=word)
            | Q(holder__name__icontains=word)
        )
    rows = noted.values(
        "character_id", "character__name", "fief_id", "fief__name", "site__name", "holder__name"
    ).annotate(
        poachings=Count("pk", filter=Q(poached=True)),
        visits=Count("pk", filter=Q(unexpected=True)),
        last=Max("night"),
        latest=Max("pk"),
    )
    page = in_order(request, rows.order_by("-latest"), size=50)
    context = {"page": page, "query": query, "show": show}
    return render(request, "downtime/ground/trespasses.html", context)
