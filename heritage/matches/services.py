"""Opening a legacy, beginning a game of it, and making a move."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.refusal import Refusal
from heritage.campaign import reading as campaign
from heritage.computer.rules.choosing import choose
from heritage.engine.rules.play import Dice
from heritage.engine.rules.state import Move
from heritage.matches import record, telling
from heritage.matches.computing import Mind, answer
from heritage.matches.dealing import deal_if_full
from heritage.matches.keeping import held, keep
from heritage.matches.models import UNDER_WAY, Legacy, Match, Player, Stage, may_play
from heritage.matches.reading import chairs_of, place_of, stamp_of, state_of
from heritage.matches.seats import check_plays, check_stage, seat

LONGEST_NAME = 60
MOST_HOSTED = 5
MOST_GAMES = 500
MOST_SECRET_MOVES = 500


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The game had moved on, so that did nothing. This is how it stands now.")


def act(member: Member, match: Match, move: Move, *, stamp: int, dice: Dice | None = None) -> None:
    """Her move, and then the computer's. Call it outside a transaction, and reload the match."""
    match = make_move(member, match, move, stamp=stamp, dice=dice)
    if not match.waits_for_id:
        answer(match, member, dice)


def make_move(
    member: Member, match: Match, move: Move, *, stamp: int, dice: Dice | None = None
) -> Match:
    """Her move alone, for a caller who holds the lock and calls `answer` once it is let go."""
    with transaction.atomic():
        match = held(member.chronicle_id, match.pk)
        if (place := place_of(member, match)) is None:
            raise Refusal("You have no seat at this game, so you can only watch.")
        check_stage(match, Stage.PLAYING)
        if stamp != stamp_of(match, place):
            raise Stale
        played = record.played(state_of(match), place, move, dice or record.chance)
        if not played.secret:
            telling.answered(member, match)
        elif chairs_of(match)[place].secret_moves >= MOST_SECRET_MOVES:
            raise Refusal(f"A player arms and disarms at most {MOST_SECRET_MOVES} times a game.")
        keep(match, [played], member, member)
    return match


def open_legacy(member: Member, name: str) -> Legacy:
    with transaction.atomic():
        lock(member.chronicle_id)
        check_plays(member)
        if Legacy.objects.filter(host=member, practice=False).count() >= MOST_HOSTED:
            raise Refusal(f"A member starts at most {MOST_HOSTED} legacies. Play on in one.")
        return _open(member, _free_name(member, name))


def may_rename(member: Member, legacy: Legacy) -> bool:
    hosts = member.pk == legacy.host_id and may_play(member)
    return not legacy.practice and (hosts or member.is_storyteller)


def rename(member: Member, legacy: Legacy, name: str) -> None:
    with transaction.atomic():
        lock(member.chronicle_id)
        if legacy.chronicle_id != member.chronicle_id or not may_rename(member, legacy):
            raise Refusal("Only its host or a storyteller renames a legacy.")
        Legacy.objects.filter(pk=legacy.pk).update(name=_free_name(member, name, but=legacy.pk))


def _free_name(member: Member, name: str, but: int = 0) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A legacy's name is one line of 1 to {LONGEST_NAME} characters.")
    others = Legacy.objects.filter(chronicle=member.chronicle_id, practice=False).exclude(pk=but)
    if name.casefold() in {each.casefold() for each in others.values_list("name", flat=True)}:
        raise Refusal(f"There is a legacy called {name} already. Choose another name.")
    return name


def _open(member: Member, name: str, *, practice: bool = False) -> Legacy:
    legacy = Legacy(chronicle_id=member.chronicle_id, name=name, host=member, practice=practice)
    legacy.opened_at = clock.now()
    legacy.save()
    Player.objects.create(legacy=legacy, member=member)
    return legacy


def may_begin(member: Member, legacy: Legacy) -> bool:
    """Its host may, a storyteller, and anyone who has been dealt into one of its games."""
    if not may_play(member):
        return False
    if member.pk == legacy.host_id or legacy.practice:
        return member.pk == legacy.host_id
    played = legacy.matches.exclude(stage=Stage.GATHERING).filter(chairs__player__member=member)
    return member.is_storyteller or played.exists()


def begin_match(
    member: Member,
    legacy: Legacy,
    *,
    invited: Sequence[Member] = (),
    computers: int = 0,
    open_seats: int = 0,
    campaign_game: bool = False,
    live: bool = False,
    clans_dealt: bool = False,
    dice: Dice | None = None,
    mind: Mind = choose,
) -> Match:
    """She hosts it and takes a seat. It is dealt as soon as every other seat is taken."""
    with transaction.atomic():
        chronicle = lock(member.chronicle_id)
        check_plays(member)
        if legacy.chronicle_id != chronicle.pk or not may_begin(member, legacy):
            raise Refusal(f"Only those who play {legacy} start its games. Ask {legacy.host}.")
        if legacy.matches.filter(stage__in=UNDER_WAY).exists():
            raise Refusal(f"{legacy} has a game under way. Finish or abandon that one first.")
        rules, seats = chronicle.book.heritage, 1 + len(invited) + computers + open_seats
        if not rules.fewest_players <= seats <= rules.most_players:
            span = f"{rules.fewest_players} to {rules.most_players}"
            raise Refusal(f"A game seats {span} players, you among them. That makes {seats}.")
        _check_guests(member, invited)
        number = (legacy.matches.aggregate(last=Max("number"))["last"] or 0) + 1
        if number > MOST_GAMES:
            raise Refusal(f"A legacy holds at most {MOST_GAMES} games. Start another legacy.")
        match = Match(chronicle=chronicle, legacy=legacy, number=number, host=member, seats=seats)
        match.live, match.clans_dealt = live, clans_dealt and not campaign_game
        match.campaign_game = _next_of_campaign(legacy) if campaign_game else None
        match.changed_at = clock.now()
        match.save()
        seat(match, member)
        for guest in invited:
            seat(match, guest, accepted=False)
        for _ in range(computers):
            seat(match, None)
        pace = "live" if live else "a turn at a time"
        telling.tell_of(match, invited, f"{member} invites you to play {legacy}, {pace}.")
        deal_if_full(match, member, dice)
    transaction.on_commit(lambda: answer(match, member, dice, mind))
    return Match.objects.get(pk=match.pk)


def _next_of_campaign(legacy: Legacy) -> int:
    if (number := campaign.next_game(legacy)) is None:
        raise Refusal(campaign.why_no_game(legacy))
    return number


def _check_guests(member: Member, invited: Sequence[Member]) -> None:
    ids = {guest.pk for guest in invited} - {member.pk}
    if len(ids) < len(invited):
        raise Refusal("Each player takes one seat. Invite someone else, or the computer.")
    found = Member.objects.filter(chronicle=member.chronicle_id, pk__in=ids)
    if sum(may_play(guest) for guest in found) < len(ids):
        raise Refusal("Invite only members of this chronicle, and no auditor.")


def learn(member: Member) -> Match:
    """Her practice game: the one under way, or a new one against the computer."""
    with transaction.atomic():
        rules = lock(member.chronicle_id).book.heritage
        check_plays(member)
        hers = Legacy.objects.filter(host=member, practice=True).first()
        legacy = hers or _open(member, "Practice", practice=True)
        match = legacy.matches.filter(stage__in=UNDER_WAY).first()
    rivals = rules.fewest_players - 1
    return match or begin_match(member, legacy, computers=rivals, live=True, clans_dealt=True)


def play_again(member: Member, match: Match) -> Match:
    """The same table on the same terms. If someone has asked already, that is the game."""
    if asked := match.legacy.matches.filter(stage__in=UNDER_WAY).first():
        return asked
    others = [c.player.member for c in chairs_of(match) if c.player.member_id != member.pk]
    if len(others) == match.seats:
        raise Refusal("You did not play in that game. Start one from the legacy's page.")
    invited = [each for each in others if each and may_play(each)]
    return begin_match(
        member,
        match.legacy,
        invited=invited,
        computers=len(others) - len(invited),
        campaign_game=bool(match.campaign_game),
        live=match.live,
        clans_dealt=match.clans_dealt,
    )
