"""Naming her people, and keeping hold of them."""

from dataclasses import asdict, dataclass
from typing import Any

from chronicle.figures import dollars
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.blood.ghouls import ON_HER_LIST, let_go, make_ghoul
from sheets.blood.models import Ghoul, Keeping
from sheets.characters.reading import may_play, refuse_unless, traits_of
from sheets.characters.staff import tell_player
from sheets.models import Character, Upkeep
from sheets.people.models import Hold, Person
from sheets.people.rules import shapes

MOST = 120
WORDS = ("name", "met", "gets", "stops", "ground")


@dataclass(frozen=True)
class Card:
    name: str
    met: str = ""
    gets: str = ""
    stops: str = ""
    ground: str = ""
    hold: str = ""
    salary: int | None = None
    discipline: str = ""


def card_of(person: Person) -> dict[str, Any]:
    salary = person.upkeep.monthly if person.upkeep else None
    words = {field: getattr(person, field) for field in (*WORDS, "hold", "discipline")}
    return asdict(Card(**words, salary=salary or None))


def name_person(member: Member, character: Character, background: str, card: Card) -> Person:
    with open_entry(member, "people.name", f"Put a name to {background}") as entry:
        character = entry.load(character)
        refuse_unless(may_play(member, character), character)
        _check(entry, character, background, card)
        if Person.objects.filter(character=character, active=True).count() >= MOST:
            raise Refusal(f"A sheet holds at most {MOST} names. Part with one first.")
        words = {field: getattr(card, field) for field in WORDS}
        person = entry.create(Person(character=character, background=background, **words))
        _hold(entry, member, person, card)
        tell_player(member, character, f"{character}'s {background}: {person} was added.")
    return person


def change_person(member: Member, person: Person, card: Card, *, seen: dict[str, Any]) -> None:
    with open_entry(member, "people.change", f"Changed her {person.background}") as entry:
        person, character = _load(entry, member, person)
        if card_of(person) != seen:
            raise Refusal(f"{person} was changed while you were editing. Reload the page.")
        _check(entry, character, person.background, card, person)
        entry.rely_on_births(Person, [person.pk])
        # Where a Background is only ground, its fief is chosen on the map and not on this card.
        named = shapes(entry.chronicle.book)[person.background].named
        for field in WORDS if named else ("name",):
            entry.set(person, field, getattr(card, field))
        _hold(entry, member, person, card)
        if entry.characters:
            tell_player(member, character, f"{character}'s {person.background}: {person} changed.")


def part_with(member: Member, person: Person, *, reason: str) -> None:
    title = f"Parted with some of her {person.background}"
    with open_entry(member, "people.part", title, reason=reason) as entry:
        person, character = _load(entry, member, person)
        dismiss(entry, person)
        tell_player(member, character, f"{character} has lost {person}: {reason}")


def dismiss(entry: OpenEntry, person: Person) -> None:
    _stop_salary(entry, person)
    _stop_vitae(entry, person)
    entry.set(person, "active", False)


def _load(entry: OpenEntry, member: Member, person: Person) -> tuple[Person, Character]:
    person = entry.load(person)
    character = entry.load(person.character)
    refuse_unless(may_play(member, character), character)
    if not person.active:
        raise Refusal(f"{person} is no longer hers.")
    return person, character


def _check(
    entry: OpenEntry, character: Character, background: str, card: Card, was: Person | None = None
) -> None:
    shape = shapes(entry.chronicle.book).get(background)
    if not shape:
        raise Refusal(f"{background} has no names in this chronicle.")
    if shape.named and not (card.met and card.gets and card.stops):
        raise Refusal("Say where she met them, what they get, and what would make them stop.")
    if shape.named and shape.grounded and not card.ground:
        raise Refusal(f"{background} is tied to particular ground. Name it.")
    if card.hold not in (Hold.values if shape.held else [""]):
        raise Refusal("A Retainer, and nobody else, is held by salary, vitae or a Discipline.")
    same = Person.objects.filter(character=character, background=background, active=True)
    if same.filter(name__iexact=card.name).exclude(pk=was.pk if was else 0).exists():
        raise Refusal(f"{card.name} is already among her {background}.")


def _hold(entry: OpenEntry, member: Member, person: Person, card: Card) -> None:
    if card.hold == Hold.DISCIPLINE:
        if ("disciplines", card.discipline) not in traits_of(person.character):
            raise Refusal("Choose a Discipline that she has, or another hold.")
        entry.set(person, "discipline", card.discipline)
    else:
        entry.set(person, "discipline", "")
    if card.hold != Hold.SALARY:
        _stop_salary(entry, person)
    elif entry.chronicle.has_holdings:
        _pay_salary(entry, person, card.salary or 0)
    if card.hold == Hold.VITAE:
        _give_vitae(entry, member, person)
    else:
        _stop_vitae(entry, person)
    entry.set(person, "hold", card.hold)


def _pay_salary(entry: OpenEntry, person: Person, monthly: int) -> None:
    line = entry.load(person.upkeep) if person.upkeep else None
    least, name = entry.chronicle.book.people.least_salary * 100, f"Salary: {person}"[:60]
    # A lower figure that a storyteller set on the line stands.
    if monthly < least and not (line and monthly and line.monthly == monthly):
        raise Refusal(f"A salary is at least {dollars(least)} a month.")
    if line:
        entry.set(line, "name", name)
        entry.set(line, "monthly", monthly)
    else:
        line = entry.create(Upkeep(character=person.character, name=name, monthly=monthly))
        entry.set(person, "upkeep_id", line.pk)


def _stop_salary(entry: OpenEntry, person: Person) -> None:
    if person.upkeep:
        entry.set(entry.load(person.upkeep), "monthly", 0)


def _ghoul_of(entry: OpenEntry, person: Person) -> Ghoul | None:
    ghoul = entry.load(person.ghoul) if person.ghoul else None
    return ghoul if ghoul and ghoul.state in ON_HER_LIST else None


def _give_vitae(entry: OpenEntry, member: Member, person: Person) -> None:
    # She may already keep this person as a ghoul, whose month then runs on.
    kept = Ghoul.objects.filter(
        domitor=person.character, name__iexact=person.name, state__in=ON_HER_LIST
    )
    ghoul = _ghoul_of(entry, person) or kept.first()
    if ghoul:
        entry.rely_on_births(Ghoul, [ghoul.pk])
        entry.set(entry.load(ghoul), "name", person.name)
    else:
        ghoul = make_ghoul(member, person.character, person.name, scene="")
    entry.set(person, "ghoul_id", ghoul.pk)


def _stop_vitae(entry: OpenEntry, person: Person) -> None:
    if person.hold == Hold.VITAE and (ghoul := _ghoul_of(entry, person)):
        let_go(entry, [ghoul], Keeping.RELEASED)
