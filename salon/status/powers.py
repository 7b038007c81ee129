"""What any Kindred can do with her own Status, and what it costs her."""

from typing import Any

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.status import pooling, rules, services, temporary
from salon.status.models import Loan
from salon.status.petitions import Use, check_own_gains
from salon.status.reading import marks_of, permanent_of
from salon.status.recording import Right, who
from sheets.characters.reading import may_play, refuse_unless
from sheets.models import Character, State
from sheets.roster.naming import public_name

CEDE, STRIP, RAISE, PLEDGE = "status.cede", "status.strip_lesser", "status.raise", "status.pledge"
TITLES = {
    CEDE: "Ceded Status",
    STRIP: "Stripped Status from a lesser",
    RAISE: "Granted Status to a clanmate",
    PLEDGE: "Pledged Status against a greater",
}
SUMMARIES = {
    CEDE: "Cede {what} to {whom}",
    STRIP: "Strip {what} from {whom}",
    RAISE: "Grant {what} to {whom}",
    PLEDGE: "Pledge {amount} Status against {whom}",
}
HER_OWN = "her own to give"


def use_of(power: str, target: Character, *, reason: str, what: str = "", **terms: Any) -> Use:
    """`terms` may hold `name`, `token`, `pay_with`, `in_clan` and `amount`."""
    what = what or terms.get("name") or ("Clan Status" if terms.get("in_clan") else "Status")
    summary = SUMMARIES[power].format(
        what=what, whom=public_name(target), amount=terms.get("amount")
    )
    terms = {"target": target.pk, **terms}
    return Use(power, TITLES[power], summary, terms, reason, strips=power in (STRIP, PLEDGE))


def perform(entry: OpenEntry, character: Character, power: str, terms: dict[str, Any]) -> None:
    (target,) = entry.load_all(Character, [terms["target"]])
    _check_awake(character)
    if target == character:
        raise Refusal("Name someone other than herself.")
    if not entry.record.reason.strip():
        raise Refusal("Say why. The court will hear of it.")
    clan = _within_clan(entry, character, target) if terms.get("in_clan") else ""
    name = terms.get("name", "")
    if power == CEDE:
        _check_standing(entry, character, permanent_of(character, clan))
        services.cede(entry, character, target, Right(HER_OWN), name=name, clan=clan)
    elif power == STRIP:
        _strip_lesser(entry, character, target, clan, terms)
    elif power == RAISE:
        _raise_clanmate(entry, character, target, clan, name)
    else:
        pooling.pledge(entry, character, target, terms["amount"])


def lend(
    member: Member, lender: Character, to: Character, *, name: str = "", reason: str = ""
) -> Loan:
    with open_entry(member, "status.lend", "Lent Status", reason=reason) as entry:
        lender = _hers(entry, member, lender)
        loan = temporary.lend(entry, lender, to, Right(HER_OWN, lender), name)
        check_own_gains(entry, member, lender)
    return loan


def recall(member: Member, loan: Loan) -> None:
    with open_entry(member, "status.recall", "Recalled a loan of Status") as entry:
        lender = entry.load(loan.lender)
        if not member.is_storyteller:
            refuse_unless(may_play(member, lender), lender)
        temporary.recall(entry, loan, Right(temporary.A_LENDERS, lender))


def spend(member: Member, character: Character, count: int, *, reason: str = "") -> None:
    with open_entry(member, "status.spend", "Spent temporary Status", reason=reason) as entry:
        character = _hers(entry, member, character)
        if not temporary.spend_temporary(entry, character, Right("her own", character), count):
            raise Refusal("This chronicle keeps no temporary Status.")


def _hers(entry: OpenEntry, member: Member, character: Character) -> Character:
    character = entry.load(character)
    refuse_unless(may_play(member, character), character)
    _check_awake(character)
    return character


def _check_awake(character: Character) -> None:
    if character.state == State.TORPOR:
        raise Refusal(f"{character} is in torpor, and has no voice at court until she rises.")


def _check_standing(entry: OpenEntry, character: Character, has: int) -> None:
    needed = entry.chronicle.book.advancement.court_standing
    if has < needed:
        raise Refusal(f"An act of the court takes Status {needed}, and {character} has {has}.")


def _within_clan(entry: OpenEntry, character: Character, target: Character) -> str:
    """Her true clan. The other is judged by what the clan can see, so nothing is given away."""
    clan = character.clan
    if clan in ("", rules.NO_CLAN):
        raise Refusal(f"{character} has no clan to have Status in.")
    if target.claimed_clan != clan and not any(mark.clan == clan for mark in marks_of(target)):
        raise Refusal(f"{who(entry, target)} neither claims her clan nor has Status in it.")
    return clan


def _strip_lesser(
    entry: OpenEntry, character: Character, target: Character, clan: str, terms: dict[str, Any]
) -> None:
    theirs = [mark for mark in marks_of(target) if mark.clan == clan]
    mine, counted = permanent_of(character, clan), [mark for mark in theirs if mark.counts]
    if why_not := rules.why_not_lesser(mine, len(counted), who(entry, target)):
        raise Refusal(why_not)
    _check_standing(entry, character, mine)
    mark = services.chosen(entry, target, counted, terms.get("token", ""), clan=clan)
    right = Right("greater standing", character)
    services.strip(entry, target, right, token=mark.token)
    cost = entry.chronicle.book.status.strip_cost
    services.pay_permanent(entry, character, right, cost, name=terms.get("pay_with", ""), clan=clan)


def _raise_clanmate(
    entry: OpenEntry, character: Character, target: Character, clan: str, name: str
) -> None:
    if not (clan or rules.same_clan(character.claimed_clan, target.claimed_clan)):
        same = entry.chronicle.book.words.put("the same clan")
        raise Refusal(f"{who(entry, target)} and {character} do not claim {same}.")
    # Unpaid dots count here, or she could be promised any number before paying for one.
    theirs = sum(m.clan == clan and m.trait_id is not None for m in marks_of(target))
    mine = permanent_of(character, clan)
    if why_not := rules.why_not_below_half(mine, theirs, who(entry, target)):
        raise Refusal(why_not)
    _check_standing(entry, character, mine)
    right = Right("a clanmate's standing", character)
    temporary.spend_temporary(entry, character, right, entry.chronicle.book.status.clanmate_cost)
    services.grant(entry, target, right, name=name, clan=clan)
