"""One boon, and everything that can be done to it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from salon.boons import judging, rules, seeing, services, wording
from salon.boons.acts import ACTS
from salon.boons.forms import AmendForm, MoveForm, RecordForm, RulingForm
from salon.boons.models import Boon
from salon.boons.rules import Move, Side, Stage
from salon.boons.seeing import Sight, sight_or_404
from sheets.characters.reading import still_played_by
from sheets.models import Character
from sheets.roster.naming import name_for


@page(EVERYONE)
def record(request: HttpRequest, me: Member) -> HttpResponse:
    own = list(still_played_by(me))
    may_record = bool(own) or me.is_storyteller
    if request.method == "POST" and not may_record:
        raise PermissionDenied("A boon is recorded by one of its two sides, or by a storyteller.")
    form = RecordForm(posted(request), me, own)

    def act() -> Done:
        made = services.record(me, form.debt, regardless=form.cleaned_data.get("regardless", ""))
        said = "The boon is written down."
        if made.awaits:
            said = f"Recorded. It waits for {name_for(me, made.party(made.awaits))} to confirm it."
        return Done(me.url("boon", made.pk), said)

    return submit(request, me, form, act) or render(
        request, "salon/boons/record.html", {"form": form, "may_record": may_record}
    )


@page(EVERYONE)
def boon(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sight = sight_or_404(me, pk)
    context = _about(me, sight)
    if not sight.parted:
        context |= _choices(me, sight.boon, context["harpy"])
    return render(request, "salon/boons/boon.html", context)


@page(EVERYONE)
def move(request: HttpRequest, me: Member, pk: int, word: str) -> HttpResponse:
    sight = sight_or_404(me, pk)
    if word not in rules.PARTIES:
        raise Http404
    made, sides = Move(word), seeing.sides_of(me, sight.boon)
    # Whoever has just passed it on may be sending the same form again.
    if not sides and not seeing.once_held(me, sight.boon):
        raise PermissionDenied("Only its debtor and its creditor can act on a boon.")
    form, words = MoveForm(posted(request), me, made), ACTS[made]

    def act() -> str:
        services.make_move(me, sight.boon, made, **form.cleaned_data)
        return words.done

    obstacle = "" if sides else "This boon has changed hands."
    if sides and made not in seeing.moves_for(me, sight.boon):
        obstacle = seeing.obstacle_for(me, sight.boon, made, sides[-1])
    return _form_page(request, me, sight, form, act, (words.button, words.effect, obstacle))


@page(EVERYONE)
def rule(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sight, form = sight_or_404(me, pk), RulingForm(posted(request))
    if not judging.may_judge(me, sight.boon, seeing.harpy_of(me)):
        raise PermissionDenied("A Harpy who is no party to it rules on a boon, or a storyteller.")

    def act() -> str:
        typed = form.cleaned_data
        judging.rule(
            me, sight.boon, Stage(typed["ruling"]), words=typed["words"], seen=typed["seen"]
        )
        return "Your ruling ends the dispute."

    effect = "Both sides are told, and neither can dispute the ruling."
    obstacle = "" if sight.boon.disputed_by else "This boon is not in dispute."
    return _form_page(request, me, sight, form, act, ("Give your ruling", effect, obstacle))


@page(STORYTELLERS)
def amend(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sight = sight_or_404(me, pk)
    form = AmendForm(posted(request), me, sight.boon)

    def act() -> str:
        judging.amend(me, sight.boon, form.wanted, seen=form.cleaned_data["seen"], **form.why)
        return "The boon is amended."

    effect = "This needs neither side's word, and the journal marks it as an override."
    obstacle = "" if sight.boon.stage else "This boon was struck out."
    return _form_page(request, me, sight, form, act, ("Amend the boon", effect, obstacle))


def _form_page(
    request: HttpRequest,
    me: Member,
    sight: Sight,
    form: forms.Form,
    act: Callable[[], str],
    words: tuple[str, str, str],
) -> HttpResponse:
    """The boon beside one form. `words` are its button, its effect and any obstacle."""
    if response := submit(request, me, form, lambda: Done(me.url("boon", sight.boon.pk), act())):
        return response
    context = dict(zip(("button", "effect", "obstacle"), words, strict=True))
    return render(request, "salon/boons/act.html", _about(me, sight) | context | {"form": form})


def _about(me: Member, sight: Sight) -> dict[str, Any]:
    boon, parted = sight
    harpy = seeing.harpy_of(me)
    confided = bool(me.is_staff or parted or harpy or seeing.is_party(me, boon))
    shown = wording.show(me, boon)
    if parted:
        tags = [wording.Tag("Passed on")]
        shown = shown._replace(creditor=name_for(me, parted.holder), tags=tags)
    return {
        "boon": boon,
        "shown": shown,
        "parted": parted,
        "harpy": harpy,
        "worth": rules.worth(me.chronicle.book.boons, boon.rank),
        "history": wording.history(me, sight, confided=confided),
        "seen": parted.pk if parted else services.last_step(boon),
    }


def _choices(me: Member, boon: Boon, harpy: Character | None) -> dict[str, Any]:
    moves = seeing.moves_for(me, boon)
    # An answer that she has been asked for takes one tap. Anything else is previewed first.
    asked = [
        each for each in moves if each == Move.CONFIRM or (each == Move.REPAY and boon.claimed)
    ]
    punishable = rules.may_be_punished(boon.standing) and not seeing.known_gone(me, boon.debtor)
    public = seeing.is_public(boon)
    as_harpy = harpy and boon.debtor.player_id != me.pk
    known = [boon.party(side) for side in Side if seeing.knows(me, boon.party(side))]
    return {
        "asked": [(each.value, ACTS[each]) for each in asked],
        "moves": [(each.value, ACTS[each]) for each in moves if each not in asked],
        "awaits": boon.awaits and name_for(me, boon.party(boon.awaits)),
        "may_rule": boon.disputed_by and judging.may_judge(me, boon, harpy),
        "punishable": punishable,
        "may_punish": punishable and public and (as_harpy or me.is_storyteller),
        "grave": boon.rank in rules.grave_ranks(me.chronicle.book.boons),
        "public": public,
        "parties": [(party.pk, name_for(me, party)) for party in known],
    }
