"""What she is asked: the pending choice, or what is left of her turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from chronicle.figures import counted, listed
from heritage.cards.rules.phrases import WORDS
from heritage.cards.rules.vocabulary import FACTIONS
from heritage.cards.rules.wording import text_of
from heritage.engine.rules import battlegrounds as boards
from heritage.engine.rules.naming import court_name
from heritage.engine.rules.state import ONLY, SKIP, Move, State
from heritage.engine.rules.telling import option_label, question
from heritage.table.recruiting import preview, sire_offer
from heritage.table.sitting import Offer, Sitting

HINTS = {
    "pay": "Power is a point wherever it lies, but rivals can steal it from where it is piled.",
    "bid": "Each Power is a point. Your bid is spent, unless you are the last of a tie to choose.",
    "status": "This is for good: she keeps her name and abilities in every later game.",
}


@dataclass(frozen=True)
class Fork:
    """One step of a choice that has too many options to list."""

    label: str
    gems: Sequence[str] = ()
    note: str = ""
    # Names the step that follows, if `forks` is one.
    then: str = ""
    forks: Sequence["Fork"] = ()
    offers: Sequence[Offer] = ()


@dataclass(frozen=True)
class Prompt:
    verb: str
    question: str
    hint: str
    body: Fork
    decline: Offer | None
    # Whether any answer elevates someone, who then needs a name.
    naming: bool


@dataclass(frozen=True)
class Duty:
    name: str
    anchor: str
    note: str
    open: bool = False


def duties(at: Sitting) -> list[Duty]:
    state = at.state

    def ready(*kinds: str) -> int:
        return len({move.what for move in at.moves if move.do in kinds})

    must, schemes, missions = ready("recruit"), ready("scheme"), ready("claim", "fulfil")
    recruit = "You must" if must else "Done" if state.recruited else "Nobody to take"
    scheme = "Done" if state.schemed else "Forbidden" if at.seat.forbidden else "None ready"
    mission = "Done" if state.took_mission else "None ready"
    return [
        Duty("Recruit", "row", recruit, bool(must)),
        Duty("Scheme", "schemes", f"{schemes} ready" if schemes else scheme, bool(schemes)),
        Duty("Mission", "missions", f"{missions} ready" if missions else mission, bool(missions)),
    ]


def prompt(at: Sitting) -> Prompt | None:
    if not (at.state.pending and at.moves):
        return None
    task = at.state.pending[-1]
    verb, moves = task.effect.do, [move for move in at.moves if move.what != SKIP]
    if verb == "envoy":
        body = _journeys(at, moves)
    elif verb == "recruit":
        body = _placings(at, moves)
    else:
        body = Fork("", offers=[_offer(at, verb, move) for move in moves])
    scheme = at.box.schemes.get(task.cause)
    skip = Move("choose", SKIP)
    return Prompt(
        verb,
        question(at.box, at.state, at.names),
        text_of(scheme) if scheme else HINTS.get(verb, ""),
        body,
        _offer(at, verb, skip) if skip in at.moves else None,
        verb == "status" and any(move.what not in at.state.ancillae for move in moves),
    )


def _offer(at: Sitting, verb: str, move: Move) -> Offer:
    box, option = at.box, move.what
    offer = Offer(move, option_label(box, at.state, option, at.names))
    if option in (SKIP, ONLY):
        return offer
    match verb:
        case "clan":
            notes = [box.clans[option].blurb, *_raised(at, option)]
            return replace(offer, card=option, gems=at.gems(option), notes=notes)
        case "boon":
            return replace(offer, notes=[text_of(box.boons[option])])
        case "discard" | "react":
            scheme = box.schemes[option.partition(":")[0]]
            return replace(offer, notes=[text_of(scheme)], gems=scheme.needs)
        case "name" | "spot":
            seat = at.state.seats[int(option)]
            holds = f"{seat.power} Power, {seat.infamy} Infamy, {len(seat.hand)} in hand."
            return replace(offer, card=seat.clan, notes=[holds])
        case "marker":
            return replace(offer, gems=[option])
        case "oust":
            # Removing one of a minority changes no control, only how near it is to taking it.
            there = boards.envoys_at(at.state, at.state.pending[-1].about, option)
            return replace(
                offer, gems=[option], notes=[f"It has {there} there, and {_hers(at, option)}"]
            )
    if option not in box.people:
        return offer
    notes = []
    if verb == "status" and option not in at.state.ancillae:
        person = box.people[option]
        notes = [text_of(person), f"Unless you name her: {person.given_name or person.name}."]
    return at.picturing(option, move, offer.label, gems=at.gems(option), notes=notes)


def _raised(at: Sitting, clan: str) -> list[str]:
    """Its own vampires can sire for her, and those of other clans are only allies."""
    if not at.state.ancillae:
        return []
    n = sum(each.clan == clan for each in at.state.ancillae.values())
    return [f"It has raised {counted(n, 'vampire')} in this legacy."]


def _hers(at: Sitting, faction: str) -> str:
    n = sum(at.box.people[kin.card].origin == faction for kin in at.seat.line if not kin.torpid)
    return f"you have {counted(n, 'character')} of that colour."


def _grouped(moves: Sequence[Move], part: int) -> dict[str, list[Move]]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(move.what.split(":")[part], []).append(move)
    return groups


def _placings(at: Sitting, moves: Sequence[Move]) -> Fork:
    forks = [
        Fork(
            at.title(card),
            at.gems(card),
            " ".join(line for _, line in preview(at, card, 0)[1:]),
            offers=[sire_offer(at, move, *move.what.split(":")) for move in hers],
        )
        for card, hers in _grouped(moves, 0).items()
    ]
    return Fork("", then="Recruit", forks=forks)


def _journeys(at: Sitting, moves: Sequence[Move]) -> Fork:
    factions = []
    for faction, theirs in _grouped(moves, 0).items():
        starts = [
            Fork(
                f"{court_name(start)} ({boards.envoys_at(at.state, start, faction)})",
                offers=_best_first(at, leaving),
            )
            for start, leaving in sorted(_grouped(theirs, 1).items(), key=_fullest(at, faction))
        ]
        factions.append(
            Fork("", [faction], f"{WORDS[faction]}: {_hers(at, faction)}", "From", starts)
        )
    return factions[0] if len(factions) == 1 else Fork("", then="Whose envoy", forks=factions)


def _fullest(at: Sitting, faction: str) -> Callable[[tuple[str, object]], int]:
    return lambda group: -boards.envoys_at(at.state, group[0], faction)


def _best_first(at: Sitting, moves: Sequence[Move]) -> list[Offer]:
    """By her score, and then by the courts that the envoy's faction would control."""
    ranked = []
    for move in moves:
        faction, start, end = move.what.split(":")
        after = at.state.copy()
        boards.add_envoy(after, start, faction, -1)
        boards.add_envoy(after, end, faction, 1)
        ranked.append((_journey(at, move, after), boards.controlled(after)[faction]))
    return [offer for offer, _ in sorted(ranked, key=lambda each: (-each[0].gain, -each[1]))]


def _journey(at: Sitting, move: Move, after: State) -> Offer:
    _, start, end = move.what.split(":")
    note = f"{_rulers(after, end)} would control it."
    if boards.in_control(after.courts[start]) != boards.in_control(at.state.courts[start]):
        note += f" {_rulers(after, start)} would control {court_name(start)}."
    if (leading := boards.leading_factions(after)) != boards.leading_factions(at.state):
        note += f" {'All' if leading == FACTIONS else _factions(leading)} would lead."
    return Offer(move, f"To {court_name(end)}", [note], gain=at.gain(after))


def _rulers(state: State, court: str) -> str:
    return _factions(boards.in_control(state.courts[court]))


def _factions(factions: Sequence[str]) -> str:
    return listed([WORDS[each] for each in factions]) or "Nobody"
