"""A character using her own Status: choose the other, see the price, then act."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import Part
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import tidy
from salon.status import forms, petitions, pooling, powers, provenance, reading, rules
from salon.status.models import Loan, Pledge, Stage
from salon.status.reading import Standing
from salon.status.recording import WAY_ROUND
from sheets.characters.reading import character_or_404, characters_for, forbid_unless, may_play
from sheets.roster.naming import called, name_for


@dataclass(frozen=True)
class Verb:
    heading: str
    question: str
    custom: str
    button: str
    power: str = ""
    in_clans: bool = True


VERBS = {
    "lend": Verb(
        "Lend Status",
        "To whom",
        "They carry it as temporary Status until she recalls it or they spend it.",
        "Lend it",
        in_clans=False,
    ),
    "cede": Verb(
        "Cede Status",
        "To whom",
        "She gives it up for good, and they gain it. It counts as their gain for this story.",
        "Cede it",
        powers.CEDE,
    ),
    "raise": Verb(
        "Raise a clanmate",
        "Whom",
        "For one who claims her clan and has less than half her permanent Status.",
        "Grant it",
        powers.RAISE,
    ),
    "strip": Verb(
        "Strip a lesser",
        "Whom",
        "For one who has less permanent Status than she has. An office's traits are safe.",
        "Strip it",
        powers.STRIP,
    ),
    "pledge": Verb(
        "Pool against a greater",
        "Against whom",
        "When the pledges equal the target's permanent Status, they are paid and the target "
        "loses one. Until then nobody pays, and the target is not told.",
        "Pledge it",
        powers.PLEDGE,
        in_clans=False,
    ),
}


@page(EVERYONE)
def use(request: HttpRequest, me: Member, pk: int, verb: str) -> HttpResponse:
    character = character_or_404(me, pk)
    if not (way := VERBS.get(verb)):
        raise Http404
    forbid_unless(may_play(me, character))
    put = me.chronicle.book.words.put
    way = replace(way, heading=put(way.heading), custom=put(way.custom))
    mine = reading.standing_of(character)
    has_clan = way.in_clans and character.clan in mine.clans
    clan = character.clan if has_clan and request.GET.get("scope") == "clan" else ""
    typed = tidy(request.GET.get("whom", "")[:80].replace("\0", ""))
    context: dict[str, Any] = {"character": character, "way": way, "typed": typed}
    context |= {"has_clan": has_clan, "clan": clan, "custom": me.chronicle.book.status}
    try:
        target = called(me, typed) if typed else None
    except Refusal as refusal:
        target, context["unknown"] = None, str(refusal)
    if not target:
        return render(request, "salon/status/use.html", context)
    clans = reading.clans_of([character])
    theirs = reading.seen_by(me, clans, reading.standing_of(target))
    fields = _fields(me, verb, mine, theirs, clan)
    form = forms.UseForm(posted(request), fields, heard=bool(way.power))
    names = {mark.token: mark.name for mark in theirs.marks}

    def use_of(terms: dict[str, Any]) -> petitions.Use:
        what = names.get(terms.get("token", ""), "")
        return powers.use_of(way.power, target, what=what, in_clan=bool(clan), **terms)

    def act() -> Done:
        back = me.url("standing", pk)
        if not way.power:
            loan = powers.lend(me, character, target, **form.cleaned_data)
            return Done(back, f"{loan.name} is lent to {theirs.name}.")
        wanted = use_of(form.cleaned_data)
        if asked := petitions.use_power(me, character, wanted):
            return Done(me.url("petition", asked.pk), "It waits for a storyteller to confirm it.")
        if verb != "pledge":
            return Done(back, f"Done: {wanted.summary[0].lower()}{wanted.summary[1:]}.")
        short = Pledge.objects.filter(character=character, target=target, stage=Stage.WAITING)
        if short.exists():
            return Done(back, "Her pledge stands. More are needed.")
        return Done(back, f"The pledges were enough: {theirs.name} has lost one Status.")

    if response := submit(request, me, form, act):
        return response
    if way.power:
        sample = use_of(_sample(me.chronicle.book, verb))
        context["waits"] = petitions.waits(me, character, sample)
        try:
            petitions.preview(me, character, sample)
        except Refusal as refusal:
            context["obstacle"] = str(refusal).removesuffix(WAY_ROUND)
    elif not mine.pool or not mine.pool.own:
        context["obstacle"] = f"{character} has no Status of her own left to lend."
    context |= {"form": form, "sums": _sums(me.chronicle.book, verb, mine, theirs, clan)}
    if verb == "pledge":
        context["gatherings"] = [g for g in pooling.gatherings(me, character) if g.target == target]
    return render(request, "salon/status/use.html", context | {"theirs": theirs})


@page(EVERYONE, post_only=True)
def spend(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, back = character_or_404(me, pk), me.url("standing", pk)
    forbid_unless(may_play(me, character))
    how_many: forms.Fields = {"count": forms.count("How many")}
    form = forms.UseForm(request.POST, how_many, heard=False, why_needed=False)

    def act() -> Done:
        powers.spend(me, character, **form.cleaned_data)
        return Done(back, f"{form.cleaned_data['count']} temporary Status spent.")

    return press(request, me, act, back=back, form=form)


@page(EVERYONE, post_only=True)
def recall(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    loan = get_object_or_404(Loan.objects.filter(lender__in=characters_for(me)), pk=pk)
    forbid_unless(may_play(me, loan.lender))
    back = me.url("standing", loan.lender_id)

    def act() -> Done:
        powers.recall(me, loan)
        return Done(back, f"{loan.name} is recalled from {name_for(me, loan.character)}.")

    return press(request, me, act, back=back)


@page(EVERYONE, post_only=True)
def unpledge(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    pledge = get_object_or_404(Pledge.objects.filter(character__in=characters_for(me)), pk=pk)
    forbid_unless(may_play(me, pledge.character))
    back = me.url("standing", pledge.character_id)

    def act() -> Done:
        pooling.withdraw(me, pledge)
        return Done(back, "Her pledge is withdrawn.")

    return press(request, me, act, back=back)


def _fields(me: Member, verb: str, mine: Standing, theirs: Standing, clan: str) -> forms.Fields:
    book = me.chronicle.book
    hers = [mark for mark in reversed(mine.marks) if mark.counts and mark.clan == clan]
    spare = [mark.name for mark in hers if mark.ordinary]
    found: dict[str, Any] = {}
    if verb == "lend":
        found["name"] = forms.own_trait(book, "Which trait", reading.lendable(mine.character))
    elif verb == "cede":
        found["name"] = forms.own_trait(book, "Which trait", spare)
    elif verb == "raise":
        found |= forms.trait_name(book)
    elif verb == "pledge":
        found["amount"] = forms.count("Permanent Status pledged")
    else:
        open_to = [m for m in theirs.marks if m.counts and m.clan == clan and not m.office]
        if book.status.acknowledgment_first and any(mark.ordinary for mark in open_to):
            open_to = [mark for mark in open_to if mark.ordinary]
        held, _ = provenance.stories(me, theirs.character, open_to, [clan])
        choices = [(told.mark.token, forms.described(told)) for told in held[::-1] if told.mark]
        found["token"] = forms.one_of("What they lose", choices)
        if book.status.strip_cost:
            found["pay_with"] = forms.own_trait(book, "What she pays with", spare)
    return {name: field for name, field in found.items() if field}


def _sample(book: Rulebook, verb: str) -> dict[str, Any]:
    """Enough to try the power before she has filled in the form."""
    terms: dict[str, Any] = {"reason": "A trial", "amount": 1}
    return terms | ({"name": book.group[rules.SECT].title} if verb == "raise" else {})


def _sums(
    book: Rulebook, verb: str, mine: Standing, theirs: Standing, clan: str
) -> list[tuple[str, tuple[Part, ...]]]:
    """Each side's Status before and after, under her name."""
    custom, kind = book.status, f"Status among the {clan}" if clan else "Permanent Status"
    hers = Part(kind, rules.permanent(mine.marks, clan))
    others = Part(kind, rules.permanent(theirs.marks, clan))
    pool = Part("Temporary Status" if custom.temporary else "Status at hand", mine.temporary or 0)
    gained = (others, Part("Gained" if rules.is_named(book) else "Earned, to be paid for", 1))
    price = custom.clanmate_cost if custom.temporary else 0
    hers_after, theirs_after = {
        "lend": ((pool, Part("Lent", -1)), ()),
        "cede": ((hers, Part("Ceded", -1)), gained),
        "raise": ((pool, Part("The price", -price)) if price else (), gained),
        "strip": ((hers, Part("The price", -custom.strip_cost)), (others, Part("Stripped", -1))),
        "pledge": ((), (others, Part("Stripped, once as much is pledged", -1))),
    }[verb]
    sides = ((mine.name, hers_after), (theirs.name, theirs_after))
    return [(name, parts) for name, parts in sides if parts]
