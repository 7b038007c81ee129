"""The raised hands, as the desk lists them. They are built as strings, as the door's list is."""

from datetime import datetime, tzinfo
from html import escape
from typing import NamedTuple

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from desk.games.models import Game, Hand
from desk.games.people import Part

NAMELESS = "A former member"


class Call(NamedTuple):
    """A hand that is up."""

    pk: int
    member_id: int
    member: str
    need: str
    where: str
    at: datetime
    taken_by_id: int | None
    taken_by: str


def calls_at(game: Game) -> list[Call]:
    """Oldest first."""
    return [
        Call(pk, whose, name or NAMELESS, need, where, at, by, (taker or NAMELESS) if by else "")
        for pk, whose, name, need, where, at, by, taker in _up(game.pk)
    ]


@written_once
def _up(game_id: int) -> Rows:
    up = Hand.objects.filter(game_id=game_id, up=True, member__active=True)
    return up.order_by("pk").values_list(
        "pk", "member_id", "member__name", "need", "where", "at", "taken_by_id", "taken_by__name"
    )


def row(
    reader: Member,
    call: Call,
    her: Part | None,
    *,
    may_hear: bool,
    zone: tzinfo,
    root: str,
    floor: str,
) -> str:
    """`her` is the character whom the reader may know that the caller plays."""
    who, about = escape(call.member), f"since {call.at.astimezone(zone):%H:%M}"
    if her:
        about = f"{who} · {about}"
        who = f'<a href="{escape(root)}characters/{her.pk}/">{escape(her.name)}</a>'
    said = '<p class="faded">For another narrator.</p>'
    if may_hear:
        about += call.where and f" · {escape(call.where)}"
        said = call.need and f"<p>{escape(call.need)}</p>"
    hers = call.taken_by_id == reader.pk
    if call.taken_by:
        going = "You are" if hers else f"{escape(call.taken_by)} is"
        said += f'<small class="gold">{going} on the way</small>'
    return (
        f'<form method="post" action="{escape(floor)}" '
        f'class="call{"" if call.taken_by else " waiting"}" id="hand-{call.pk}">'
        f'<input type="hidden" name="row" value="{call.pk}">\n'
        f"<div><b>{who}</b><small>{about}</small>{said}</div>\n"
        f"{_moves(call, hers=hers) if reader.runs_scenes and may_hear else ''}</form>\n"
    )


def _moves(call: Call, *, hers: bool) -> str:
    if not call.taken_by:
        return (
            '<div class="row"><button class="primary" name="do" value="take">I\'ll go</button>'
            '<button class="quiet" name="do" value="lower">Done</button></div>'
        )
    primary = ' class="primary"' if hers else ""
    return (
        f'<div class="row"><button name="do" value="lower"{primary}>Done</button>'
        '<button class="quiet" name="do" value="put_back">Put back</button></div>'
    )
