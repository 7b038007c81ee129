"""A Grapevine file as a `Cargo`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from desk.grapevine import from_binary, from_xml, leftovers, lists, records, world
from desk.grapevine.characters import Person
from desk.grapevine.records import File, Record
from desk.grapevine.unpacking import Unpacking, brief
from desk.imports.cargo import Cargo

BINARY = (from_binary.GAME, from_binary.EXCHANGE, from_binary.MENU)
OLD_TEXT = re.compile(r'[\s"]*<-(Grapevine|Exchange File)', re.IGNORECASE)
ROOT = re.compile(r"<(!DOCTYPE\s+|\w+:)?grapevine", re.IGNORECASE)


def _opening(data: bytes) -> str:
    return from_xml.decode(data[:4096]).lstrip("\ufeff \t\r\n")


def recognises(data: bytes) -> bool:
    """By content alone. It claims the kinds that `read` refuses too, so that she is told why."""
    if data.startswith(BINARY):
        return True
    opening = _opening(data)
    return bool(OLD_TEXT.match(opening) or (opening.startswith("<") and ROOT.search(opening)))


def parse(data: bytes) -> File:
    if OLD_TEXT.match(_opening(data)):
        raise Refusal(f"This is a text file from Grapevine 2.3 or earlier. {records.SAVE_AGAIN}")
    if not recognises(data):
        raise Refusal("This is not a Grapevine game file or exchange file.")
    file = from_binary.parse(data) if data.startswith(BINARY) else from_xml.parse(data)
    records.check_size(file.root)
    return file


def _named(work: Unpacking, root: Record) -> Iterator[tuple[str, Record]]:
    """Every sheet under a name of its own, since all else refers to her by it."""
    people = [(work.name(each["name"]), each) for each in root.each(*records.TAKEN)]
    written = {name.casefold() for name, _ in people}
    seen: Counter[str] = Counter()
    for given, record in people:
        name = base = given or "Unnamed"
        seen[base.casefold()] += 1
        if seen[base.casefold()] > 1:
            while (name := f"{base} ({seen[base.casefold()]})").casefold() in written:
                seen[base.casefold()] += 1
        if name != given:
            why = "An earlier sheet has her name" if given else "She has no name in the open"
            work.skip(f"The name of {brief(name)}", f"{why}, so she is given this one.")
        yield name, record


def read(data: bytes, book: Rulebook, answers: Mapping[str, str]) -> Cargo:
    file = parse(data)
    if not lists.suits(book):
        raise Refusal(
            "Grapevine's sheets have named Traits, and this chronicle's have dots. "
            "Import the file into a chronicle that uses the Live rulebook."
        )
    work, root = Unpacking(file, book, answers), file.root
    leftovers.account_for(work, root)
    named = list(_named(work, root))
    people = [Person(work, record, name) for name, record in named]
    players = (work.name(player["name"]) for player in root.each("player"))
    return Cargo(
        what=file.what,
        sheets=[person.sheet for person in people],
        players=list(dict.fromkeys(filter(None, players))),
        debts=list(world.debts(work, named)),
        ties=[tie for person in people for tie in person.ties],
        things=list(world.things(work, root)),
        carried=[each for person in people for each in person.carried],
        evenings=list(world.evenings(work, root)),
        threads=list(world.threads(work, root)),
        hearsay=list(world.hearsay(work, root)),
        doings=list(world.doings(work, root)),
        skipped=work.skipped,
        assumed=work.assumed,
    )
