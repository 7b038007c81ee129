"""Reading an action and its answer, and talking about it."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from chronicle import clock
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import newest_first, number, searched
from downtime.effects.reading import released_for
from downtime.filed import drafts, services, talk
from downtime.filed.display import ASKED, with_asks
from downtime.filed.forms import CalledRollForm, SayForm
from downtime.filed.models import Filing, FilingStage, Message, Says
from downtime.filed.reading import GIVEN, filing_or_404, filings_for, terms_of, thread_of
from sheets.characters.reading import forbid_unless, may_play, may_tend
from sheets.rolls.rules import plan_roll


@page(EVERYONE)
def past(request: HttpRequest, me: Member) -> HttpResponse:
    query, wanted = searched(request), number(request.GET.get("period"))
    found = filings_for(me).exclude(stage=FilingStage.WITHDRAWN)
    period = periods_of(me.chronicle).filter(pk=wanted).first() if wanted else None
    found = found.filter(period=period) if period else found
    for word in query.split():
        # A search must not find what a held answer says.
        answered = GIVEN & Q(answer__icontains=word)
        found = found.filter(
            Q(words__icontains=word) | Q(character__name__icontains=word) | answered
        )
    rows = with_asks(found).select_related("period", "character")
    context = {"page": newest_first(request, rows, size=20), "query": query, "period": period}
    return render(request, "downtime/filed/past.html", context)


@page(EVERYONE)
def action(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    filing = filing_or_404(me, pk)
    her, released = filing.character, filing.period.stage == Stage.RELEASED and filing.stands
    forbid_unless(request.method != "POST" or may_play(me, her))
    form = SayForm(posted(request), "Ask a follow-up question" if released else "Your reply")

    def act() -> Done:
        # A reply begun before the release must not be lost to it.
        say = talk.follow_up if released else talk.reply
        say(me, filing, form.cleaned_data["words"])
        return Done(me.url("filing", pk), "Sent. Staff have been told.")

    if response := submit(request, me, form, act):
        return response
    thread, terms = thread_of(filing), terms_of(filing.period, her)
    held = filing.stands and not released and not her.is_gone
    waiting = [each for each in thread if each.waiting]
    call = next((each for each in waiting if each.kind == Says.CALL), None) if held else None
    if released:
        may_say = not any(each.kind == Says.FOLLOW_UP for each in waiting)
    else:
        may_say = held and any(each.kind in ASKED for each in thread)
    context = {
        "filing": filing,
        "terms": terms,
        "released": released,
        "effects": released_for([filing]).get(filing.pk, ()) if released else (),
        "thread": thread,
        "form": form,
        "may_say": may_play(me, her) and (may_say or form.is_bound),
        "may_change": may_play(me, her) and held and terms.open_at(clock.now()),
        "editions": filing.editions.exclude(number=filing.edition).order_by("-number"),
        **(_preview(request.GET, me, filing, call) if call and may_tend(me, her) else {}),
    }
    return render(request, "downtime/filed/action.html", context)


def _preview(query: QueryDict, me: Member, filing: Filing, call: Message) -> dict[str, Any]:
    form = CalledRollForm(None, query, me.chronicle, filing.character)
    plan = plan_roll(me.chronicle.book, form.her, talk.asked_by(call, **form.choices), form.tools)
    return {"call": call, "roll_form": form, "plan": plan}


@page(EVERYONE, post_only=True)
def roll(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    calls = Message.objects.filter(filing__in=filings_for(me), kind=Says.CALL)
    call = get_object_or_404(calls.select_related("filing__character"), pk=pk)
    forbid_unless(may_tend(me, call.filing.character))
    form = CalledRollForm(request.POST, request.POST, me.chronicle, call.filing.character)
    back = me.url("filing", call.filing_id)

    def act() -> Done:
        made = talk.roll_for(me, call, form.hand, shown=form.cleaned_data["shown"], **form.choices)
        return Done(back, f"{made.roll.outcome if made.roll else ''}. Staff have been told.")

    return press(request, me, act, back=back, form=form)


@page(EVERYONE, post_only=True)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    filing = filing_or_404(me, pk)
    forbid_unless(may_play(me, filing.character))

    def act() -> Done:
        gone = services.withdraw(me, filing)
        drafts.reclaim(me, gone)
        back = f"{me.url('downtime')}?as={gone.character_id}"
        return Done(back, "Withdrawn. Its text is among your drafts.")

    return press(request, me, act, back=me.url("filing", pk))
