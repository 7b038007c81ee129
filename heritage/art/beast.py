"""The Beast Within: a ladder with a dark side and a light one, and a token for each seat."""

from collections.abc import Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from chronicle.figures import joined, plain
from heritage.art.marks import gem, placed
from heritage.engine.rules.state import State

TOP, RUNG, TOKEN = 22, 24, 27


def board(state: State, names: Sequence[str]) -> SafeString:
    rules = state.rules
    steps = range(rules.highest_step, rules.lowest_step - 1, -1)
    drawn = [
        '<text x="76" y="14">Dark side</text><text x="244" y="14">Light side</text>',
        '<text class="h-small" x="160" y="14">Points</text>',
        '<text class="h-small" x="-16" y="14">Step</text>',
        *(_rung(state, step, TOP + n * RUNG) for n, step in enumerate(steps)),
        *(_token(state, place) for place in range(len(state.seats))),
    ]
    rows = (
        (
            *(place + 1, names[place], gem(seat.temper) or "No clan yet"),
            "Light" if seat.light else "Dark",
            *(plain(seat.step, signed=True), _points(state, seat.step)),
        )
        for place, seat in enumerate(state.seats)
    )
    return format_html(
        '<figure class="h-board"><svg viewBox="-32 0 352 {}" aria-hidden="true">{}</svg>'
        '<table><thead><tr><th scope="col">Player</th><th scope="col">Token</th>'
        '<th scope="col">Side</th><th scope="col">Step</th><th scope="col">Points</th></tr></thead>'
        "<tbody>{}</tbody></table>"
        "<figcaption>{} A character of your token's colour lifts it; the other colour flips it, "
        "lowers it and draws you a scheme.</figcaption></figure>",
        TOP + len(steps) * RUNG + 2,
        SafeString("".join(drawn)),
        format_html_join(
            "",
            '<tr><th scope="row"><span class="h-seat">{}</span> <bdi>{}</bdi></th>'
            "<td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>",
            rows,
        ),
        _leaders(state, names),
    )


def _points(state: State, step: int) -> str:
    return plain(step * state.rules.step_points, signed=True)


def _leaders(state: State, names: Sequence[str]) -> SafeString:
    best = max(seat.step for seat in state.seats)
    ahead = [names[place] for place, seat in enumerate(state.seats) if seat.step == best]
    points = _points(state, best)
    if len(ahead) == len(state.seats):
        return format_html("<b>All are level, on {}.</b>", points)
    verb = "leads" if len(ahead) == 1 else "lead"
    return format_html("<b>{} {}, on {}.</b>", joined(ahead, "and"), verb, points)


def _rung(state: State, step: int, y: int) -> str:
    taken = any(seat.step == step for seat in state.seats)
    return (
        f'<path class="h-night" d="M138 {y}H14l-11 10.5 11 10.5H138z"/>'
        f'<path class="h-day" d="M182 {y}H306l11 10.5-11 10.5H182z"/>'
        f'<text class="{"h-here" if taken else "h-small"}" x="160" y="{y + 15}">'
        f"{_points(state, step)}</text>"
        f'<text class="h-small" x="-16" y="{y + 15}">{plain(step, signed=True)}</text>'
        + placed("moon", 17, y + 10.5, 11)
        + placed("sun", 303, y + 10.5, 12)
    )


def _token(state: State, place: int) -> str:
    seat = state.seats[place]
    before = sum((each.step, each.light) == (seat.step, seat.light) for each in state.seats[:place])
    x = 160 + (38 + before * TOKEN) * (1 if seat.light else -1)
    y = TOP + (state.rules.highest_step - seat.step) * RUNG + 10.5
    return (
        placed(f"token-{seat.temper or 'blank'}", x, y, TOKEN)
        + f'<text class="h-number" x="{x}" y="{y + 4.5}">{place + 1}</text>'
    )
