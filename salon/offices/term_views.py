"""Beginning a term, changing it and ending it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from salon.offices import forms, overseeing, rules, terms, wielding
from salon.offices.court import office_url, sitting
from salon.offices.models import Term
from salon.offices.power_views import asked_or_done
from salon.offices.reading import terms_for
from sheets.characters.reading import forbid_unless, may_play
from sheets.roster.naming import name_for


@page(STORYTELLERS)
def appoint(request: HttpRequest, me: Member) -> HttpResponse:
    title = request.GET.get("name", "")
    if not (office := me.chronicle.book.offices.titles.get(title)):
        raise Http404
    form = forms.AppointForm(posted(request), me, office)

    def act() -> Done:
        term = terms.appoint(me, office=title, **form.cleaned_data)
        return Done(office_url(me, title), f"{term.character} is now {term}.")

    context = {"form": form, "title": title, "office": office, "back": office_url(me, title)}
    return submit(request, me, form, act) or render(request, "salon/offices/appoint.html", context)


@page(EVERYONE)
def end_term(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    term = _played(me, pk)
    form = (forms.EndForm if me.is_storyteller else forms.StepDownForm)(posted(request))

    def act() -> Done:
        why = dict(form.cleaned_data)
        removed = why.pop("how", "") == "removed"
        (terms.remove if removed else terms.step_down)(me, term, **why)
        return Done(office_url(me, term.office), f"{term.character} is no longer {term}.")

    button = "End her term" if me.is_storyteller else "Step down"
    return submit(request, me, form, act) or _leaving(request, me, term, form, button)


@page(EVERYONE)
def dismiss(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    appointee = get_object_or_404(terms_for(me), pk=pk)
    book, seat = me.chronicle.book, (appointee.office, appointee.clan)
    played = wielding.played(me, sitting(me))
    term = next((it for it in played if rules.may_dismiss(book, it.office, it.clan, *seat)), None)
    if not term:
        raise Http404
    form = forms.DismissForm(posted(request))

    def act() -> Done:
        asked = overseeing.dismiss(me, term, appointee, words=form.cleaned_data["reason"])
        done = f"{name_for(me, appointee.character)} is no longer {appointee}."
        return asked_or_done(me, asked, Done(office_url(me, appointee.office), done))

    button = f"Dismiss her, as {term}"
    return submit(request, me, form, act) or _leaving(request, me, appointee, form, button)


@page(STORYTELLERS)
def last_night(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    term = get_object_or_404(me.sift(terms_for(me)), pk=pk)
    form = forms.LastNightForm(posted(request), initial={"until": term.until})
    back = office_url(me, term.office)

    def act() -> Done:
        terms.set_last_night(me, term, **form.cleaned_data)
        return Done(back, f"{term.character}'s term is changed.")

    context = {"form": form, "term": term, "back": back}
    return submit(request, me, form, act) or render(request, "salon/offices/until.html", context)


@page(EVERYONE, post_only=True)
def absence(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    term, form = _played(me, pk), forms.AbsenceForm(request.POST)
    back = office_url(me, term.office)

    def act() -> Done:
        absent = form.cleaned_data["where"] == "absent"
        terms.set_absent(me, term, absent=absent)
        return Done(back, f"{term.character} is {'absent from' if absent else 'back at'} court.")

    return press(request, me, act, back=back, form=form)


def _played(me: Member, pk: int) -> Term:
    hers = me.sift(terms_for(me)) if me.is_staff else terms_for(me).filter(character__player=me)
    term = get_object_or_404(hers, pk=pk)
    forbid_unless(may_play(me, term.character))
    return term


def _leaving(request: HttpRequest, me: Member, term: Term, form: Any, button: str) -> HttpResponse:
    goes_too = me.chronicle.book.offices.appointees_go_too
    context = {
        "form": form,
        "term": term,
        "name": name_for(me, term.character),
        "button": button,
        "back": office_url(me, term.office),
        "followers": [
            f"{name_for(me, each.character)} ({each})"
            for each in sitting(me)
            if goes_too and each.patron_id == term.pk
        ],
    }
    return render(request, "salon/offices/leave.html", context)
