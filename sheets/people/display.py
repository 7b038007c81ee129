"""The People tab: each Background, with its names."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from chronicle.models import Chronicle
from sheets.characters.reading import traits_of
from sheets.models import Character
from sheets.people import rules
from sheets.people.models import Person
from sheets.people.reading import people_of, slipped, why_slipped
from sheets.traits.display import marks


@dataclass(frozen=True)
class Face:
    person: Person
    weightless: bool
    trouble: str


@dataclass(frozen=True)
class Circle:
    shape: rules.Shape
    dots: int
    drawn: SafeString
    vessels: int | None
    unnamed: int
    faces: list[Face]
    # False once a house rule has stopped asking for this Background's names.
    open: bool


def circles(chronicle: Chronicle, character: Character) -> list[Circle]:
    book, traits = chronicle.book, traits_of(character)
    people = list(people_of(chronicle).filter(character=character))
    lost = set(slipped(chronicle).filter(character=character).values_list("pk", flat=True))
    asked = rules.shapes(book)
    found = []
    for name in dict.fromkeys([*asked, *(person.background for person in people)]):
        shape = asked.get(name) or rules.Shape(name, named=True, grounded=False, held=False)
        dots = traits.get(("backgrounds", name), 0)
        room = rules.room(book, name, dots)
        faces = [
            Face(person, place >= room, why_slipped(person) if person.pk in lost else "")
            for place, person in enumerate(p for p in people if p.background == name)
        ]
        unnamed = rules.unnamed(book, shape, dots, len(faces)) if name in asked else 0
        drawn, vessels = marks(dots, max(dots, 5), "dots"), rules.vessels(book, name, dots)
        found.append(Circle(shape, dots, drawn, vessels, unnamed, faces, name in asked))
    return sorted(found, key=lambda circle: not (circle.dots or circle.faces))
