"""An effect on one character's answer may name another, whom its reader is shut out of."""

from django import template

from chronicle.models import Member
from downtime.effects.models import Effect
from downtime.effects.reading import UNSEEN
from salon.rumours.reading import Preview
from salon.rumours.rules import Hearer

register = template.Library()


@register.filter
def aim_for(effect: Effect, reader: Member) -> str:
    return effect.aim_in_words if reader.oversees(*effect.aim.characters) else UNSEEN


@register.filter
def granter_for(effect: Effect, reader: Member) -> str:
    return str(effect.granted_by) if reader.oversees(effect.granted_by_id) else UNSEEN


@register.filter
def departures_for(effect: Effect, reader: Member) -> str:
    """They are stored as text, under whatever name the giver then had, so all are withheld."""
    if reader.oversees(effect.granted_by_id):
        return " ".join(effect.departures)
    return f"It sets aside rules that may name {UNSEEN}."


@register.filter
def hearers_for(preview: Preview, reader: Member) -> list[Hearer]:
    return [each for each in preview.hearers if reader.oversees(each.who.pk)]
