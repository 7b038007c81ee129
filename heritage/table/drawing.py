"""One reader's table, as HTML."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string

from chronicle.figures import listed
from heritage.engine.rules.state import Event, Move
from heritage.table import news
from heritage.table.houses import House, houses
from heritage.table.missions import goals
from heritage.table.prompts import duties, prompt
from heritage.table.recruiting import row_of
from heritage.table.schemes import held
from heritage.table.sitting import Sitting

LATEST_LINES = 3


def draw(at: Sitting, events: Sequence[Event], **page: Any) -> str:
    """`events` have been through `events_for`. `page` has the stamp and the addresses."""
    state, everyone, log = at.state, houses(at), news.turns(at, events)
    first, hers = at.place or 0, bool(at.moves) and not state.pending
    latest = next((turn.lines for turn in reversed(log) if turn.lines), [])
    over = state.phase == "over"
    hand = [] if at.place is None else held(at, at.seat.hand)
    context = {
        "box": at.box,
        "state": state,
        "names": at.names,
        "seated": at.place is not None,
        "over": over,
        "call": "This game was abandoned" if page.get("abandoned") else _call(at, everyone),
        "acting": bool(at.moves),
        "rounds": range(1, state.rules.rounds + 1),
        "latest": " ".join(latest[-LATEST_LINES:]),
        "just_now": " ".join(log[-1].lines[-LATEST_LINES:]),
        "prompt": prompt(at),
        "duties": duties(at) if hers else [],
        "may_end": Move("end") in at.moves,
        "may_do_more": any(move.do != "end" for move in at.moves),
        "scores": everyone,
        "houses": everyone[first:] + everyone[:first],
        "row": row_of(at),
        "hand": hand,
        "unarmed": [each.card.name for each in hand if each.idle],
        "open_schemes": held(at, at.box.open_schemes),
        "goals": goals(at),
        "log": [turn for turn in reversed(log) if turn.lines],
        "missed": news.since_hers(at, log),
        "glimpses": news.glimpses(at, events),
    }
    if over:
        gained = news.status_gained(at, events).items()
        context["gained"] = [(card, state.ancillae[card], lines) for card, lines in gained]
        context["standings"] = sorted(everyone, key=lambda house: -house.total)
        context["best"] = max(house.total for house in everyone)
    return render_to_string("heritage/table/board.html", context | page)


def _call(at: Sitting, everyone: list[House]) -> str:
    state = at.state
    if state.to_act is None:
        best = max(house.total for house in everyone)
        winners = [house for house in everyone if house.total == best]
        names = ["You" for house in winners if house.mine]
        names += [house.name for house in winners if not house.mine]
        if len(winners) > 1:
            return f"{listed(names)} share the win"
        return "You win" if winners[0].mine else f"{names[0]} wins"
    if state.to_act == at.place:
        return "Your choice" if state.pending else "Your turn"
    name = at.names[state.to_act]
    return f"{name} is choosing" if state.pending else f"{name}'s turn"
