"""Tokens change hands here. Each line is filed under the character that the player acts through."""

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from sheets.models import Character
from sheets.tokens.models import Stack


def grant_tokens(entry: OpenEntry, character: Character, count: int) -> None:
    if stack := _stack(entry, character):
        entry.add(stack, "tokens", count, about=character.pk)
    elif count:
        entry.create(Stack(member_id=_player(character), tokens=count), about=character.pk)


def spend_tokens(entry: OpenEntry, character: Character, count: int, price: str) -> None:
    """`price` begins the refusal, as in "Uncontested costs 2 tokens here"."""
    stack = _stack(entry, character)
    held = stack.tokens if stack else 0
    if count > held:
        raise Refusal(f"{price}; {character}'s player has {counted(held, 'token')}.")
    if stack:
        entry.add(stack, "tokens", -count, about=character.pk)


def _stack(entry: OpenEntry, character: Character) -> Stack | None:
    stack = Stack.objects.filter(member=_player(character)).first()
    return entry.load(stack) if stack else None


def _player(character: Character) -> int:
    if character.player_id is None:
        raise Refusal(f"Tokens belong to players, and nobody plays {character}.")
    return character.player_id
