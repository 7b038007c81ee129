"""A small box of Heritage cards, so that tuning the real ones never breaks the engine's tests."""

from dataclasses import replace

from chronicle.rulebooks.shelf import rulebook
from heritage.cards.rules.kinds import Boon, Box, Clan, Mission, Person, Scheme
from heritage.cards.rules.vocabulary import Count, Effect, Need, Who
from heritage.engine.rules.legality import legal_moves, obstacle
from heritage.engine.rules.scoring import score
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.state import DECISIVE, Arming, Kin, Move
from heritage.engine.rules.turns import start, step

RULES = rulebook("table").heritage
CLANS = ("ash", "birch", "cedar", "damson")
NAMES = ["Ada", "Bo", "Cy", "Di"]
# Pawns have no rank or origin, so they leave two of the battlegrounds alone.
PAWNS = [f"p{n}" for n in range(50)]
PEOPLE = {key: Person(key.title(), "warlike", "calm") for key in PAWNS} | {
    "sage": Person("Sage", "scholarly", "calm", given_name="Alcuin"),
    "spy": Person("Spy", "clandestine", "calm"),
    "brute": Person("Brute", "warlike", "cruel"),
    "brute2": Person("Second Brute", "warlike", "cruel"),
    **{f"red{n}": Person(f"Red {n}", "wealthy", "calm", "high") for n in range(4)},
    "green": Person("Green", "wealthy", "calm", "low"),
    **{key: Person(key.title(), "wealthy", "calm", "", key) for key in ("east", "west", "many")},
}
SMALL = Box(
    {key: Clan(key.title(), "", Person(key.title(), "wealthy", "calm")) for key in CLANS},
    PEOPLE,
    {f"{clan}{n}": Scheme(f"{clan} {n}", (), (), clan) for clan in CLANS for n in range(12)},
    {f"g{n}": Mission(f"Generic {n}", (Need(Count(), least=2),)) for n in range(10)}
    | {key: Mission(key.title(), (Need(Count(), least=3),), claim=()) for key in ("m1", "m2")},
    {"title": Boon("Title"), "sword": Boon("Sword", ("warlike",))},
)


def first(n):
    """Dice that leave every shuffle in order."""
    return 0


def on(side, do, n=1, *being, **more):
    return Effect(do, n, Who(side, being), **more)


def rules(**changes):
    return RULES.model_copy(update=changes)


def begun(entrants, box=SMALL, ancillae=None, dice=first, house=RULES, **setup):
    return start(box, Setup(house, entrants, ancillae or {}, **setup), dice)[0]


class Game:
    """Round 1, with p0 to p4 in the row, empty hands and no decisive moment."""

    def __init__(self, players=2, live=False, **changes):
        self.box, self.events = SMALL, []
        entrants = [Entrant(clan) for clan in CLANS[:players]]
        missions = ["g0", "g1", "m1", "m2"]
        self.state = begun(entrants, house=rules(**changes), live=live, missions=missions)
        self.state.deck = [card for card in self.state.deck if card != DECISIVE]
        for seat in self.state.seats:
            seat.deck, seat.hand = seat.hand + seat.deck, []

    def add(self, kind, key, card):
        self.box = replace(self.box, **{kind: getattr(self.box, kind) | {key: card}})

    def join(self, place, *cards, under="", **marks):
        seat = self.state.seats[place]
        for card in cards:
            self.state.deck.remove(card)
            seat.line.append(Kin(card, under or seat.clan, **marks))

    def hold(self, place, key, *effects, needs=(), reacts_to=(), arming=None):
        self.add("schemes", key, Scheme(key.title(), needs, effects, "ash", reacts_to))
        self.seat(place).hand.append(key)
        if reacts_to:
            self.seat(place).armed[key] = arming or Arming()

    def enact(self, *effects, by=""):
        """Whoever's turn it is starts a scheme with these effects."""
        self.hold(self.state.turn, "plot", *effects)
        self.do("scheme", "plot", by or self.seat(self.state.turn).clan)

    def offer(self, card):
        """Swap her into the free end of the row."""
        deck, row = self.state.deck, self.state.row
        deck[deck.index(card)], row[-1] = row[-1], card

    def recruit(self, card="", under=""):
        if card and card not in self.state.row:
            self.offer(card)
        line = self.seat(self.state.turn).line
        self.do("recruit", card or self.state.row[-1], under or line[-1].card)

    def pass_turn(self):
        if not self.state.recruited:
            self.recruit()
        self.do("end")

    def do(self, *move, place=None, dice=first):
        place = self.state.to_act if place is None else place
        self.state, events = step(self.box, self.state, place, Move(*move), dice)
        self.events += events

    def choose(self, *options):
        for option in options:
            self.do("choose", option)

    def why(self, *move, place=None):
        place = self.state.to_act if place is None else place
        return obstacle(self.box, self.state, place, Move(*move))

    @property
    def options(self):
        moves = legal_moves(self.box, self.state, self.state.to_act)
        return [move.what for move in moves if move.do == "choose"]

    def seat(self, place):
        return self.state.seats[place]

    def __getitem__(self, card):
        return self.state.find(card)[1]

    def said(self, kind):
        return [event for event in self.events if event.kind == kind]

    def points(self, place, kind=""):
        parts = score(self.box, self.state, place)
        return sum(part.amount for part in parts if kind in ("", part.kind))
