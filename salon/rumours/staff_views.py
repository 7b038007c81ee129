"""Where staff write, aim and answer rumours."""

from html import escape

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import SafeString

from chronicle.figures import counted
from chronicle.members.access import SCENE_RUNNERS, STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ReasonForm
from chronicle.web.paging import newest_first, searched
from salon.rumours import proposals, reading, services
from salon.rumours.forms import DeclineForm, RumourForm, TruthForm
from salon.rumours.models import Rumour, Stage
from salon.rumours.reading import Earshot, Preview
from sheets.characters.models import GONE
from sheets.characters.reading import played_by
from sheets.models import Character
from sheets.roster.ticking import ticks


def desk(request: HttpRequest, me: Member) -> HttpResponse:
    query, stage = searched(request), request.GET.get("stage", "")
    found = reading.for_staff(me, query)
    if stage in Stage.values:
        found = found.filter(stage=stage)
    else:
        found, stage = found.exclude(stage=Stage.DROPPED), ""
    context = {
        "page": newest_first(request, found, size=20),
        "query": query,
        "stage": stage,
        "stages": Stage.choices,
        "proposed": me.sift(reading.waiting_proposals(me.chronicle_id), "proposer").count(),
        "plays": played_by(me).exists(),
    }
    return render(request, "salon/rumours/desk.html", context)


def _rumour_or_404(me: Member, pk: int) -> Rumour:
    rumours = reading.kept_by(me).select_related("proposer", "period", "author")
    return get_object_or_404(rumours, pk=pk)


def _may_edit(me: Member, rumour: Rumour) -> bool:
    return me.is_storyteller or (me.runs_scenes and not rumour.proposer_id)


@page(STAFF)
def one(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rumour = _rumour_or_404(me, pk)
    sending = request.method == "POST"
    if sending and rumour.is_unsent and not _may_edit(me, rumour):
        raise PermissionDenied("Your role can read this rumour, but not change it.")
    # A form for a rumour that has gone out meanwhile is refused with its words still in it.
    if _may_edit(me, rumour) and (sending or rumour.is_unsent):
        return _compose(request, me, rumour)
    context = {"rumour": rumour, "hearers": _previewed(me, rumour)}
    return render(request, "salon/rumours/rumour.html", context)


@page(SCENE_RUNNERS)
def new(request: HttpRequest, me: Member) -> HttpResponse:
    return _compose(request, me, None)


def _compose(request: HttpRequest, me: Member, rumour: Rumour | None) -> HttpResponse:
    earshot = Earshot(me.chronicle, me.shut_out_of)
    periods = list(reading.awaited_periods(me.chronicle))
    form = RumourForm(posted(request), earshot, periods, rumour, me.chronicle.book.words)

    def act() -> Done:
        said = form.cleaned_data
        if said["act"] == "draft":
            saved = services.save_draft(me, form.wording, rumour, revision=said["revision"])
            return Done(me.url("rumour", saved.pk), "Saved. Nobody has heard it.")
        period = form.holds.get(said["act"])
        sent = services.send(
            me, form.wording, rumour, seal=said["seal"], revision=said["revision"], hold_for=period
        )
        hearers = counted(sum(map(me.oversees, sent.previewed)), "character")
        news = (
            f"Held for {hearers} until “{period}” is released." if period else f"Sent to {hearers}."
        )
        return Done(me.url("rumours"), news)

    if not form.previewing:
        if response := submit(request, me, form, act):
            return response
        _catch_up(form, rumour)
    aim = form.aim
    preview = earshot.preview(aim) if aim else None
    context = {
        "rumour": rumour,
        "form": form,
        "preview": preview,
        "hearers": _previewed(me, rumour) if rumour else [],
        "has_spheres": bool(earshot.spheres),
        "ticks": ticks(earshot.seen, form["characters"].value() or (), searched(request)),
        "coteries": _coteries(earshot, {str(pk) for pk in form["coteries"].value() or ()}),
        "reached": _reached(preview) if preview else "",
        "drifted": bool(
            rumour and rumour.stage == Stage.HELD and preview and preview.ids != rumour.previewed
        ),
    }
    return render(request, "salon/rumours/write.html", context)


def _catch_up(form: forms.BaseForm, rumour: Rumour | None) -> None:
    """A refusal has told her of any change made meanwhile, so her next try may replace it."""
    if rumour and form.is_bound and form.non_field_errors():
        data = form.data.copy()  # type: ignore[attr-defined]
        data["revision"] = Rumour.objects.get(pk=rumour.pk).revision
        form.data = data


def _previewed(me: Member, rumour: Rumour) -> list[Character]:
    if rumour.stage == Stage.HELD:
        found = Character.objects.filter(pk__in=rumour.previewed).exclude(state__in=GONE)
    elif rumour.stage in (Stage.SENT, Stage.WITHDRAWN):
        hearings = rumour.hearings.filter(character__in=rumour.previewed)
        if rumour.stage == Stage.SENT:
            hearings = hearings.filter(heard=True)
        found = Character.objects.filter(pk__in=hearings.values("character_id"))
    else:
        return []
    return list(me.sift(found, "pk").only("name").order_by("name"))


def _coteries(earshot: Earshot, ticked: set[str]) -> SafeString:
    return SafeString(
        "".join(
            f'<label class="choice"><input type="checkbox" name="coteries" value="{pk}"'
            f"{' checked' if str(pk) in ticked else ''}><span>{escape(name)}</span></label>"
            for pk, name in earshot.coteries.items()
        )
    )


def _reached(preview: Preview) -> SafeString:
    return SafeString(
        "".join(
            f"<li><span>{escape(each.who.name)}"
            f"<small>{escape(each.who.player or 'Storytellers')}</small></span>"
            f"<small>{escape(', '.join(each.because))}</small></li>"
            for each in preview.hearers
        )
    )


def _ask(
    request: HttpRequest, rumour: Rumour, form: forms.BaseForm, heading: str, button: str
) -> HttpResponse:
    context = {"rumour": rumour, "form": form, "heading": heading, "button": button}
    return render(request, "salon/rumours/act.html", context)


@page(SCENE_RUNNERS)
def truth(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rumour = _rumour_or_404(me, pk)
    form = TruthForm(posted(request), initial={"truth": rumour.truth, "revision": rumour.revision})

    def act() -> Done:
        services.note_truth(me, rumour, **form.cleaned_data)
        return Done(me.url("rumour", pk), "Noted.")

    if response := submit(request, me, form, act):
        return response
    _catch_up(form, rumour)
    return _ask(request, rumour, form, "Is it true?", "Save the note")


@page(SCENE_RUNNERS)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rumour, form = _rumour_or_404(me, pk), ReasonForm(posted(request))
    form.fields["reason"].help_text = "Those who heard it are told this, and no longer see it."

    def act() -> Done:
        services.withdraw(me, rumour, **form.why)
        return Done(me.url("rumour", pk), "The rumour is withdrawn.")

    return submit(request, me, form, act) or _ask(
        request, rumour, form, "Withdraw a rumour", "Withdraw it"
    )


@page(STORYTELLERS)
def decline(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rumour, form = _rumour_or_404(me, pk), DeclineForm(posted(request))

    def act() -> Done:
        proposals.decline(me, rumour, reason=form.cleaned_data["reason"])
        return Done(me.url("rumours"), "The proposal is declined.")

    return submit(request, me, form, act) or _ask(
        request, rumour, form, "Decline a proposal", "Decline it"
    )


@page(SCENE_RUNNERS, post_only=True)
def discard(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rumour = _rumour_or_404(me, pk)

    def act() -> Done:
        services.discard(me, rumour)
        return Done(me.url("rumours"), "The draft is discarded.")

    return press(request, me, act, back=me.url("rumour", pk))
