"""Using an office's powers. Each goes through Status's door, where staff may confirm it first."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.offices import Power
from chronicle.rulebooks.schema import Rulebook
from salon.boons.models import Boon
from salon.boons.reading import PUBLIC, all_boons
from salon.boons.recording import mark_punished
from salon.offices import overseeing, rules
from salon.offices.models import Decree, Term
from salon.offices.reckoning import Quote, quote, within_restoring
from salon.offices.seating import seat
from salon.offices.terms import running
from salon.status import services as status
from salon.status import temporary
from salon.status.models import Honour, Petition
from salon.status.petitions import Use, preview, use_power
from salon.status.reading import current_session
from salon.status.recording import Right, check_about, depart, who
from sheets.models import Character
from sheets.roster.naming import face, name_for, public_name

NEEDS_WORDS = ("grant", "strip", "restore", "strip_temporary")


@dataclass(frozen=True)
class Order:
    """A use of a power, as it is stored while it waits for staff."""

    term: int
    power: str
    target: int | None = None
    trait: str = ""
    boon: int | None = None
    words: str = ""
    pay_with: str = ""
    # The temporary and permanent cost that she was shown.
    quoted: list[int] = field(default_factory=list)
    # She was shown that it would not take an Acknowledgment.
    spares: bool = False
    override: bool = False
    waive: bool = False


def use(
    member: Member,
    term: Term,
    name: str,
    target: Character | None = None,
    *,
    boon: Boon | None = None,
    staff_note: str = "",
    **choices: Any,
) -> Petition | None:
    """Act, or return the request that waits for staff. `choices` are the rest of an `Order`."""
    asked = _use_of(member, term, name, target, boon, choices)
    return use_power(member, term.character, asked, staff_note=staff_note)


def obstacle(
    member: Member, term: Term, name: str, target: Character | None, boon: Boon | None, trait: str
) -> str:
    """Why it would be refused, found by trying it and rolling back. Empty if it would not be."""
    trial = _use_of(member, term, name, target, boon, {"words": "A trial", "trait": trait})
    try:
        preview(member, term.character, trial)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _use_of(
    member: Member,
    term: Term,
    name: str,
    target: Character | None,
    boon: Boon | None,
    choices: dict[str, Any],
) -> Use:
    target = boon.debtor if boon else target
    whom, over = target.pk if target else None, boon.pk if boon else None
    order = Order(term.pk, name, whom, boon=over, **choices)
    if (order.override or order.waive) and not member.is_storyteller:
        raise Refusal("Only a storyteller overrides the rules.")
    power = _power(member.chronicle.book, term, name)
    called = rules.power_called(member.chronicle.book, name)
    what = [name_for(member, target) if target else "", order.trait]
    return Use(
        f"office.{power.effect}",
        f"{term}: {called}",
        f"As {term}: {called}" + (f" ({', '.join(filter(None, what))})" if target else ""),
        asdict(order),
        reason=f"{cite(boon) if boon else ''} {order.words}".strip(),
        strips=power.effect in rules.STRIPS,
    )


def cite(boon: Boon) -> str:
    creditor = public_name(boon.creditor)
    return f"{face(boon.debtor)} broke a {boon} owed to {creditor} (boon no. {boon.pk})."


def perform(entry: OpenEntry, character: Character, action: str, terms: dict[str, Any]) -> None:
    if action in overseeing.PERFORMERS:
        overseeing.PERFORMERS[action](entry, terms)
        return
    order = Order(**terms)
    term = running(entry, order.term)
    power = _power(entry.chronicle.book, term, order.power)
    if action != f"office.{power.effect}":
        raise Refusal(f"A house rule has changed what “{order.power}” does. Start again.")
    target = _target(entry, character, order, power)
    right = Right(str(term), character, of_office=True, override=order.override)
    boon = _grounds(entry, order, power, character, target)
    called = who(entry, target) if target else ""
    quoted = quote(entry.chronicle, term, order.power, power, target, called)
    depart(entry, quoted.broken, right)
    _pay(entry, character, order, quoted.price, right)
    honour = None
    if target:
        honour = _act_on(entry, term, order, power, target, right)
    else:
        _collect(entry, character, power, quoted, right)
    entry.create(
        Decree(
            term=term,
            character=character,
            target=target,
            power=order.power,
            effect=power.effect,
            honour=honour,
            session=current_session(entry.chronicle.pk),
            boon=boon,
            why=entry.record.reason,
            night=entry.chronicle.night,
        )
    )


def _power(book: Rulebook, term: Term, name: str) -> Power:
    if power := rules.powers_of(book, term.office).get(name):
        return power
    raise Refusal(f"“{name}” is not among the {term.office}'s powers.")


def _target(entry: OpenEntry, officer: Character, order: Order, power: Power) -> Character | None:
    if power.effect == "collect":
        return None
    if not order.target:
        raise Refusal("Name whom she uses it on.")
    (target,) = entry.load_all(Character, [order.target])
    if target == officer:
        raise Refusal("She cannot use her office's powers on herself.")
    check_about(entry, target)
    return target


def _grounds(
    entry: OpenEntry, order: Order, power: Power, officer: Character, target: Character | None
) -> Boon | None:
    if power.grounds != "broken_boon":
        if order.boon:
            raise Refusal(f"“{order.power}” does not punish a boon.")
        if power.grounds == "evidence" and not order.words.strip():
            raise Refusal("This power needs public evidence. Say what the court is shown.")
        if power.effect in NEEDS_WORDS and not order.words.strip():
            raise Refusal("Say why. Status always records its reason.")
        return None
    boon = all_boons(entry.chronicle.pk).filter(PUBLIC, pk=order.boon or 0, debtor=target).first()
    if not boon:
        raise Refusal("This power needs a broken boon of hers that the court can read of.")
    mark_punished(entry, boon, by=officer, words=order.words)
    entry.record.detail["boon"] = boon.pk
    return boon


def _pay(
    entry: OpenEntry, officer: Character, order: Order, price: rules.Price, right: Right
) -> None:
    passing, lasting = price.figures
    if order.waive:
        if passing or lasting:
            depart(entry, [f"The cost, {price}, was waived."], replace(right, override=True))
        return
    if order.quoted and order.quoted != price.figures:
        raise Refusal(
            f"The cost has changed since it was shown: it is now {price}. Nothing was done."
        )
    called = rules.power_called(entry.chronicle.book, order.power)
    paying = replace(right, why=f"The cost of “{called}”.")
    temporary.spend_temporary(entry, officer, paying, passing)
    if lasting:
        status.pay_permanent(entry, officer, paying, lasting, name=order.pay_with)


def _act_on(
    entry: OpenEntry, term: Term, order: Order, power: Power, target: Character, right: Right
) -> Honour | None:
    match power.effect:
        case "grant":
            return status.grant(entry, target, right, name=order.trait)
        case "strip":
            lost = status.strip(entry, target, right, name=order.trait)
            if lost.acknowledges and order.spares:
                raise Refusal(
                    f"{who(entry, target)}'s Status has changed since it was shown, and this "
                    "would now take her Acknowledgment. Nothing was done."
                )
            return lost
        case "acknowledge":
            return status.acknowledge(entry, target, right)
        case "restore":
            for honour in within_restoring(entry.chronicle.book, term, target):
                if order.trait.casefold() in ("", honour.name.casefold()):
                    return status.restore(entry, honour, right)
            what = order.trait or "Status"
            raise Refusal(f"{who(entry, target)} has lost no {what} that the {term} can restore.")
        case "strip_temporary":
            temporary.strip_temporary(entry, target, right)
        case "appoint":
            seat(entry, target, power.office or "", right, clan=term.clan, patron=term)
            temporary.give_temporary(entry, target, right, power.gives)
    return None


def _collect(
    entry: OpenEntry, officer: Character, power: Power, quoted: Quote, right: Right
) -> None:
    if not quoted.gains:
        raise Refusal(f"No {power.office} is in office, so there is nothing to collect.")
    why = f"One for each {power.office}."
    temporary.give_temporary(entry, officer, replace(right, why=why), quoted.gains)
