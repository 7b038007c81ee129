from chronicle.figures import dollars
from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own
from sheets.models import Character, Upkeep


def spend(member: Member, character: Character, cents: int, *, reason: str = "") -> Character:
    """Pay out of the purse. Only the night, or a storyteller, takes it below zero."""
    with open_entry(member, "purse.spend", "Paid from the purse", reason=reason) as entry:
        character = entry.load(character)
        refuse_unless(may_play(member, character), character)
        _check_amount(cents)
        if cents > character.purse:
            short = f"That is {dollars(cents)}; {character} has {dollars(character.purse)}."
            if not member.is_storyteller:
                raise Refusal(short)
            if not entry.record.reason:
                raise Refusal(f"{short} To overdraw her, pay from her purse's page, with a reason.")
            entry.record.override = True
            flag_own(entry, [character])
        entry.add(character, "purse", -cents)
    return character


def receive(
    storyteller: Member, character: Character, cents: int, *, reason: str = ""
) -> Character:
    with open_entry(storyteller, "purse.receive", "Paid into the purse", reason=reason) as entry:
        character = entry.load(character)
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller puts money into a purse.")
        _check_amount(cents)
        entry.add(character, "purse", cents)
        flag_own(entry, [character])
    return character


def _check_amount(cents: int) -> None:
    if cents <= 0:
        raise Refusal("The amount must be more than nothing.")


def add_upkeep(
    storyteller: Member, character: Character, name: str, monthly: int, **why: str
) -> Upkeep:
    with open_entry(storyteller, "upkeep.add", "Added upkeep", **why) as entry:
        character = entry.load(character)
        _check_amount(monthly)
        flag_own(entry, [character])
        return entry.create(Upkeep(character=character, name=name, monthly=monthly))


def change_upkeep(
    storyteller: Member, line: Upkeep, name: str, monthly: int, *, seen: int, **why: str
) -> None:
    title = "Changed upkeep" if monthly else "Ended upkeep"
    with open_entry(storyteller, "upkeep.change", title, **why) as entry:
        line = entry.load(line)
        if line.monthly not in (seen, monthly):
            raise Refusal(
                f"{line} was changed to {dollars(line.monthly)} while you were editing. "
                "Reload the page to start from that."
            )
        entry.set(line, "name", name)
        entry.set(line, "monthly", monthly)
        flag_own(entry, [line.character])
