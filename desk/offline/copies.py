"""What a phone keeps: in each of her chronicles, her pass and the characters that she plays."""

from typing import Any

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from chronicle.accounts.access import account_of
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from desk.games.passes import pass_of
from downtime.holdings.reading import held_by
from sheets.characters.display import facts
from sheets.characters.models import GONE
from sheets.conditions.services import holding_tonight
from sheets.experience.holding import held_column
from sheets.items.display import item_card
from sheets.items.models import Item
from sheets.items.reading import held_items
from sheets.models import Character, Condition, Trait
from sheets.tokens.reading import tokens_held
from sheets.traits.display import sections
from sheets.vitals.display import vitals


def chronicles_of(request: HttpRequest) -> list[dict[str, Any]]:
    members = _memberships(account_of(request).pk)
    characters = _played([me.pk for me in members])
    bidding = [me.pk for me in members if me.chronicle.book.karma.uses_tokens]
    tokens = dict.fromkeys(bidding, 0) | tokens_held(bidding)
    return [
        {
            "chronicle": me.chronicle,
            "name": me.name,
            "root": me.url("home"),
            "tokens": tokens.get(me.pk),
            "pass": pass_of(request, me).drawing,
            "sheets": _sheets(me, [each for each in characters if each.player_id == me.pk]),
        }
        for me in members
    ]


@written_once
def _memberships(user_id: int) -> Rows:
    hers = Member.objects.filter(user_id=user_id, active=True)
    return hers.select_related("chronicle").order_by("chronicle__name", "pk")


@written_once
def _played(member_ids: list[int]) -> Rows:
    # By who plays them, not by who may read them: staff read every sheet.
    played = Character.objects.filter(player__in=member_ids).exclude(state__in=GONE)
    return played.select_related("player", "coterie").annotate(held=held_column()).order_by("name")


@written_once
def _traits(character_ids: list[int]) -> Rows:
    return Trait.objects.filter(character__in=character_ids)


@written_once
def _items(character_ids: list[int]) -> Rows:
    return held_items().filter(character__in=character_ids)


def _sheets(me: Member, hers: list[Character]) -> list[dict[str, Any]]:
    if not hers:
        return []
    ids = [her.pk for her in hers]
    traits, items = _traits(ids), _items(ids)
    conditions = list(holding_tonight(me.chronicle).filter(character__in=hers))
    return [
        _sheet(
            me,
            her,
            [row for row in traits if row.character_id == her.pk],
            [row for row in conditions if row.character_id == her.pk],
            [row for row in items if row.character_id == her.pk],
        )
        for her in hers
    ]


def _sheet(
    me: Member,
    character: Character,
    rows: list[Trait],
    conditions: list[Condition],
    items: list[Item],
) -> dict[str, Any]:
    chronicle = me.chronicle
    traits, earned, spent = (
        {(row.group, row.name): getattr(row, field) for row in rows if getattr(row, field)}
        for field in ("rating", "earned", "spent")
    )
    return {
        "character": character,
        "kind": chronicle.book.words.kinds.get(character.kind, character.kind),
        "address": me.url("sheet", character.pk),
        "cards_address": me.url("items", character.pk),
        "vitals": vitals(me, character, traits),
        "conditions": conditions,
        "facts": facts(character),
        "traits": sections(chronicle, traits, character.generation, earned=earned, spent=spent),
        "holdings": held_by(chronicle.book, character) if chronicle.has_holdings else (),
        "cards": [item_card(chronicle, item) for item in items],
    }


def seconds_left(request: HttpRequest) -> int:
    """Until her session ends. A phone with no signal wipes its copy then by itself."""
    # The session's own `get_expiry_age` counts from now, not from when it was last saved.
    stored = Session.objects.filter(pk=request.session.session_key or "")
    ends = stored.values_list("expire_date", flat=True).first()
    return int((ends - timezone.now()).total_seconds()) if ends else 0
