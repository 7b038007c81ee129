"""Querying an entry, and answering."""

from django.utils.text import Truncator

from chronicle import clock
from chronicle.journal.reading import lines_for, public_lines
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.members.reading import storytellers
from chronicle.models import Entry, Member, Role
from chronicle.notices.services import Word, tell, tell_some_staff
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.queries.models import Move, Query, QueryMessage, Stage
from sheets.queries.reading import is_hers, moves_for

LEADS_TO = {Move.RULE: Stage.RULED, Move.WITHDRAW: Stage.WITHDRAWN, Move.REOPEN: Stage.OPEN}
TITLES = {
    Move.ASK: "Queried an entry",
    Move.REPLY: "Replied to a query",
    Move.RULE: "Ruled on a query",
    Move.REOPEN: "Reopened a query",
    Move.WITHDRAW: "Withdrew a query",
}


def ask(player: Member, character: Character, about: Entry, text: str) -> Query:
    with open_entry(player, "query.ask", TITLES[Move.ASK]) as entry:
        character = entry.load(character)
        if character.player_id != player.pk:
            raise Refusal(f"Only {character}'s player can query her history.")
        hers = lines_for(player, [character.pk]).filter(character_id=character.pk)
        if not (hers | public_lines(player)).filter(entry=about).exists():
            raise Refusal(f"That entry is not in {character}'s history.")
        if Query.objects.filter(entry=about, character=character, asker=player).exists():
            raise Refusal("You have already queried this entry. Add to that thread instead.")
        query = entry.create(Query(entry=about, character=character, asker=player))
        _say(entry, player, query, Move.ASK, text)
    return query


def answer(member: Member, query: Query, move: Move, text: str, *, seen: int | None = None) -> None:
    """Add to a thread. `seen` is the last message that she had read, for a ruling to check."""
    with open_entry(member, f"query.{move}", TITLES[move]) as entry:
        query = entry.load(query)
        if move not in moves_for(member, query):
            raise Refusal(_why_not(member, query, move))
        if move == Move.RULE and seen is not None and query.messages.filter(pk__gt=seen).exists():
            raise Refusal("More has been said since you opened this. Read it, then rule.")
        if move == Move.RULE:
            flag_own(entry, [query.character])
            entry.record.own_character |= is_hers(member, query)
        entry.set(query, "stage", LEADS_TO.get(move, query.stage))
        _say(entry, member, query, move, text)


def _why_not(member: Member, query: Query, move: Move) -> str:
    if query.is_open == (move == Move.REOPEN):
        if query.is_open:
            return "This query is already open. Send that as a reply."
        return "This query has been closed. Reopen it to say more."
    if move == Move.RULE and member.is_storyteller:
        return "This is your own character's query, so another storyteller rules on it."
    return {
        Move.RULE: "Only a storyteller rules on a query.",
        Move.WITHDRAW: "Only the player who asked can withdraw a query.",
        Move.REOPEN: "Only the player who asked, or a storyteller, can reopen a query.",
    }.get(move, "Only the player who asked, a narrator or a storyteller can reply.")


def _say(entry: OpenEntry, author: Member, query: Query, move: Move, text: str) -> None:
    if not text.strip() and move != Move.WITHDRAW:
        raise Refusal("Write a few words first.")
    QueryMessage.objects.create(
        query=query,
        author=author,
        move=move,
        text=text,
        own_character=entry.record.own_character,
        at=clock.now(),
    )
    Query.objects.filter(pk=query.pk).update(answered=author.pk != query.asker_id)
    hearers = set(storytellers(query.chronicle_id).values_list("pk", flat=True))
    # Narrators hear only of threads in which they have spoken.
    spoke = query.messages.filter(author__active=True, author__role=Role.NARRATOR)
    hearers.update(spoke.values_list("author_id", flat=True))
    if author.pk != query.asker_id and query.character.player_id == query.asker_id:
        hearers = {query.asker_id}
    gist = Truncator(text).chars(140)
    said = f"{author} {TITLES[move].lower()} for {query.character} ({query.entry.title}). {gist}"
    url = author.url("query", query.pk)
    others = Member.objects.filter(pk__in=hearers - {author.pk, query.asker_id}).order_by("pk")
    tell_some_staff(others, said.strip(), url, about=[query.character_id])
    if query.asker_id in hearers - {author.pk}:
        tell([Word(query.asker_id, said.strip(), url)])
