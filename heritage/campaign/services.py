"""Setting up a campaign game, entering its result, and making a chapter's decision."""

import secrets
from collections.abc import Iterable

from django.urls import reverse

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from heritage.campaign.book import the_story
from heritage.campaign.models import Decision, Finish
from heritage.campaign.reading import players_of, record_of, why_no_game
from heritage.campaign.rules import chapters, games, sheets
from heritage.campaign.rules.record import Record
from heritage.engine.rules.setup import Setup
from heritage.engine.rules.state import State
from heritage.matches.models import Chair, Legacy, Match, Player, may_play
from heritage.matches.reading import ancillae_of


def _seated(match: Match) -> list[int]:
    chairs = Chair.objects.filter(match=match).order_by("place")
    return list(chairs.values_list("player_id", flat=True))


def setup_for(match: Match) -> Setup:
    if why := why_no_game(match.legacy):
        raise Refusal(why)
    ancillae = ancillae_of(match.legacy)
    book, record = match.chronicle.book, record_of(match.legacy)
    return games.next_setup(the_story(), book, record, _seated(match), ancillae, live=match.live)


def unlocked_in(legacy: Legacy) -> tuple[str, ...]:
    return sheets.unlocked(the_story(), record_of(legacy))


def removed_from(legacy: Legacy) -> tuple[str, ...]:
    return sheets.removed(the_story(), record_of(legacy))


def conclude(entry: OpenEntry, match: Match, state: State) -> None:
    story, legacy = the_story(), match.legacy
    before, game = record_of(legacy), match.campaign_game
    if game != chapters.next_game(story, before) or game is None:
        raise Refusal("That is not the game that the campaign is waiting for.")
    record = games.after_game(story, entry.chronicle.book.campaign, before, _seated(match), state)
    entry.create_all(
        [
            Finish(
                legacy=legacy,
                match=match,
                game=game,
                player_id=each.player,
                clan=each.clan,
                score=each.score,
                rank=each.rank,
                points=each.points,
                missions=list(each.missions),
            )
            for each in record.games[-1]
        ]
    )
    if chapter := chapters.undecided(story, record):
        _close_chapter(entry, legacy, record, chapter)


def _close_chapter(entry: OpenEntry, legacy: Legacy, record: Record, chapter: int) -> None:
    story, players = the_story(), players_of(legacy)
    winner = players[chapters.chapter_winner(story, record, chapter)]
    if names := [str(players[each]) for each in chapters.champions(story, record)]:
        _tell(entry, legacy, players.values(), f"{listed(names)} won the campaign of {legacy}.")
    if winner.member_id is None:
        option = games.computers_option(story, chapter, secrets.randbelow)
        _enter(entry, legacy, chapters.decide(story, record, option), players.values(), winner)
        return
    won = f"won chapter {chapter} of {legacy}"
    _tell(entry, legacy, [winner], f"You {won}. Its decision is yours to make.")
    others = (each for each in players.values() if each != winner)
    _tell(entry, legacy, others, f"{winner} {won}, and has its decision to make.")


def may_stand_in(member: Member, legacy: Legacy) -> bool:
    return member.is_storyteller or (member.pk == legacy.host_id and may_play(member))


def decide(member: Member, legacy: Legacy, option: str, *, reason: str = "") -> None:
    """The host or a storyteller decides for an absent winner, with a reason, as an override."""
    story = the_story()
    title = f"A chapter of {legacy} was decided"
    with open_entry(member, "heritage.decide", title, reason=reason) as entry:
        if legacy.chronicle_id != entry.chronicle.pk:
            raise Refusal("That legacy is not in this chronicle.")
        record, players = record_of(legacy), players_of(legacy)
        record = chapters.decide(story, record, option)
        winner = players[record.decisions[-1].player]
        if winner.member_id != member.pk or not may_play(member):
            if not may_stand_in(member, legacy):
                raise Refusal(
                    f"The decision is for {winner}. The host or a storyteller can make it instead."
                )
            if not reason.strip():
                raise Refusal(f"Say why you are deciding for {winner}.")
            entry.record.override = True
        others = (each for each in players.values() if each.member_id != member.pk)
        _enter(entry, legacy, record, others, winner, speaker=member)


def _enter(
    entry: OpenEntry,
    legacy: Legacy,
    record: Record,
    hearers: Iterable[Player],
    winner: Player,
    speaker: Member | None = None,
) -> None:
    chapter, option = len(record.decisions), record.decisions[-1].option
    label = the_story().options[option].label
    entry.create(
        Decision(legacy=legacy, player=winner, chapter=chapter, option=option, label=label)
    )
    who = f"{speaker}, for {winner}," if speaker and speaker.pk != winner.member_id else winner
    _tell(entry, legacy, hearers, f"{who} decided chapter {chapter} of {legacy}: {label}.")


def _tell(entry: OpenEntry, legacy: Legacy, players: Iterable[Player], text: str) -> None:
    url = reverse("heritage_campaign", args=[entry.chronicle.slug, legacy.pk])
    tell(Word(each.member.pk, text, url) for each in players if each.member and each.member.active)
