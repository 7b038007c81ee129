from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import counted
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STAFF, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ReasonForm
from chronicle.web.paging import newest_first, number, searched
from downtime.hunting import rules, services, weeks
from downtime.hunting.drawing import hunting_map
from downtime.hunting.forms import ComplicationForm, HerdForm, HuntForm, SupplyForm
from downtime.hunting.models import Hunt, Supply
from downtime.hunting.preview import Preview
from downtime.hunting.reading import country_for, open_complications, standing_hunts, type_of
from downtime.rounds.reading import idle
from downtime.town.models import Fief
from sheets.characters.acting import acting_as, as_query, switcher
from sheets.characters.models import GONE
from sheets.characters.reading import character_or_404, forbid_unless, may_tend
from sheets.models import Character, State
from sheets.vitals.display import vitals

SHOWS = (("", "All"), ("open", "Open complications"), ("poached", "Poaching"))


@page(EVERYONE, system=System.HUNTING)
def screen(request: HttpRequest, me: Member) -> HttpResponse:
    character = acting_as(request, me)
    form = HuntForm(posted(request) if character else None)
    forbid_unless(not form.is_bound or bool(character and may_tend(me, character)))
    if not character and me.is_staff:
        return _log(request, me)

    def roll() -> Done:
        assert character
        asked = form.cleaned_data
        made = services.hunt(me, character, form.choice, shown=asked["shown"], faces=asked["faces"])
        said = me.chronicle.book.words.put(services.summary(made))
        return Done(f"{_screen(me, character)}&hunt={made.pk}", said[0].upper() + said[1:])

    if response := submit(request, me, form, roll):
        return response
    context = {"form": form, **switcher(me, character)}
    if character and character.is_vampire:
        context |= _her_night(request, me, character)
    return render(request, "downtime/hunting/screen.html", context)


def _her_night(request: HttpRequest, me: Member, character: Character) -> dict[str, Any]:
    chronicle, book = me.chronicle, me.chronicle.book
    country = country_for(chronicle, [character])
    preview = Preview(country, character, posted(request) or request.GET)
    hunter, made = preview.hunter, number(request.GET.get("hunt"))
    hunts = standing_hunts(chronicle.pk).filter(character=character)
    herd_left = weeks.herd_left(book, hunter.sheet, hunter.week)
    return {
        "preview": preview,
        "plan": preview.plan,
        "rules": book.hunting,
        "map": hunting_map(country, preview.places),
        "vitals": vitals(me, character, hunter.sheet.traits),
        "wait": idle(character) or weeks.wait(book, hunter.week, chronicle.night),
        "hunts_left": weeks.hunts_left(book, hunter.week),
        "next_week": weeks.named_night(weeks.next_week(book, chronicle.night)),
        "full": not rules.room(book, hunter),
        "depends_on": rules.depends_on(book, type_of(book, character)),
        "herd": {
            "gives": weeks.herd_yield(book, hunter.sheet),
            "left": herd_left,
            "can": min(herd_left, rules.room(book, hunter)),
            "obstacle": services.herd_obstacle(chronicle, hunter),
            "open": may_tend(me, character) and character.state == State.IN_PLAY,
        },
        "rolled": hunts.filter(pk=made).first() if made else None,
        "page": newest_first(request, hunts, size=6),
    }


@page(EVERYONE, system=System.HUNTING, post_only=True)
def herd(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = character_or_404(me, pk), HerdForm(request.POST)
    forbid_unless(may_tend(me, character))

    def feed() -> Done:
        blood = services.feed_from_herd(me, character, form.cleaned_data["blood"])
        return Done(
            _screen(me, character), f"Took {blood} {me.chronicle.book.words.blood} from her Herd."
        )

    return press(request, me, feed, back=_screen(me, character), form=form)


@page(EVERYONE, system=System.HUNTING)
def past(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    hunts = me.sift(standing_hunts(me.chronicle_id)).select_related("character")
    made = get_object_or_404(hunts if me.is_staff else hunts.filter(character__player=me), pk=pk)
    form = ComplicationForm(posted(request))
    forbid_unless(not form.is_bound or me.runs_scenes)

    def close() -> Done:
        services.close_complication(me, made, **form.cleaned_data)
        following = me.sift(open_complications(me.chronicle_id)).order_by("pk").first()
        if following:
            return Done(me.url("past_hunt", following.pk), "Closed. Here is the next.")
        return Done(me.url("past_hunt", pk), "Closed. No complication is left open.")

    return submit(request, me, form, close) or render(
        request, "downtime/hunting/past.html", {"hunt": made, "form": form}
    )


@page(STAFF, system=System.HUNTING)
def log(request: HttpRequest, me: Member) -> HttpResponse:
    return _log(request, me)


def _log(request: HttpRequest, me: Member) -> HttpResponse:
    show, query = request.GET.get("show", ""), searched(request)
    hunts: QuerySet[Hunt] = me.sift(standing_hunts(me.chronicle_id))
    if show == "open":
        hunts = me.sift(open_complications(me.chronicle_id))
    elif show == "poached":
        hunts = hunts.filter(poaching=True)
    else:
        show = ""
    if query:
        hunts = hunts.filter(Q(character__name__icontains=query) | Q(ground__icontains=query))
    supplies = me.sift(Supply.rows_of(me.chronicle_id)).filter(interrupted=True)
    supplies = supplies.exclude(character__state__in=GONE)
    context = {
        "page": newest_first(request, hunts.select_related("character"), size=40),
        "shows": SHOWS,
        "show": show,
        "query": query,
        "open": me.sift(open_complications(me.chronicle_id)).count(),
        "has_ground": Fief.standing(me.chronicle_id).exists(),
        # A mark does nothing, and cannot be lifted, once her type has changed to one without.
        "supplies": [
            each
            for each in supplies.select_related("character").order_by("character__name")
            if rules.depends_on(me.chronicle.book, type_of(me.chronicle.book, each.character))
        ],
    }
    return render(request, "downtime/hunting/log.html", context)


@page(STORYTELLERS, system=System.HUNTING)
def grant(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = character_or_404(me, pk), ReasonForm(posted(request))

    def give() -> Done:
        services.grant_hunt(me, character, **form.why)
        return Done(_screen(me, character), f"{character} may hunt once more this week.")

    if response := submit(request, me, form, give):
        return response
    book, week = me.chronicle.book, country_for(me.chronicle, [character]).weeks[character.pk]
    left = weeks.hunts_left(book, week)
    lapses = weeks.named_night(weeks.next_week(book, me.chronicle.night))
    context = {
        "character": character,
        "form": form,
        "heading": "Grant another hunt",
        "explained": f"{character} has {character.blood} {book.words.blood}, and "
        f"{counted(left, 'hunt') if left else 'no hunt'} left this week. This gives her one more, "
        f"which she may roll tonight. Unused, it lapses on {lapses}.",
    }
    return render(request, "downtime/hunting/act.html", context)


@page(SCENE_RUNNERS, system=System.HUNTING)
def supply(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, book = character_or_404(me, pk), me.chronicle.book
    cut = Supply.objects.filter(character=character, interrupted=True).exists()
    form = SupplyForm(posted(request), initial={"interrupted": "no" if cut else "yes"})
    what = rules.depends_on(book, type_of(book, character)) or "supply"

    def mark() -> Done:
        interrupted = form.cleaned_data["interrupted"]
        services.set_supply(me, character, interrupted=interrupted, **form.why)
        now = "interrupted" if interrupted else "restored"
        return Done(_screen(me, character), f"Her {what} is {now}.")

    context = {
        "character": character,
        "form": form,
        "heading": f"{'Restore' if cut else 'Interrupt'} her {what}",
        "explained": f"While her {what} is interrupted, hunting in her own manner is at "
        f"+{book.hunting.interrupted} difficulty. It stays so until staff restore it.",
    }
    return submit(request, me, form, mark) or render(request, "downtime/hunting/act.html", context)


def _screen(me: Member, character: Character) -> str:
    return f"{me.url('hunt')}{as_query(character)}"
