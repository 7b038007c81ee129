"""A player asks to retire her character. Ending her is the storyteller's yes."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.reading import refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.endings.models import Retirement
from sheets.endings.reading import retirement_of
from sheets.items.approval import tell_storytellers
from sheets.items.models import Answer
from sheets.models import Character


def ask(player: Member, character: Character, wishes: str) -> Retirement:
    with open_entry(player, "retirement.ask", "Asked to retire") as entry:
        character = entry.load(character)
        refuse_unless(character.player_id == player.pk, character)
        if retirement_of(character):
            raise Refusal(f"{character} has already asked to retire, and awaits an answer.")
        url = player.url("end_character", character.pk)
        tell_storytellers(player, f"{character} asks to retire.", url, character)
        return entry.create(Retirement(character=character, wishes=wishes))


def withdraw(player: Member, asked: Retirement) -> None:
    with open_entry(player, "retirement.withdraw", "Withdrew a request to retire") as entry:
        character = _answer(entry, asked, Answer.WITHDRAWN)
        refuse_unless(character.player_id == player.pk, character)


def decline(storyteller: Member, asked: Retirement, *, reason: str) -> None:
    title = "Declined a request to retire"
    with open_entry(storyteller, "retirement.decline", title, reason=reason) as entry:
        character = _answer(entry, asked, Answer.DECLINED)
        refuse_unless(storyteller.is_storyteller, character)
        flag_own(entry, [character])
        tell_player(storyteller, character, f"{character} is not retiring yet: {reason}")


def _answer(entry: OpenEntry, asked: Retirement, answer: Answer) -> Character:
    asked = entry.load(asked)
    if asked.answer != Answer.WAITING:
        raise Refusal("That request to retire is no longer waiting.")
    entry.set(asked, "answer", answer.value)
    entry.rely_on_births(Retirement, [asked.pk])
    return entry.load(asked.character)
