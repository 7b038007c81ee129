from collections import defaultdict

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Line, Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from sheets.characters.models import GONE
from sheets.characters.reading import character_or_404, characters_for, forbid_unless
from sheets.endings import reading, retiring, services
from sheets.endings.forms import DeclineForm, EndForm, SuccessorForm, WishesForm
from sheets.endings.models import Ending, Retirement
from sheets.models import Character


@page(STORYTELLERS)
def end(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    if character.is_gone and request.method != "POST":
        return redirect(me.url("ending", pk))
    asked = reading.retirement_of(character)
    # A link may choose how she ends. That only previews it, since it carries no seal.
    chosen = request.GET.get("state")
    linked = QueryDict(f"state={chosen}") if chosen in GONE else None
    form = EndForm(request.POST if request.method == "POST" else linked, me, asked=bool(asked))

    def confirm() -> Done:
        services.end(me, character, form.plan, seal=form.cleaned_data["seal"], **form.why)
        return Done(me.url("ending", pk), f"{character} is {form.plan.state.label.lower()}.")

    if form.confirming and (response := submit(request, me, form, confirm)):
        return response
    context = {"character": character, "form": form, "asked": asked}
    return render(request, "sheets/endings/end.html", context | _foreseen(me, character, form))


def _foreseen(me: Member, character: Character, form: EndForm) -> dict[str, object]:
    if not form.has_plan:
        return {}
    try:
        outcome = services.preview(me, character, form.plan)
    except Refusal as refusal:
        if str(refusal) not in form.non_field_errors():
            form.add_error(None, str(refusal))
        return {}
    # Her own first, then whoever else it touches.
    by_whom: dict[str, list[services.Change]] = defaultdict(list, {character.name: []})
    for change in outcome.changes:
        by_whom[change.whose].append(change)
    return {"outcome": outcome, "plan": form.plan, "changes": dict(by_whom).items()}


@page(STORYTELLERS)
def ending(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    """What is left to do once she has gone."""
    character, form = character_or_404(me, pk), SuccessorForm(posted(request), me)
    if not character.is_gone:
        return redirect(me.url("end_character", pk))

    def name() -> Done:
        successor, shown = form.cleaned_data["successor"], form.cleaned_data["shown"]
        services.name_successor(me, character, successor, shown=shown, **form.why)
        return Done(me.url("ending", pk), f"{successor} succeeds her.")

    if response := submit(request, me, form, name):
        return response
    standing = reading.standing_ending(character).select_related("successor")
    births = Line.objects.filter(
        subject=Ending.subject, subject_id__in=standing.values("pk"), born__isnull=False
    )
    context = {
        "character": character,
        "form": form,
        "ending": standing.first(),
        "line": births.select_related("entry").first(),
        "carry": reading.carry_from(me.chronicle.book, character),
    }
    return render(request, "sheets/endings/ending.html", context)


@page(STORYTELLERS, post_only=True)
def announce(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, back = character_or_404(me, pk), me.url("ending", pk)

    def tell_the_town() -> Done:
        services.announce(me, character)
        return Done(back, "It is announced.")

    return press(request, me, tell_the_town, back=back)


@page(EVERYONE)
def retire(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = character_or_404(me, pk), WishesForm(posted(request))
    forbid_unless(character.player_id == me.pk)

    def ask() -> Done:
        retiring.ask(me, character, form.cleaned_data["wishes"])
        return Done(me.url("retire", pk), "The storytellers have been asked.")

    if response := submit(request, me, form, ask):
        return response
    context = {
        "character": character,
        "form": form,
        "asked": reading.retirement_of(character),
        "carry": reading.carry_from(me.chronicle.book, character),
    }
    return render(request, "sheets/endings/retire.html", context)


def _request_or_404(me: Member, pk: int) -> Retirement:
    return get_object_or_404(Retirement, pk=pk, character__in=characters_for(me))


@page(EVERYONE, post_only=True)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    asked = _request_or_404(me, pk)
    forbid_unless(asked.character.player_id == me.pk)
    sheet = me.url("sheet", asked.character_id)

    def stay() -> Done:
        retiring.withdraw(me, asked)
        return Done(sheet, f"{asked.character} stays in play.")

    return press(request, me, stay, back=sheet)


@page(STORYTELLERS, post_only=True)
def decline(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    asked, form = _request_or_404(me, pk), DeclineForm(request.POST)

    def say_no() -> Done:
        retiring.decline(me, asked, reason=form.cleaned_data["reason"])
        return Done(me.url("sheet", asked.character_id), f"{asked.character} stays in play.")

    return press(request, me, say_no, back=me.url("end_character", asked.character_id), form=form)
