"""A campaign some games along, without playing them."""

from chronicle.journal.writing import SCHEDULE, Machine, open_entry
from heritage.campaign.models import Finish
from heritage.campaign.reading import record_of
from heritage.matches.models import Player


def enter_games(legacy, match, members, *missions, computers=()):
    """A game for each list of missions, which the first member fulfils as she wins it.

    Every finish is filed under the one `match`.
    """
    players = [Player.objects.get_or_create(legacy=legacy, member=each)[0] for each in members]
    players = [*computers, *players]
    clans = ["ventrue", "tremere", "nosferatu", "malkavian"]
    with open_entry(Machine(legacy.chronicle_id, SCHEDULE), "heritage.finish", "Games") as entry:
        for game, fulfilled in enumerate(missions, len(record_of(legacy).games) + 1):
            entry.create_all(
                [
                    Finish(
                        legacy=legacy,
                        match=match,
                        game=game,
                        player=player,
                        clan=clans[n],
                        score=30 - 4 * n,
                        rank=n + 1,
                        points=0 if n else 20,
                        missions=[] if n else list(fulfilled),
                    )
                    for n, player in enumerate(players)
                ]
            )
