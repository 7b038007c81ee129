"""A won card: choosing, previewing and applying it, or refunding it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import counted
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, submit
from karma.auction.reading import tables_for
from karma.cards.choosing import questions
from karma.cards.forms import ApplyForm, RefundForm
from karma.cards.models import Prize
from karma.cards.reading import prizes_of, record_of
from karma.cards.rules.choices import Change, only_choice, plan, why_useless
from karma.cards.rules.places import BACKGROUNDS
from karma.cards.rules.wording import text_of
from karma.cards.services import apply_card, refund_card, terms
from sheets.characters.reading import forbid_unless, may_play
from sheets.people.rules import shapes
from sheets.purchases.models import Purchase, Stage


@page(EVERYONE, system=System.KARMA)
def prize(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    won = get_object_or_404(prizes_of(me), pk=pk)
    book, character, card = me.chronicle.book, won.character, won.tarot
    may_apply = may_play(me, character)
    forbid_unless(may_apply or request.method != "POST")
    record = record_of(book, won.chapter, character)
    overriding = me.is_storyteller and "override" in request.GET
    asked = questions(book, record, card, request.GET, overriding=overriding)
    sure = [] if overriding else only_choice(book, record.winner, card)
    names, changes, refusal = sure, [], ""
    try:
        if "preview" in request.GET:
            names = [each.answer for each in asked]
        changes = plan(book, record.winner, card, names) if names else []
    except Refusal as error:
        refusal = str(error)
    broken = " ".join(each.obstacle for each in changes if each.obstacle)
    if broken and not overriding:
        changes, refusal = [], f"{broken} Choose another."
    unproved = next((each.name for each in changes if each.needs_word), "")
    form = ApplyForm(posted(request), unproved=unproved, overriding=bool(broken and overriding))

    def apply() -> Done:
        gave = apply_card(me, won, names, override=overriding, **form.cleaned_data)
        return Done(me.url("prize", pk), f"{character} gains {terms(gave)}.{_next(me, gave)}")

    if response := submit(request, me, form, apply):
        return response
    choices = request.GET.copy()
    choices.pop("preview", None)
    context = {
        "prize": won,
        "character": character,
        "text": text_of(book, card),
        "may_apply": may_apply,
        "useless": why_useless(book, record.winner, card, with_word=True),
        "questions": asked,
        "answerable": all(each.options or (each.box and not each.is_field) for each in asked),
        "overriding": overriding,
        "refusal": refusal,
        "changes": changes,
        "seen": terms(changes),
        "broken": broken,
        "closes": _requests(won, changes),
        "again": "" if sure else f"{request.path}?{choices.urlencode()}",
        "form": form,
        "table": tables_for(me, won.chapter).filter(over=False, players=won.payer_id).first(),
    }
    return render(request, "karma/cards/prize.html", context)


def _requests(won: Prize, changes: list[Change]) -> list[Purchase]:
    keys = {(each.key[0], each.name.casefold()) for each in changes}
    waiting = Purchase.objects.filter(character=won.character, stage=Stage.PENDING)
    return [each for each in waiting if (each.group, each.name.casefold()) in keys]


def _next(me: Member, gave: list[Change]) -> str:
    peopled = shapes(me.chronicle.book)
    to_name = any(each.key[0] == BACKGROUNDS and each.name in peopled for each in gave)
    return " Say who or where they are among her people." if to_name else ""


@page(STORYTELLERS, system=System.KARMA)
def refund(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    won, form = get_object_or_404(prizes_of(me), pk=pk), RefundForm(posted(request))

    def give_back() -> Done:
        refund_card(me, won, reason=form.cleaned_data["reason"])
        return Done(me.url("prize", pk), f"Refunded {counted(won.price, 'token')} for {won}.")

    if response := submit(request, me, form, give_back):
        return response
    return render(request, "karma/cards/refund.html", {"prize": won, "form": form})
