"""For pages whose views know nothing of chapters."""

from typing import Any

from django import template

from chronicle.models import Member, System
from karma.chapters.models import LOOSE
from karma.chapters.reading import current_chapter, gains_for
from sheets.models import Character

register = template.Library()


@register.inclusion_tag("karma/chapters/pencil.html")
def in_pencil(me: Member, character: Character) -> dict[str, Any]:
    if System.KARMA not in me.chronicle.systems:
        return {}
    hers = gains_for(me).filter(character=character, pencil=True, stage__in=LOOSE)
    return {"me": me, "gains": hers.order_by("pk")}


@register.inclusion_tag("karma/chapters/banner.html")
def chapter_banner(me: Member) -> dict[str, Any]:
    if System.KARMA not in me.chronicle.systems:
        return {}
    return {"me": me, "chapter": current_chapter(me.chronicle_id), "karma": me.chronicle.book.karma}
