"""Noting a sin against the ladder."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast import rules
from sheets.beast.models import Peril, Stage, Trial
from sheets.beast.telling import tell_of
from sheets.characters.reading import may_tend, refuse_unless
from sheets.models import Character
from sheets.rolls.reading import standing_of


def note_sin(
    member: Member, character: Character, level: int, what: str, *, in_frenzy: bool = False
) -> Trial:
    with open_entry(member, "beast.sin", "Noted a sin") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        book, her = entry.chronicle.book, standing_of(entry.chronicle, character)
        rung = book.beast.sins.ladder.get(level)
        if rung is None:
            raise Refusal(f"The ladder has no level {level}. Choose one of its rungs.")
        if rung.killing and (in_frenzy or her.frenzied) and not her.path:
            level, what = book.beast.sins.frenzied_killing, f"{what} (in frenzy)"
        sin = _note(entry, character, level, what, rules.spared(book, her, level))
        tell_of(member, character, sin, f"{character}: {sin}. {sin.get_stage_display()}.")
    return sin


def note_killing(
    entry: OpenEntry, character: Character, what: str, *, planned: bool = False
) -> None:
    """Note a death that she caused, in the entry that caused it."""
    book, her = entry.chronicle.book, standing_of(entry.chronicle, character)
    level = rules.killing_level(book, frenzied=her.frenzied, planned=planned)
    spared = rules.own_tenets(her) or rules.spared(book, her, level)
    _note(entry, character, level, f"{what} (in frenzy)" if her.frenzied else what, spared)


def note_theft(entry: OpenEntry, character: Character, what: str) -> Trial:
    """Note a theft, in the entry that committed it."""
    book, her = entry.chronicle.book, standing_of(entry.chronicle, character)
    return _note(entry, character, book.beast.sins.theft, what, rules.spared_theft(book, her))


def _note(entry: OpenEntry, character: Character, level: int, what: str, spared: str) -> Trial:
    sins = entry.chronicle.book.beast.sins
    tested = Stage.WAITING if sins.wait or level == sins.theft else Stage.OPEN
    return entry.create(
        Trial(
            character=character,
            night=entry.chronicle.night,
            peril=Peril.SIN.value,
            cause=what[:160],
            level=level,
            stage=(Stage.NOTED if spared else tested).value,
            verdict=spared,
        )
    )
