from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import long_date
from chronicle.members.access import EVERYONE, STAFF, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order
from sheets.blood.models import Ghoul, Keeping
from sheets.blood.rules import disciplines
from sheets.characters.reading import character_or_404, forbid_unless, may_play, may_tend, sheet_of
from sheets.people import services
from sheets.people.display import circles
from sheets.people.forms import PartingForm, PersonForm
from sheets.people.models import Person
from sheets.people.reading import slipped, why_slipped
from sheets.people.rules import shapes


@page(EVERYONE, needs="people")
def people(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    context = {
        "character": character,
        "circles": circles(me.chronicle, character),
        "plays": may_play(me, character) and not character.is_gone,
        "tends": may_tend(me, character),
    }
    return render(request, "sheets/people/tab.html", context)


@page(EVERYONE, needs="people")
def person(request: HttpRequest, me: Member, pk: int, person: int | None = None) -> HttpResponse:
    character = character_or_404(me, pk)
    forbid_unless(may_play(me, character))
    row = None if person is None else get_object_or_404(Person, pk=person, character=character)
    shape = shapes(me.chronicle.book).get(row.background if row else request.GET.get("as", ""))
    if not shape:
        raise Http404
    card = services.card_of(row) if row else None
    form = PersonForm(posted(request), me.chronicle, shape, disciplines(sheet_of(character)), card)

    def save() -> Done:
        if row:
            services.change_person(me, row, form.card, seen=form.cleaned_data["seen"])
        else:
            services.name_person(me, character, shape.background, form.card)
        return Done(me.url("people", pk), f"Saved {form.card.name}.")

    context = {"character": character, "form": form, "person": row, "shape": shape}
    return submit(request, me, form, save) or render(request, "sheets/people/person.html", context)


@page(EVERYONE, needs="people")
def part(request: HttpRequest, me: Member, pk: int, person: int) -> HttpResponse:
    character, form = character_or_404(me, pk), PartingForm(posted(request))
    forbid_unless(may_play(me, character))
    row = get_object_or_404(Person, pk=person, character=character)

    def save() -> Done:
        services.part_with(me, row, reason=form.cleaned_data["reason"])
        return Done(me.url("people", pk), f"{row} is no longer hers.")

    context = {"character": character, "form": form, "person": row}
    return submit(request, me, form, save) or render(request, "sheets/people/part.html", context)


@page(STAFF, needs="people")
def lapsed(request: HttpRequest, me: Member) -> HttpResponse:
    retainers = list(me.sift(slipped(me.chronicle)))
    listed = {person.ghoul_id for person in retainers}
    ghouls = Ghoul.objects.filter(chronicle_id=me.chronicle_id, state=Keeping.LAPSED)
    rows = [(p.character, p.name, p.background, why_slipped(p), "people") for p in retainers]
    rows += [
        (
            g.domitor,
            (g.sheet or g).name,
            "Ghoul",
            f"The blood ran out on {long_date(g.due)}.",
            "blood",
        )
        for g in me.sift(ghouls, "domitor", "sheet").select_related("domitor", "sheet")
        if g.pk not in listed
    ]
    rows.sort(key=lambda row: (row[0].name, row[1]))
    return render(request, "sheets/people/lapsed.html", {"page": in_order(request, rows, size=50)})
