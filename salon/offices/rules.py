"""Who may hold an office, what its powers cost, and who goes before whom."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from chronicle.figures import Part, counted, listed, total
from chronicle.rulebooks.chapters.offices import Office, Power
from chronicle.rulebooks.schema import Rulebook

# What is left of an office that a house rule has since removed.
ABOLISHED = Office(precedence=99)
NO_OFFICE = 100
STRIPS = ("strip", "strip_temporary")
OVERRULABLE = (*STRIPS, "grant", "acknowledge", "restore")


def office_called(book: Rulebook, title: str) -> Office:
    return book.offices.titles.get(title, ABOLISHED)


def in_precedence(book: Rulebook, others: Iterable[str] = ()) -> list[str]:
    titles = {*book.offices.titles, *others}
    return sorted(titles, key=lambda title: (office_called(book, title).precedence, title))


def powers_of(book: Rulebook, title: str) -> dict[str, Power]:
    """Without a pool of temporary Status, the powers that only move it are left out."""
    idle = () if book.status.temporary else ("collect", "strip_temporary")
    powers = ((name, book.offices.powers[name]) for name in office_called(book, title).powers)
    return {name: power for name, power in powers if power.effect not in idle}


def power_called(book: Rulebook, name: str) -> str:
    """A power's name is a stored key, so it takes the chronicle's word only when it is shown."""
    usual = " in the clan"
    return name.removesuffix(usual) + book.words.put(usual) if name.endswith(usual) else name


def against_boons(book: Rulebook, title: str) -> str | None:
    """The name of this office's power over a broken boon, if it has one."""
    powers = powers_of(book, title).items()
    return next((name for name, power in powers if power.grounds == "broken_boon"), None)


def oversees(book: Rulebook, title: str, clan: str, other: str, other_clan: str) -> bool:
    in_reach = not office_called(book, title).by_clan or clan == other_clan
    return office_called(book, other).answers_to == title and in_reach


def may_dismiss(book: Rulebook, title: str, clan: str, other: str, other_clan: str) -> bool:
    """Whoever can fill a seat can empty it."""
    fills = [it.office for it in powers_of(book, title).values() if it.effect == "appoint"]
    return other in fills and (not office_called(book, title).by_clan or clan == other_clan)


@dataclass(frozen=True)
class Candidate:
    """Her public face, which is all that the court judges her by."""

    name: str
    acknowledged: bool
    claimed_clan: str
    offices: tuple[str, ...] = ()


def bars_to_office(book: Rulebook, title: str, clan: str, her: Candidate, taken: int) -> list[str]:
    office, broken = office_called(book, title), []
    if taken >= office.seats:
        seat = f"{clan} {title}".strip()
        broken.append(
            f"The office of {seat} has {counted(office.seats, 'seat')}, and none is free. "
            "A holder must leave it first."
        )
    if book.offices.needs_acknowledgment and not her.acknowledged:
        broken.append(f"Only the Acknowledged hold office, and {her.name} is not.")
    if book.offices.one_office_each and her.offices:
        broken.append(
            f"Nobody holds two offices, and {her.name} is {listed(her.offices)}. "
            "She must leave that first."
        )
    if office.by_clan and her.claimed_clan.casefold() != clan.casefold():
        broken.append(f"{her.name} does not claim to be {clan}.")
    return broken


def bars_to_target(
    book: Rulebook, title: str, clan: str, power: Power, her: Candidate
) -> Iterator[str]:
    if office_called(book, title).by_clan and her.claimed_clan.casefold() != clan.casefold():
        yield f"A {title} acts only in her clan, and {her.name} does not claim to be {clan}."
    for hers in her.offices:
        if power.effect in STRIPS and title in office_called(book, hers).immune_to:
            yield f"{her.name} is {hers}, whom the {title} cannot strip."


def fits(book: Rulebook, title: str, clan: str, power: Power, her: Candidate) -> bool:
    """Whether the power is worth offering against her, before anything else is looked up."""
    if power.effect == "collect" or (power.effect == "acknowledge" and her.acknowledged):
        return False
    return not any(bars_to_target(book, title, clan, power, her))


@dataclass(frozen=True)
class Price:
    temporary: tuple[Part, ...] = ()
    permanent: tuple[Part, ...] = ()

    @property
    def figures(self) -> list[int]:
        return [total(self.temporary), total(self.permanent)]

    def __str__(self) -> str:
        sums = zip(self.figures, ("temporary", "permanent"), strict=True)
        costs = [f"{amount} {kind}" for amount, kind in sums if amount]
        return f"{' and '.join(costs)} Status" if costs else "free"


def price(book: Rulebook, name: str, power: Power, earlier: int = 0) -> Price:
    """`earlier` counts her uses of this power on the same person in this session."""
    name = power_called(book, name)
    temporary = [Part(name, power.temporary)] if book.status.temporary else []
    permanent = [Part(name, power.permanent)]
    if power.cheap_uses is not None and earlier >= power.cheap_uses:
        temporary = []
        label = f"More than {power.cheap_uses} for one person in a session"
        permanent.append(Part(label, power.temporary))
    return Price(
        tuple(part for part in temporary if part.amount),
        tuple(part for part in permanent if part.amount),
    )


def in_words(book: Rulebook, power: Power) -> str:
    one = "trait" if book.group["status"].style == "named" else "dot"
    said = {
        "grant": f"Gives one {one} of permanent Status.",
        "strip": f"Takes one {one} of permanent Status.",
        "acknowledge": f"Makes someone Acknowledged in the {book.status.sect}.",
        "restore": f"Gives back a {one} that was stripped.",
        "strip_temporary": "Takes one temporary Status.",
        "collect": f"Gains one temporary Status for each {power.office}, once a session.",
        "appoint": f"Names a {power.office}, whom she may also dismiss.",
    }[power.effect]
    if power.effect == "appoint" and power.gives and book.status.temporary:
        said += f" The appointee gains {power.gives} temporary Status."
    if power.grounds == "evidence":
        said += " The evidence is made public."
    elif power.grounds == "broken_boon":
        said += " The boon must be on the register, and is punished once."
    if power.cheap_uses is not None and power.temporary:
        said += (
            f" After {power.cheap_uses} for one person in a session, each costs "
            f"{power.temporary + power.permanent} permanent Status."
        )
    return said


class Claim(NamedTuple):
    """What decides her place. The least goes first."""

    unplaced: bool
    first: int
    second: int


def highest_office(book: Rulebook, offices: Iterable[str]) -> int:
    return min((office_called(book, it).precedence for it in offices), default=NO_OFFICE)


def claim_of(book: Rulebook, acknowledged: bool, permanent: int, office: int) -> Claim:
    unplaced = not acknowledged and office == NO_OFFICE
    if book.offices.office_before_status:
        return Claim(unplaced, office, -permanent)
    return Claim(unplaced, -permanent, office)


def places_of(claims: Mapping[Claim, int]) -> dict[Claim, int | None]:
    """From how many have each claim. Equals share a place, and the unplaced have none."""
    places, ahead = dict[Claim, int | None](), 0
    for claim in sorted(claims):
        places[claim] = None if claim.unplaced else ahead + 1
        ahead += claims[claim]
    return places


def precedence_in_words(book: Rulebook) -> str:
    first = (
        "Officers go first, in the order of their offices; then the Acknowledged, by permanent "
        "Status, which also decides between holders of one office."
        if book.offices.office_before_status
        else "The greatest permanent Status goes first, and the higher office breaks a tie."
    )
    return f"{first} Equals share a place. The unacknowledged have none."
