"""Who sits where: accepting, leaving, and handing a seat to the computer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from chronicle.models import Member
from chronicle.refusal import Refusal
from heritage.engine.rules.play import Dice
from heritage.matches import telling
from heritage.matches.computing import answer
from heritage.matches.dealing import deal_if_full
from heritage.matches.keeping import held, show
from heritage.matches.models import UNDER_WAY, Chair, Match, Player, Stage, may_play
from heritage.matches.reading import chair_of, chairs_of, runs

COMPUTERS = ("The Automaton", "The Brazen Head", "The Homunculus", "The Golem")
_TOO_LATE: dict[str, str] = {
    Stage.GATHERING: "That game has not begun yet.",
    Stage.PLAYING: "That game has already begun.",
    Stage.OVER: "That game is over.",
    Stage.ABANDONED: "That game was abandoned.",
}


def check_plays(member: Member) -> None:
    """Call it under the lock, since the view read her role before that."""
    if not may_play(Member.objects.get(pk=member.pk)):
        raise Refusal("Only a member of the chronicle plays Heritage, and an auditor only watches.")


def check_stage(match: Match, *stages: str) -> None:
    if match.stage not in stages:
        raise Refusal(_TOO_LATE[match.stage])


def seat(match: Match, member: Member | None, *, accepted: bool = True) -> None:
    """Give a member the next chair, or else the first computer that has none."""
    taken = list(Chair.objects.filter(match=match).values_list("place", "player__name"))
    if len(taken) >= match.seats:
        raise Refusal("Every seat at that game is taken or promised.")
    name = "" if member else next(n for n in COMPUTERS if all(n != used for _, used in taken))
    player, _ = Player.objects.get_or_create(legacy=match.legacy, member=member, name=name)
    place = min(set(range(match.seats)) - {place for place, _ in taken})
    Chair.objects.create(match=match, place=place, player=player, accepted=accepted)


@contextmanager
def _changing(member: Member, match: Match, *stages: str) -> Iterator[Match]:
    with transaction.atomic():
        match = held(member.chronicle_id, match.pk)
        check_plays(member)
        check_stage(match, *stages)
        yield match
    # A form's one-time key holds the lock until the commit.
    transaction.on_commit(lambda: answer(match, member))


def sit_down(member: Member, match: Match, *, dice: Dice | None = None) -> None:
    """Accept an invitation, or take an open seat."""
    with _changing(member, match, Stage.GATHERING) as match:
        if chair := chair_of(member, match):
            chair.accepted = True
            chair.save(update_fields=["accepted"])
        else:
            seat(match, member)
        deal_if_full(match, member, dice)


def decline(member: Member, match: Match) -> None:
    """Before the deal. Her seat is then open to anyone."""
    with _changing(member, match, Stage.GATHERING) as match:
        if not (chair := chair_of(member, match)):
            raise Refusal("You have no seat at that game.")
        if member.pk == match.host_id:
            raise Refusal("You are its host. Call the game off instead.")
        _vacate(chair)
        text = f"{member} will not play in {match.legacy}, so that seat is open."
        telling.tell_of(match, [match.host], text)


def seat_computer(member: Member, match: Match, chair_id: int | None = None) -> None:
    """In an open seat, or in place of someone who has not answered."""
    with _changing(member, match, Stage.GATHERING) as match:
        _check_runs(member, match, "fills a seat")
        if chair_id is not None:
            chair = _chair(match, chair_id)
            if chair.accepted:
                raise Refusal(f"{chair} has accepted, so that seat is taken.")
            _vacate(chair)
            text = f"{match.legacy} has gone ahead with the computer in your seat."
            telling.tell_of(match, [chair.player.member], text)
        seat(match, None)
        deal_if_full(match, member)


def hand_over(member: Member, match: Match, chair_id: int) -> None:
    """Resign, or stand the computer in for someone who is absent."""
    with _changing(member, match, Stage.PLAYING) as match:
        chair = _chair(match, chair_id)
        if not (sitter := chair.sitter):
            raise Refusal("The computer plays that seat already.")
        if sitter != member:
            _check_runs(member, match, "hands another's seat to the computer")
            text = f"{member} handed your seat in {match.legacy} to the computer."
            text += " You can take it back."
            telling.tell_of(match, [sitter], text, member.url("legacy", match.legacy_id))
        telling.answered(sitter, match)
        chair.handed_over = True
        chair.save(update_fields=["handed_over"])
        show(match, member)


def take_back(member: Member, match: Match) -> None:
    with _changing(member, match, Stage.PLAYING) as match:
        chair = chair_of(member, match)
        if not chair or not chair.handed_over:
            raise Refusal("The computer holds no seat of yours at that game.")
        chair.handed_over = False
        chair.save(update_fields=["handed_over"])
        show(match, member)


def abandon(member: Member, match: Match) -> None:
    """Nothing that happened in it is kept. One that was never dealt leaves no trace."""
    with _changing(member, match, *UNDER_WAY) as match:
        _check_runs(member, match, "abandons a game")
        text = f"{member} called off game {match.number} of {match.legacy}."
        telling.tell_table(match, text, member, member.url("legacy", match.legacy_id))
        if match.stage == Stage.GATHERING:
            for chair in chairs_of(match):
                _vacate(chair)
            Match.objects.filter(pk=match.pk).delete()
            return
        if match.waits_for:
            telling.answered(match.waits_for, match)
        match.stage = Stage.ABANDONED
        show(match, member)


def _vacate(chair: Chair) -> None:
    """Someone who has never played the legacy is not left among its players."""
    player = chair.player
    Chair.objects.filter(pk=chair.pk).delete()
    hosts = player.member_id == player.legacy.host_id
    if not hosts and not Chair.objects.filter(player=player).exists():
        Player.objects.filter(pk=player.pk).delete()


def _chair(match: Match, pk: int) -> Chair:
    if found := next((each for each in chairs_of(match) if each.pk == pk), None):
        return found
    raise Refusal("That seat has changed hands. Look again.")


def _check_runs(member: Member, match: Match, does: str) -> None:
    if not runs(member, match):
        raise Refusal(f"Only its host, {match.host}, or a storyteller {does}.")
