"""Of Clans High and Low: a track with one marker."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from heritage.art.marks import gem, placed, word_for
from heritage.engine.rules.battlegrounds import STRIKE_AT, winning_rank
from heritage.engine.rules.scoring import WINNER
from heritage.engine.rules.state import State

MIDDLE, CELL = 160, 21


def board(state: State) -> SafeString:
    drawn = [
        placed("low", 13, 11, 18),
        '<text class="h-left" x="26" y="16">Low</text>',
        placed("high", 307, 11, 18),
        '<text class="h-right" x="294" y="16">High</text>',
        *(_space(space, state.marker) for space in range(-STRIKE_AT, STRIKE_AT + 1)),
        placed("marker", MIDDLE + state.marker * CELL, 43, 26),
    ]
    if rank := winning_rank(state):
        caption = format_html(
            "<b>{} leads by {}.</b> Each waking {} character scores {}. At {}, every one gains "
            "1 Power and the marker goes back to 0.",
            *(gem(rank), abs(state.marker), word_for(rank).lower(), WINNER, STRIKE_AT),
        )
    else:
        caption = format_html(
            "<b>Neither side leads.</b> Each waking character of the side that leads at the end "
            "scores {}.",
            WINNER,
        )
    return format_html(
        '<figure class="h-board"><svg viewBox="0 0 320 78" aria-hidden="true">{}</svg>'
        "<figcaption>{}</figcaption></figure>",
        SafeString("".join(drawn)),
        caption,
    )


def _space(space: int, marker: int) -> str:
    x = MIDDLE + space * CELL
    side = "high" if space > 0 else "low" if space else "level"
    passed = " h-passed" if space * marker > 0 and abs(space) <= abs(marker) else ""
    return (
        f'<path class="h-space h-{side}{passed}" d="M{x - 9} 60V35q0-6 9-10q9 4 9 10V60z"/>'
        f'<text class="{"h-here" if space == marker else "h-small"}" x="{x}" y="74">'
        f"{abs(space)}</text>" + (placed("power", x, 44, 14) if abs(space) == STRIKE_AT else "")
    )
