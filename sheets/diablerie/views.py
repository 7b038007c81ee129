from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.journal.tracking import Kind
from chronicle.members.access import STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.acts import Done, posted, press, submit
from sheets.characters.reading import character_or_404, forbid_unless
from sheets.diablerie import forms, reading, rules, services
from sheets.diablerie.rules import Step
from sheets.endings import services as endings
from sheets.models import Character, State
from sheets.rolls.reading import standings_of


def outline(book: Rulebook, step: str) -> list[tuple[str, bool, bool]]:
    """Each step of this rulebook's procedure: its name, whether it is past, whether it is now."""
    own = book.diablerie
    steps: list[tuple[str, bool, tuple[Step, ...]]] = [
        ("The victim is helpless", True, ()),
        ("Her blood", True, (Step.BLOOD,)),
        ("Her health", own.contest == "challenges", (Step.HEALTH,)),
        ("Her soul", True, (Step.SOUL,)),
        ("Generation", bool(own.generations), ()),
        ("The prize", own.spoils, (Step.PRIZE_TEST, Step.PRIZE)),
        ("The price", own.spoils, (Step.PRICE_TEST, Step.PRICE)),
    ]
    elsewhere = len(steps) if step == Step.DONE else -1
    now = next((n for n, (_, _, held) in enumerate(steps) if step in held), elsewhere)
    return [(name, n < now, n == now) for n, (name, used, _) in enumerate(steps) if used]


@page(STORYTELLERS, needs="beast")
def begin(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = character_or_404(me, pk), forms.BeginForm(posted(request), me)

    def act() -> Done:
        return Done(me.url("diablerie", services.begin(me, character, **form.cleaned_data).pk))

    context = {"character": character, "form": form, "outline": outline(me.chronicle.book, "")}
    return submit(request, me, form, act) or render(request, "sheets/diablerie/begin.html", context)


def _at_stake(me: Member, victim: Character) -> dict[str, list[endings.Change]]:
    """What her destruction would settle, by whom it touches."""
    try:
        outcome = endings.preview(me, victim, endings.Plan(State.DESTROYED))
    except Refusal:
        return {}
    by_whom: dict[str, list[endings.Change]] = {victim.name: []}
    for change in outcome.changes:
        # Any other death would cut this diablerie short, and the preview says so.
        if change.kind != Kind.BEAST or change.whose == victim.name:
            by_whom.setdefault(change.whose, []).append(change)
    return by_whom


@page(STAFF, needs="beast")
def diablerie(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rite, book = reading.diablerie_or_404(me, pk), me.chronicle.book
    offer = reading.offer_of(book, rite)
    form = forms.MoveForm(posted(request), offer)
    forbid_unless(not form.is_bound or me.is_storyteller)

    def act() -> Done:
        way, shown = form.cleaned_data["way"], form.cleaned_data["shown"]
        despite = form.cleaned_data["despite"]
        if way in ("drain", "drain_all"):
            points = 1 if way == "drain" else rite.victim.blood
            services.drain(me, rite, points, shown=shown, despite=despite)
        elif way == "stop":
            services.break_off(me, rite, shown=shown)
        elif way == "name":
            services.name_spoils(me, rite, form.chosen, shown=shown)
        else:
            services.contest(me, rite, form.hand, shown=shown, despite=despite)
        return Done(me.url("diablerie", pk))

    if response := submit(request, me, form, act):
        return response
    both = standings_of(me.chronicle, [rite.character, rite.victim])
    facts = reading.facts_from(book, rite.character, rite.victim, both)
    rolled = rite.step == Step.SOUL and book.diablerie.contest == "dice"
    fatal = me.is_storyteller and rules.may_destroy(book, rite.progress, facts)
    context = {
        "rite": rite,
        "shown": reading.terms_of(book, rite),
        "interruption": reading.interruption(book, rite),
        "at_stake": _at_stake(me, rite.victim).items() if fatal else (),
        "character": rite.character,
        "rules": book.diablerie,
        "form": form,
        "outline": outline(book, rite.step),
        "facts": facts,
        "bids": rules.bids(rite.progress, facts),
        "defence": rules.defence(book, rite.progress, facts),
        "undefended": rules.undefended(book, rite.progress, facts),
        "draining": rite.step in rules.DRAINING,
        "plan": reading.soul_roll(book, both[rite.character_id]) if rolled else None,
        "offer": offer,
        "studies": reading.may_study(book, rite),
        "moments": reading.latest_moments(rite.pk),
    }
    return render(request, "sheets/diablerie/diablerie.html", context)


@page(STORYTELLERS, needs="beast")
def elder(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rite, form = reading.diablerie_or_404(me, pk), forms.ElderForm(posted(request))

    def act() -> Done:
        services.add_elders_effect(me, rite, **form.cleaned_data)
        return Done(me.url("diablerie", pk))

    context = {"character": rite.character, "form": form}
    return submit(request, me, form, act) or render(request, "sheets/diablerie/elder.html", context)


@page(STORYTELLERS, post_only=True, needs="beast")
def texts(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    rite, form = reading.diablerie_or_404(me, pk), forms.TextsForm(request.POST)
    back = me.url("diablerie", pk)

    def act() -> Done:
        services.grant_texts(me, rite, form.cleaned_data["discipline"])
        return Done(back)

    return press(request, me, act, back=back, form=form)
