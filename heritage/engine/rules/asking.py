"""The pending choice in words, addressed to the player who has to make it."""

from collections.abc import Sequence

from chronicle.figures import counted
from heritage.cards.rules.kinds import Box
from heritage.engine.rules.bloodline import joins_as_ally
from heritage.engine.rules.counting import amount
from heritage.engine.rules.naming import court_name, faction_name, title_of
from heritage.engine.rules.schemes import is_cost
from heritage.engine.rules.state import ONLY, SKIP, State, Task

# For a choice among characters, and for one whose characters are settled.
ON_CHARACTERS = {
    "pick": ("Whom do you choose?", "Choose {whom}?"),
    "distribute": ("Who gains {n} Power?", "Put {n} Power on {whom}?"),
    "steal": ("From whom do you steal {n} Power?", "Steal {n} Power from {whom}?"),
    "drain": ("Who loses {n} Power?", "Remove {n} Power from {whom}?"),
    "infamy": ("Who gains {n} Infamy?", "Put {n} Infamy on {whom}?"),
    "absolve": ("Who sheds {n} Infamy?", "Remove {n} Infamy from {whom}?"),
    "torpor": ("Who falls into torpor?", "Send {whom} into torpor?"),
    "wake": ("Who wakes from torpor?", "Wake {whom}?"),
    "exhaust": ("Who is exhausted?", "Exhaust {whom}?"),
    "ready": ("Who may lead a coterie again?", "Ready {whom}?"),
    "activate": ("Who acts on the battlegrounds again?", "Activate {whom}?"),
}
QUESTIONS = {
    "bid": "How much of your leader's Power do you bid, to choose a clan sooner?",
    "clan": "Which clan do you take up?",
    "status": "Who gains status?",
    "boon": "Which boon does {that} gain?",
    "reserve": "Whom do you reserve?",
    "bury": "Who goes under the deck?",
    "hasten": "Who moves to the right-hand end of the row?",
    "summon": "Whom do you bring from the deck into the row?",
    "foresee": "Look at the top of the deck?",
    "shuffle": "Deal the row again?",
    "recruit": "Whom do you recruit, and under whom?",
    "name": "Which rival do you single out?",
    "spot": "Which of the leading rivals do you single out?",
    "draw": "Draw {schemes}?",
    "look": "Look at the schemes that {rival} holds?",
    "discard": "Which scheme must {rival} discard?",
    "forget": "Make {rival} discard at random?",
    "compel": "Whom must {rival} recruit next?",
    "forbid": "Forbid {rival} to scheme next turn?",
    "cancel": "Prevent it?",
    "marker": "Which way does the marker move by {n}?",
    "resist": "Resist the Beast?",
    "tempt": "Make {rival} give way to the Beast?",
    "flip": "Flip your token on The Beast Within?",
}
TRIGGERS = {
    "steal": "is about to steal Power from {that}",
    "drain": "is about to drain Power from {that}",
    "infamy": "is about to put Infamy on {that}",
    "torpor": "is about to send {that} into torpor",
    "exhaust": "is about to exhaust {that}",
    "recruit": "has recruited {that}",
    "scheme": "has enacted a scheme, led by {that}",
    "mission": "has fulfilled a mission",
}
DECLINING = {
    "envoy": "Move no envoy",
    "oust": "Leave them be",
    "react": "Let it pass",
    "status": "Nobody",
    "pay": "Do not pay",
}


def question(box: Box, state: State, names: Sequence[str]) -> str:
    """Empty if nothing is pending."""
    if not state.pending:
        return ""
    task = state.pending[-1]
    cause = "" if task.cause == task.that else title_of(box, state, task.cause)
    asked = _asked(box, state, task, "" if task.rival is None else names[task.rival])
    return f"{cause}: {asked[0].lower()}{asked[1:]}" if cause else asked


def _asked(box: Box, state: State, task: Task, rival: str) -> str:
    verb, n, that = task.effect.do, amount(box, state, task), title_of(box, state, task.that)
    match verb:
        case "react":
            return f"{rival} {TRIGGERS[task.about].format(that=that)}. Do you answer?"
        case "pay" if n > 1:
            return f"Who pays the next of the {n} Power that you owe?"
        case "pay":
            return "Who pays 1 Power?" if n else "Go ahead, at no cost?"
        case "envoy":
            whose = f"an envoy of {faction_name(task.about)}" if task.about else "an envoy"
            return f"Where do you send {whose}?"
        case "oust":
            return f"Whose envoy at {court_name(task.about)} is removed from the game?"
    if verb in ON_CHARACTERS:
        whom = _settled(box, state, task)
        return ON_CHARACTERS[verb][bool(whom)].format(n=n, whom=whom)
    return QUESTIONS[verb].format(n=n, that=that, rival=rival, schemes=counted(n, "scheme"))


def _settled(box: Box, state: State, task: Task) -> str:
    """Whom an effect is on, if that is not hers to choose."""
    if task.effect.each:
        return "each of them"
    card = {"self": task.source, "that": task.that}.get(task.effect.who.side, "")
    return title_of(box, state, card)


def option_label(box: Box, state: State, option: str, names: Sequence[str]) -> str:
    task = state.pending[-1]
    verb, parts = task.effect.do, option.split(":")
    titles = [title_of(box, state, part) for part in parts]
    if option == SKIP:
        return DECLINING.get(verb, "No, and stop here" if is_cost(task.effect) else "No, go on")
    if option == ONLY or (verb in ON_CHARACTERS and _settled(box, state, task)):
        return "Yes"
    match verb:
        case "bid":
            return f"{option} Power" if int(option) else "Nothing"
        case "clan":
            return box.clans[option].name
        case "name" | "spot":
            return names[int(option)]
        case "marker":
            return f"Toward the {option} clans"
        case "envoy":
            way = f"rom {court_name(parts[1])} to {court_name(parts[2])}"
            return f"F{way}" if task.about else f"An envoy of {faction_name(parts[0])}, f{way}"
        case "oust":
            return f"An envoy of {faction_name(option)}"
        case "react":
            return f"{titles[0]}, led by {titles[1]}"
        case "recruit":
            ally = joins_as_ally(state, state.seats[task.seat], parts[0])
            return f"{titles[0]}, as {'an ally' if ally else 'a childe'} of {titles[1]}"
        case "status":
            return f"{'Give a boon to' if option in state.ancillae else 'Elevate'} {titles[0]}"
    if verb == "pay" or verb in ON_CHARACTERS:
        owner, kin = state.find(option)
        notes = [names[owner]] if owner != task.seat else []
        notes += [f"{n} {word}" for n, word in ((kin.power, "Power"), (kin.infamy, "Infamy")) if n]
        return f"{titles[0]} ({', '.join(notes)})" if notes else titles[0]
    return titles[0]
