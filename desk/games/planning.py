"""Putting games on the calendar, opening their doors, and saying who will come."""

from dataclasses import asdict, dataclass
from datetime import datetime

from django.db import transaction

from chronicle import clock
from chronicle.announcements.services import announce
from chronicle.calendar.services import open_hold
from chronicle.journal.writing import OpenEntry, lock, open_entry
from chronicle.models import Hold, Member
from chronicle.notices.services import Word, tell
from chronicle.periods.moments import spoken
from chronicle.refusal import Refusal
from desk.games.boards import redraw
from desk.games.models import Answer, Game, Hand, Reply, Stage
from desk.games.reading import games_for, present_at
from salon.status.rulings import open_session
from sheets.characters.reading import still_played_by
from sheets.purchases.requests import check_storyteller


@dataclass(frozen=True)
class Plan:
    title: str
    starts: datetime
    ends: datetime
    place: str = ""
    about: str = ""


def plan_game(storyteller: Member, plan: Plan, *, announced: bool = False) -> Game:
    with open_entry(storyteller, "game.plan", "Put a game on the calendar") as entry:
        check_storyteller(storyteller)
        game = entry.create(Game(stage=Stage.PLANNED.value, **asdict(plan)))
        if announced:
            announce(storyteller, f"{game} is on {_when(entry, game)}.", _url(storyteller, game))
    return game


def change_game(storyteller: Member, game: Game, plan: Plan, *, announced: bool = False) -> None:
    with open_entry(storyteller, "game.change", "Changed a game") as entry:
        check_storyteller(storyteller)
        game = entry.load(game)
        moved = (game.starts, game.place) != (plan.starts, plan.place)
        for field, value in asdict(plan).items():
            entry.set(game, field, value)
        if moved and game.stage == Stage.PLANNED:
            _spread(storyteller, game, f"{game} is now on {_when(entry, game)}.", announced)


def cancel_game(storyteller: Member, game: Game, *, announced: bool = False) -> None:
    with open_entry(storyteller, "game.cancel", "Cancelled a game") as entry:
        check_storyteller(storyteller)
        game = entry.load(game)
        if game.stage != Stage.PLANNED:
            raise Refusal(f"Only a planned game can be cancelled. {_standing(game)}")
        entry.set(game, "stage", Stage.CANCELLED.value)
        _spread(storyteller, game, f"Cancelled: {game}, on {_when(entry, game)}.", announced)


def restore_game(storyteller: Member, game: Game, *, announced: bool = False) -> None:
    with open_entry(storyteller, "game.restore", "Put a game back on the calendar") as entry:
        check_storyteller(storyteller)
        game = entry.load(game)
        if game.stage != Stage.CANCELLED:
            raise Refusal(f"{game} is not cancelled.")
        entry.set(game, "stage", Stage.PLANNED.value)
        _spread(storyteller, game, f"{game} is back on, {_when(entry, game)}.", announced)


def open_doors(staff: Member, game: Game) -> None:
    """It is a new session for the court as well, and the night waits until it ends."""
    with open_entry(staff, "game.open", "Opened the doors") as entry:
        check_runs(staff)
        game = entry.load(game)
        if game.stage != Stage.PLANNED:
            raise Refusal(_standing(game))
        # One that has run its hours and only lacks its end must not keep everyone outside.
        if other := games_for(staff).filter(stage=Stage.OPEN, ends__gt=clock.now()).first():
            raise Refusal(f"The doors of {other} are open. End that game, or shut them, first.")
        entry.set(game, "stage", Stage.OPEN.value)
        entry.set(game, "opened_at", clock.now())
        entry.for_everyone = True
        open_session(entry, game.title)
        follow_stage(staff, game)


def shut_doors(staff: Member, game: Game) -> None:
    """For doors opened by mistake. The session that the court began stands."""
    with open_entry(staff, "game.shut", "Shut the doors again") as entry:
        check_runs(staff)
        game = entry.load(game)
        if game.stage != Stage.OPEN:
            raise Refusal(_standing(game))
        if present_at(game).exists():
            raise Refusal("People are checked in. Undo that, or finish with Session's End.")
        entry.set(game, "stage", Stage.PLANNED.value)
        entry.set(game, "opened_at", None)
        follow_stage(staff, game)


def follow_stage(actor: Member, game: Game) -> None:
    """Hands can be up, and the night held, only while the doors are open."""
    if game.stage != Stage.OPEN:
        Hold.objects.filter(pk=game.hold_id or 0).delete()
        Hand.objects.filter(game=game, up=True).update(up=False)
    elif not game.hold_id:
        Game.objects.filter(pk=game.pk).update(hold=open_hold(actor, game.title))
    redraw(game)


@transaction.atomic
def reply(member: Member, game: Game, answer: str, character_id: int | None = None) -> None:
    lock(member.chronicle_id)
    game.refresh_from_db(fields=["stage"])
    if game.stage not in (Stage.PLANNED, Stage.OPEN):
        raise Refusal(_standing(game))
    if character_id and not still_played_by(member).filter(pk=character_id).exists():
        raise Refusal("Choose one of your own characters who is still in play.")
    chosen = {"answer": answer, "character_id": character_id}
    Reply.objects.update_or_create(game=game, member=member, defaults=chosen)
    if game.has_begun:
        redraw(game, only=[])


def check_runs(member: Member) -> None:
    if not member.runs_scenes:
        raise Refusal("Only a storyteller or a narrator can do that.")


def _standing(game: Game) -> str:
    return {
        Stage.PLANNED.value: f"The doors of {game} are not open.",
        Stage.OPEN.value: f"The doors of {game} are already open.",
        Stage.ENDED.value: f"{game} has ended.",
        Stage.CANCELLED.value: f"{game} is cancelled.",
    }[game.stage]


def _when(entry: OpenEntry, game: Game) -> str:
    return spoken(game.starts, entry.chronicle.zone) + (f", at {game.place}" if game.place else "")


def _url(member: Member, game: Game) -> str:
    return member.url("game", game.pk)


def _spread(storyteller: Member, game: Game, news: str, announced: bool) -> None:
    """Those who meant to come hear of it, whether or not everyone does."""
    if announced:
        announce(storyteller, news, _url(storyteller, game))
        return
    meant = game.replies.exclude(answer=Answer.NO).exclude(member=storyteller)
    told = meant.filter(member__active=True).values_list("member_id", flat=True)
    tell(Word(pk, news, _url(storyteller, game)) for pk in told)
