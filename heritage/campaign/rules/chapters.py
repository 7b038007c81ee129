"""Where a campaign stands: its next game, its chapters' winners and their decisions, its end."""

from collections import Counter
from dataclasses import replace

from chronicle.figures import listed
from chronicle.refusal import Refusal
from heritage.campaign.rules.record import Decided, Placing, Record
from heritage.campaign.rules.story import Story

OVER = "The campaign is over. Its cards can still be played in custom games."


def undecided(story: Story, record: Record) -> int | None:
    """The chapter that has been played out and awaits its decision."""
    chapter = len(record.decisions) + 1
    if chapter <= len(story.chapters) and len(record.games) >= story.games_of(chapter)[-1]:
        return chapter
    return None


def next_game(story: Story, record: Record) -> int | None:
    if undecided(story, record) or len(record.games) >= len(story.games):
        return None
    return len(record.games) + 1


def missions_for(story: Story, record: Record, game: int) -> tuple[str, ...]:
    chapter, fixed = story.chapter_of(game), story.games[game - 1].missions
    if chapter == 1 or game != story.games_of(chapter)[0]:
        return fixed
    return (story.options[record.decisions[chapter - 2].option].mission, *fixed)


def gone(story: Story, record: Record) -> list[str]:
    """Missions that were on the board and went unfulfilled, claimed or not."""
    played, fulfilled = range(1, len(record.games) + 1), set(record.missions_of())
    return [key for n in played for key in missions_for(story, record, n) if key not in fulfilled]


def _placings(story: Story, record: Record, chapter: int) -> list[Placing]:
    games = story.games_of(chapter)
    return [each for game in record.games[games.start - 1 : games.stop - 1] for each in game]


def chapter_points(story: Story, record: Record, chapter: int) -> Counter[int]:
    points: Counter[int] = Counter()
    for each in _placings(story, record, chapter):
        points[each.player] += each.points
    return points


def chapter_winner(story: Story, record: Record, chapter: int) -> int:
    """One player must decide, so a tie goes to the most games won in the chapter, then to the
    highest sum of their scores, then to whoever sat down first."""
    placings = _placings(story, record, chapter)

    def merit(player: int) -> tuple[int, int, int]:
        hers = [each for each in placings if each.player == player]
        wins = sum(each.rank == 1 for each in hers)
        return sum(each.points for each in hers), wins, sum(each.score for each in hers)

    return max((each.player for each in placings), key=merit)


def decide(story: Story, record: Record, option: str) -> Record:
    if (chapter := undecided(story, record)) is None:
        raise Refusal("No decision is waiting. One comes at the end of each chapter.")
    options = story.chapters[chapter - 1].options
    if option not in options:
        offered = listed([f"“{each.label}”" for each in options.values()])
        raise Refusal(f"The choice in this chapter is between {offered}.")
    decided = Decided(chapter_winner(story, record, chapter), option)
    return replace(record, decisions=(*record.decisions, decided))


def champions(story: Story, record: Record) -> list[int]:
    """Once the last game is played: the most campaign points, then the most chapters won.
    Players who are level on both share it."""
    if len(record.games) < len(story.games):
        return []
    won = Counter(chapter_winner(story, record, n + 1) for n in range(len(story.chapters)))
    merits = {player: (record.points_of(player), won[player]) for player in record.players}
    return [player for player, merit in merits.items() if merit == max(merits.values())]
