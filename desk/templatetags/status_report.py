"""The status report's figures and changes. A page has hundreds, so they are built as strings."""

from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString
from django.utils.timezone import localtime

from chronicle.figures import plain
from desk.checks.status_report import Account, Held, Move
from salon.status.rules import ACKNOWLEDGED

register = template.Library()


@register.simple_tag(takes_context=True)
def notes(context: template.Context, held: Held) -> SafeString:
    if context["named"] and held.names:
        said = [", ".join(held.names)]
        if held.acknowledged and ACKNOWLEDGED not in held.traits:
            said.append(ACKNOWLEDGED)
    elif held:
        said = [ACKNOWLEDGED if held.acknowledged else f"Not {ACKNOWLEDGED}"]
    else:
        said = ["Nothing"]
    if held.unpaid:
        said.append(f"{held.unpaid} unpaid")
    if held.in_clan:
        said.append(f"{held.in_clan} more in her {context['words'].clan}")
    return SafeString(escape(" · ".join(said)))


@register.simple_tag(takes_context=True)
def both_ends(context: template.Context, account: Account) -> SafeString:
    return SafeString(
        "".join(
            f"<div><dt>{label}</dt><dd><b>{held.total}</b>"
            f"<small>{notes(context, held)}</small></dd></div>"
            for label, held in (("Began with", account.began), ("Ended with", account.ended))
        )
    )


@register.simple_tag(takes_context=True)
def each_move(context: template.Context, moves: Sequence[Move]) -> SafeString:
    return SafeString("".join(_move(context["root"], move) for move in moves))


def _move(root: str, move: Move) -> str:
    word, entry = move.word, move.word.entry
    at, night = localtime(entry.at), entry.night
    tone = "gold" if move.change > 0 else "owed" if move.change < 0 else "faded"
    amount = plain(move.temporary if move.is_temporary else move.change, signed=True)
    title = f"{move.deed}: {move.name}" if move.name and move.name != move.deed else move.deed
    why = f"<q>{escape(move.why)}</q>" if move.why else ""
    if word.boon:
        why += f'<a class="cited" href="{root}salon/boons/{word.boon}/">The boon that was cited</a>'
    confirmed = f"<span>Confirmed by {escape(word.confirmed)}</span>" if word.confirmed else ""
    undone = ' class="undone"' if word.reversed_by else ""
    return (
        f'<li{undone}>\n<span class="by-how-much {tone}">{amount}</span>\n'
        f'<div><a href="{root}audit/{entry.pk}/"><b>{escape(title)}</b></a>\n'
        f"{_tags(move)}\n<p>{escape(move.told)}</p>\n{why}</div>\n"
        f"<small><span>On the word of {escape(word.acted)}</span>{confirmed}"
        f"<span>{at.day} {at:%b %Y, %H:%M} · night of {night.day} {night:%b} {night.year:04}</span>"
        "</small>\n</li>"
    )


def _tags(move: Move) -> str:
    entry = move.word.entry
    tags = (
        (move.clan, "tag", move.clan),
        (move.is_temporary, "tag", "Temporary"),
        (entry.override, "tag alarm", "Override"),
        (entry.own_character, "tag alarm", "Own character"),
        (move.word.reversed_by, "tag alarm", "Since reversed"),
    )
    return "".join(
        f'<span class="{style}">{escape(text)}</span> ' for shown, style, text in tags if shown
    )
