from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.figures import plain
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from heritage.cards.box import the_box
from heritage.engine.rules import battlegrounds, scoring
from heritage.engine.rules.example import example


@page(EVERYONE, system=System.HERITAGE)
def how_to_play(request: HttpRequest, me: Member) -> HttpResponse:
    box, rules = the_box(), me.chronicle.book.heritage
    state = example(box, rules)
    leader, *childer = state.seats[0].line
    context = {
        "box": box,
        "rules": rules,
        "state": state,
        "names": ["Ada", "Bea"],
        "row": list(zip_longest(state.row, rules.row_costs)),
        "leader": leader,
        "childer": childer,
        "risen": next(iter(state.ancillae.items())),
        "open_scheme": box.schemes[box.open_schemes[0]],
        "generic_mission": box.missions[state.missions[0]],
        "lowest_step": plain(rules.lowest_step),
        "highest_step": plain(rules.highest_step, signed=True),
        "strike_at": battlegrounds.STRIKE_AT,
        "envoys": battlegrounds.ENVOYS,
        "winner": scoring.WINNER,
        "multicolour": scoring.MULTICOLOUR,
    }
    return render(request, "heritage/how_to_play.html", context)
