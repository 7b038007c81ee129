"""Pages for blood that ties her to others: gifts, bonds and ghouls."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import long_date
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from sheets.blood import bonds, ghouls, giving
from sheets.blood.forms import AnswerForm, BondForm, GhoulForm, GiveForm, NewBondForm, RenewalForm
from sheets.blood.models import BloodOffer, Bond, Ghoul
from sheets.blood.reading import known_to
from sheets.blood.rules import wakes
from sheets.blood.spans import months_after
from sheets.characters.reading import character_or_404, forbid_unless, may_tend, tended_or_404
from sheets.models import State


@page(EVERYONE, needs="vitae")
def give(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = tended_or_404(me, pk)
    form = GiveForm(posted(request), me, character)

    def offer() -> Done:
        return Done(me.url("blood", pk), giving.give_blood(me, character, **form.cleaned_data))

    return submit(request, me, form, offer) or render(
        request, "sheets/blood/give.html", {"character": character, "form": form}
    )


@page(EVERYONE, needs="vitae")
def offer(request: HttpRequest, me: Member, offer: int) -> HttpResponse:
    offers = BloodOffer.objects.filter(chronicle_id=me.chronicle_id)
    offers = me.readable(offers, Q(giver__player=me) | Q(taker__player=me), "giver", "taker")
    row = get_object_or_404(offers.select_related("giver", "taker"), pk=offer)
    me.stand_aside(row.giver_id, row.taker_id)
    giver, taker, form = row.giver, row.taker, AnswerForm(posted(request))
    answers, withdraws = giving.may_answer(me, taker), may_tend(me, giver)
    forbid_unless(answers or withdraws or not form.is_bound)
    reads_taker = me.is_staff or taker.player_id == me.pk
    character = taker if reads_taker else giver

    def answer() -> Done:
        tab, reason = me.url("blood", character.pk), form.cleaned_data["reason"]
        if form.cleaned_data["answer"] == "accept":
            return Done(
                tab, giving.accept(me, row, reason=reason, death=form.cleaned_data["death"])
            )
        if form.cleaned_data["answer"] == "refuse":
            giving.refuse(me, row, reason=reason)
            return Done(tab, "Refused.")
        giving.withdraw(me, row)
        return Done(tab, "Withdrawn.")

    if response := submit(request, me, form, answer):
        return response
    bond = Bond.objects.filter(thrall=taker, regnant=giver, steps__gt=0).first()
    book = me.chronicle.book
    context = {
        "character": character,
        "offer": row,
        "form": form,
        "giver": known_to(me, giver),
        "taker": known_to(me, taker),
        "answers": answers,
        "withdraws": withdraws,
        "drains": giving.drains(giver, row.points),
        "bond": bond,
        "drank_tonight": bond and bond.last_drink == me.chronicle.night,
        "asleep": me.is_staff and taker.state == State.TORPOR,
        "wakes": giver.is_vampire and wakes(book, sleeper=taker.generation, donor=giver.generation),
    }
    return render(request, "sheets/blood/offer.html", context)


@page(STORYTELLERS, needs="vitae")
def bond(request: HttpRequest, me: Member, pk: int, bond: int | None = None) -> HttpResponse:
    character, row = character_or_404(me, pk), None
    if bond is None:
        form: BondForm = NewBondForm(posted(request), me, character)
    else:
        readable = me.sift(Bond.objects.all(), "thrall", "regnant")
        row = get_object_or_404(readable, Q(thrall=character) | Q(regnant=character), pk=bond)
        form = BondForm(posted(request), initial={"steps": row.steps, "was": row.steps})

    def save() -> Done:
        given = form.cleaned_data
        thrall, regnant = (row.thrall, row.regnant) if row else (character, given["regnant"])
        bonds.set_bond(me, thrall, regnant, given["steps"], seen=given["was"], **form.why)
        return Done(me.url("blood", pk), "Bond set." if given["steps"] else "Bond broken.")

    return submit(request, me, form, save) or render(
        request, "sheets/blood/bond.html", {"character": character, "form": form, "bond": row}
    )


@page(EVERYONE, needs="vitae")
def ghoul(request: HttpRequest, me: Member, pk: int, ghoul: int | None = None) -> HttpResponse:
    character, rule = tended_or_404(me, pk), me.chronicle.book.blood.ghouls
    row = None if ghoul is None else get_object_or_404(Ghoul, pk=ghoul, domitor=character)
    form = (RenewalForm if row else GhoulForm)(posted(request))

    def feed() -> Done:
        tab, scene = me.url("blood", pk), form.cleaned_data["scene"]
        if row and row.sheet:
            terms = {"scene": scene, "to_ghoul": True}
            return Done(tab, giving.give_blood(me, character, row.sheet, rule.blood, **terms))
        if row:
            fed = ghouls.renew_ghoul(me, row, scene=scene)
        else:
            fed = ghouls.make_ghoul(me, character, form.cleaned_data["name"], scene=scene)
        return Done(tab, f"{fed} is her ghoul through {long_date(fed.due)}.")

    until = months_after(me.chronicle.night, rule.months)
    context = {"character": character, "form": form, "ghoul": row, "until": until}
    return submit(request, me, form, feed) or render(request, "sheets/blood/ghoul.html", context)


@page(EVERYONE, post_only=True, needs="vitae")
def release(request: HttpRequest, me: Member, pk: int, ghoul: int) -> HttpResponse:
    row = get_object_or_404(Ghoul, pk=ghoul, domitor=tended_or_404(me, pk))

    def let_go() -> Done:
        ghouls.release_ghoul(me, row)
        return Done(me.url("blood", pk), f"{row} is released.")

    return press(request, me, let_go, back=me.url("blood", pk))
