from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import counted
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, number
from downtime.ground import disputes, domain
from downtime.ground.forms import AnswerForm, ClaimForm, DisputeForm, DomainForm, RulingForm
from downtime.ground.listing import holder_name
from downtime.ground.models import Claim, Dispute, Hearing
from downtime.ground.pages import act_on, anyone, button, fief_or_404, storytellers
from downtime.ground.reading import domain_of, folio_of
from downtime.town.models import Fief
from sheets.characters.acting import acting_as, acting_or_404, as_query, switcher
from sheets.characters.reading import forbid_unless, may_play
from sheets.items.reading import speaks_for
from sheets.traits.display import marks


@anyone
def her_domain(request: HttpRequest, me: Member) -> HttpResponse:
    character = acting_as(request, me)
    fiefs = list(Fief.standing(me.chronicle_id).order_by("name"))
    chosen = next((each for each in fiefs if each.pk == number(request.GET.get("fief"))), None)
    form = DomainForm(posted(request) if character else None, fiefs, chosen)
    forbid_unless(not form.is_bound or bool(character and may_play(me, character)))

    def save() -> Done:
        assert character
        claim = domain.place_domain(me, character, **form.cleaned_data)
        said = f"Her Domain has {counted(claim.dots, 'dot')} in {claim.fief}."
        if claim.asked:
            said = "The claim waits for a storyteller."
        return Done(f"{me.url('domain')}{as_query(character)}", said)

    if response := submit(request, me, form, save):
        return response
    claims = (
        me.sift(Claim.objects.all())
        .filter(
            Q(asked__gt=0) | Q(dots__gt=0, person__active=True),
            chronicle_id=me.chronicle_id,
            fief__retired=False,
        )
        .select_related("fief__district", "character", "person")
    )
    if character or not me.is_staff:
        claims = claims.filter(character=character.pk if character else 0)
    page = in_order(request, claims.order_by("-asked", "character__name", "pk"), size=60)
    covered = domain_of(me.chronicle, {each.character_id for each in page})
    rows = [(each, covered.get(each.character_id, {}).get(each.fief_id, 0)) for each in page]
    rating = domain.rating_of(me, character) if character else 0
    context = {
        "form": form,
        "page": page,
        "rows": [(claim, dots, marks(dots, dots)) for claim, dots in rows],
        "rating": rating,
        "unplaced": rating - sum(dots for _, dots in rows),
        "has_town": bool(fiefs),
    }
    return render(request, "downtime/ground/domain.html", context | switcher(me, character))


@storytellers
def claim(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(me.sift(Claim.rows_of(me.chronicle_id)), pk=pk)
    form, back = ClaimForm(posted(request), initial={"dots": found.asked}), me.url("domain")

    def save() -> Done:
        typed = form.cleaned_data
        grant = typed["answer"] == "grant"
        domain.answer_claim(me, found, dots=typed["dots"], grant=grant, reason=typed["reason"])
        return Done(back, f"The claim is {'recognised' if grant else 'declined'}.")

    her, rating = found.character, domain.rating_of(me, found.character)
    holder = holder_name(me, folio_of(found.fief).holder)
    notes = [
        f"{her} has Domain {rating}, and asks for {counted(found.asked, 'dot')} in {found.fief}."
        if found.asked
        else "This claim has been answered or withdrawn.",
        f"The register names {holder or 'nobody'} as its holder.",
    ]
    if me.chronicle.book.ground.domain_gives_rights:
        notes.append("Once it is recognised she may hunt there without terms.")
    words = {"heading": str(found), "button": "Answer her", "notes": notes}
    return act_on(request, me, form, save, back=(back, "Domain"), closed=not found.asked, **words)


@anyone
def raise_dispute(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fief, character = fief_or_404(me, pk), acting_or_404(request, me)
    forbid_unless(may_play(me, character))
    holder = folio_of(fief).holder
    form = DisputeForm(posted(request), me, against_holder=holder not in (None, character))

    def save() -> Done:
        made = disputes.raise_dispute(me, fief, character, **form.cleaned_data)
        return Done(me.url("ground_dispute", made.pk), "The dispute is before the court.")

    dots = domain_of(me.chronicle, [character.pk]).get(character.pk, {}).get(pk, 0)
    notes = [
        f"{character}'s standing is {dots}: one for each dot of her Domain in {fief}.",
        f"Held by: {holder_name(me, holder) or 'nobody'}.",
    ]
    back = f"{me.url('fief_folio', pk)}{as_query(character)}", fief
    words = {"heading": "Raise a dispute", "button": "Bring it to the court", "notes": notes}
    return act_on(request, me, form, save, back=back, **words)


def _dispute_or_404(me: Member, pk: int) -> Dispute:
    found = Dispute.objects.filter(chronicle_id=me.chronicle_id).exclude(stage="")
    parties, hers = ("claimant", "respondent"), Q(claimant__player=me) | Q(respondent__player=me)
    readable = me.readable(found, hers, *parties).select_related("fief", *parties)
    heard = get_object_or_404(readable, pk=pk)
    me.stand_aside(heard.claimant_id, heard.respondent_id)
    return heard


@anyone
def dispute(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = _dispute_or_404(me, pk)
    form = RulingForm(posted(request), found)
    forbid_unless(not form.is_bound or me.is_storyteller)

    def save() -> Done:
        typed = form.cleaned_data
        disputes.rule(me, found, form.winner, typed["words"], grant=typed["grant"])
        return Done(me.url("ground_dispute", pk), "The ruling is given.")

    if response := submit(request, me, form, save):
        return response
    raised, parties = found.stage == Hearing.RAISED, (found.claimant, found.respondent)
    standing = disputes.standing_in(me.chronicle, found)
    # The other side's dots are on her sheet, and stay private until the court has weighed them.
    sides = [
        (her, words, dots if me.is_staff or her.player_id == me.pk or found.ruling else None)
        for her, words, dots in zip(parties, (found.plea, found.answer), standing, strict=True)
    ]
    context = {
        "dispute": found,
        "sides": sides,
        "form": form,
        "holder": holder_name(me, folio_of(found.fief).holder),
        "may_rule": raised and me.is_storyteller,
        "may_answer": raised and speaks_for(me, found.respondent),
        "may_drop": raised and speaks_for(me, found.claimant),
    }
    return render(request, "downtime/ground/dispute.html", context)


@anyone
def answer_dispute(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found, back = _dispute_or_404(me, pk), me.url("ground_dispute", pk)
    forbid_unless(speaks_for(me, found.respondent))
    form = AnswerForm(posted(request), initial={"words": found.answer})

    def save() -> Done:
        disputes.answer(me, found, form.cleaned_data["words"])
        return Done(back, "Her answer is before the court.")

    words = {"heading": "Answer the dispute", "button": "Give her answer", "notes": [found.plea]}
    return act_on(request, me, form, save, back=(back, found), **words)


@button
def drop_dispute(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found, back = _dispute_or_404(me, pk), me.url("ground_dispute", pk)
    forbid_unless(speaks_for(me, found.claimant))

    def act() -> Done:
        disputes.drop(me, found)
        return Done(back, "The dispute is dropped.")

    return press(request, me, act, back=back)
