"""Spending blood on herself. `seen` is the price that the page showed."""

from dataclasses import dataclass

from chronicle.dice.rules import read
from chronicle.dice.source import Dice, roll
from chronicle.figures import counted, total
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.blood import rules
from sheets.blood.reading import BLUSH, BOOST, LINGERING, OFFSET, RESTED, STAKED, body_of, spender
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import flag_own
from sheets.conditions.services import begin, conditions_of, end, end_all
from sheets.models import Character, Condition

ROLLED_HEALING = "blood.heal_acting"


def _ready(entry: OpenEntry, member: Member, character: Character) -> tuple[Character, rules.Body]:
    character = spender(entry, member, character)
    return character, body_of(character, conditions_of(entry.chronicle, character))


def _pay(entry: OpenEntry, character: Character, price: rules.Price, seen: str | None) -> None:
    if price.obstacle:
        raise Refusal(price.obstacle)
    if seen not in (None, str(price)):
        raise Refusal(f"That now costs {price}. Nothing was spent; press again if she will pay it.")
    entry.add(character, "blood", -price.in_blood)
    entry.add(character, "willpower", -price.in_willpower)


def heal(member: Member, character: Character, kind: str, *, seen: str | None = None) -> None:
    with open_entry(member, "blood.heal", f"Healed {kind} damage") as entry:
        character, body = _ready(entry, member, character)
        book, night = entry.chronicle.book, entry.chronicle.night
        _pay(entry, character, rules.price_of_healing(book, body, kind), seen)
        entry.add(character, kind, -rules.levels_healed(book, body, kind))
        if rules.healing(book, kind).rest:
            # The earlier ones set this one's price.
            earlier = conditions_of(entry.chronicle, character).filter(kind=RESTED + kind)
            entry.rely_on_births(Condition, earlier.values_list("pk", flat=True))
            begin(entry, character, RESTED + kind, f"Rested to heal {kind} damage", until=night)


@dataclass(frozen=True)
class Attempt:
    faces: list[int]
    difficulty: int
    healed: bool


def heal_while_acting(
    member: Member,
    character: Character,
    kind: str,
    *,
    seen: tuple[int, int] | None = None,
    faces: list[int] | None = None,
    dice: Dice = roll,
) -> Attempt:
    """Here `seen` is the dice and the difficulty, and `faces` are those of real dice."""
    with open_entry(member, ROLLED_HEALING, "") as entry:
        character, body = _ready(entry, member, character)
        book = entry.chronicle.book
        pool = rules.healing_pool(book, body, kind)
        count, difficulty = total(pool.dice), total(pool.difficulty)
        if pool.obstacle:
            raise Refusal(pool.obstacle)
        if seen not in (None, (count, difficulty)):
            raise Refusal(f"The roll is now {counted(count, 'die', 'dice')} at {difficulty}.")
        if faces:
            if not member.runs_scenes:
                raise Refusal("Only staff enter the faces of real dice.")
            if len(faces) != count:
                raise Refusal(f"Give {counted(count, 'face')}, not {len(faces)}.")
            flag_own(entry, [character])
        thrown = list(faces or dice(count))
        healed = read(thrown, difficulty).successes > 0
        price = rules.price_of_healing(book, body, kind)
        if healed or book.blood.acting.wastes_blood:
            _pay(entry, character, price, None)
        # The line is kept even when nothing closed, so that the dice are.
        levels = rules.levels_healed(book, body, kind) if healed else 0
        entry.add(character, kind, -levels, detail={"faces": thrown, "difficulty": difficulty})
        shown = f"{'real dice' if faces else 'dice'} of {', '.join(map(str, thrown))}"
        outcome = "Healed" if healed else "Failed to heal"
        entry.record.title = f"{outcome} while acting, on {shown} at difficulty {difficulty}"
    return Attempt(thrown, difficulty, healed)


def raise_trait(
    member: Member, character: Character, name: str, *, seen: str | None = None
) -> None:
    with open_entry(member, "blood.raise", f"Raised {name} for the scene") as entry:
        character, body = _ready(entry, member, character)
        _pay(entry, character, rules.price_of_raising(entry.chronicle.book, body, name), seen)
        begin(entry, character, BOOST, f"{name} +1", trait=name[:60], amount=1, for_the_scene=True)


def blush(member: Member, character: Character, *, seen: str | None = None) -> None:
    with open_entry(member, "blood.blush", "Took on the blush of health") as entry:
        character, body = _ready(entry, member, character)
        _pay(entry, character, rules.price_of_blush(entry.chronicle.book, body), seen)
        begin(entry, character, BLUSH, "The blush of health", for_the_scene=True)


def seem_alive(member: Member, character: Character, *, seen: str | None = None) -> None:
    with open_entry(member, "blood.offset", "Spent blood to seem alive") as entry:
        character, body = _ready(entry, member, character)
        _pay(entry, character, rules.price_of_offset(entry.chronicle.book, body), seen)
        begin(entry, character, OFFSET, "A Trait won back with mortals", for_the_scene=True)


def pay_for_discipline(member: Member, character: Character, name: str) -> None:
    with open_entry(member, "blood.discipline", f"Spent blood on {name}") as entry:
        character, body = _ready(entry, member, character)
        _pay(entry, character, rules.price_of_discipline(body, name), None)


def end_scene(member: Member, character: Character) -> None:
    with open_entry(member, "blood.end_scene", "Ended the scene") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        passing = conditions_of(entry.chronicle, character).filter(for_the_scene=True)
        if not passing.exists():
            raise Refusal(f"Nothing about {character} ends with the scene.")
        end_all(entry, passing)


def clear_carried(
    member: Member, condition: Condition, *, reason: str, staff_note: str = ""
) -> None:
    title = "The stake was drawn" if condition.kind == STAKED else "Ended what the blood carried"
    with open_entry(member, "blood.clear", title, reason=reason, staff_note=staff_note) as entry:
        condition = entry.load(condition)
        if not member.runs_scenes or condition.kind not in LINGERING:
            raise Refusal("Only staff end this early.")
        if not condition.active:
            raise Refusal("That has already ended.")
        entry.record.override = True
        flag_own(entry, [condition.character])
        end(entry, condition)
