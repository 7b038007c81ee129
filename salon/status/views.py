"""A character's Status, requests that wait for staff, and the chronicle's stories."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order, newest_first
from chronicle.written import written_once
from salon.offices import wielding
from salon.status import display, petitions, pooling, provenance, reading, rulings
from salon.status.forms import AnswerForm, BeginForm
from salon.status.models import Act, Lending, Loan, Stage, Story
from salon.status.recording import WAY_ROUND
from sheets.characters.reading import forbid_unless, may_play, played_by
from sheets.models import Character, State
from sheets.purchases.requests import NOT_HER_OWN, leaves_to_colleague
from sheets.roster.naming import FACE, name_for, with_faces

ACTS_ON_A_PAGE = 20
LOSSES_SHOWN = 12


@page(EVERYONE)
def standing(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = get_object_or_404(Character.rows_of(me.chronicle_id), pk=pk)
    me.stand_aside(pk)
    inside = me.is_staff or character.player_id == me.pk
    if not (inside or character.revealed):
        raise Http404
    book, own = me.chronicle.book, _own(me)
    clans = reading.clans_of(own)
    seen = reading.seen_by(me, clans, reading.standing_of(character))
    held, lost = provenance.stories(me, character, seen.marks, clans)
    acts = provenance.visible_acts(me, clans).filter(Q(character=character) | Q(by=character))
    if not inside:
        acts = acts.filter(Q(in_clan=False) | Q(scope__in=clans))
    record = newest_first(request, acts.exclude(display.mirrored(character)), size=ACTS_ON_A_PAGE)
    awake = [each for each in own if each.state in (State.IN_PLAY, State.AWAY)]
    context: dict[str, Any] = {
        "character": character,
        "standing": seen,
        "inside": inside,
        "custom": book.status,
        "dots": display.dots(book, seen),
        "scopes": display.scopes(book, seen, held),
        "lost": lost[:LOSSES_SHOWN],
        "more_lost": len(lost) > LOSSES_SHOWN,
        "page": record,
        "record": [display.recorded(me, character, act) for act in record],
        "may_play": may_play(me, character) and not character.is_gone,
        "uses": display.uses(book, seen) if may_play(me, character) else (),
        "rulings": display.rulings(book, seen, bool(lost)) if me.is_storyteller else (),
        "wielders": ()
        if character.is_gone and character.announced
        else wielding.upon(me, character),
        "mine": awake[0] if awake and character not in own and not me.is_staff else None,
    }
    if inside:
        context |= {
            "loans": _loans(me, character),
            "petitions": _petitions(me, character.pk),
            "gatherings": pooling.gatherings(me, character),
            "gained": reading.gained_this_story(character) if book.status.gain_limit else 0,
        }
    return render(request, "salon/status/standing.html", context)


@written_once
def _own(me: Member) -> Rows:
    return played_by(me).only(*FACE)


def _loans(me: Member, her: Character) -> list[tuple[Loan, str]]:
    return [
        (loan, name_for(me, loan.character if loan.lender_id == her.pk else loan.lender))
        for loan in _loans_of(her.pk)
    ]


@written_once
def _loans_of(pk: int) -> Rows:
    out = Loan.objects.filter(Q(character_id=pk) | Q(lender_id=pk), state=Lending.OUT)
    return with_faces(out, "character", "lender").order_by("pk")


@written_once
def _petitions(me: Member, pk: int) -> Rows:
    return (
        petitions.petitions_for(me)
        .filter(character_id=pk, stage=Stage.WAITING)
        .select_related(None)
        .order_by("pk")
    )


@page(EVERYONE)
def petition(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    asked = get_object_or_404(petitions.petitions_for(me), pk=pk)
    character, form = asked.character, AnswerForm(posted(request))
    forbid_unless(not form.is_bound or may_play(me, character))

    def answer() -> Done:
        match form.cleaned_data["act"]:
            case "confirm":
                petitions.confirm(me, asked)
                return Done(me.url("queue"), f"Confirmed for {character}: {asked}.")
            case "decline":
                petitions.decline(me, asked, reason=form.cleaned_data["reason"])
                return Done(me.url("queue"), f"Declined for {character}: {asked}.")
        petitions.withdraw(me, asked)
        return Done(me.url("standing", character.pk), f"Withdrawn: {asked}.")

    if response := submit(request, me, form, answer):
        return response
    touched: frozenset[int] = frozenset()
    context: dict[str, Any] = {"asked": asked, "character": character, "form": form}
    if asked.is_waiting and me.is_storyteller:
        use = petitions.Use(asked.power, asked.title, asked.summary, asked.terms, asked.reason)
        try:
            trial = petitions.rehearse(me, character, use)
            touched = trial.characters
            context["effects"] = [display.effect(me, act) for act in trial.changed(Act)]
        except Refusal as refusal:
            context["obstacle"] = str(refusal).removesuffix(WAY_ROUND)
    own = me.is_storyteller and leaves_to_colleague(me, character, *touched)
    context |= {"own": NOT_HER_OWN if own else "", "may_play": may_play(me, character)}
    return render(request, "salon/status/petition.html", context)


@page(EVERYONE)
def sessions(request: HttpRequest, me: Member) -> HttpResponse:
    book, last = me.chronicle.book, reading.current_session(me.chronicle_id)
    form = BeginForm(posted(request), book, last.pk if last else 0)
    forbid_unless(not form.is_bound or me.is_storyteller)

    def begin() -> Done:
        typed = form.cleaned_data
        terms = {"title": typed["title"], "refresh": typed.get("refresh", False)}
        rulings.begin(me, new_story=typed["what"] == "story", seen=typed["last"], **terms)
        return Done(request.path, f"A new {typed['what']} has begun.")

    if response := submit(request, me, form, begin):
        return response
    begun = Story.rows_of(me.chronicle_id).filter(begun=True).order_by("-pk")
    context = {"form": form, "custom": book.status, "page": in_order(request, begun, size=30)}
    return render(request, "salon/status/sessions.html", context)
