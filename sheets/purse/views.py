from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import Part, dollars
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, press, submit
from sheets.characters.reading import character_or_404, forbid_unless, may_play, traits_of
from sheets.characters.rules import income_rating
from sheets.purse import services
from sheets.purse.forms import PaymentForm, TapForm, UpkeepForm
from sheets.purse.rules import income


@page(EVERYONE, system=System.HOLDINGS)
def purse(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = PaymentForm(posted(request))
    forbid_unless(may_play(me, character) or not form.is_bound)

    def pay() -> Done:
        move = services.receive if form.cleaned_data["way"] == "in" else services.spend
        now = move(me, character, form.cleaned_data["amount"], reason=form.cleaned_data["reason"])
        return Done(me.url("purse", pk), f"Purse: {dollars(now.purse)}.")

    if response := submit(request, me, form, pay):
        return response
    resources = income_rating(me.chronicle.book, traits_of(character))
    upkeep = list(character.upkeep.filter(monthly__gt=0).order_by("pk"))
    month = [Part(f"Resources {resources}", income(me.chronicle.book, resources))]
    context = {
        "character": character,
        "form": form if may_play(me, character) and not character.is_gone else None,
        "upkeep": upkeep,
        "month": month + [Part(line.name, -line.monthly) for line in upkeep],
    }
    return render(request, "sheets/purse.html", context)


@page(EVERYONE, system=System.HOLDINGS, post_only=True)
def tap(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    forbid_unless(may_play(me, character))
    form, sheet = TapForm(request.POST), me.url("sheet", pk)

    def pay() -> Done:
        cents = form.cleaned_data["dollars"] * 100
        now = (services.receive if cents > 0 else services.spend)(me, character, abs(cents))
        return Done(sheet, f"Purse: {dollars(now.purse)}.")

    return press(request, me, pay, back=sheet, form=form)


@page(STORYTELLERS, system=System.HOLDINGS)
def upkeep(request: HttpRequest, me: Member, pk: int, line: int | None = None) -> HttpResponse:
    character = character_or_404(me, pk)
    row = get_object_or_404(character.upkeep, pk=line) if line is not None else None
    initial = {"name": row.name, "monthly": row.monthly, "seen": row.monthly} if row else {}
    form = UpkeepForm(posted(request), initial=initial)
    if row:
        form.fields["monthly"].help_text = "0 ends it."

    def save() -> Done:
        name, monthly = form.cleaned_data["name"], form.cleaned_data["monthly"]
        if row:
            seen = form.cleaned_data["seen"]
            services.change_upkeep(me, row, name, monthly, seen=seen, **form.why)
        else:
            services.add_upkeep(me, character, name, monthly, **form.why)
        return Done(me.url("purse", pk), "Upkeep saved.")

    return submit(request, me, form, save) or render(
        request, "sheets/upkeep.html", {"character": character, "form": form, "line": row}
    )
