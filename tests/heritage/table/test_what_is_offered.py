"""The table's HTML, drawn from games in many states. Nothing here needs a database."""

import random
import re
from dataclasses import replace
from functools import cache
from html import unescape

import pytest

from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from heritage.cards.box import the_box
from heritage.cards.rules.kinds import Mission, Scheme
from heritage.cards.rules.vocabulary import Count, Effect, Need, Who
from heritage.computer.rules.choosing import at_random
from heritage.engine.rules.effects import VERBS
from heritage.engine.rules.legality import legal_moves, obstacle
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.sight import events_for
from heritage.engine.rules.state import Ancilla, Arming, Event, Kin, Move, Task
from heritage.engine.rules.telling import question
from heritage.engine.rules.turns import start, step
from heritage.table.drawing import draw
from heritage.table.sitting import read, sit

NAMES = ["Ada", "Bea", "Cy", "Di"]
BOX = replace(
    the_box(),
    schemes=the_box().schemes
    | {
        "study": Scheme("Study", ("scholarly",), (Effect("draw"),), "tremere"),
        "bribe": Scheme("Bribe", (), (Effect("pay", 99),), "tremere"),
        "parry": Scheme("Parry", (), (Effect("draw"),), "tremere", ("recruit",)),
    },
    missions=the_box().missions
    | {"muster": Mission("Muster", (Need(Count(), least=4),), claim=(Need(Count(), least=1),))},
)
ARMING = {"arm", "ask", "disarm"}


def html_of(state, place, events=(), **page):
    at = sit(BOX, state, place, NAMES[: len(state.seats)])
    return draw(at, events_for(events, place), here="/here/", stamp=1, **page)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def offered(html):
    return [read(value) for value in re.findall(r'name="move" value="([^"]*)"', html)]


def dealt(*clans, dice, ancillae=None, live=False):
    entrants = [Entrant(clan) for clan in clans]
    return start(
        the_box(), Setup(rulebook("table").heritage, entrants, ancillae or {}, live=live), dice
    )


@cache
def moments():
    """From the bids to the end of a game of three, in which a third of the cards are elevated."""
    dice, clans = random.Random(4).randrange, list(BOX.clans)
    cards = list(BOX.characters)[::3]
    ancillae = {card: Ancilla(f"Elder {n}", clans[n % 4]) for n, card in enumerate(cards)}
    found = [dealt("", "", "", dice=dice, ancillae=ancillae, live=True)]
    while (place := (state := found[-1][0]).to_act) is not None:
        state, events = step(
            the_box(), state, place, at_random(the_box(), state, place, dice), dice
        )
        found.append((state, found[-1][1] + events))
    return found[:-1:5] + found[-1:]


def opening(**terms):
    """Ada's first turn, with an empty hand."""
    state, _ = dealt("tremere", "ventrue", dice=lambda n: 0, **terms)
    state.seats[0].hand = []
    return state


def someone(state, **traits):
    """A character of this kind, who is not yet on the table."""
    taken = {*state.row, *(kin.card for kin in state.everyone())}
    return next(
        card
        for card, who in BOX.characters.items()
        if card not in taken and all(getattr(who, key) == each for key, each in traits.items())
    )


def joins(state, place, under, **more):
    traits = {key: more.pop(key) for key in ("type",) if key in more}
    state.seats[place].line.append(Kin(card := someone(state, **traits), under, **more))
    return card


def test_each_seat_is_offered_exactly_her_legal_moves_and_an_onlooker_none():
    for n, (state, events) in enumerate(moments()):
        for place in {state.to_act, (0, 1, 2, None)[n % 4]}:
            moves = offered(html_of(state, place, events))
            legal = [] if place is None else legal_moves(BOX, state, place)
            assert sorted(map(repr, legal)) == sorted(repr(m) for m in moves if m.do not in ARMING)
            assert not any(obstacle(BOX, state, place, move) for move in moves)


def test_what_a_reader_may_not_know_makes_no_difference_to_her_page():
    for n, (state, events) in enumerate(moments()[::2]):
        place, other = (0, 1, 2, None)[n % 4], state.copy()
        if state.pending and state.to_act == place:
            # Her own choice may rightly be among hidden cards.
            place = None
        other.deck.reverse()
        for theirs, seat in enumerate(other.seats):
            seat.deck.reverse()
            if theirs != place:
                seat.hand = ["parry"] * len(seat.hand)
                seat.armed = {"parry": Arming()} if seat.hand else {}
        heard = [each if each.seat == place else replace(each, seen=("parry",)) for each in events]
        assert html_of(other, place, heard) == html_of(state, place, events)


@pytest.mark.parametrize("verb", sorted(VERBS.keys() - {"cancel"}))
def test_every_kind_of_choice_has_a_prompt_for_her_and_for_nobody_else(verb):
    state = opening(live=True)
    elder = joins(state, 0, "tremere", power=1, infamy=1, exhausted=True)
    joins(state, 0, "tremere", torpid=True)
    joins(state, 1, "ventrue", power=2)
    state.ancillae[elder] = Ancilla("Elder", "tremere")
    state.seats[0].hand, state.seats[0].armed = ["parry"], {"parry": Arming(ask=True)}
    state.courts["prague"] = (2, 1, 0, 0)
    about = {"oust": "prague", "react": "recruit"}.get(verb, "")
    effect = Effect(verb, 2, Who("all"), may=True)
    state.pending = [Task(0, effect, source="tremere", that=elder, rival=1, about=about)]

    hers = html_of(state, 0)
    asked = question(BOX, state, NAMES)
    legal = legal_moves(BOX, state, 0)
    assert len(legal) > 1
    assert {move for move in offered(hers) if move.do not in ARMING} == set(legal)
    assert asked in words(hers)
    assert asked not in words(html_of(state, 1))
    assert "Ada is choosing" in words(html_of(state, None))


def test_a_card_in_the_row_says_what_it_costs_and_would_do_on_each_battleground():
    state = opening()
    seat = state.seats[0]
    state.row[0] = someone(state, rank="high", temper="cruel", origin="east")
    state.marker, seat.temper, seat.light = 2, "calm", False
    first = words(html_of(state, 0).split('id="slot-')[1])
    assert "2 Power. You have 3." in first
    assert "high leads by 3" in first
    assert "Your token turns cruel and sinks to step −1. You draw a scheme." in first
    assert "(East)" in first
    # 2 for the winning side and 2 for a leading colour, less 2 for the step and 2 paid.
    assert "Your score No change" in first


def test_a_reserved_card_says_whose_it_is_and_is_not_offered():
    state = opening()
    state.reserved[state.row[-1]] = 1
    html = html_of(state, 0)
    assert "Reserved for Bea" in words(html)
    assert state.row[-1] not in {move.what for move in offered(html)}


def test_a_scheme_names_its_coterie_or_says_why_it_cannot_be_played():
    state = opening()
    state.seats[0].hand = ["study", "bribe"]
    state.seats[0].line[0].exhausted = True
    sire = joins(state, 0, "tremere", type="warlike")
    assert "It needs a coterie with scholarly" in words(html_of(state, 0))
    assert "cannot pay what it costs" in words(html_of(state, 0))
    childe = joins(state, 0, sire, type="warlike")
    html = html_of(state, 0)
    assert Move("scheme", "study", sire) in offered(html)
    assert f"With {BOX.people[childe].name}." in words(html)


@pytest.mark.parametrize(("live", "ways"), [(False, {"arm"}), (True, {"arm", "ask"})])
def test_a_reaction_is_armed_out_of_turn_and_asks_only_in_a_live_game(live, ways):
    state = opening(live=live)
    state.seats[1].hand = ["parry"]
    assert {move.do for move in offered(html_of(state, 1))} == ways
    state.seats[1].armed["parry"] = Arming()
    assert Move("disarm", "parry") in offered(html_of(state, 1))


def test_before_she_ends_her_turn_she_is_reminded_of_a_reaction_that_is_not_armed():
    state, reminder = opening(), "only if you arm it: Parry"
    state.seats[0].hand = ["parry", "study"]
    assert reminder not in words(html_of(state, 0))
    state.recruited = True
    assert f"{reminder} ." in words(html_of(state, 0))
    state.seats[0].armed["parry"] = Arming()
    assert reminder not in words(html_of(state, 0))


def test_a_mission_shows_her_progress_and_what_a_claim_risks():
    state = opening()
    state.missions = ["muster"]
    joins(state, 0, "tremere")
    said = words(html_of(state, 0))
    assert "2 of 4" in said
    assert "You lose 10 points if the game ends before you fulfil it." in said


def test_she_alone_is_reminded_of_the_hand_that_she_looked_at():
    state, looked = opening(), [Event("look", 0, n=1, rival=1, seen=("parry",))]
    assert "What you have seen Bea's hand Parry" in words(html_of(state, 0, looked))
    assert "Parry" not in html_of(state, None, looked)


def test_she_is_told_what_happened_since_her_last_turn_and_not_before():
    state = opening()
    events = [
        *(Event("turn", 1, n=1), Event("claim", 1, "muster"), Event("turn", 0, n=2)),
        *(Event("turn", 1, n=2), Event("forbid", 1, rival=0), Event("turn", 0, n=3)),
    ]
    missed = re.search(r'id="missed".*?</details>', html_of(state, 0, events))[0]
    assert "Bea forbade you to scheme" in missed
    assert "Muster" not in missed


@pytest.mark.parametrize("value", ["", "dance", "recruit a b c"])
def test_what_is_no_move_is_refused(value):
    with pytest.raises(Refusal, match="not a move"):
        read(value)


def test_the_news_calls_a_step_a_step_since_the_ladder_also_shows_points():
    rose = [Event("resist", 0, other="step", n=2)]
    assert "You resisted the Beast, and rose to step +2." in words(html_of(opening(), 0, rose))


def test_journeys_that_win_a_court_come_before_those_that_change_nothing():
    state = opening()
    state.pending = [Task(0, Effect("envoy"), about="south")]
    ends = [move.what.split(":")[2] for move in offered(html_of(state, 0)) if move.do == "choose"]
    assert ends == ["geneva", "prague", "venice", "east", "north", "west"]


def test_choosing_a_clan_she_is_told_how_many_vampires_each_has_raised():
    state = opening()
    state.pending = [Task(0, Effect("clan"))]
    assert "has raised" not in html_of(state, 0)
    state.ancillae[someone(state)] = Ancilla("Vlk", "malkavian")
    assert "the row and the deck. It has raised 1 vampire in" in words(html_of(state, 0))
