"""What check-in gives back to a character, within its entry."""

from chronicle.dice.source import Dice
from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry
from chronicle.models import Chronicle, Feeding, Member, System
from chronicle.notices.services import gathered
from desk.games import rules
from downtime.hunting.outing import Outing
from downtime.hunting.reading import country_for
from downtime.hunting.rules import room
from downtime.hunting.services import summary
from downtime.night.reading import rely_on_tonight
from downtime.orders.reading import orders_of
from downtime.orders.rules import prowl
from downtime.rounds.reading import idle
from salon.status import temporary
from salon.status.recording import Right
from sheets.characters.reading import traits_of
from sheets.characters.rules import willpower_max
from sheets.models import Character, State
from sheets.spent.refreshing import refresh
from sheets.spent.rules import spends_traits
from sheets.vitals.services import blood_limit


def welcome(entry: OpenEntry, staff: Member, character: Character, dice: Dice) -> list[str]:
    """Returns what she got, in words. A sleeper gets nothing."""
    if character.state == State.TORPOR:
        return []
    book, got = entry.chronicle.book, []
    # She hears of all this in one notice.
    with gathered():
        if refresh(entry, staff, [character]):
            got.append("her spent Traits are back")
        right = Right(why="She checked in.")
        if book.games.refreshes_status and temporary.refresh(entry, right, [character]):
            got.append("her temporary Status is refreshed")
    permanent = willpower_max(entry.chronicle.book, traits_of(character))
    if points := rules.willpower_regained(book.games, character.willpower, permanent):
        entry.add(character, "willpower", points)
        got.append(f"she regains {points} {book.words.willpower}")
    if entry.chronicle.feeding == Feeding.PER_GAME and character.is_vampire:
        got.append(_feed(entry, character, dice))
    return got


def promised(chronicle: Chronicle) -> str:
    """What check-in does here, for those who work the door."""
    book, games = chronicle.book, chronicle.book.games
    whose = f"a {book.words.kinds['vampire']}'s"
    blood = f"fills {whose} {book.words.blood}"
    if _hunts(chronicle):
        blood = f"gives a {book.words.kinds['vampire']} one hunt"
    elif games.blood != "full":
        blood = f"sets {whose} {book.words.blood} to {games.fixed_blood}"
    does = [
        ("restores spent Traits", spends_traits(book)),
        ("refreshes temporary Status", games.refreshes_status and book.status.temporary),
        (f"returns {games.willpower} {book.words.willpower}", games.willpower),
        (blood, chronicle.feeding == Feeding.PER_GAME),
    ]
    said = listed([what for what, applies in does if applies])
    return f"Check-in {said}, once in a game." if said else "Check-in changes no sheet here."


def _hunts(chronicle: Chronicle) -> bool:
    hunting = System.HUNTING in chronicle.systems
    return rules.hunts_at_the_door(chronicle.book.games, hunting=hunting)


def _feed(entry: OpenEntry, character: Character, dice: Dice) -> str:
    chronicle, book = entry.chronicle, entry.chronicle.book
    if not _hunts(chronicle):
        blood = rules.blood_at_the_door(book.games, blood_limit(book, character))
        entry.set(character, "blood", blood)
        return f"she has {blood} {book.words.blood}"
    country = country_for(chronicle, [character])
    hunter = country.hunter(character)
    if not room(book, hunter):
        return "she is too full to hunt"
    orders = orders_of(chronicle, character)
    plan, remarks = prowl(book, hunter, orders, country.grounds(character.pk))
    if why_not := idle(character) or plan.obstacle:
        return f"she could not hunt ({why_not.rstrip('.')})"
    outing = Outing(entry, country)
    made = outing.hunt(character, plan, dice(plan.count), ("Made at check-in.", *remarks))
    outing.keep()
    rely_on_tonight(entry)
    return f"she hunted {made.ground} ({book.words.put(summary(made)).rstrip('.')})"
