"""Gems, emblems and tokens. The drawings are in one cached file; only words are in the page."""

from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from django.utils.html import format_html
from django.utils.safestring import SafeString

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.phrases import WORDS
from heritage.cards.rules.vocabulary import TYPES, Origin, Rank, Temper

DRAWINGS = "/static/heritage.svg"
ATTRIBUTES: tuple[str, ...] = (*get_args(Rank), *get_args(Temper), *get_args(Origin))
DEVICES = ("ventrue", "tremere", "nosferatu", "malkavian")
NOTHING = SafeString("")


def word_for(quality: str) -> str:
    return WORDS.get(quality, quality)


def together(pieces: Iterable[SafeString], between: str = "") -> SafeString:
    return SafeString(between.join(pieces))


def span(kind: str, inside: str) -> SafeString:
    """Nothing at all if there is nothing inside. Text is escaped."""
    return format_html('<span class="{}">{}</span> ', kind, inside) if inside else NOTHING


def icon(drawing: str) -> SafeString:
    return format_html('<svg aria-hidden="true"><use href="{}#{}"/></svg>', DRAWINGS, drawing)


def placed(drawing: str, x: float, y: float, size: float) -> SafeString:
    """On a board, by its centre."""
    return format_html(
        '<use href="{0}#{1}" x="{2}" y="{3}" width="{4}" height="{4}"/>',
        DRAWINGS,
        drawing,
        f"{x - size / 2:g}",
        f"{y - size / 2:g}",
        size,
    )


def mark(drawing: str, word: str, bare: bool = False) -> SafeString:
    if bare:
        pattern = '<span class="h-mark" title="{1}">{0}<span class="unseen">{1} </span></span>'
    else:
        pattern = '<span class="h-mark">{0}{1}</span>'
    return format_html(pattern, icon(drawing), word)


@lru_cache(maxsize=128)
def gem(word: str, bare: bool = False) -> SafeString:
    """A condition, such as `infamous`, has no shape and is given as a word."""
    if word in ATTRIBUTES or word in TYPES:
        return mark(word, word_for(word), bare)
    return span("h-mark", word_for(word))


def device_of(key: str) -> str:
    return f"clan-{key if key in DEVICES else 'other'}"


def clan_name(box: Box, key: str) -> str:
    return box.clans[key].name if key in box.clans else key.title()


def clan(box: Box, key: str, bare: bool = False) -> SafeString:
    if not key:
        return NOTHING
    return mark(device_of(key), clan_name(box, key), bare)


def token(kind: str, count: int) -> SafeString:
    return format_html(
        '<span class="h-token">{}<b>{}</b><span> {} </span></span>', icon(kind), count, kind.title()
    )
