"""What must still be true of sheets after a reversal, and whom to tell of it."""

from django.urls import reverse

from chronicle.figures import plain
from chronicle.journal.writing import OpenEntry
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.characters.rules import WILLPOWER
from sheets.characters.services import check_name_is_free
from sheets.characters.staff import flag_own
from sheets.coteries.services import check_coterie_name
from sheets.models import Character, Coterie, Trait
from sheets.seats import checks as seats
from sheets.spent import joins as spent
from sheets.states.services import leave_play
from sheets.vitals.services import blood_limit

NAMED = 10


def check(entry: OpenEntry) -> None:
    book = entry.chronicle.book
    characters = entry.load_all(Character, entry.characters)
    permanent = Trait.rows_of(entry.chronicle.pk).filter(group=WILLPOWER[0], name=WILLPOWER[1])
    willpower = dict(permanent.values_list("character_id", "rating"))
    overfull = [
        f"{character} would have {held} {what}, and can hold {most}."
        for character in characters
        for what, held, most in (
            ("blood", character.blood, blood_limit(book, character)),
            ("Willpower", character.willpower, willpower.get(character.pk, 0)),
            ("levels of damage", character.wounds.total, len(book.health)),
        )
        if held > most
    ]
    if overfull:
        more = f" So would {len(overfull) - NAMED} more." if len(overfull) > NAMED else ""
        raise Refusal(
            f"{' '.join(overfull[:NAMED])}{more} "
            "Reverse the later change first, or lower the figure on the sheet."
        )
    for character in entry.changed(Character, "name"):
        check_name_is_free(entry.chronicle.pk, character.name, character.pk)
    for character in entry.changed(Character, "state"):
        if character.is_gone:
            leave_play(entry, character)
    seats.check_reversal(entry)
    spent.check_reversal(entry)
    for coterie in entry.changed(Coterie):
        check_coterie_name(entry.chronicle.pk, coterie.name, coterie.pk)
    flag_own(entry, characters)
    history = f"{reverse('roster', args=[entry.chronicle.slug])}{{}}/history/"
    tell(
        Word(
            each.player_id,
            f"{each}: {entry.record.title}. {entry.record.reason}{_debt(entry, each)}",
            history.format(each.pk),
        )
        for each in characters
        if each.player_id and each.player_id != entry.record.actor_id
    )


def _debt(entry: OpenEntry, character: Character) -> str:
    if character.xp_unspent >= 0 or character not in entry.changed(Character, "xp_unspent"):
        return ""
    return f" (She owes {plain(-character.xp_unspent)} XP, which her next awards pay off.)"
