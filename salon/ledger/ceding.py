"""Giving up a level: to nobody, or in favour of an heir who must accept it."""

from dataclasses import dataclass, replace

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member
from chronicle.refusal import Refusal
from salon.ledger import services
from salon.ledger.models import Cession, Stage
from salon.ledger.telling import tell_holder
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases.requests import check_approver
from sheets.purchases.rules import counts_once
from sheets.roster.naming import face
from sheets.seats import checks, rules
from sheets.seats.reading import bearing_on

CEDE = "influence.cede"


def cede(
    member: Member,
    character: Character,
    sphere: str,
    *,
    seen: services.Seen | None = None,
    note: str = "",
) -> str:
    """Give up her highest level, paid or not. No XP comes back. Returns what happened."""
    with open_entry(member, CEDE, "", reason=note) as entry:
        character = _hers(entry, member, character)
        now = services.standing(entry.chronicle, character, sphere, seen=seen)
        hers = now.holding
        entry.record.title = f"Ceded {hers.sphere} {hers.reach}"
        if hers.earned:
            services.lapse(entry, character, sphere)
            told = f"{character} gave up {hers.sphere} {hers.reach} without paying for it."
        else:
            services.fall(entry, character, sphere)
            told = f"{character} ceded {hers.sphere} {hers.paid}, and {now.ends}."
        tell_holder(member, character, hers.sphere, told)
    return told


def offer(
    member: Member,
    character: Character,
    sphere: str,
    heir: Character,
    *,
    seen: services.Seen | None = None,
    note: str = "",
) -> Cession:
    """Nothing of the heir's is checked yet: a refusal would tell what she holds."""
    with open_entry(member, "influence.offer", "") as entry:
        character, heir = _hers(entry, member, character), entry.load(heir)
        hers = services.standing(entry.chronicle, character, sphere, seen=seen).holding
        if heir == character:
            raise Refusal("She cannot cede a level to herself.")
        if why_not := cannot_offer(character, hers):
            raise Refusal(why_not)
        _check_not_for_herself(entry, member, character, heir)
        entry.record.title = f"Offered to cede {hers.sphere} {hers.paid}"
        terms = {"sphere": hers.sphere, "level": hers.paid, "note": note}
        cession = entry.create(Cession(character=character, heir=heir, **terms))
        if not heir.is_gone:
            told = f"{face(character)} offers to cede {cession} in favour of {heir}."
            tell_holder(member, heir, hers.sphere, told, member.url("cession", cession.pk))
    return cession


def cannot_offer(character: Character, hers: rules.Holding) -> str:
    if not hers.reach:
        return f"{character} holds nothing in {hers.sphere}."
    if hers.earned:
        return (
            f"{hers.sphere} {hers.reach} is not paid for, so it cannot go to an heir. "
            "Pay for it or give it up first."
        )
    if services.open_offers(character, hers.sphere).exists():
        return f"{character} has already offered {hers.sphere} {hers.paid}. Withdraw that first."
    return ""


@dataclass(frozen=True)
class Terms:
    """What accepting would do, as things stand."""

    landing: int
    earns: int
    obstacle: str


def terms_of(chronicle: Chronicle, cession: Cession, heir: Character) -> Terms:
    """The holder steps down first. Then the heir earns her own next level, if it has a seat."""
    holdings = bearing_on(chronicle, heir.pk, cession.sphere)
    giver = checks.holding_in(holdings, cession.character_id, cession.sphere)
    theirs = checks.holding_in(holdings, heir.pk, cession.sphere)
    landing = rules.landing(chronicle.book, holdings, giver)
    after = [replace(each, paid=landing) if each is giver else each for each in holdings]
    if (giver.paid, giver.earned) != (cession.level, 0):
        obstacle = f"The holder's {cession.sphere} has changed, so this must be offered anew."
    elif theirs.reach >= cession.level:
        obstacle = f"{heir} already has {cession.sphere} {theirs.reach}, so this cannot raise her."
    else:
        obstacle = " ".join(checks.against_rising(chronicle, heir, cession.sphere, after))
    return Terms(landing, theirs.reach + 1, obstacle)


def accept(member: Member, cession: Cession, *, seen: int | None = None) -> int:
    """Returns the level that the heir earns. `seen` is the one that she was shown."""
    with open_entry(member, CEDE, f"Ceded {cession}") as entry:
        cession, giver, heir = _take_up(entry, cession)
        _hers(entry, member, heir)
        _check_not_for_herself(entry, member, heir, giver)
        terms = terms_of(entry.chronicle, cession, heir)
        if terms.obstacle:
            raise Refusal(terms.obstacle)
        if seen not in (None, terms.earns):
            raise Refusal(f"{heir} would now earn {cession.sphere} {terms.earns}. Look again.")
        now = services.standing(entry.chronicle, giver, cession.sphere)
        entry.set(cession, "stage", Stage.ACCEPTED)
        services.fall(entry, giver, cession.sphere)
        level = services.rise(entry, heir, cession.sphere)
        told = f"{face(heir)} accepted. {giver} ceded {cession}, and {now.ends}."
        tell_holder(member, giver, cession.sphere, told)
        earned = f"{heir} earned {cession.sphere} {level}. {counts_once(entry.chronicle.book)}"
        tell_holder(member, heir, cession.sphere, earned)
    return level


def decline(member: Member, cession: Cession) -> None:
    with open_entry(member, "influence.decline", f"Declined {cession}") as entry:
        cession, giver, heir = _take_up(entry, cession)
        _hers(entry, member, heir)
        entry.set(cession, "stage", Stage.DECLINED)
        told = f"{face(heir)} declined {cession}, so {giver} keeps it."
        tell_holder(member, giver, cession.sphere, told)


def withdraw(member: Member, cession: Cession) -> None:
    with open_entry(
        member, "influence.withdraw_offer", f"Withdrew the offer of {cession}"
    ) as entry:
        cession, giver, heir = _take_up(entry, cession)
        _hers(entry, member, giver)
        entry.set(cession, "stage", Stage.WITHDRAWN)
        if not heir.is_gone:
            tell_holder(member, heir, cession.sphere, f"{face(giver)} no longer offers {cession}.")


def _hers(entry: OpenEntry, member: Member, character: Character) -> Character:
    services.check_in_use(entry)
    character = entry.load(character)
    refuse_unless(may_play(member, character), character)
    if member.is_staff:
        flag_own(entry, [character])
    return character


def _check_not_for_herself(
    entry: OpenEntry, member: Member, acting: Character, other: Character
) -> None:
    """A storyteller does not speak for someone else in a deal with her own character."""
    if acting.player_id != member.pk:
        check_approver(entry, member, other, acting.pk)


def _take_up(entry: OpenEntry, cession: Cession) -> tuple[Cession, Character, Character]:
    cession = entry.load(cession)
    if not cession.is_open:
        raise Refusal(f"This offer is closed: {cession.get_stage_display().lower()}.")
    giver, heir = entry.load_all(Character, [cession.character_id, cession.heir_id])
    return cession, giver, heir
