"""The forms with which a storyteller changes one character's Status."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from salon.status import display, forms, provenance, reading, rules, rulings, services
from salon.status.models import Honour
from salon.status.provenance import Told
from salon.status.reading import Standing
from sheets.characters.reading import character_or_404
from sheets.items.forms import CharacterField
from sheets.models import Character
from sheets.purchases.rules import awaits_payment

# Heading, what it does, and the button.
VERBS = {
    "acknowledge": (
        "Acknowledge her",
        "Her first Status. The doors that the court keeps open to its own expect her at once.",
        "Acknowledge",
    ),
    "grant": ("Grant Status", "What an office gives is outside the story's limit.", "Grant it"),
    "strip": (
        "Strip Status",
        "An office's traits are safe while she holds it, and Acknowledgment goes last.",
        "Strip it",
    ),
    "restore": ("Restore Status", "It comes back as she held it, with its story.", "Restore it"),
    "forfeit": (
        "She loses Status to another",
        "For a wager, a duel or a humiliation. She loses it, and the other gains it.",
        "Record it",
    ),
    "account": (
        "Put Status on record",
        "Say who gave her something that is already on her sheet. Her rating does not change.",
        "Record it",
    ),
    "temporary": ("Give or take temporary Status", "It lasts until the next refresh.", "Record it"),
    "refresh": (
        "Refresh her temporary Status",
        "It returns to her permanent Status. Loans stay out.",
        "Refresh",
    ),
}


@page(STORYTELLERS)
def rule(request: HttpRequest, me: Member, pk: int, verb: str) -> HttpResponse:
    book, character = me.chronicle.book, character_or_404(me, pk)
    if verb not in VERBS or (verb in ("temporary", "refresh") and not book.status.temporary):
        raise Http404
    standing = reading.standing_of(character)
    held, lost = provenance.stories(me, character, standing.marks, ())
    fields = _fields(me, verb, standing, held, lost)
    form = forms.RulingForm(
        posted(request),
        me,
        fields,
        in_a_name=verb not in ("refresh", "forfeit"),
        checked=verb not in ("refresh", "account"),
    )

    def act() -> Done:
        return Done(me.url("standing", pk), _carry_out(me, character, verb, form))

    if response := submit(request, me, form, act):
        return response
    heading, custom, button = VERBS[verb]
    context = {"character": character, "standing": standing, "form": form}
    context |= {"heading": heading, "about": custom, "button": button, "custom": book.status}
    context |= {"dots": display.dots(book, standing), "named": rules.is_named(book)}
    context["is_paid_for"] = awaits_payment(book, rules.SECT)
    context["gained"] = reading.gained_this_story(character)
    context["nothing"] = "which" in fields and not getattr(fields["which"], "choices", ())
    return render(request, "salon/status/rule.html", context)


def _fields(
    me: Member, verb: str, standing: Standing, held: list[Told], lost: list[Told]
) -> forms.Fields:
    book, character = me.chronicle.book, standing.character
    marks = [(told.mark, forms.described(told)) for told in held[::-1] if told.mark]
    marks.sort(key=lambda each: (bool(each[0].office), each[0].clan))

    def which(choices: list[tuple[Any, str]]) -> forms.Fields:
        return {"which": forms.one_of("Which", choices)}

    match verb:
        case "grant":
            clans = sorted({character.clan, character.claimed_clan} - {"", rules.NO_CLAN})
            scopes = [("sect", f"The {book.status.sect}, in public")]
            within = book.words.put("known only to that clan")
            scopes += [(f"clan:{clan}", f"The {clan}, {within}") for clan in clans]
            return {**forms.trait_name(book), "scope": forms.one_of("Where it holds", scopes)}
        case "strip":
            return which([(mark.token, label) for mark, label in marks])
        case "account":
            return which([(mark.token, label) for mark, label in marks if not mark.honour_id])
        case "forfeit":
            spare = [(mark.token, label) for mark, label in marks if mark.counts and mark.ordinary]
            return {**which(spare), "to": CharacterField(me, label="To whom")}
        case "restore":
            open_to = {honour.pk for honour in services.restorable(character)}
            return which(
                [(t.honour_id, forms.described(t)) for t in lost if t.honour_id in open_to]
            )
        case "temporary":
            ways = [("give", "Give her more"), ("take", "Take some away")]
            return {"way": forms.one_of("Which way", ways), "count": forms.count("How many")}
    return {}


def _carry_out(me: Member, character: Character, verb: str, form: forms.RulingForm) -> str:
    typed, ruling = form.cleaned_data, form.ruling
    match verb:
        case "acknowledge":
            rulings.acknowledge(me, character, ruling)
            return f"{character} is Acknowledged."
        case "grant":
            terms = {"name": typed.get("name", ""), "clan": typed["scope"].partition(":")[2]}
            return f"{character} is granted {rulings.grant(me, character, ruling, **terms)}."
        case "strip":
            lost = rulings.strip(me, character, ruling, typed["which"])
            return f"{character} is stripped of {lost}."
        case "restore":
            back = rulings.restore(me, Honour.objects.get(pk=typed["which"]), ruling)
            return f"{character} has {back} again."
        case "forfeit":
            won = rulings.forfeit(me, character, typed["to"], ruling, typed["which"])
            return f"{character} has lost {won} to {typed['to']}."
        case "account":
            return f"{rulings.account_for(me, character, ruling, typed['which'])} is on record."
        case "temporary":
            count = typed["count"] if typed["way"] == "give" else -typed["count"]
            rulings.adjust_temporary(me, character, count, ruling)
        case _:
            rulings.refresh(me, character, ruling)
    return f"{character} has {reading.temporary_of(character).total} temporary Status."
