"""Drafts: the list, one draft's whole sheet, and the answers to it."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import capfirst

from chronicle.dice.source import roll
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STORYTELLERS, page
from chronicle.models import Member, Role
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order
from sheets.characters.models import Character
from sheets.creation import reading, services, steps
from sheets.creation.forms import ApproveForm, BeginForm, ReturnForm, RevisionForm
from sheets.creation.models import Draft, Stage
from sheets.traits.display import sections

AUTHORS = (*SCENE_RUNNERS, Role.PLAYER)
FACTS = ("clan", "generation", "predator_type", "nature", "demeanor", "sire", "path")
FACE = ("known_as", "pronouns", "claimed_clan")


@page(EVERYONE)
def drafts(request: HttpRequest, me: Member) -> HttpResponse:
    return listing(request, me)


def listing(request: HttpRequest, me: Member) -> HttpResponse:
    others = reading.drafts_for(me).exclude(author=me).exclude(stage=Stage.APPROVED)
    waiting_first = Case(When(stage=Stage.SUBMITTED, then=0), default=1)
    context = {
        "own": list(reading.own_drafts(me)),
        "others": in_order(request, others.order_by(waiting_first, "pk"), size=30),
        "unchosen": me.chronicle.book.words.kinds["mortal"]
        if me.chronicle.book.creation.powers
        else "No clan yet",
        "may_begin": me.role in AUTHORS,
    }
    return render(request, "sheets/creation/drafts.html", context)


@page(AUTHORS, post_only=True)
def begin(request: HttpRequest, me: Member) -> HttpResponse:
    form = BeginForm(request.POST)

    def act() -> Done:
        draft = services.begin(me, for_staff=form.cleaned_data["whose"] == "staff")
        return Done(me.url("draft_step", draft.pk, "who"))

    return press(request, me, act, back=me.url("drafts"), form=form)


@page(EVERYONE)
def draft(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    return _review(request, me, reading.draft_or_404(me, pk))


def facts(
    book: Rulebook, details: Mapping[str, Any], names: tuple[str, ...]
) -> list[tuple[str, Any]]:
    said = {**details, "kind": capfirst(book.words.kinds[details["kind"]])}
    labels = {name: Character.tracked[name].label for name in names}
    labels["clan"] = capfirst(book.words.clan)
    return [(labels[name], said[name]) for name in names if said.get(name)]


def _review(
    request: HttpRequest,
    me: Member,
    draft: Draft,
    approving: ApproveForm | None = None,
    returning: ReturnForm | None = None,
) -> HttpResponse:
    chronicle = me.chronicle
    choices = reading.choices_of(chronicle, draft)
    reckoning = reading.reckoning_of(chronicle, draft)
    details = services.details_of(choices)
    mine = draft.author_id == me.pk and me.role in AUTHORS
    namesakes = Character.rows_of(chronicle.pk).filter(name__iexact=details["name"])
    context = {
        "draft": draft,
        "mine": mine,
        "editable": mine and draft.is_open,
        "facts": facts(
            chronicle.book, details, ("kind", *FACTS) if chronicle.book.creation.powers else FACTS
        ),
        "face": facts(
            chronicle.book, details | {"known_as": details["known_as"] or details["name"]}, FACE
        ),
        "traits": sections(chronicle, choices.traits(), choices.generation),
        "reckoning": reckoning,
        "progress": steps.progress(choices, reckoning),
        "rules": chronicle.book.creation,
        "why_not": reading.why_not_rule(me, draft),
        # Counted: asked for only the first, PostgreSQL would read every chronicle's characters.
        "name_taken": me.is_storyteller and namesakes.count() > 0,
        "approving": approving or ApproveForm(None, chronicle, draft),
        "returning": returning or ReturnForm(),
    }
    return render(request, "sheets/creation/draft.html", context)


@page(AUTHORS, post_only=True)
def hand_in(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    draft, form = get_object_or_404(Draft, pk=pk, author=me), RevisionForm(request.POST)

    def act() -> Done:
        services.submit(me, draft, seen=form.cleaned_data["revision"])
        return Done(me.url("draft", pk), f"{draft} is with the storytellers.")

    return press(request, me, act, back=me.url("draft", pk), form=form)


@page(AUTHORS, post_only=True)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk, author=me)

    def act() -> Done:
        services.withdraw(me, draft)
        return Done(me.url("draft", pk), f"{draft} is yours to change again.")

    return press(request, me, act, back=me.url("draft", pk))


@page(AUTHORS, post_only=True)
def discard(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    def act() -> Done:
        # Looked up here, so that a second tap gets the first one's answer rather than a 404.
        services.discard(me, get_object_or_404(Draft, pk=pk, author=me))
        return Done(me.url("drafts"), "The draft is discarded.")

    return press(request, me, act, back=me.url("drafts"))


@page(STORYTELLERS)
def approve(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    draft = reading.draft_or_404(me, pk)
    form = ApproveForm(posted(request), me.chronicle, draft)

    def act() -> Done:
        cleaned = form.cleaned_data
        die = cleaned.get("die")
        character = services.approve(
            me,
            draft,
            seen=cleaned["revision"],
            name=cleaned["name"],
            revealed=cleaned["revealed"],
            xp=cleaned.get("xp") or Decimal(0),
            purse=cleaned.get("purse") or 0,
            dice=(lambda _: [die]) if die else roll,
            override=cleaned["override"],
            **form.why,
        )
        pool = f", with {character.blood} {me.chronicle.book.words.blood}"
        said = f"{character} is in play{pool if character.is_vampire else ''}."
        return Done(me.url("sheet", character.pk), said)

    return submit(request, me, form, act) or _review(request, me, draft, approving=form)


@page(STORYTELLERS)
def send_back(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    draft, form = reading.draft_or_404(me, pk), ReturnForm(posted(request))

    def act() -> Done:
        cleaned = form.cleaned_data
        services.send_back(me, draft, cleaned["note"], seen=cleaned["revision"])
        return Done(me.url("drafts"), f"{draft} is back with {draft.author}.")

    return submit(request, me, form, act) or _review(request, me, draft, returning=form)
