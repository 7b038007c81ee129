"""Lists that lie where anyone can read them, so they hold public faces alone."""

from chronicle.models import Member
from chronicle.periods.moments import spoken
from desk.games.models import Game
from desk.games.reading import present_at
from desk.paper.rules import Data
from salon.offices import court
from salon.offices.precedence import Order
from salon.offices.rules import precedence_in_words


def precedence(reader: Member) -> Data:
    book = reader.chronicle.book
    return {
        "kind": "precedence",
        "title": "Order of precedence",
        "rule": precedence_in_words(book),
        "places": [
            {
                "number": place.number,
                "name": place.public_name,
                "clan": place.clan,
                "offices": [str(term) for term in place.offices],
                "acknowledged": place.acknowledged,
                "traits": list(place.traits),
                "status": place.permanent,
            }
            for place in Order(reader, court.sitting(reader)).whole()
        ],
    }


def sign_in(reader: Member, game: Game) -> Data:
    """People alone. Players are not told who plays whom, or how another has replied."""
    here = set(present_at(game).values_list("member", flat=True))
    members = Member.objects.filter(chronicle_id=reader.chronicle_id, active=True)
    rows = [
        {"name": str(member), "here": member.pk in here}
        for member in sorted(members, key=lambda each: str(each).casefold())
    ]
    return {
        "kind": "sign-in",
        "title": "Sign-in list",
        "game": game.title,
        "when": spoken(game.starts, reader.chronicle.zone),
        "place": game.place,
        "rows": rows,
    }
