"""Run inside a restored installation."""

from heritage.matches import record
from heritage.matches.models import Match, Stage
from heritage.matches.reading import state_of
from tests.support.heritage import play


def finish_the_game_under_way():
    match = Match.objects.get(stage=Stage.PLAYING)
    assert record.replayed(match) == state_of(match)
    print(play(match).stage)
