"""Where this subject joins the acts and pages that span several."""

from django.db.models import Count, Exists, OuterRef, Q

from chronicle import clock
from chronicle.figures import counted, long_date
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import SCENE_RUNNERS, STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from desk.games.boards import redraw
from desk.games.models import UNLISTED, Attendance, Game, Stage
from desk.games.planning import follow_stage
from desk.games.reading import games_for, owed_xp, present_at
from sheets.characters.reading import characters_for
from sheets.waiting import Waiting, when

MOST = 10


def check_reversal(entry: OpenEntry) -> None:
    for game in entry.changed(Game, "stage"):
        if game.stage == UNLISTED:
            if present_at(game).exists():
                raise Refusal(f"People have been checked in at {game}. Undo that first.")
            continue
        assert entry.record.actor
        follow_stage(entry.record.actor, game)
    changed = list(entry.changed(Attendance))
    for game in entry.load_all(Game, {each.game_id for each in changed}):
        redraw(game, only=[each.member_id for each in changed])


@written_once
def _running_or_owing(member: Member) -> Rows:
    owed = owed_xp(member.chronicle_id).filter(character__in=characters_for(member))
    late = Q(Exists(owed.filter(game=OuterRef("pk"))), stage=Stage.ENDED)
    late = late if member.chronicle.book.karma.uses_xp else Q()
    games = games_for(member).filter(Q(stage=Stage.OPEN) | late).order_by("starts")
    calling = Count("hands", filter=Q(hands__up=True, hands__taken_by=None))
    return games.annotate(calling=calling)[:MOST]


@when(Game.objects.filter(chronicle_id=HERE, stage=Stage.OPEN), SCENE_RUNNERS)
@when(owed_xp(HERE).filter(game__stage=Stage.ENDED), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.runs_scenes:
        return []
    found = []
    for game in _running_or_owing(member):
        game.chronicle = member.chronicle
        if game.calling:
            up = f"{counted(game.calling, 'hand')} up"
            found.append(Waiting(up, game.title, member.url("game_desk", game.pk)))
        if member.is_storyteller and (game.stage == Stage.ENDED or game.ends <= clock.now()):
            what = "Late additions to" if game.stage == Stage.ENDED else "Session's End for"
            url = member.url("session_end", game.pk)
            found.append(Waiting(f"{what} {game}", long_date(game.day), url))
    return found
