"""A board's long lists, built as strings: each tap draws them once for every player."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from combat.fights.cards import Card
from combat.fights.staging import Button, Place

register = template.Library()


@register.filter
def as_buttons(buttons: Iterable[Button] | None) -> SafeString:
    return SafeString("".join(map(_button, buttons or ())))


@register.filter
def as_places(order: Iterable[Place], runs: bool) -> SafeString:
    return SafeString("".join(_place(each, runs) for each in order))


@register.filter
def as_plain_cards(cards: Iterable[Card]) -> SafeString:
    """Of those whose numbers the viewer may not know."""
    return SafeString("".join(map(_plain_card, cards)))


def _button(button: Button) -> str:
    style = f' class="{escape(button.style)}"' if button.style else ""
    return (
        f'<button name="with" value="{escape(button.fields)}"{style}>'
        f"{escape(button.label)}{_small(button.note)}</button>"
    )


def _place(place: Place, runs: bool) -> str:
    style = ("now" if place.now else "done" * place.done) + " hers" * place.hers
    current = ' aria-current="step"' * place.now
    count = f'<span class="on">{place.count}</span>' if runs else ""
    tags = (
        ' <span class="tag gold">Alacrity</span>' * place.pre_empts
        + ' <span class="tag alarm">Down</span>' * place.down
        + ' <span class="tag">Done</span>' * place.done
    )
    return (
        f'<li class="{style}"{current}>{count}'
        f"<span><b>{escape(place.name)}</b>{tags}{_small(place.doing)}</span></li>"
    )


def _plain_card(card: Card) -> str:
    down = f' <span class="tag alarm">{escape(card.down)}</span>' if card.down else ""
    tags = "".join(f' <span class="tag">{escape(tag)}</span>' for tag in card.tags)
    return (
        f'<div class="combatant plain" id="card-{escape(card.id)}">'
        f"<b>{escape(card.name)}</b>{down}{tags}</div>\n"
    )


def _small(text: str) -> str:
    return f" <small>{escape(text)}</small>" if text else ""
