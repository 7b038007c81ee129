"""What a phone keeps: in each of her chronicles, her pass and the characters that she plays."""

from typing import Any

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from chronicle.accounts.access import account_of
from chronicle.models import Member
from desk.games.passes import pass_of
from downtime.holdings.reading import held_by
from sheets.characters.display import facts
from sheets.characters.models import GONE
from sheets.characters.rules import WILLPOWER
from sheets.conditions.services import conditions_of
from sheets.experience.holding import held_column
from sheets.items.display import item_card
from sheets.items.reading import items_of
from sheets.models import Character, Trait
from sheets.traits.display import sections
from sheets.vitals.display import vitals


def chronicles_of(request: HttpRequest) -> list[dict[str, Any]]:
    hers = Member.objects.filter(user=account_of(request), active=True)
    members = list(hers.select_related("chronicle").order_by("chronicle__name", "pk"))
    # By who plays them, not by who may read them: staff read every sheet.
    played = Character.objects.filter(player__in=members).exclude(state__in=GONE)
    characters = list(
        played.select_related("player", "coterie").annotate(held=held_column()).order_by("name")
    )
    return [
        {
            "chronicle": me.chronicle,
            "name": me.name,
            "root": me.url("home"),
            "pass": pass_of(request, me).drawing,
            "sheets": [_sheet(me, each) for each in characters if each.player_id == me.pk],
        }
        for me in members
    ]


def _sheet(me: Member, character: Character) -> dict[str, Any]:
    chronicle, rows = me.chronicle, list(Trait.objects.filter(character=character))
    traits, earned, spent = (
        {(row.group, row.name): getattr(row, field) for row in rows if getattr(row, field)}
        for field in ("rating", "earned", "spent")
    )
    return {
        "character": character,
        "address": me.url("sheet", character.pk),
        "cards_address": me.url("items", character.pk),
        "vitals": vitals(me, character, traits.get(WILLPOWER, 0)),
        "conditions": list(conditions_of(chronicle, character)),
        "facts": facts(character),
        "traits": sections(chronicle, traits, character.generation, earned=earned, spent=spent),
        "holdings": held_by(chronicle.book, character) if chronicle.has_holdings else (),
        "cards": [item_card(chronicle, item) for item in items_of(character)],
    }


def seconds_left(request: HttpRequest) -> int:
    """Until her session ends. A phone with no signal wipes its copy then by itself."""
    # The session's own `get_expiry_age` counts from now, not from when it was last saved.
    stored = Session.objects.filter(pk=request.session.session_key or "")
    ends = stored.values_list("expire_date", flat=True).first()
    return int((ends - timezone.now()).total_seconds()) if ends else 0
