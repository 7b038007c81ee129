"""Tags and filters that every template has."""

import secrets
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.utils.safestring import SafeString

from chronicle import figures
from chronicle.figures import Part
from chronicle.web.acts import KEY_FIELD

register = template.Library()
register.filter("dollars", figures.dollars)
register.filter("plain", figures.plain)
register.filter("day", figures.long_date)


@register.filter
def signed_dollars(cents: int) -> str:
    return figures.dollars(cents, signed=True)


@register.filter
def signed(number: Decimal | int) -> str:
    return figures.plain(number, signed=True)


@register.filter
def percent(chance: Fraction) -> str:
    """To a tenth, and never rounded to a certainty."""
    share = float(chance)
    if share < 0.001 and chance:
        return "<0.1%"
    if share > 0.999 and chance != 1:
        return ">99.9%"
    return f"{share:.1%}"


@register.filter
def oversees(member: Any, character_id: int | None) -> bool:
    return bool(member.oversees(character_id))


@register.filter
def tenths(number: Fraction) -> str:
    return f"{float(number):.1f}"


@register.simple_tag(takes_context=True)
def once(context: Any) -> SafeString:
    """A form's CSRF token and its one-time key."""
    request = context.request
    if not hasattr(request, "masked_token"):
        request.masked_token = get_token(request)
    return SafeString(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{request.masked_token}">'
        f'<input type="hidden" name="{KEY_FIELD}" value="{secrets.token_hex(16)}">'
    )


@register.simple_tag(takes_context=True)
def to(context: Any, name: str, *args: object) -> str:
    """The address of a page in the reader's chronicle."""
    return str(context["me"].url(name, *args))


@register.simple_tag
def icon(name: str) -> SafeString:
    return SafeString(
        f'<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#{name}"/></svg>'
    )


@register.simple_tag
def parts(terms: Sequence[Part], sum_label: str, money: bool = False) -> SafeString:
    """The one way a pool, a difficulty, a price or a payout shows its working."""
    write = figures.dollars if money else figures.plain
    rows = "".join(
        f'<tr><th scope="row">{escape(part.label)}</th>'
        f"<td>{write(part.amount, signed=money or place > 0)}</td></tr>"
        for place, part in enumerate(terms)
    )
    return SafeString(
        f'<table class="parts{" money" if money else ""}"><tbody>{rows}</tbody>'
        f'<tfoot><tr><th scope="row">{escape(sum_label)}</th>'
        f"<td>{write(figures.total(terms), signed=money)}</td></tr></tfoot></table>"
    )


@register.simple_tag
def dice(faces: Sequence[int], difficulty: int) -> SafeString:
    drawn = "".join(
        f'<svg class="die {"hit" if face >= difficulty else "one" if face == 1 else "miss"}" '
        'viewBox="0 0 48 48"><path class="body" d="M24 2 46 22v8L24 46 2 30v-8z"/>'
        '<path class="edges" d="M24 2 37 30 24 37 11 30zM37 30h9M11 30H2M24 37v9"/>'
        f'<text x="24" y="29">{face:d}</text></svg>'
        for face in faces
    )
    said = ", ".join(map(str, faces))
    return SafeString(f'<span class="dice" role="img" aria-label="Dice: {said}">{drawn}</span>')
