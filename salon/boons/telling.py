"""Notices about a boon. Each names other characters by their public faces."""

from chronicle.members.reading import colleagues_of
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from salon.boons import rules, seeing
from salon.boons.models import Boon
from salon.boons.rules import Move
from salon.boons.wording import did
from sheets.models import Character
from sheets.roster.naming import public_name


def tell_parties(
    actor: Member,
    boon: Boon,
    move: Move,
    *,
    by: Character | None = None,
    former: Character | None = None,
) -> None:
    """`former` held it before this move."""
    holder, texts = former or boon.creditor, {}
    staff: dict[int, str] = {}
    for party in dict.fromkeys((boon.debtor, boon.creditor, holder)):
        if party == by or party.is_gone:
            continue
        text = _news(boon, move, by, holder, party)
        if move == Move.RECORD:
            text += " Confirm or decline it."
        if party.player_id:
            texts[party.player_id] = text
        else:
            others = colleagues_of(actor, boon.debtor_id, boon.creditor_id, holder.pk)
            staff |= dict.fromkeys((each.pk for each in others), text)
    texts.pop(actor.pk, None)
    url = actor.url("boon", boon.pk)
    tell(Word(pk, text, url, for_staff=pk not in texts) for pk, text in (staff | texts).items())


def tell_judges(actor: Member, boon: Boon, move: Move) -> None:
    """A dispute goes to whoever can rule on it, and a broken boon to the Harpy."""
    broken = move in (Move.BREAK, Move.RULE, Move.REGISTER) and rules.may_be_punished(boon.standing)
    if move != Move.DISPUTE and not broken:
        return
    harpies = seeing.harpy_terms(actor) if seeing.is_public(boon) else ()
    judges = {player for term in harpies if (player := term.character.player_id)}
    judges -= {boon.debtor.player_id, boon.creditor.player_id}
    # Where a party is theirs, the storytellers have been told already.
    if for_staff := bool(not judges and boon.debtor.player_id and boon.creditor.player_id):
        judges = {each.pk for each in colleagues_of(actor, boon.debtor_id, boon.creditor_id)}
    what = f"The {boon} that {public_name(boon.debtor)} owes {public_name(boon.creditor)}"
    text = f"{what} stands broken." if broken else f"{what} is in dispute, and needs a ruling."
    tell(Word(judge, text, actor.url("boon", boon.pk), for_staff) for judge in judges - {actor.pk})


def _news(boon: Boon, move: Move, by: Character | None, holder: Character, to: Character) -> str:
    def name(character: Character) -> str:
        return character.name if character == to else public_name(character)

    article = "a" if move in (Move.RECORD, Move.WRITE) else "the"
    creditor = holder if move == Move.TRANSFER else boon.creditor
    it = f"{article} {boon} ({name(boon.debtor)} to {name(creditor)})"
    who = name(by) if by else None
    return did(move, it, by=who, to=name(boon.creditor), outcome=boon.stage) + "."
