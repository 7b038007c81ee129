"""Questions, replies and rolls about a filed action. Only the roll is game state."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from chronicle import clock
from chronicle.dice.rules import HIGHEST_DIFFICULTY, LOWEST_DIFFICULTY
from chronicle.journal.writing import open_entry
from chronicle.members.access import SCENE_RUNNERS
from chronicle.models import Member
from chronicle.notices.services import tell_some_staff
from chronicle.periods.models import Stage
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from downtime.filed.models import Filing, Message, Says
from sheets.characters.reading import may_play, may_tend, refuse_unless, sheet_of
from sheets.characters.rules import TraitKey
from sheets.characters.staff import tell_player
from sheets.models import Character
from sheets.purchases.requests import leaves_to_colleague
from sheets.rolls.casting import Hand
from sheets.rolls.rules import Ask, names_in
from sheets.rolls.services import make_roll

PURPOSE = "For a downtime action"


def ask(staff: Member, filing: Filing, words: str) -> Message:
    with _talking(staff, filing) as filing:
        _check_asking(staff, filing)
        question = _say(staff, filing, Says.QUESTION, _given(words), waiting=True)
        _tell_player(staff, filing, f"{staff} has a question about {filing.character}'s action.")
    return question


def call_for_roll(
    staff: Member,
    filing: Filing,
    first: str,
    second: str = "",
    *,
    difficulty: int = 6,
    words: str = "",
) -> Message:
    """`first` and `second` are among the names that `rollable` gives."""
    with _talking(staff, filing) as filing:
        _check_asking(staff, filing)
        known = {name.casefold(): name for name in rollable(staff.chronicle.book, filing.character)}
        for name in (first, second) if second else (first,):
            if name.casefold() not in known:
                raise Refusal(f"{filing.character} cannot roll “{name}”. Choose from the list.")
        if not LOWEST_DIFFICULTY <= difficulty <= HIGHEST_DIFFICULTY:
            raise Refusal(f"A difficulty is from {LOWEST_DIFFICULTY} to {HIGHEST_DIFFICULTY}.")
        pool = {"first": known[first.casefold()], "second": known.get(second.casefold(), "")}
        call = _say(staff, filing, Says.CALL, words, waiting=True, difficulty=difficulty, **pool)
        _tell_player(staff, filing, f"{staff} calls for {filing.character} to roll {call.pool}.")
    return call


def rollable(
    book: Rulebook, character: Character, traits: dict[TraitKey, int] | None = None
) -> list[str]:
    sheet, rolls = sheet_of(character, traits), book.rolls
    listed = (*rolls.attribute_groups, *rolls.ability_groups)
    keys = [key for key in (*listed, *rolls.unwounded_groups, "disciplines") if key in book.group]
    names = (name for key in keys for name in names_in(book, sheet, key, every=key in listed))
    return list(dict.fromkeys(names))


def take_back(staff: Member, message: Message) -> None:
    """Stop waiting for a reply or a roll."""
    with _talking(staff, message.filing) as filing:
        _check_asking(staff, filing)
        filing.messages.filter(pk=message.pk).update(waiting=False)


def reply(member: Member, filing: Filing, words: str) -> Message:
    """Her reply to every question that waits. The deadline does not bind it."""
    with _talking(member, filing) as filing:
        refuse_unless(may_play(member, filing.character), filing.character)
        _check_held(filing)
        asked = filing.messages.filter(kind__in=(Says.QUESTION, Says.CALL))
        if not (last := asked.last()):
            raise Refusal("Staff have asked nothing about this action.")
        asked.filter(kind=Says.QUESTION).update(waiting=False)
        said = _say(member, filing, Says.REPLY, _given(words))
        _tell_staff(member, filing, last.author_id, f"{filing.character} has replied.")
    return said


def roll_for(
    member: Member, call: Message, hand: Hand, *, shown: str | None = None, **choices: Any
) -> Message:
    """`choices` are hers to make, such as Willpower: the pool and difficulty are staff's."""
    with _talking(member, call.filing, "roll.make", "Made a roll") as filing:
        her = filing.character
        refuse_unless(may_tend(member, her), her)
        _check_held(filing)
        if not filing.messages.filter(pk=call.pk, kind=Says.CALL, waiting=True).update(
            waiting=False
        ):
            raise Refusal("That roll has been made, or is no longer wanted.")
        roll = make_roll(member, her, asked_by(call, **choices), hand, purpose=PURPOSE, shown=shown)
        result = _say(member, filing, Says.RESULT, "", call=call, roll=roll)
        _tell_staff(member, filing, call.author_id, f"{her} rolled {call.pool}: {roll.outcome}.")
    return result


def asked_by(call: Message, **choices: Any) -> Ask:
    return Ask(call.first, call.second, call.difficulty or 0, **choices)


def follow_up(member: Member, filing: Filing, words: str) -> Message:
    with _talking(member, filing) as filing:
        if not may_play(member, filing.character):
            raise Refusal(f"Only {filing.character}'s player asks about her answer.")
        if filing.period.stage != Stage.RELEASED:
            raise Refusal(f"{filing.period} is not released yet. Ask once you have the answer.")
        if filing.messages.filter(kind=Says.FOLLOW_UP, waiting=True).exists():
            raise Refusal("Staff have yet to answer your last question. Ask again when they have.")
        question = _say(member, filing, Says.FOLLOW_UP, _given(words), waiting=True)
        text = f"{filing.character} has a follow-up question."
        _tell_staff(member, filing, filing.answered_by_id, text)
    return question


def answer_follow_up(staff: Member, filing: Filing, words: str) -> Message:
    """It reaches her at once."""
    with _talking(staff, filing) as filing:
        _check_staff(staff, filing)
        if filing.period.stage != Stage.RELEASED:
            raise Refusal(f"{filing.period} is not released, so every answer in it is held.")
        filing.messages.filter(kind=Says.FOLLOW_UP).update(waiting=False)
        answer = _say(staff, filing, Says.ANSWER, _given(words))
        _tell_player(staff, filing, f"{staff} has more to say about {filing.character}'s action.")
    return answer


@contextmanager
def _talking(
    member: Member, filing: Filing, action: str = "filing.talk", title: str = ""
) -> Iterator[Filing]:
    # For the lock: an entry that changes nothing is not kept.
    with open_entry(member, action, title) as entry:
        filing = entry.load(filing)
        if not filing.stands:
            raise Refusal(f"That action is {filing.stage}, and needs nothing more.")
        yield filing


def _check_staff(staff: Member, filing: Filing) -> None:
    if not staff.runs_scenes:
        raise Refusal("Only a storyteller or narrator answers an action.")
    if leaves_to_colleague(staff, filing.character):
        raise Refusal("This is your own character's action. Leave it to another storyteller.")


def _check_asking(staff: Member, filing: Filing) -> None:
    _check_staff(staff, filing)
    _check_held(filing)


def _check_held(filing: Filing) -> None:
    if filing.period.stage == Stage.RELEASED:
        raise Refusal(f"{filing.period} has been released, so this action is settled.")


def _given(words: str) -> str:
    if not words.strip():
        raise Refusal("Write something first.")
    return words


def _say(author: Member, filing: Filing, kind: Says, words: str, **more: Any) -> Message:
    return Message.objects.create(
        filing=filing, kind=kind, author=author, at=clock.now(), words=words.strip(), **more
    )


def _tell_player(staff: Member, filing: Filing, text: str) -> None:
    tell_player(staff, filing.character, text, staff.url("filing", filing.pk))


def _tell_staff(actor: Member, filing: Filing, asker: int | None, text: str) -> None:
    """Whoever has the action in hand; failing that, the storytellers."""
    runners = actor.chronicle.members.filter(active=True, role__in=SCENE_RUNNERS)
    staff = [each for each in runners if each.oversees(filing.character_id)]
    told = [each for each in staff if each.pk in (asker, filing.assignee_id)]
    told = told or [each for each in staff if each.is_storyteller]
    url = actor.url("answer_action", filing.pk)
    tell_some_staff((each for each in told if each != actor), text, url)
