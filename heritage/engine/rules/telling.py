"""The game in words: what happened, what is being asked, and what each answer means.

`names` are the players', by seat. All of it works from what `seen_by` and `events_for` leave.
"""

from collections.abc import Sequence

from chronicle.figures import counted, listed, plain
from heritage.cards.rules.kinds import Box
from heritage.engine.rules.asking import option_label, question
from heritage.engine.rules.naming import court_name, faction_name, title_of
from heritage.engine.rules.state import Event, State

__all__ = ["option_label", "question", "told"]

# In the past tense, so that a name may as well be "You". `card` and `other` are titles.
SENTENCES = {
    "recruit": "{seat} recruited {card}, as a childe of {other}.",
    "ally": "{seat} recruited {card}, as an ally of {other}.",
    "no_recruit": "{seat} had nobody to recruit.",
    "scheme": "{seat} started {card}, with {other} leading the coterie.",
    "react": "{seat} answered with {card}, with {other} leading the coterie.",
    "claim": "{seat} claimed {card}.",
    "fulfil": "{seat} fulfilled {card}.",
    "pick": "{seat} chose {card}.",
    "pay": "{card} paid {n} Power.",
    "distribute": "{card} gained {n} Power.",
    "steal": "{other} stole {n} Power from {card}.",
    "drain": "{card} lost {n} Power.",
    "infamy": "{card} gained {n} Infamy.",
    "absolve": "{card} shed {n} Infamy.",
    "torpor": "{card} fell into torpor.",
    "wake": "{card} woke from torpor.",
    "exhaust": "{card} was exhausted.",
    "ready": "{card} can lead a coterie again.",
    "activate": "{seat} activated {card}.",
    "boon": "{card} gained a boon: {other}.",
    "reserve": "{seat} reserved {card}.",
    "bury": "{seat} sent {card} under the deck.",
    "hasten": "{seat} moved {card} to the right-hand end of the row.",
    "summon": "{seat} brought {card} into the row, and {other} went under the deck.",
    "shuffle": "{seat} had the row dealt again.",
    "name": "{seat} singled out {rival}.",
    "discard": "{seat} made {rival} discard {card}.",
    "compel": "{seat} compelled {rival} to recruit {card} next.",
    "forbid": "{seat} forbade {rival} to scheme next turn.",
    "cancel": "{seat} shielded {card} from {rival}.",
    "turn": "Round {n}: the turn passed to {seat}.",
    "scored": "The last round is over. Each player may have one vampire gain status.",
    "over": "The game is over.",
    "disarm": "{seat} disarmed {card}.",
    "ask": "{seat} chose to be asked about {card}.",
}


def told(box: Box, state: State, event: Event, names: Sequence[str]) -> str:
    """Empty for what is not worth saying."""
    seat = "" if event.seat is None else names[event.seat]
    rival = "" if event.rival is None else names[event.rival]
    card, other = title_of(box, state, event.card), title_of(box, state, event.other)
    if sentence := SENTENCES.get(event.kind):
        return sentence.format(seat=seat, rival=rival, card=card, other=other, n=event.n)
    seen = listed([title_of(box, state, key) for key in event.seen], most=len(event.seen))
    match event.kind:
        case "bid":
            return f"{seat} bid {f'{event.n} Power' if event.n else 'nothing'} for first choice."
        case "clan":
            return f"{seat} took up the {box.clans[event.card].name}."
        case "elevate":
            return f"{seat} elevated {box.people[event.card].name}, known from now on as {card}."
        case "arm":
            return f"{seat} armed {card}{f', for {other} to lead' if other else ''}."
        case "draw":
            return f"{seat} drew {seen or counted(event.n, 'scheme')}."
        case "look" if not event.n:
            return f"{seat} found that {rival} held no schemes."
        case "look":
            return f"{seat} saw the {counted(event.n, 'scheme')} that {rival} held{_after(seen)}."
        case "foresee":
            top = "card" if event.n == 1 else f"{event.n} cards"
            return f"{seat} saw the top {top} of the deck{_after(seen)}."
    return _on_the_boards(event, seat)


def _after(seen: str) -> str:
    return f": {seen}" if seen else ""


def _on_the_boards(event: Event, seat: str) -> str:
    step = f"step {plain(event.n, signed=True)}"
    match event.kind, event.other:
        case "marker", rank:
            now = f"{abs(event.n)} {'high' if event.n > 0 else 'low'}" if event.n else "neutral"
            return f"The marker moved toward the {rank} clans, to {now}."
        case "strike", rank:
            gain = f"each of their characters gained {event.n} Power"
            return f"The {rank} clans struck: {gain}, and the marker went back to neutral."
        case "decisive", factions:
            if not factions or not event.n:
                return "A decisive moment came and went."
            leading = listed([faction_name(each) for each in factions.split()])
            return f"A decisive moment: each character of {leading} gained {event.n} Power."
        case "resist", "side":
            return f"{seat} resisted the Beast, and crossed to the light side."
        case "resist", how:
            rise = "held at" if how == "end" else "rose to"
            return f"{seat} resisted the Beast, and {rise} {step}."
        case "slip", "side":
            return f"{seat} gave way to the Beast, and crossed to the dark side."
        case "slip", how:
            fall = "stayed at" if how == "end" else "sank to"
            return f"{seat} gave way to the Beast, and {fall} {step}."
        case "flip", temper:
            return f"{seat} turned from {'cruel' if temper == 'calm' else 'calm'} to {temper}."
        case "envoy", journey:
            faction, start, end = journey.split(":")
            way = f"from {court_name(start)} to {court_name(end)}"
            return f"{seat} sent an envoy of {faction_name(faction)} {way}."
        case "oust", where:
            faction, court = where.split(":")
            return f"{seat} removed an envoy of {faction_name(faction)} at {court_name(court)}."
    return ""
