"""A card as markup. The drawing is in one cached file; only the lettering is in the page,
where it can use the page's font."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from karma.cards.rules.deck import Card

DRAWINGS = "/static/tarot.svg"
UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# More letters than this are set smaller, to stay inside the frame.
LONG_NAME = 13
# The fewest chips that each height of stack stands for.
STACKS = (0, 1, 2, 3, 4, 5, 7, 10, 15)


def numeral(card: Card) -> str:
    """What heads the card: Roman for a Major, a figure or a rank for a Minor."""
    if card.is_major:
        tens, units = divmod(card.number, 10)
        return "X" * tens + UNITS[units] or "0"
    return str(card.number) if 2 <= card.number <= 10 else card.name.split()[0]


@cache
def face(card: Card) -> SafeString:
    title = card.name if card.is_major else card.suit
    return format_html(
        '<svg class="tarot tarot-{}" viewBox="0 0 120 200" role="img" aria-label="{}">'
        '<use href="{}#{}"/><text x="60" y="21">{}</text>'
        '<text x="60" y="188"{}>{}</text></svg>',
        card.suit.lower() or "major",
        card.name,
        DRAWINGS,
        card.key,
        numeral(card),
        SafeString(' class="tarot-long"' if len(title) > LONG_NAME else ""),
        title,
    )


def back() -> SafeString:
    return format_html(
        '<svg class="tarot" viewBox="0 0 120 200" role="img" aria-label="A card, face down">'
        '<use href="{}#back"/></svg>',
        DRAWINGS,
    )


def stack(count: int) -> SafeString:
    """The number is exact; the stack beside it only grows with it."""
    return format_html(
        '<span class="chip-stack"><svg viewBox="0 0 40 36" aria-hidden="true">'
        '<use href="{}#chips-{}"/></svg><b>{}</b></span>',
        DRAWINGS,
        max((least for least in STACKS if least <= count), default=0),
        count,
    )
