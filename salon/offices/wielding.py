"""The powers that a reader can use, and what she is shown before she uses one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from chronicle.figures import Part
from chronicle.models import Member
from chronicle.rulebooks.chapters.offices import Power
from salon.offices import rules
from salon.offices.court import sitting
from salon.offices.models import Term
from salon.offices.reckoning import Quote, bars_to_acting, quote, within_restoring
from salon.status import rules as status_rules
from salon.status.reading import Standing, seen_by, standing_of
from sheets.characters.reading import may_play
from sheets.models import Character
from sheets.roster.naming import name_for


@dataclass(frozen=True)
class Offer:
    name: str
    called: str
    says: str
    cost: str
    # Empty for a reader who cannot use it.
    url: str = ""


@dataclass(frozen=True)
class Wielder:
    term: Term
    offers: Sequence[Offer]
    bars: Sequence[str]


@dataclass(frozen=True)
class Preview:
    quote: Quote
    officer: Standing
    target: Standing | None
    # What she can choose among, with labels. None where she writes a name, or has no choice.
    traits: Sequence[tuple[str, str]] | None
    spare: Sequence[str]
    obstacles: Sequence[str]
    pool: Sequence[Part]
    outcome: str
    # She has no trait to choose, and what is next to go is not an Acknowledgment.
    spares: bool = False


def offers(member: Member, title: str, term: Term | None = None) -> list[Offer]:
    book = member.chronicle.book
    return [
        Offer(
            name,
            rules.power_called(book, name),
            rules.in_words(book, power),
            str(rules.price(book, name, power)).removesuffix(" Status").capitalize(),
            power_url(member, term, name) if term else "",
        )
        for name, power in rules.powers_of(book, title).items()
    ]


def power_url(member: Member, term: Term, name: str) -> str:
    return f"{member.url('use_power')}?{urlencode({'term': term.pk, 'power': name})}"


def played(member: Member, terms: Sequence[Term]) -> list[Term]:
    """Her own come first, then the storytellers' characters, then those of players."""
    able = [term for term in terms if term.is_held and may_play(member, term.character)]
    book = member.chronicle.book
    return sorted(
        able,
        key=lambda term: (
            term.character.player_id != member.pk,
            term.character.player_id is not None,
            rules.office_called(book, term.office).precedence,
        ),
    )


def wielder(member: Member, term: Term, court: Sequence[Term]) -> Wielder:
    bars = list(bars_to_acting(member.chronicle.book, term, court))
    return Wielder(term, offers(member, term.office, term), bars)


def upon(member: Member, character: Character) -> list[Wielder]:
    """What her offices could do to this character. Staff are offered the ruler's alone."""
    book, court = member.chronicle.book, sitting(member)
    theirs = tuple(term.office for term in court if term.character_id == character.pk)
    name = name_for(member, character)
    her = rules.Candidate(name, character.acknowledged, character.claimed_clan, theirs)
    found = []
    for term in played(member, court):
        hers = term.character.player_id == member.pk
        rules_alone = term.office == book.status.ruler and not term.character.player_id
        if term.character_id == character.pk or not (hers or rules_alone):
            continue
        powers = rules.powers_of(book, term.office)
        fitting = [
            replace(offer, url=f"{offer.url}&{urlencode({'on': name})}")
            for offer in offers(member, term.office, term)
            if rules.fits(book, term.office, term.clan, powers[offer.name], her)
        ]
        if fitting:
            found.append(Wielder(term, fitting, list(bars_to_acting(book, term, court))))
    return found


def preview(
    member: Member, term: Term, name: str, power: Power, target: Character | None
) -> Preview:
    called = name_for(member, target) if target else ""
    quoted = quote(member.chronicle, term, name, power, target, called)
    officer = standing_of(term.character)
    theirs = seen_by(member, (), standing_of(target)) if target else None
    traits = _choices(member, term, power, theirs) if theirs else None
    spare = [it.name for it in officer.marks if it.counts and it.ordinary and not it.clan]
    passing, lasting = quoted.price.figures
    obstacles = list(quoted.broken)
    if theirs:
        obstacles += _in_vain(member, term, power, theirs, traits)
    if passing > (has := officer.temporary or 0):
        obstacles.append(f"This takes {passing} temporary Status, and {officer.name} has {has}.")
    if lasting > len(spare):
        obstacles.append(
            f"This costs {lasting} permanent Status, and {officer.name} has {len(spare)} to pay "
            "with. Acknowledgment and an office's traits cannot be spent."
        )
    pool = [Part(part.label, -part.amount) for part in quoted.price.temporary]
    pool += [Part(f"One for each {power.office}", quoted.gains)] if quoted.gains else []
    return Preview(
        quoted,
        officer,
        theirs,
        traits if status_rules.is_named(member.chronicle.book) else None,
        sorted(set(spare)) if lasting and status_rules.is_named(member.chronicle.book) else (),
        obstacles,
        [Part(f"{officer.name}'s temporary Status", has), *pool] if pool else (),
        _outcome(member, term, power, theirs) if theirs else "",
        bool(theirs and _spares(member, power, theirs)),
    )


def _next_to_go(theirs: Standing) -> status_rules.Mark | None:
    return status_rules.next_to_go([it for it in theirs.marks if not it.office])


def _spares(member: Member, power: Power, theirs: Standing) -> bool:
    if power.effect != "strip" or status_rules.is_named(member.chronicle.book):
        return False
    going = _next_to_go(theirs)
    return bool(going and not going.acknowledges)


def _choices(
    member: Member, term: Term, power: Power, theirs: Standing
) -> list[tuple[str, str]] | None:
    book = member.chronicle.book
    if power.effect == "restore":
        lost = within_restoring(book, term, theirs.character)
        if lost and lost[0].acknowledges and book.status.acknowledgment_first:
            lost = lost[:1]
        return [(name, name) for name in dict.fromkeys(honour.name for honour in lost)]
    if power.effect != "strip":
        return None
    marks = [mark for mark in reversed(theirs.marks) if not mark.clan]
    free = [mark for mark in marks if mark.ordinary]
    if not (free and book.status.acknowledgment_first):
        free += [mark for mark in marks if mark.acknowledges]
    counts = Counter(mark.name for mark in free)
    return [(name, name if n == 1 else f"{name} (one of {n})") for name, n in counts.items()]


def _in_vain(
    member: Member, term: Term, power: Power, theirs: Standing, traits: Sequence[object] | None
) -> list[str]:
    first = member.chronicle.book.status.acknowledgment_first
    if theirs.character == term.character:
        return ["She cannot use her office's powers on herself."]
    if traits == [] and power.effect == "strip":
        return [f"{theirs.name} has no Status to lose. An office's traits cannot be stripped."]
    if traits == []:
        return [f"{theirs.name} has lost nothing that the {term} can restore."]
    if power.effect == "acknowledge" and theirs.acknowledged:
        return [f"{theirs.name} is already Acknowledged."]
    if power.effect == "grant" and first and not theirs.acknowledged:
        return [f"{theirs.name} must be Acknowledged before she can gain other Status."]
    return []


def _outcome(member: Member, term: Term, power: Power, theirs: Standing) -> str:
    book, name, now = member.chronicle.book, theirs.name, theirs.permanent
    if power.effect == "appoint":
        return f"{name} becomes {f'{term.clan} {power.office}'.strip()}."
    if power.effect == "strip_temporary":
        return f"{name} loses one temporary Status."
    if power.effect == "acknowledge":
        return f"{name} is Acknowledged in the {book.status.sect}."
    if power.effect == "strip":
        going = _next_to_go(theirs)
        ousts = going and going.acknowledges
        if going and not going.counts:
            what = "her Acknowledgment" if ousts else "a dot that she has not paid for"
            return f"{name} loses {what}. Her Status stays at {now}."
        closes = " It is her Acknowledgment." if ousts else ""
        return f"{name}'s Status goes from {now} to {now - bool(going)}.{closes}"
    if power.effect == "restore" and (lost := within_restoring(book, term, theirs.character)):
        if lost[0].acknowledges and book.status.acknowledgment_first:
            return f"{name} is Acknowledged again in the {book.status.sect}."
        if lost[0].was_paid and lost[0].trait_id:
            return f"{name}'s Status goes from {now} to {now + 1}."
    if status_rules.is_named(book):
        return f"{name}'s Status goes from {now} to {now + 1}."
    return f"{name} gains a dot, which counts once it has been paid for."
