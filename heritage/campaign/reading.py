"""A legacy's campaign, read from its rows."""

from collections import defaultdict
from collections.abc import Iterable

from heritage.campaign.book import the_story
from heritage.campaign.models import Decision, Finish
from heritage.campaign.rules import chapters
from heritage.campaign.rules.record import Decided, Placing, Record
from heritage.matches.models import Legacy, Player


def records_of(legacy_ids: Iterable[int]) -> dict[int, Record]:
    games: dict[int, dict[int, list[Placing]]] = {pk: defaultdict(list) for pk in legacy_ids}
    decided = defaultdict(list)
    for row in Finish.objects.filter(legacy__in=list(games)).order_by("game", "pk"):
        missions, points = tuple(row.missions), row.points or 0
        placing = Placing(row.player_id, row.clan, row.score, row.rank, points, missions)
        games[row.legacy_id][row.game].append(placing)
    for each in Decision.objects.filter(legacy__in=list(games)).order_by("chapter"):
        decided[each.legacy_id].append(Decided(each.player_id, each.option))
    return {
        pk: Record(tuple(map(tuple, played.values())), tuple(decided[pk]))
        for pk, played in games.items()
    }


def record_of(legacy: Legacy) -> Record:
    return records_of([legacy.pk])[legacy.pk]


def players_of(legacy: Legacy) -> dict[int, Player]:
    return Player.objects.filter(legacy=legacy).select_related("member").in_bulk()


def next_game(legacy: Legacy) -> int | None:
    return chapters.next_game(the_story(), record_of(legacy))


def why_no_game(legacy: Legacy) -> str:
    """Empty when the campaign's next game can begin."""
    story, record = the_story(), record_of(legacy)
    if chapter := chapters.undecided(story, record):
        winner = players_of(legacy)[chapters.chapter_winner(story, record, chapter)]
        return f"{winner} won chapter {chapter}, and must make its decision before the next game."
    if chapters.next_game(story, record) is None:
        return chapters.OVER
    return ""


def title_of(game: int) -> str:
    found = the_story().games[game - 1]
    return f"{found.year}: {found.title}"
