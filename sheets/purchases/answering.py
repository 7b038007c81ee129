"""The pages on which a request is answered: by staff, by its own player, or by a tutor."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from sheets.characters.reading import character_or_404, forbid_unless, may_play
from sheets.experience.claims import approve_claim, with_obstacles
from sheets.experience.doubts import doubts_about
from sheets.purchases import reading
from sheets.purchases.forms import AnswerForm, LessonForm
from sheets.purchases.models import Claim, Purchase, Request
from sheets.purchases.requests import NOT_HER_OWN, decline, leaves_to_colleague, withdraw
from sheets.purchases.services import approve
from sheets.purchases.teaching import answer_pupil
from sheets.roster.naming import face


def _answer(
    request: HttpRequest,
    me: Member,
    asked: Request,
    approving: Callable[[AnswerForm], None],
    template: str,
    context: dict[str, object],
) -> HttpResponse:
    character, form = asked.character, AnswerForm(posted(request))
    forbid_unless(not form.is_bound or may_play(me, character))

    def act() -> Done:
        match form.cleaned_data["act"]:
            case "approve":
                approving(form)
                return Done(me.url("queue"), f"Approved for {character}: {asked}.")
            case "decline":
                decline(me, asked, reason=form.cleaned_data["reason"])
                return Done(me.url("queue"), f"Declined for {character}: {asked}.")
        withdraw(me, asked)
        return Done(me.url("xp", character.pk), f"Withdrawn: {asked}.")

    if response := submit(request, me, form, act):
        return response
    own = me.is_storyteller and leaves_to_colleague(me, character)
    context |= {"character": character, "asked": asked, "form": form}
    context |= {"may_withdraw": may_play(me, character), "own": NOT_HER_OWN if own else ""}
    return render(request, template, context)


@page(EVERYONE)
def purchase(request: HttpRequest, me: Member, pk: int, number: int) -> HttpResponse:
    hers = Purchase.objects.filter(character=character_or_404(me, pk))
    asked = get_object_or_404(hers.select_related("character", "tutor"), pk=number)

    def approving(form: AnswerForm) -> None:
        terms = {name: form.cleaned_data[name] for name in ("override", "reason")}
        approve(me, asked, price=form.cleaned_data["price"] or 0, **terms)

    context: dict[str, object] = {
        "review": reading.review_of(me.chronicle, asked) if asked.is_pending else None,
        "taught_by": face(asked.tutor) if asked.tutor and asked.tutor_agreed else "",
    }
    return _answer(request, me, asked, approving, "sheets/purchases/purchase.html", context)


@page(EVERYONE)
def claim(request: HttpRequest, me: Member, pk: int, number: int) -> HttpResponse:
    hers = Claim.objects.filter(character=character_or_404(me, pk))
    asked = get_object_or_404(hers.select_related("character"), pk=number)

    def approving(form: AnswerForm) -> None:
        terms = {name: form.cleaned_data[name] for name in ("override", "reason")}
        approve_claim(me, asked, **terms)

    over_cap = with_obstacles(me.chronicle, [asked])[0][1] if asked.is_pending else ""
    context: dict[str, object] = {"over_cap": over_cap}
    if me.is_staff and asked.is_pending:
        context["doubts"] = doubts_about(me.chronicle, [asked])[asked.pk]
    return _answer(request, me, asked, approving, "sheets/purchases/claim.html", context)


@page(EVERYONE)
def lesson(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    asked_of_her = Purchase.objects.filter(chronicle_id=me.chronicle_id, tutor__player=me)
    asked = get_object_or_404(asked_of_her.select_related("character", "tutor"), pk=number)
    form, pupil = LessonForm(posted(request)), face(asked.character)

    def answer() -> Done:
        agrees = form.cleaned_data["answer"] == "yes"
        answer_pupil(me, asked, agrees=agrees)
        will = "will" if agrees else "will not"
        return Done(me.url("home"), f"{asked.tutor} {will} teach {asked}.")

    if response := submit(request, me, form, answer):
        return response
    review = reading.review_of(me.chronicle, asked) if asked.is_pending else None
    context = {"asked": asked, "pupil": pupil, "review": review, "form": form}
    return render(request, "sheets/purchases/lesson.html", context)
