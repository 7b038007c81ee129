"""Setting up the campaign's next game, and what a finished one adds to the record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from chronicle.figures import Part, total
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.campaign import Campaign
from chronicle.rulebooks.schema import Rulebook
from heritage.campaign.rules import chapters, sheets
from heritage.campaign.rules.record import Placing, Record
from heritage.campaign.rules.story import Story
from heritage.engine.rules.play import Dice
from heritage.engine.rules.setup import Entrant, Setup
from heritage.engine.rules.state import Ancilla, State


def _due(story: Story, record: Record) -> int:
    if chapter := chapters.undecided(story, record):
        raise Refusal(f"The winner of chapter {chapter} must make its decision first.")
    if (game := chapters.next_game(story, record)) is None:
        raise Refusal(chapters.OVER)
    return game


def next_setup(
    story: Story,
    book: Rulebook,
    record: Record,
    players: Sequence[int],
    ancillae: Mapping[str, Ancilla],
    *,
    live: bool = False,
) -> Setup:
    """`players` are by seat, and need not be those of any earlier game."""
    rules, usual = book.campaign, book.heritage.leader_power
    entrants = [
        Entrant(
            standing=record.points_of(player),
            schemes=sheets.schemes_of(story, rules, record, player),
            power=total(sheets.power_of(story, rules, record, player, usual)),
        )
        for player in players
    ]
    return Setup(
        book.heritage,
        entrants,
        ancillae,
        missions=chapters.missions_for(story, record, _due(story, record)),
        unlocked=sheets.unlocked(story, record),
        removed=sheets.removed(story, record),
        live=live,
    )


def points_for(
    story: Story, rules: Campaign, rank: int, held: Sequence[str], fulfilled: Sequence[str]
) -> list[Part]:
    """`held` are the missions in her envelope before the game."""
    had = sheets.whole_chains(story, held)
    chains = (each for each in sheets.whole_chains(story, [*held, *fulfilled]) if each not in had)
    parts = [
        Part("the win", rules.first_points * (rank == 1)),
        Part("second place", rules.second_points * (rank == 2)),
        Part("missions", sum(story.deeds[key].points for key in fulfilled)),
        *(Part(each.name, rules.chain_points) for each in chains),
    ]
    return [part for part in parts if part.amount]


def after_game(
    story: Story, rules: Campaign, record: Record, players: Sequence[int], state: State
) -> Record:
    _due(story, record)
    scores = [total(parts) for parts in state.final]
    placings = []
    for player, seat, score in zip(players, state.seats, scores, strict=True):
        rank = 1 + sum(other > score for other in scores)
        points = total(points_for(story, rules, rank, record.missions_of(player), seat.fulfilled))
        placings.append(Placing(player, seat.clan, score, rank, points, seat.fulfilled))
    return replace(record, games=(*record.games, tuple(placings)))


def computers_option(story: Story, chapter: int, dice: Dice) -> str:
    """Each option gives its winner something, so the computer lets the dice tell the story."""
    options = list(story.chapters[chapter - 1].options)
    return options[dice(len(options))]


def play_through(
    story: Story, book: Rulebook, seats: int, play: Callable[[Setup], State], dice: Dice
) -> Record:
    """A whole campaign, in which `play` takes each game to its end. The first seat passes left."""
    record, players = Record(), list(range(seats))
    ancillae: Mapping[str, Ancilla] = {}
    while chapters.next_game(story, record):
        state = play(next_setup(story, book, record, players, ancillae))
        record = after_game(story, book.campaign, record, players, state)
        ancillae, players = state.ancillae, [*players[1:], players[0]]
        if chapter := chapters.undecided(story, record):
            record = chapters.decide(story, record, computers_option(story, chapter, dice))
    return record
