from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import long_date
from chronicle.models import Member
from chronicle.web.acts import Done, posted
from chronicle.web.paging import newest_first, searched
from downtime.ground import rent, rules, terms
from downtime.ground.forms import MoveForm, TermsForm
from downtime.ground.listing import holder_name
from downtime.ground.models import ALIVE, Dispute, Due, Folio, Hearing, Rent, Terms
from downtime.ground.pages import act_on, anyone, fief_or_404
from downtime.ground.reading import folio_of
from sheets.characters.acting import acting_as, as_query, switcher
from sheets.characters.reading import forbid_unless
from sheets.items.reading import speaks_for


def _readable(me: Member) -> QuerySet[Terms]:
    found = Terms.objects.filter(chronicle_id=me.chronicle_id).exclude(stage="")
    found = found.select_related("fief", "tenant", "holder")
    # Rent stays owed to an earlier holder, who must be able to reach it.
    owed = Rent.objects.filter(holder__player=me, state=Due.OWED).values("terms_id")
    hers = Q(tenant__player=me) | Q(holder__player=me) | Q(pk__in=owed)
    return me.readable(found, hers, "tenant", "holder")


def _terms_or_404(me: Member, pk: int) -> Terms:
    found = get_object_or_404(_readable(me), pk=pk)
    me.stand_aside(found.tenant_id, found.holder_id)
    return found


@anyone
def mine(request: HttpRequest, me: Member) -> HttpResponse:
    """Her terms, holdings and disputes. Staff see everyone's until they choose a character."""
    chosen = not me.is_staff or "as" in request.GET or "who" in request.GET
    character = acting_as(request, me) if chosen else None
    query, past = searched(request), request.GET.get("show") == "past"
    found = _readable(me).annotate(unpaid=Count("rents", filter=Q(rents__state=Due.OWED)))
    live = Q(stage__in=ALIVE) | Q(unpaid__gt=0)
    found = found.exclude(live) if past else found.filter(live)
    disputes = Dispute.objects.filter(chronicle_id=me.chronicle_id)
    disputes = disputes.filter(
        stage__in=[Hearing.RULED, Hearing.DROPPED] if past else [Hearing.RAISED]
    )
    held = Folio.objects.none()
    if character:
        found = found.filter(Q(tenant=character) | Q(holder=character))
        disputes = disputes.filter(Q(claimant=character) | Q(respondent=character))
        held = Folio.objects.filter(
            Q(fief__retired=False) | Q(site__retired=False), holder=character
        )
    hers = Q(claimant__player=me) | Q(respondent__player=me)
    disputes = me.readable(disputes, hers, "claimant", "respondent")
    for word in query.split():
        match = Q(fief__name__icontains=word)
        if me.is_staff:
            match |= Q(tenant__name__icontains=word) & ~Q(tenant__in=me.shut_out_of)
            match |= Q(holder__name__icontains=word) & ~Q(holder__in=me.shut_out_of)
        found = found.filter(match)
    context = {
        "page": newest_first(request, found, size=40),
        "disputes": disputes.select_related("fief", "claimant", "respondent").order_by("-pk")[:40],
        "held": held.select_related("fief", "site"),
        "query": query,
        "past": past,
        "next_rent": rules.next_first_night(me.chronicle.night),
    }
    return render(request, "downtime/ground/mine.html", context | switcher(me, character))


@anyone
def propose(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fief = fief_or_404(me, pk)
    folio = folio_of(fief)
    me.stand_aside(folio.holder_id)
    character = acting_as(request, me)
    offers = me.is_storyteller or bool(folio.holder and folio.holder.player_id == me.pk)
    forbid_unless(offers or bool(character and character.player_id == me.pk))
    form = TermsForm(posted(request), me, names_tenant=offers)

    def save() -> Done:
        typed = form.cleaned_data
        tenant = typed.get("tenant", character)
        assert tenant
        made = terms.propose(me, fief, tenant, form.price, reason=typed.get("reason", ""))
        return Done(me.url("terms", made.pk), f"The terms are {made.get_stage_display().lower()}.")

    due = long_date(rules.next_first_night(me.chronicle.night))
    notes = [
        f"Held by: {holder_name(me, folio.holder) or 'nobody'}.",
        *([f"The holder asks: {folio.asking}"] if folio.asking else []),
        f"Both sides must agree. Rent falls due on each month's first night, next on {due}.",
    ]
    heading, button = ("Offer", "Name the terms") if offers else ("Ask for", "Ask")
    back = f"{me.url('fief_folio', pk)}{as_query(character)}", fief
    heading = f"{heading} hunting rights"
    return act_on(request, me, form, save, back=back, heading=heading, button=button, notes=notes)


@anyone
def show(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = _terms_or_404(me, pk)
    rents = found.rents.exclude(state="").select_related("holder", "boon__debtor", "boon__creditor")
    if not me.is_staff and found.tenant.player_id != me.pk:
        rents = rents.filter(holder__player=me)
    page = newest_first(request, rents, size=24)
    context = {
        "terms": found,
        "awaits": terms.whose_move(found, "agree"),
        "moves": [(word, terms.MOVES[word]) for word in terms.moves_for(me, found)],
        "page": page,
        "rents": [
            (each, _state(me, each), each.state == Due.OWED and _settles(me, each)) for each in page
        ],
        "next_rent": rules.next_first_night(me.chronicle.night),
    }
    return render(request, "downtime/ground/terms.html", context)


@anyone
def move(request: HttpRequest, me: Member, pk: int, word: str) -> HttpResponse:
    found = _terms_or_404(me, pk)
    if word not in terms.MOVES:
        raise Http404
    forbid_unless(me.is_storyteller or me.pk in (found.tenant.player_id, found.holder.player_id))
    form, chosen, back = MoveForm(posted(request), me), terms.MOVES[word], me.url("terms", pk)

    def save() -> Done:
        terms.make_move(me, found, word, reason=form.reason)
        return Done(back, f"The terms are {chosen.to.label.lower()}.")

    notes = [f"The rent is {found.price}."]
    if word == "end":
        notes.append("Hunting there is poaching from tonight. Rent that has fallen due stays owed.")
    words = {"heading": chosen.button, "button": chosen.button, "notes": notes}
    return act_on(request, me, form, save, back=(back, found), **words)


def _state(me: Member, due: Rent) -> str:
    """What became of its boon is not the business of a holder who has passed it on."""
    boon = due.boon
    if boon and (me.is_staff or me.pk in (boon.debtor.player_id, boon.creditor.player_id)):
        return f"Boon {boon.get_stage_display().lower()}"
    return due.get_state_display()


def _settles(me: Member, due: Rent) -> bool:
    return me.is_storyteller or speaks_for(me, due.holder)


@anyone
def settle(request: HttpRequest, me: Member, pk: int, forgive: bool = False) -> HttpResponse:
    due = get_object_or_404(Rent.rows_of(me.chronicle_id).exclude(state=""), pk=pk)
    me.stand_aside(due.holder_id, due.terms.tenant_id)
    if not _settles(me, due):
        raise Http404
    form, back = MoveForm(posted(request), me), me.url("terms", due.terms_id)

    def save() -> Done:
        rent.settle(me, due, forgive=forgive, reason=form.reason)
        still_hers = _readable(me).filter(pk=due.terms_id).exists()
        said = "The rent is forgiven." if forgive else "The rent is marked done."
        return Done(back if still_hers else me.url("my_ground"), said)

    button = "Forgive it" if forgive else "Mark it done"
    words = {"heading": str(due), "button": button, "notes": [f"The rent is {due.terms.price}."]}
    return act_on(request, me, form, save, back=(back, due.terms), **words)
