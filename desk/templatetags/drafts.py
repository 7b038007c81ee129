"""For the pages that would otherwise tell a player with a draft to begin one."""

from django import template

from chronicle.models import Member
from sheets.creation.models import Draft
from sheets.creation.reading import own_drafts

register = template.Library()


@register.simple_tag
def latest_draft(me: Member) -> Draft | None:
    return own_drafts(me).first()
