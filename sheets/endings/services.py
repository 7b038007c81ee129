"""Ending a character, and what may follow: the announcement and her successor."""

import hashlib
import json
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction

from chronicle.figures import plain
from chronicle.journal.display import Shown, Stored, names_in, show
from chronicle.journal.tracking import Kind
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Line, Member
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.blood.parting import with_true_names
from sheets.characters.models import GONE
from sheets.characters.staff import flag_own, tell_player
from sheets.endings.reading import carry_from, retirement_of
from sheets.endings.record import record_ending
from sheets.endings.rules import Carry
from sheets.experience.services import grant_xp
from sheets.items.approval import check_approver
from sheets.items.cards import bequeath, lapse_offers
from sheets.models import Character, State
from sheets.states.services import leave_play, set_state

CARRIED = "Carried over"


@dataclass(frozen=True)
class Plan:
    state: State
    # Without an heir, her items go to the storytellers.
    heir: Character | None = None
    successor: Character | None = None
    announce: bool = False


@dataclass(frozen=True)
class Change:
    whose: str
    kind: str
    shown: Shown


@dataclass(frozen=True)
class Outcome:
    """Everything that an ending changes, in words."""

    changes: tuple[Change, ...]
    carry: Carry
    override: bool

    @property
    def seal(self) -> str:
        """The same for two outcomes only if they read the same."""
        words = sorted([each.whose, *each.shown] for each in self.changes)
        return hashlib.sha256(json.dumps([words, self.override]).encode()).hexdigest()

    @property
    def frees_holdings(self) -> bool:
        return any(each.kind == Kind.HOLDING for each in self.changes)


def preview(storyteller: Member, character: Character, plan: Plan) -> Outcome:
    """Found by ending her and rolling back, so that it shows whatever any app settles."""
    with transaction.atomic():
        outcome = _perform(storyteller, character, plan, reason="A trial", staff_note="")
        transaction.set_rollback(True)
    return outcome


def end(
    storyteller: Member,
    character: Character,
    plan: Plan,
    *,
    seal: str,
    reason: str,
    staff_note: str = "",
) -> None:
    """`seal` is that of the preview which the storyteller read."""
    with transaction.atomic():
        if not reason.strip():
            raise Refusal("An ending needs a reason.")
        outcome = _perform(storyteller, character, plan, reason=reason, staff_note=staff_note)
        if outcome.seal != seal:
            raise Refusal(
                "The outcome is no longer what was previewed, so nothing was done. "
                "Read it as it now stands, and confirm again."
            )


def _perform(
    storyteller: Member, character: Character, plan: Plan, *, reason: str, staff_note: str
) -> Outcome:
    with open_entry(
        storyteller, "sheet.end", "Left play", reason=reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        _storytellers_only(storyteller)
        if plan.state not in GONE:
            raise Refusal("An ending is a retirement or a destruction.")
        if character.is_gone:
            raise Refusal(f"{character} is already {character.get_state_display().lower()}.")
        if plan.state == State.RETIRED and retirement_of(character):
            check_approver(entry, storyteller, character)
        if plan.heir:
            heir = _survivor(entry, character, plan.heir, "heir")
            bequeath(entry, character, heir, quietly=not plan.announce)
            if heir.pk in entry.characters:
                tell_player(storyteller, heir, f"{heir} has been left some item cards.")
        set_state(storyteller, character, plan.state, seen=character.state, reason=reason)
        carry = carry_from(entry.chronicle.book, character)
        if plan.successor:
            anothers = plan.successor.player_id not in (None, character.player_id)
            if anothers and carry.xp and not plan.announce:
                raise Refusal(
                    "The XP carried would show this ending to another player. "
                    "Announce it at once, or name the successor later."
                )
            name_successor(storyteller, character, plan.successor, shown=carry.xp)
        if plan.announce:
            announce(storyteller, character)
        flag_own(entry, entry.load_all(Character, entry.characters))
    return Outcome(_in_words(entry), carry, entry.record.override)


@written_once
def _lines_of(entry_id: int) -> Rows:
    return Line.objects.filter(entry=entry_id).order_by("id").values_list(*Stored._fields)


def _in_words(entry: OpenEntry) -> tuple[Change, ...]:
    lines = [Stored(*row) for row in _lines_of(entry.record.pk)]
    names = names_in(lines)
    whose = {each.pk: each.name for each in entry.load_all(Character, entry.characters)}
    return tuple(
        Change(whose.get(line.character_id or 0, ""), line.kind, show(line, names))
        for line in with_true_names(lines)
    )


def name_successor(
    storyteller: Member,
    character: Character,
    successor: Character,
    *,
    shown: Decimal,
    reason: str = "",
    staff_note: str = "",
) -> None:
    """`shown` is the XP that the storyteller was told would be carried."""
    with open_entry(
        storyteller, "sheet.succeed", "Named a successor", reason=reason, staff_note=staff_note
    ) as entry:
        character = _ended(entry, storyteller, character)
        successor = _survivor(entry, character, successor, "successor")
        ending = record_ending(entry, character)
        if ending.successor:
            raise Refusal(f"A successor is named once, and {character}'s is {ending.successor}.")
        xp = carry_from(entry.chronicle.book, character).xp
        if xp != shown:
            raise Refusal(f"She would now carry {plain(xp)} XP. Look again before you go on.")
        entry.record.override |= successor.player_id != character.player_id
        entry.set(ending, "successor_id", successor.pk)
        if xp:
            entry.set(ending, "carried", xp)
            grant_xp(entry, successor, xp, category=CARRIED)
            tell_player(storyteller, successor, f"{plain(xp)} XP is carried over to {successor}.")
        flag_own(entry, [character, successor])


def announce(storyteller: Member, character: Character) -> None:
    with open_entry(storyteller, "sheet.announce", "Announced an ending") as entry:
        character = _ended(entry, storyteller, character)
        if character.announced:
            raise Refusal(f"{character}'s end has already been announced.")
        entry.set(character, "announced", True)
        lapse_offers(entry, to=character)
        # Again, for what each subject held back so as not to give her end away.
        leave_play(entry, character)
        flag_own(entry, [character])


def _ended(entry: OpenEntry, storyteller: Member, character: Character) -> Character:
    _storytellers_only(storyteller)
    character = entry.load(character)
    if not character.is_gone:
        raise Refusal(f"{character} has not been retired or destroyed.")
    # Within the ending itself, the last change of state is some older one.
    if character not in entry.changed(Character, "state"):
        entry.rely_on_value(character, "state")
    return character


def _survivor(entry: OpenEntry, character: Character, other: Character, role: str) -> Character:
    other = entry.load(other)
    if other == character:
        raise Refusal(f"{character} cannot be her own {role}.")
    if other.is_gone:
        raise Refusal(f"{other} has left play, so she cannot be the {role}.")
    return other


def _storytellers_only(member: Member) -> None:
    if not member.is_storyteller:
        raise Refusal("Only a storyteller settles a character's end.")
