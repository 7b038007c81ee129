from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString

from chronicle.templatetags.ledger import once
from desk.games import door_list
from desk.games.arrivals import Arrival
from desk.games.models import Game
from desk.games.people import Person

register = template.Library()


@register.simple_tag(takes_context=True)
def door_row(context: Any, found: Person | Arrival, game: Game) -> SafeString:
    """For someone whom a search has found. Outside the live list, her form carries its own keys."""
    door = escape(context["me"].url("door_command", game.pk))
    form = f'<form method="post" action="{door}" hx-boost="true"'
    if isinstance(found, Arrival):
        return SafeString(door_list.guest(context["me"], found, form, once(context)))
    return SafeString(door_list.member(found, form, once(context)))
