from functools import partial

from sheets.beast import derangements, frenzy, sins, trials
from sheets.beast.models import FRENZY, Peril
from sheets.diablerie import services as diablerie
from sheets.models import Condition, State
from sheets.rolls.casting import Hand
from sheets.rolls.rules import Ask
from sheets.rolls.services import make_roll
from sheets.states.services import set_state
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import OWNER, SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text

Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)
READERS, ACTORS = STAFF + OWNER, SCENE_RUNNERS + OWNER
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
NINES = Hand(dice=lambda count: [9] * count)

ROUTES = [
    Route(
        "roll",
        ("hothead",),
        get=READERS,
        post=ACTORS,
        form={"first": "Strength", "difficulty": 6, "purpose": Text("The door"), "way": "dice"},
        reads=("first", "second", "difficulty", "willpower", "tool", "rolled", "before"),
    ),
    Route("beast", ("hothead",), get=READERS, reads=("before",)),
    Route("provoke", ("hothead",), post=ACTORS, form={"peril": "rage", "cause": "Harassment"}),
    Route(
        "provoke_otherwise",
        ("hothead",),
        get=ACTORS,
        post=ACTORS,
        form={"peril": "fear", "cause": Text("A flare"), "level": 6},
    ),
    Route("steer_frenzy", ("hothead",), post=ACTORS),
    Route("end_affliction", ("hothead", "frenzy"), post=ACTORS),
    Route("wassail", ("husk",), post=STORYTELLER),
    Route(
        "note_sin",
        ("hothead",),
        get=ACTORS,
        post=ACTORS,
        form={"level": 7, "what": Text("Took a coat")},
    ),
    Route("trigger_derangement", ("hothead",), post=ACTORS, form={"name": "Paranoia"}),
    Storytellers("derange", ("hothead",), form={"name": Text("Fugue"), **WHY}),
    Route("sins", get=STAFF, reads=("q", "page")),
    Route(
        "trial", ("provocation",), get=READERS, post=ACTORS, form={"way": "dice"}, reads=("will",)
    ),
    Route("trial_move", ("provocation",), post=ACTORS, form={"move": "yield"}),
    Route(
        "trial_move",
        ("sin",),
        case="call",
        post=SCENE_RUNNERS,
        told_no=OWNER,
        form={"move": "call"},
    ),
    Storytellers("trial_ruling", ("sin",), form=WHY),
    Storytellers("trial_mark", ("botched_sin",), form={"name": Text("Fugue")}),
    Storytellers("begin_diablerie", ("hothead",), form={"victim": "Second sleeper", **WHY}),
    Route("diablerie", ("draining",), get=STAFF, post=STORYTELLER, form={"way": "drain"}),
    Storytellers("diablerie_elder", ("drained",), form={"effect": Text("A voice"), "nights": 9}),
    Route("diablerie_texts", ("drained",), post=STORYTELLER, form={"discipline": "Thaumaturgy"}),
]
SECRETS = {"sin": READERS, "roll": READERS, "victim": STAFF}
TRAITS = {"Humanity": 8, "Conscience": 3, "Self-Control": 3, "Courage": 3, "Strength": 4}


def _sleeper(house, name):
    sleeper = house.character(name, player=None, revealed=False, traits={"Thaumaturgy": 2})
    set_state(house.storyteller, sleeper, State.TORPOR, seen="in_play", reason="Old")
    return sleeper


def furnish(house):
    """The owner has a second character for these, so that Ada's sheet stays as it was."""
    teller, owner = house.storyteller, house.owner
    her = house.hothead = house.character(f"Hothead{MARKUP}", traits=TRAITS, revealed=False)
    make_roll(owner, her, Ask("Strength"), NINES, purpose=mark("roll") + MARKUP)
    house.sin = sins.note_sin(owner, her, 7, mark("sin") + MARKUP)
    house.botched_sin = sins.note_sin(owner, her, 5, MARKUP)
    trials.make_test(teller, house.botched_sin, Hand(real_faces=[1, 2, 2]))
    for name in ("Paranoia", f"Odd{MARKUP}"):
        derangements.derange(teller, her, name, reason=MARKUP)
    trials.give_in(owner, frenzy.provoke(owner, her, Peril.RAGE, "Taunts"))
    house.frenzy = Condition.objects.get(character=her, kind=FRENZY)
    house.provocation = frenzy.provoke(owner, her, Peril.FEAR, MARKUP, level=5)
    house.husk = house.character("Husk", player=None, revealed=False)
    victim = _sleeper(house, mark("victim") + MARKUP)
    house.drained = diablerie.begin(teller, her, victim, reason=MARKUP)
    diablerie.drain(teller, house.drained, victim.blood)
    for _ in range(2):
        diablerie.contest(teller, house.drained, NINES)
    diablerie.add_elders_effect(teller, house.drained, MARKUP)
    leech = house.character("Leech", player=None, revealed=False, traits=TRAITS)
    house.draining = diablerie.begin(teller, leech, _sleeper(house, "First sleeper"), reason="Age")
    _sleeper(house, "Second sleeper")


def crowd(house):
    for n in range(30):
        make_roll(house.owner, house.hothead, Ask("Strength"), NINES)
        sins.note_sin(house.owner, house.hothead, 7 + n % 4, f"Sin {n}")
        derangements.derange(house.storyteller, house.hothead, f"Fear {n}", reason="Much")
        diablerie.add_elders_effect(house.storyteller, house.drained, f"Voice {n}")
