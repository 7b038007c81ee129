"""Taking in a cargo's sheets: making characters, and bringing known ones up to date."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from chronicle.figures import counted, plain
from chronicle.journal.display import NOTHING, value_text
from chronicle.journal.tracking import encode
from chronicle.web.forms import tidy
from desk.imports import fitting
from desk.imports.arrival import KIND, Arrival, match
from desk.imports.cargo import Cargo
from desk.imports.experience import Histories
from desk.imports.merging import UNKNOWN
from desk.imports.models import Baseline, Import
from desk.imports.players import Players
from desk.imports.remarks import take_remarks
from desk.imports.run import Run, folded
from desk.imports.seats import influence_is_held, lift_seat_limits
from sheets.characters.models import GONE
from sheets.characters.rules import TraitKey, income_rating, willpower_max
from sheets.models import Character, Coterie, Creature, State, Trait, Upkeep
from sheets.purse.rules import lifestyle
from sheets.seats.rules import GROUP as INFLUENCE
from sheets.seats.rules import Holding, edited
from sheets.seats.services import reseat
from sheets.states.services import leave_play
from sheets.vitals.services import blood_limit

# These get lines of their own: Status is audited as Status, and an undo takes the rest back.
AFTER_BIRTH = ("acknowledged", "purse", "willpower")
WOUNDS = ("aggravated", "lethal", "bashing")
Held = dict[TraitKey, Trait]


def take_sheets(run: Run, source: Import, cargo: Cargo, report: Callable[[int], None]) -> None:
    """`report` is told how many sheets are done."""
    entry, had_influence = run.entry, influence_is_held(run)
    arrivals = list(match(run, cargo.sheets))
    known = {each.character.pk: each.character.state for each in arrivals if not each.is_new}
    held: defaultdict[int, Held] = defaultdict(dict)
    for row in Trait.objects.filter(character__in=known):
        row.chronicle = run.chronicle
        held[row.character_id][row.group, folded(row.name)] = row
    players, histories = Players(run, source), Histories(run, known)
    coteries = {folded(each.name): each for each in Coterie.rows_of(run.chronicle.pk)}
    _make(run, [each for each in arrivals if each.is_new])
    for arrival in reversed(arrivals):
        # Last, so that a name which the file repeats means the first who bears it.
        run.call(arrival.sheet.name, arrival.character)
    with entry.routine():
        for done, arrival in enumerate(arrivals):
            report(done)
            arrival.seen = not run.is_new(KIND, arrival.fingerprint())
            hers = held[arrival.character.pk]
            _take_traits(arrival, hers)
            _take_details(arrival, hers)
            _take_coterie(arrival, coteries)
            players.take(arrival)
            histories.take(arrival)
        entry.create_all([_upkeep(each) for each in arrivals if each.is_new])
    for arrival in arrivals:
        if not arrival.is_new:
            _follow_state(arrival, known[arrival.character.pk])
    players.finish(cargo.players)
    take_remarks(run, source, arrivals)
    Baseline.objects.bulk_create(
        Baseline(source=source, character=each.character, said=each.said)
        for each in arrivals
        if each.said != each.before
    )
    for arrival in arrivals:
        _tell(arrival)
    if not had_influence and influence_is_held(run):
        lift_seat_limits(run)


def _make(run: Run, arrivals: Sequence[Arrival]) -> None:
    book = run.chronicle.book
    for arrival in arrivals:
        character = arrival.character
        _fit_vitals(arrival, arrival.traits)
        for name, value in arrival.details.items():
            if name not in AFTER_BIRTH:
                setattr(character, name, value)
        if character.is_vampire and not character.generation and book.has.generation:
            character.generation = book.characters.usual_generation
            arrival.note(f"She has no generation, so she was given {character.generation}.")
        if "blood" not in arrival.details:
            character.blood = blood_limit(book, character, arrival.traits)
        if "announced" not in arrival.details:
            character.announced = character.is_gone
        if character.state == State.TORPOR and not character.torpor_since:
            character.torpor_since = run.chronicle.night
    run.entry.create_all([each.character for each in arrivals])


def _fit_vitals(arrival: Arrival, traits: Mapping[TraitKey, int]) -> None:
    """Traits may pass their caps, but the rest of the game counts on these being possible."""
    details, character, book = arrival.details, arrival.character, arrival.run.chronicle.book
    kind = details.get("kind", character.kind)
    if kind not in book.words.kinds:
        details["kind"] = Creature.MORTAL.value
        arrival.note(f"This rulebook has no {kind}s, so she is a {book.words.kinds['mortal']}.")
    if not book.has.generation and details.pop("generation", None):
        arrival.note("This rulebook has no generations, so hers is left out.")
    if not book.has.vitae and details.get("state") == State.TORPOR:
        details["state"] = State.AWAY.value
        arrival.note("This rulebook has no torpor, so she is marked away.")
    if kind != Creature.VAMPIRE:
        details.pop("generation", None)
        if details.get("state") == State.TORPOR:
            details["state"] = State.AWAY.value
            arrival.note("Only a vampire falls into torpor, so she is marked away.")
    she = Character(kind=kind, generation=details.get("generation", character.generation))
    limits = {"blood": blood_limit(book, she, traits), "willpower": willpower_max(book, traits)}
    room = len(book.health)
    for name in WOUNDS:
        limits[name] = room
        room -= min(room, details.get(name, getattr(character, name)))
    for name, most in limits.items():
        if details.get(name, 0) > most:
            label = Character.tracked[name].label
            arrival.note(f"{label} {details[name]} is more than she can hold: taken as {most}.")
            details[name] = most


def _take_details(arrival: Arrival, held: Held) -> None:
    entry, character = arrival.run.entry, arrival.character
    book = arrival.run.chronicle.book
    traits = {(row.group, row.name): row.rating for row in held.values()}
    willpower = willpower_max(book, traits)
    _fit_vitals(arrival, traits)
    if arrival.is_new and "willpower" not in arrival.details:
        entry.set(character, "willpower", willpower)
    for name, value in arrival.details.items():
        ours, theirs = encode(getattr(character, name)), encode(value)
        if name == "acknowledged" and ours and not theirs and character.acknowledgment_recorded:
            arrival.note("The court Acknowledged her. Strip that on her Status page.")
            continue
        words = _worded(name, ours), _worded(name, theirs)
        label = Character.tracked[name].label
        if arrival.takes(name, label, ours, theirs, words=words, blank=ours in ("", None)):
            entry.set(character, name, value)
    if arrival.changes:
        if character.is_vampire and not character.generation and book.has.generation:
            entry.set(character, "generation", book.characters.usual_generation)
        entry.set(character, "blood", min(character.blood, blood_limit(book, character, traits)))
        entry.set(character, "willpower", min(character.willpower, willpower))


def _worded(name: str, stored: object) -> str:
    text = value_text(Character.subject, name, stored)
    return "blank" if text == NOTHING else text


def _take_traits(arrival: Arrival, held: Held) -> None:
    run, character, whole = arrival.run, arrival.character, arrival.sheet.whole_groups
    wanted = {key: (row.name, 0) for key, row in held.items() if key[0] in whole}
    wanted |= {(group, folded(name)): (name, n) for (group, name), n in arrival.traits.items()}
    for group in () if arrival.is_new else sorted(arrival.sheet.totals_only):
        hers = {key: row.rating for key, row in held.items() if key[0] == group and row.rating}
        given = {key: n for key, (_, n) in wanted.items() if key[0] == group and n}
        here, there = sum(hers.values()), sum(given.values())
        # A bare total never replaces Traits that have names.
        if here == there or hers.keys() - given.keys():
            wanted = {key: each for key, each in wanted.items() if key[0] != group}
            if here != there:
                arrival.note(f"She keeps her {here} {group} Traits. The file says only {there}.")
    whole_before, new = arrival.before.get("whole", ()), []
    for (group, plain_name), (name, dots) in wanted.items():
        row = held.get((group, plain_name))
        ours = row.rating if row else 0
        if row and dots < min(ours, row.recorded):
            arrival.note(f"She keeps {name}, which she holds by an act of the court.")
            continue
        if not arrival.takes(
            f"{group}/{plain_name}",
            f"{name} ({run.chronicle.book.group[group].title})",
            ours,
            dots,
            words=(str(ours), str(dots)),
            blank=not row,
            unsaid=0 if group in whole_before else UNKNOWN,
        ):
            continue
        if not row:
            row = Trait(chronicle=run.chronicle, character=character, group=group, name=name)
            row.rating, held[group, plain_name] = dots, row
            new.append(row)
            continue
        run.entry.set(row, "rating", dots)
        if group == INFLUENCE and row.earned:
            was = Holding(character.pk, name, ours, row.earned)
            run.entry.set(row, "earned", edited(was, dots).earned)
    run.entry.create_all(new)
    if not arrival.differs:
        arrival.said["whole"] = sorted({*whole, *whole_before})


def _take_coterie(arrival: Arrival, coteries: dict[str, Coterie]) -> None:
    if arrival.sheet.coterie is None:
        return
    run, character, whole = arrival.run, arrival.character, tidy(arrival.sheet.coterie)
    name = fitting.cut(whole, fitting.NAME_LENGTH)
    if name != whole:
        arrival.note(f"Her coterie's name was cut to “{name}”.")
    ours = next((each.name for each in coteries.values() if each.pk == character.coterie_id), "")
    words = ours or "none", name or "none"
    if arrival.takes("coterie", "Coterie", folded(ours), folded(name), words=words, blank=not ours):
        if name and folded(name) not in coteries:
            coteries[folded(name)] = run.entry.create(Coterie(name=name))
            run.added("Coteries", name)
        run.entry.set(character, "coterie_id", coteries[folded(name)].pk if name else None)


def _upkeep(arrival: Arrival) -> Upkeep:
    book = arrival.run.chronicle.book
    monthly = lifestyle(book, income_rating(book, arrival.traits))
    return Upkeep(character=arrival.character, name="Lifestyle", monthly=monthly)


def _follow_state(arrival: Arrival, was: str) -> None:
    entry, character = arrival.run.entry, arrival.character
    if character.state == was:
        return
    asleep = character.state == State.TORPOR
    entry.set(character, "torpor_since", entry.chronicle.night if asleep else None)
    if character.is_gone:
        leave_play(entry, character)
    elif was in GONE:
        entry.set(character, "announced", False)
        if lost := reseat(entry, character):
            arrival.note(lost)


def _tell(arrival: Arrival) -> None:
    run, her = arrival.run, arrival.character
    if arrival.is_new:
        about = [
            her.clan if her.is_vampire else run.chronicle.book.words.kinds[her.kind].title(),
            "" if her.state == State.IN_PLAY else her.get_state_display(),
            counted(sum(map(bool, arrival.traits.values())), "trait"),
            f"{plain(her.xp_unspent)} of {plain(her.xp_earned)} XP unspent"
            if run.chronicle.book.karma.uses_xp
            else "",
        ]
        run.added(KIND, her.name, " · ".join(filter(None, about)))
    elif arrival.changes:
        run.changed(KIND, her.name, "; ".join(arrival.changes))
    elif not arrival.differs:
        run.unchanged(KIND, her.name)
