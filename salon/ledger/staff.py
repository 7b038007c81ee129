"""A storyteller hands over a level of Influence, or takes one away."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.ledger import services
from salon.ledger.telling import tell_holder
from sheets.characters.reading import refuse_unless
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases.requests import check_approver, check_storyteller
from sheets.purchases.rules import counts_once
from sheets.seats import checks

EARN, LOSE = "influence.earn", "influence.lose"


def grant(
    storyteller: Member,
    character: Character,
    sphere: str,
    *,
    seen: int | None = None,
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> int:
    """She earns her next level. `seen` is the level that the storyteller was shown."""
    with open_entry(storyteller, EARN, "", reason=reason, staff_note=staff_note) as entry:
        character = entry.load(character)
        check_approver(entry, storyteller, character)
        _check(entry, character, reason, "Say how she earned it.")
        hers = services.standing(entry.chronicle, character, sphere).holding
        if seen not in (None, hers.reach + 1):
            raise Refusal(f"{hers.sphere} has just changed. Look at it, then send this again.")
        broken = checks.against_rising(entry.chronicle, character, sphere)
        if broken and not override:
            raise Refusal(f"{' '.join(broken)} To go ahead anyway, tick “Override the rules”.")
        level = services.rise(entry, character, sphere, override=override)
        entry.record.title = f"Earned {hers.sphere} {level}"
        told = f"{character} earned {hers.sphere} {level}. {counts_once(entry.chronicle.book)}"
        tell_holder(storyteller, character, hers.sphere, told)
    return level


def take(
    storyteller: Member,
    character: Character,
    sphere: str,
    *,
    unpaid: bool = False,
    seen: services.Seen | None = None,
    reason: str,
    staff_note: str = "",
) -> str:
    """She falls, or with `unpaid` loses only her highest earned level. Returns what happened."""
    with open_entry(storyteller, LOSE, "", reason=reason, staff_note=staff_note) as entry:
        character = entry.load(character)
        check_storyteller(storyteller)
        _check(entry, character, reason, "Say how she lost it.")
        now = services.standing(entry.chronicle, character, sphere, seen=seen)
        hers = now.holding
        if unpaid or not hers.paid:
            services.lapse(entry, character, sphere)
            entry.record.title = f"Lost {hers.sphere} {hers.reach}, before paying"
            told = f"{character} lost {hers.sphere} {hers.reach} before it was paid for."
        else:
            services.fall(entry, character, sphere)
            entry.record.title = f"Lost {hers.sphere} {hers.paid}"
            told = f"{character} lost {hers.sphere} {hers.paid}, and {now.ends}."
        flag_own(entry, [character])
        tell_holder(storyteller, character, hers.sphere, f"{told} {reason}")
    return told


def _check(entry: OpenEntry, character: Character, reason: str, ask: str) -> None:
    services.check_in_use(entry)
    refuse_unless(True, character)
    if not reason.strip():
        raise Refusal(ask)
