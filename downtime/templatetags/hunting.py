"""The choices on the hunt's page, built as strings: it has some thirty of them."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString

from chronicle.templatetags.ledger import percent, tenths
from downtime.hunting.preview import Option

register = template.Library()


@register.simple_tag(takes_context=True)
def options(context: Any, choices: Iterable[Option], of_ground: bool = False) -> SafeString:
    path, blood = context.request.path, "" if context["full"] else context["words"].blood
    return SafeString("".join(_option(each, path, blood, of_ground) for each in choices))


def _option(option: Option, path: str, blood: str, of_ground: bool) -> str:
    plan, tag = option.plan, ""
    if of_ground and plan.ground.poaching:
        tag = ' <span class="tag alarm">Poaching</span>'
    elif of_ground and plan.ground.warnings:
        tag = ' <span class="tag">Take note</span>'
    gain = f" · {tenths(option.blood)} {escape(blood)}" if blood else ""
    odds = "<small>Not tonight</small>"
    if not plan.obstacle:
        chance = escape(percent(plan.chance))
        odds = f"<strong>{chance}</strong><small>{plan.count} at {plan.target}{gain}</small>"
    current = ' aria-current="true"' if option.chosen else ""
    return (
        f'<li><a id="{escape(option.id)}" href="{escape(path + option.query)}"{current}>'
        f"<span><b>{escape(option.label)}</b>{tag}<small>{escape(option.detail)}</small></span>"
        f"<span>{odds}</span></a></li>\n"
    )
