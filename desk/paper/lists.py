"""Lists that lie where anyone can read them, so they hold public faces alone."""

from collections import defaultdict

from chronicle.models import Member
from chronicle.periods.moments import spoken
from desk.games.models import Game, Reply
from desk.games.reading import present_at
from desk.paper.typesetting import Data
from salon.offices import court
from salon.offices.rules import precedence_in_words
from salon.status.reading import standings
from salon.status.rules import is_named
from sheets.characters.reading import characters_for


def precedence(reader: Member) -> Data:
    book = reader.chronicle.book
    known = standings(reader.chronicle, reader)
    return {
        "kind": "precedence",
        "title": "Order of precedence",
        "rule": precedence_in_words(book),
        "places": [
            {
                "number": place.number,
                "name": place.standing.character.public_name,
                "clan": place.standing.character.claimed_clan,
                "offices": [str(term) for term in place.offices],
                "acknowledged": place.standing.acknowledged,
                "traits": place.traits if is_named(book) else [],
                "status": place.standing.permanent,
            }
            for place in court.order_of_precedence(reader, known, court.sitting(reader))
        ],
    }


def sign_in(reader: Member, game: Game) -> Data:
    replies = {reply.member_id: reply for reply in Reply.objects.filter(game=game)}
    here = dict(present_at(game).exclude(member=None).values_list("member", "character"))
    played = defaultdict(list)
    for her in court.in_town(characters_for(reader).exclude(player=None)):
        played[her.player_id].append(her)
    rows = []
    members = Member.objects.filter(chronicle_id=reader.chronicle_id, active=True)
    for member in sorted(members, key=lambda each: str(each).casefold()):
        reply = replies.get(member.pk)
        chosen = here.get(member.pk) or (reply.character_id if reply else None)
        rows.append(
            {
                "name": str(member),
                "role": member.get_role_display() if member.is_staff else "",
                "reply": reply.get_answer_display() if reply else "",
                "here": member.pk in here,
                "characters": sorted((it.public_name, it.pk == chosen) for it in played[member.pk]),
            }
        )
    return {
        "kind": "sign-in",
        "title": "Sign-in list",
        "game": game.title,
        "when": spoken(game.starts, reader.chronicle.zone),
        "place": game.place,
        "rows": rows,
    }
