"""What the parties to a boon do with it."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.boons import recording, rules, seeing, telling
from salon.boons.models import Boon
from salon.boons.recording import HAPPENED, Debt
from salon.boons.rules import Move, Side, Stage, Standing
from salon.boons.wording import capital
from sheets.items.approval import check_approver
from sheets.items.reading import speaks_for
from sheets.models import Character
from sheets.roster.naming import name_for


def record(member: Member, debt: Debt, *, regardless: str = "") -> Boon:
    """One side's word, which waits for the other's.

    With a reason in `regardless`, a storyteller writes it down as agreed, as an override.
    """
    with open_entry(member, "boon.record", "A boon was recorded", reason=regardless) as entry:
        debtor, creditor = entry.load_all(Character, [debt.debtor.pk, debt.creditor.pk])
        debt = debt._replace(debtor=debtor, creditor=creditor)
        parties = {Side.DEBTOR: debtor, Side.CREDITOR: creditor}
        for party in parties.values():
            refuse_if_gone(member, party)
        sides = [side for side in Side if speaks_for(member, parties[side])]
        unplayed = not (debtor.player_id or creditor.player_id)
        if member.is_storyteller and (unplayed or regardless.strip()):
            entry.record.override |= not unplayed
            check_disinterested(entry, member, debtor, creditor)
            (boon,) = recording.write_confirmed(entry, [debt])
            telling.tell_parties(member, boon, Move.WRITE)
            return boon
        if not sides:
            raise Refusal(
                "Both are played by others, and a boon needs the word of each. Let one of them "
                "record it, or give a reason for the override."
                if member.is_storyteller
                else "You can record only a boon that your own character owes or is owed."
            )
        her = parties[sides[0]]
        if her.state in seeing.ABSENT:
            raise Refusal(
                f"{her} is in torpor. She can promise and accept nothing until she rises."
            )
        if not her.player_id:
            check_disinterested(entry, member, debtor, creditor)
        _refuse_if_recorded(member, debt, sides[0])
        standing = Standing(Stage.PROPOSED.value, awaits=sides[0].other.value)
        (boon,) = recording.write(entry, [debt], standing, Move.RECORD, by=her)
        telling.tell_parties(member, boon, Move.RECORD, by=her)
        return boon


def _refuse_if_recorded(member: Member, debt: Debt, side: Side) -> None:
    """Both sides often reach for their phones after one bargain, which would double the debt."""
    alike = Boon.objects.filter(debtor=debt.debtor, creditor=debt.creditor, rank=debt.rank)
    if boon := alike.filter(stage=Stage.PROPOSED, awaits=side).first():
        raise Refusal(
            f"{capital(name_for(member, boon.party(side.other)))} has already recorded a {boon} "
            f"between them (no. {boon.pk}). Confirm or decline that one before recording another."
        )


def make_move(
    member: Member,
    boon: Boon,
    move: Move,
    *,
    words: str = "",
    to: Character | None = None,
    seen: int | None = None,
) -> Boon:
    """`to` is who receives a transfer. `seen` is the last step that she had read."""
    title = f"A boon was {HAPPENED[move]}"
    with open_entry(member, f"boon.{move}", title, reason=words) as entry:
        boon = recording.load(entry, boon)
        side = _side_for(member, boon, move)
        check_unchanged(boon, seen)
        if move in rules.NEED_WORDS and not words.strip():
            raise Refusal("Say why, in a few words. The other side reads them.")
        her, holder = boon.party(side), boon.creditor
        to = _receiver(entry, member, boon, to) if move == Move.TRANSFER else None
        if not her.player_id:
            check_disinterested(entry, member, boon.debtor, holder, *([to] if to else []))
        standing = rules.after(boon.standing, move, side)
        recording.advance(entry, boon, standing, move, by=her, words=words, to=to)
        telling.tell_parties(member, boon, move, by=her, former=holder)
        telling.tell_judges(member, boon, move)
        return boon


def _side_for(member: Member, boon: Boon, move: Move) -> Side:
    sides = seeing.sides_of(member, boon)
    if not sides:
        raise Refusal("Only its debtor and whoever holds it now can act on a boon.")
    obstacles = {side: seeing.obstacle_for(member, boon, move, side) for side in sides}
    for side, obstacle in obstacles.items():
        if not obstacle:
            return side
    raise Refusal(obstacles[sides[-1] if move in rules.CREDITORS else sides[0]])


def _receiver(entry: OpenEntry, member: Member, boon: Boon, to: Character | None) -> Character:
    if not to:
        raise Refusal("Name the character who is to hold it.")
    to = entry.load(to)
    if to == boon.creditor:
        raise Refusal(f"{name_for(member, to)} holds it already. Name someone else.")
    if to == boon.debtor:
        raise Refusal("Nobody owes a boon to herself. Forgive it instead.")
    refuse_if_gone(member, to)
    return to


def refuse_if_gone(member: Member, character: Character) -> None:
    if seeing.known_gone(member, character):
        raise Refusal(f"{name_for(member, character)} has left play. Name someone else.")


def check_disinterested(entry: OpenEntry, storyteller: Member, *parties: Character) -> None:
    """A storyteller does not speak for the house where her own character gains or loses."""
    for party in parties:
        if party.player_id == storyteller.pk:
            check_approver(entry, storyteller, party, *(each.pk for each in parties))


def check_unchanged(boon: Boon, seen: int | None) -> None:
    if seen is not None and seen != last_step(boon):
        raise Refusal("This boon changed while you were reading. Look at it again before you act.")


def last_step(boon: Boon) -> int:
    return boon.steps.filter(stands=True).order_by("-pk").values_list("pk", flat=True).first() or 0
