"""A game with its doors open. The hall grows with the cast, so that growth is not flattered."""

from collections.abc import Iterator

from benchmarks.pages import Page
from benchmarks.scenes.stage import Stage, page
from desk.games import door, hands
from desk.games.models import Answer, Game
from desk.games.models import Stage as GameStage
from desk.games.planning import open_doors, reply
from sheets.beast.sins import note_sin

# One player in this many has come.
PLAYERS_TO_A_COMER = 4
# For this many who have come there is a guest, a raised hand, a sin and someone still expected.
COMERS_TO_EACH = 10
STATE = "a full hall"


def full(stage: Stage) -> Iterator[Page]:
    narrator, planned = stage.narrator, Game.objects.filter(stage=GameStage.PLANNED)
    game = planned.filter(chronicle=stage.chronicle).earliest("starts")
    played = stage.cast.filter(player__active=True).select_related("player__chronicle")
    cast = list({her.player: her for her in played if her.player}.items())
    come = cast[: len(cast) // PLAYERS_TO_A_COMER]
    few = come[::COMERS_TO_EACH]
    coming = cast[: len(come) + len(few)]
    for member, her in coming:
        reply(member, game, Answer.YES, her.pk)
    open_doors(narrator, game)
    for member, her in come:
        door.check_in(narrator, game, member, her.pk)
    for number, (member, her) in enumerate(few, start=1):
        door.admit_guest(narrator, game, f"Guest {number}")
        hands.raise_hand(member, game, need="A ruling", where="The stairs")
        note_sin(narrator, her, stage.chronicle.book.beast.sins.theft, "Took a coat")
    yield page(stage.storyteller, "game_desk", game.pk, state=STATE)
    yield page(narrator, "game_door", game.pk, state=STATE)
    yield page(narrator, "game_door", game.pk, state=f"{STATE}, searched", q="player 1")
    yield page(narrator, "scanned_pass", coming[-1][0].pk, state=STATE)
    yield page(stage.storyteller, "game", game.pk, state=STATE)
    yield page(stage.player, "tonight", state=STATE)
    yield page(stage.storyteller, "session_end", game.pk, state=STATE)
