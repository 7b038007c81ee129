"""A holder's pages: her points, what she files, and her reports."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, Period, System
from chronicle.periods.models import Stage
from chronicle.periods.reading import current, periods_of
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import tidy
from chronicle.web.paging import newest_first, number
from salon.actions import display, filing, reading, rules
from salon.actions.forms import ActionForm
from salon.actions.models import Action
from salon.actions.rules import Verb
from salon.actions.sitting import Sitting
from sheets.characters.acting import acting_as, as_query, switcher
from sheets.characters.reading import character_or_404, forbid_unless, may_play
from sheets.models import Character
from sheets.roster.naming import name_for
from sheets.seats.reading import holders

REPORTS = 12


def sphere_in(request: HttpRequest) -> str:
    return tidy(request.GET.get("sphere", "").replace("\0", ""))[:60]


def _her_page(me: Member, character: Character, period: Period | None = None) -> str:
    closed = f"&period={period.pk}" if period and period.stage == Stage.CLOSED else ""
    return me.url("influence_actions") + as_query(character) + closed


@page(EVERYONE, system=System.INFLUENCE)
def actions(request: HttpRequest, me: Member) -> HttpResponse:
    chronicle, character = me.chronicle, acting_as(request, me)
    periods = list(periods_of(chronicle).reverse()[:6])
    # The next period may open while earlier ones await release.
    unreleased = [each for each in periods if each.stage != Stage.RELEASED]
    asked = number(request.GET.get("period", ""))
    period = max(unreleased, key=lambda each: (each.pk == asked, each.pk), default=None)
    context = switcher(me, character) | {
        "period": period,
        "unreleased": unreleased,
        "effects": [(verb.title(), rules.effect(chronicle.book, verb)) for verb in Verb],
    }
    if character:
        hers = reading.reports_for(me).filter(character=character).defer("lines")
        may_act = context["may_play"] and period and not character.is_gone
        context |= {
            "hands": display.hands(Sitting(chronicle, period, character.pk), character),
            "page": newest_first(request, hers, size=REPORTS),
            "may_withdraw": may_act and period and period.takes_filings,
        }
        context["may_file"] = context["may_withdraw"] or (may_act and me.is_storyteller)
    if me.is_staff:
        context |= {
            "periods": periods,
            "unplayed": [each for each in _unplayed(me, period) if me.oversees(each["id"])],
        }
    return render(request, "salon/actions/actions.html", context)


def _unplayed(me: Member, period: Period | None) -> list[dict[str, Any]]:
    theirs = Character.rows_of(me.chronicle_id).filter(player=None).values_list("pk", flat=True)
    found: dict[int, dict[str, Any]] = {}
    held = holders(me.chronicle, among=set(theirs))
    for each in sorted(held, key=lambda each: (each.name, each.sphere)):
        if each.paid:
            blank = {"id": each.character_id, "name": each.name, "spheres": [], "filed": 0}
            found.setdefault(each.character_id, blank)["spheres"] += [f"{each.sphere} {each.paid}"]
    for actor in reading.filed_in(period).values_list("character_id", flat=True) if period else ():
        if actor in found:
            found[actor]["filed"] += 1
    return list(found.values())


@page(EVERYONE, system=System.INFLUENCE)
def file(request: HttpRequest, me: Member, period: int, pk: int, verb: str) -> HttpResponse:
    character = character_or_404(me, pk)
    within = get_object_or_404(periods_of(me.chronicle), pk=period)
    if verb not in tuple(Verb):
        raise Http404
    forbid_unless(may_play(me, character))
    initial = {"points": rules.step(me.chronicle.book, Verb(verb)), "clue": request.GET.get("clue")}
    return _form(request, me, character, within, sphere_in(request), Verb(verb), initial)


@page(EVERYONE, system=System.INFLUENCE)
def edit(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    action = get_object_or_404(reading.actions_for(me), pk=pk)
    her = action.character
    forbid_unless(may_play(me, her))
    if not action.points and request.method != "POST":
        messages.error(request, filing.CHANGED)
        return redirect(_her_page(me, her))
    initial = {"points": action.points, "words": action.words, "clue": action.clue_id}
    initial["target"] = name_for(me, action.target) if action.target else ""
    return _form(request, me, her, action.period, action.sphere, Verb(action.verb), initial, action)


def _form(
    request: HttpRequest,
    me: Member,
    character: Character,
    period: Period,
    sphere: str,
    verb: Verb,
    initial: dict[str, Any],
    old: Action | None = None,
) -> HttpResponse:
    form = ActionForm(posted(request), me, character, sphere, verb, initial=initial)
    back = _her_page(me, character, period)

    def send() -> Done:
        why = form.cleaned_data.get("regardless", "")
        filing.file(me, character, period, form.plan, replacing=old, regardless=why)
        return Done(back, f"{'Saved' if old else 'Filed'}: {verb.title()} in {sphere}.")

    if response := submit(request, me, form, send):
        return response
    hands = display.hands(Sitting(me.chronicle, period, character.pk), character)
    hand = next((each for each in hands if each.stake.sphere == sphere), None)
    if not hand and not form.is_bound:
        messages.error(request, f"{character} holds nothing in that sphere.")
        return redirect(back)
    book = me.chronicle.book
    freed = rules.cost(book, verb, old.points) if old else 0
    context = {
        "form": form,
        "character": character,
        "period": period,
        "hand": hand,
        "old": old,
        "name": f"{verb.title()} in {sphere}",
        "effect": rules.effect(book, verb),
        "step": rules.step(book, verb),
        "available": max(hand.points - hand.spent + freed, 0) if hand else 0,
        "back": back,
    }
    return render(request, "salon/actions/file.html", context)


@page(EVERYONE, system=System.INFLUENCE, post_only=True)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    action = get_object_or_404(reading.actions_for(me), pk=pk)
    forbid_unless(may_play(me, action.character))
    back = _her_page(me, action.character, action.period)

    def take_back() -> Done:
        filing.withdraw(me, action)
        return Done(back, f"Withdrew {action}.")

    return press(request, me, take_back, back=back)


@page(EVERYONE, system=System.INFLUENCE)
def report(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(reading.reports_for(me), pk=pk)
    her, period = found.character, current(me.chronicle)
    trails = dict(reading.open_clues(her).filter(report=found).values_list("line", "pk"))
    may_trace = period and period.takes_filings and may_play(me, her) and not her.is_gone
    context = {
        "character": her,
        "period": found.period,
        "open_period": period,
        "spheres": display.report(me.chronicle, her, found.lines, trails if may_trace else None),
        "back": _her_page(me, her),
    }
    return render(request, "salon/actions/report.html", context)
