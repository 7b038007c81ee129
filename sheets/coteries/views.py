from collections import defaultdict

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import NameField
from chronicle.web.paging import in_order
from sheets.characters.forms import CharacterField
from sheets.characters.reading import forbid_unless
from sheets.coteries import services
from sheets.coteries.reading import coteries_for
from sheets.models import Character, Coterie


class NameForm(forms.Form):
    name = NameField(label="Name of the coterie")


class MoveForm(forms.Form):
    leave = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, reader: Member) -> None:
        super().__init__(data)
        self.fields["character"] = CharacterField(reader, label="Add a character")


@page(EVERYONE)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form = NameForm(posted(request))
    forbid_unless(me.is_storyteller or not form.is_bound)

    def create() -> Done:
        coterie = services.form_coterie(me, form.cleaned_data["name"])
        return Done(me.url("coterie", coterie.pk), f"{coterie} is formed. Add its members.")

    if response := submit(request, me, form, create):
        return response
    coteries = in_order(request, coteries_for(me).order_by("name"), size=24)
    members = defaultdict(list)
    everyone = Character.objects.filter(coterie__in=coteries.items).order_by("name")
    hers = {each.coterie_id for each in everyone if each.player_id == me.pk}
    for each in everyone:
        if each.pk in me.shut_out_of and each.coterie_id not in hers:
            continue
        if me.oversees(each.pk) or each.player_id == me.pk:
            members[each.coterie_id].append((each.pk, each.name))
        elif each.revealed:
            members[each.coterie_id].append((each.pk, each.public_name))
    listing = [(coterie, members[coterie.pk]) for coterie in coteries]
    context = {"form": form, "page": coteries, "coteries": listing}
    return render(request, "sheets/coteries.html", context)


@page(STORYTELLERS)
def detail(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    coterie = get_object_or_404(Coterie.rows_of(me.chronicle_id), pk=pk)
    form = NameForm(posted(request), initial={"name": coterie.name})

    def rename() -> Done:
        services.rename_coterie(me, coterie, form.cleaned_data["name"])
        return Done(me.url("coterie", pk), "Renamed.")

    context = {
        "coterie": coterie,
        "members": me.sift(coterie.members.order_by("name"), "pk"),
        "form": form,
        "add": MoveForm(None, me),
    }
    return submit(request, me, form, rename) or render(request, "sheets/coterie.html", context)


@page(STORYTELLERS, post_only=True)
def move(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    coterie = get_object_or_404(Coterie.rows_of(me.chronicle_id), pk=pk)
    form, back = MoveForm(request.POST, me), me.url("coterie", pk)

    def change() -> Done:
        character = form.cleaned_data["character"]
        if form.cleaned_data["leave"]:
            services.leave_coterie(me, character, coterie)
            return Done(back, f"{character} has left. What she banked stays with {coterie}.")
        services.join_coterie(me, character, coterie)
        return Done(back, f"{character} is in {coterie}.")

    return press(request, me, change, back=back, form=form)
