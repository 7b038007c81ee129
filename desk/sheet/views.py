from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from desk.imports.reading import has_remarks, remarks_of
from downtime.holdings.reading import held_by
from sheets.characters.display import facts
from sheets.characters.reading import characters_for, still_played_by
from sheets.conditions.services import conditions_of
from sheets.experience.holding import held_column
from sheets.models import Character, Trait
from sheets.notes.services import notes_for
from sheets.roster.listing import faces
from sheets.spent.reading import is_passing
from sheets.spent.rules import spends_traits
from sheets.tokens.models import Stack
from sheets.traits.display import sections
from sheets.vitals.display import vitals


@page(EVERYONE)
def sheet(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    try:
        readable = characters_for(me).select_related("player", "coterie")
        tokens = Subquery(Stack.objects.filter(member=OuterRef("player")).values("tokens"))
        character = readable.annotate(
            held=held_column(), remarked=has_remarks(), tokens=tokens
        ).get(pk=pk)
    except Character.DoesNotExist:
        return _public_face(request, me, pk)
    if not me.is_staff:
        request.place = "sheet/"  # type: ignore[attr-defined]
    chronicle = me.chronicle
    rows = Trait.objects.filter(character=character).values_list(
        "group", "name", "rating", "earned", "spent"
    )
    traits = {(group, name): dots for group, name, dots, _, _ in rows if dots}
    earned = {(group, name): dots for group, name, _, dots, _ in rows if dots}
    spent = {(group, name): dots for group, name, _, _, dots in rows if dots}
    conditions = list(conditions_of(chronicle, character))
    book, karma = chronicle.book, System.KARMA in chronicle.systems
    prices_at = f"{request.path}xp/trait/" if book.karma.uses_xp and not character.is_gone else ""
    context = {
        "character": character,
        "here": request.path,
        "vitals": vitals(me, character, traits),
        "conditions": conditions,
        "has_spent": not character.is_gone
        and spends_traits(chronicle.book)
        and (bool(spent) or any(map(is_passing, conditions))),
        "facts": facts(character),
        "traits": sections(
            chronicle, traits, character.generation, earned=earned, spent=spent, prices_at=prices_at
        ),
        "shows_tokens": karma and book.karma.uses_tokens and character.player_id,
        "may_transform": karma
        and book.supernatural
        and me.is_storyteller
        and not (character.is_vampire or character.is_gone),
        "has_earned": bool(earned),
        "holdings": held_by(chronicle.book, character) if chronicle.has_holdings else (),
        "remarks": remarks_of([pk])[pk].items() if character.remarked else (),
        "notes": notes_for(me, character).order_by("-pk")[:3] if me.is_staff else (),
    }
    return render(request, "desk/sheet.html", context)


def _public_face(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    face = get_object_or_404(faces(me), pk=pk)
    named = [g.key for g in me.chronicle.book.groups if g.public and g.style == "named"]
    status = Trait.objects.filter(character_id=pk, group__in=named, rating__gt=0).order_by("name")
    return render(request, "sheets/face.html", {"face": face, "status": status})


@page(EVERYONE)
def own(request: HttpRequest, me: Member) -> HttpResponse:
    """Her sheet, or the roster if she has none or several."""
    hers = list(still_played_by(me).values_list("pk", flat=True)[:2])
    return redirect(me.url("sheet", hers[0]) if len(hers) == 1 else me.url("roster"))
