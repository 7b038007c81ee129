"""The page on which an action is written, and everything that is sent from it."""

import json
import secrets
from contextlib import suppress
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from chronicle import clock
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, Period
from chronicle.periods.reading import current
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, submit
from chronicle.web.paging import number
from downtime.filed import drafts, services
from downtime.filed.display import pocket_of
from downtime.filed.drafts import BLANK, Conflict, Place, Typed
from downtime.filed.forms import MOST_WORDS, ActionForm, check_size, pen_in, typed_in
from downtime.filed.reading import filed_in, filing_or_404, terms_of
from sheets.characters.reading import character_or_404, forbid_unless, may_play

MOST_PAGES = 10**6


@page(EVERYONE)
def write(request: HttpRequest, me: Member, period: int, character: int, n: int) -> HttpResponse:
    if not 0 < n < MOST_PAGES:
        raise Http404
    # A cancelled period too, since its drafts can still be carried to the next.
    found = get_object_or_404(Period.rows_of(me.chronicle_id), pk=period)
    return _desk(request, me, Place(me, found, character_or_404(me, character), n))


@page(EVERYONE)
def edit(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    filing = filing_or_404(me, pk)
    return _desk(request, me, Place(me, filing.period, filing.character, filing=filing))


def _desk(request: HttpRequest, me: Member, place: Place) -> HttpResponse:
    forbid_unless(may_play(me, place.character))
    if request.method != "POST":
        draft = drafts.draft_at(place)
        start = drafts.wording_of(place.filing) if place.filing else BLANK
        form = ActionForm(None, me, place, draft.typed if draft and draft.live else start)
        return _draw(request, place, form)
    typed, asked = typed_in(request.POST), request.POST.get("do")
    if asked == "keep":
        return JsonResponse(_keep(request, place, typed))
    if asked in ("leave", "carry", "discard"):
        button = forms.Form(request.POST)
        done = submit(request, me, button, lambda: _put_away(request, place, typed, asked))
        return done or _draw(request, place, ActionForm(None, me, place, typed), button)
    form = ActionForm(request.POST, me, place, typed)
    return _file(request, place, form) or _draw(request, place, form, form)


def _keep(request: HttpRequest, place: Place, typed: Typed) -> dict[str, Any]:
    try:
        check_size(typed)
        return {"version": drafts.keep(place, typed, pen_in(request.POST)).version}
    except Conflict as conflict:
        theirs = conflict.draft
        return {"conflict": str(conflict), "version": theirs.version, "typed": theirs.typed}
    except Refusal as refusal:
        return {"refused": str(refusal)}


def _put_away(request: HttpRequest, place: Place, typed: Typed, asked: str) -> Done:
    me, pen = place.author, pen_in(request.POST)
    back = f"{me.url('downtime')}?as={place.character.pk}"
    if asked == "discard":
        drafts.clear(place, typed, pen)
        return Done(back, "The draft is discarded.")
    check_size(typed)
    if asked == "leave":
        drafts.keep(place, typed, pen)
        return Done(back, "Kept as a draft. Staff see nothing until you file it.")
    period = _next_period(place)
    if not period:
        raise Refusal("No later period is open. The draft will wait here for one.")
    drafts.clear(place, typed, pen)
    carried = drafts.start(me, period, place.character, typed)
    return Done(carried.url, f"Carried to {period}. It is still a draft, so file it when ready.")


def _file(request: HttpRequest, place: Place, form: ActionForm) -> HttpResponse | None:
    me, pen, refused = place.author, pen_in(request.POST), []

    def act() -> Done:
        drafts.clear(place, form.typed, pen)
        why = form.cleaned_data["regardless"]
        try:
            if place.filing:
                seen = number(request.POST.get("edition"))
                filing = services.edit(me, place.filing, form.plan, regardless=why, seen=seen)
            else:
                filing = services.file(me, place.character, place.period, form.plan, regardless=why)
        except Refusal as refusal:
            refused.append(refusal)
            raise Refusal(f"Not filed. {refusal} Your text is kept as a draft.") from None
        return Done(me.url("filing", filing.pk), "Filed.")

    response = submit(request, me, form, act)
    if refused:
        with suppress(Conflict):
            drafts.keep(place, form.typed, pen)
    return response


def _next_period(place: Place) -> Period | None:
    running = current(place.author.chronicle)
    if running and running.pk > place.period.pk:
        return running if terms_of(running, place.character).open_at(clock.now()) else None
    return None


def _draw(
    request: HttpRequest, place: Place, form: ActionForm, sent: forms.BaseForm | None = None
) -> HttpResponse:
    me, period, her, filing = place.author, place.period, place.character, place.filing
    draft, terms = drafts.draft_at(place), terms_of(period, her)
    late = services.lateness(me.chronicle, period, terms)
    saved = bool(draft and draft.typed == form.typed)
    pen = pen_in(request.POST) if sent is not None else None
    rival = draft if draft and pen and not saved and drafts.clashes(draft, pen) else None
    # Her unfiled changes may be older than the wording that is now on file.
    outdated = filing and filing.edited_at and draft and draft.live
    context = {
        "place": place,
        "form": form,
        "sent": sent,
        "terms": terms,
        "late": late,
        "full": "" if filing or late else services.fullness(period, her, terms),
        "left": max(terms.allowance - filed_in(period).filter(character=her).count(), 0),
        "next_period": _next_period(place),
        "draft": draft,
        "rival": rival,
        "show_filed": filing and (sent is not None or outdated),
        "most_words": MOST_WORDS,
        "state": {
            "pocket": pocket_of(me),
            "about": f"{her} · {period}",
            "version": draft.version if draft else 0,
            "savedBy": draft.writer if draft else "",
            "writer": secrets.token_hex(12),
            "saved": saved and bool(draft and draft.live),
            "sent": sent is not None,
            "rival": rival and {"conflict": str(Conflict(rival)), "typed": rival.typed},
        },
    }
    context["state_json"] = json.dumps(context["state"])
    return render(request, "downtime/filed/write.html", context)
