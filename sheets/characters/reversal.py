"""What must still be true of sheets after a reversal, and whom to tell of it."""

from collections.abc import Sequence

from django.urls import reverse

from chronicle.figures import plain
from chronicle.journal.loading import FEW
from chronicle.journal.tracking import Kind
from chronicle.journal.writing import OpenEntry
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.characters.reading import limiting_traits
from sheets.characters.rules import willpower_max
from sheets.characters.services import check_name_is_free
from sheets.characters.staff import flag_own
from sheets.coteries.services import check_coterie_name
from sheets.models import Character, Coterie, Trait
from sheets.seats import joins as seats
from sheets.spent import joins as spent
from sheets.states.services import leave_play
from sheets.vitals.services import blood_limit

NAMED = 10
# She knows of these dealings. Their lines are for staff only so as not to say who plays whom.
DEALINGS = (Kind.BOON, Kind.GROUND, Kind.STATUS)


def check(entry: OpenEntry) -> None:
    book = entry.chronicle.book
    characters = entry.load_all(Character, entry.characters)
    theirs = Trait.rows_of(entry.chronicle.pk)
    if len(characters) <= FEW:
        theirs = Trait.objects.filter(character__in=entry.characters)
    traits = limiting_traits(book, theirs)
    overfull = [
        f"{character} would have {held} {what}, and can hold {most}."
        for character in characters
        for what, held, most in (
            (book.words.blood, character.blood, blood_limit(book, character, traits[character.pk])),
            (book.words.willpower, character.willpower, willpower_max(book, traits[character.pk])),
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
    _tell_players(entry, characters)


def _tell_players(entry: OpenEntry, characters: Sequence[Character]) -> None:
    """Undoing what was kept from her player must not be how she hears of it."""
    history = f"{reverse('roster', args=[entry.chronicle.slug])}{{}}/history/"
    # An heir knows that she was left cards, but perhaps not of the end that left them.
    openly, with_heirs = (
        entry.openly_touched(kinds) for kinds in (DEALINGS, [*DEALINGS, Kind.ITEM])
    )
    tell(
        Word(
            each.player_id,
            f"{each}: {entry.record.title}. {entry.record.reason}{_debt(entry, each)}"
            if each.pk in openly
            else f"{each}: A change to her item cards was reversed.",
            history.format(each.pk),
        )
        for each in characters
        if each.pk in with_heirs and each.player_id and each.player_id != entry.record.actor_id
    )


def _debt(entry: OpenEntry, character: Character) -> str:
    if character.xp_unspent >= 0 or character not in entry.changed(Character, "xp_unspent"):
        return ""
    return f" (She owes {plain(-character.xp_unspent)} XP, which her next awards pay off.)"
