"""Checking people in, and taking that back."""

from django.db import transaction
from django.db.models import QuerySet

from chronicle import clock
from chronicle.dice.source import Dice, roll
from chronicle.figures import listed
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import OpenEntry, lock, open_entry
from chronicle.models import Entry, Line, Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from desk.games.boards import redraw
from desk.games.models import Attendance, Comer, Game, Stage
from desk.games.planning import check_runs
from desk.games.reading import present_at, visiting_sheets
from desk.games.welcome import welcome
from sheets.characters.reading import still_played_by
from sheets.characters.staff import flag_own
from sheets.models import Character

CHECK_IN = "game.check_in"
MOST_GUESTS = 300


@transaction.atomic
def check_in(
    staff: Member, game: Game, member: Member, character_id: int | None, *, dice: Dice = roll
) -> str:
    """If she is already in as another character, this one earns instead. Returns what happened."""
    check_runs(staff)
    lock(staff.chronicle_id)
    if character_id:
        _take_back_a_slip(
            staff, present_at(game).filter(member=member).exclude(character=character_id)
        )
    with open_entry(staff, CHECK_IN, "Checked in") as entry:
        game = _receiving(entry, game)
        member = entry.load(member)
        if not member.active:
            raise Refusal(f"{member} is no longer in the chronicle. Add her as a walk-in.")
        character = _hers(entry, member, character_id)
        if character and not staff.oversees(character.pk):
            raise Refusal(f"Another narrator must check {member} in.")
        got = _admit(entry, staff, game, _come_as(entry, game, member, character), dice)
        said = f"checked in{f' as {character}' if character else ''}{got}."
        if member != staff:
            tell([Word(member.pk, f"{game}: you are {said}", staff.url("tonight"))])
    return f"{member} is {said}"


def choose_earner(member: Member, game: Game, character_id: int) -> None:
    """A player's own choice, which refreshes nothing."""
    with open_entry(member, "game.earner", "Chose who earns tonight") as entry:
        game = entry.load(game)
        if game.stage != Stage.OPEN or not present_at(game).filter(member=member).exists():
            raise Refusal("You can choose once you are checked in, and until Session's End.")
        entry.create(_come_as(entry, game, member, _hers(entry, member, character_id)))
        redraw(game, only=[member.pk])


def admit_guest(
    staff: Member,
    game: Game,
    name: str,
    *,
    visitor: bool = False,
    home: str = "",
    character_id: int | None = None,
    dice: Dice = roll,
) -> Attendance:
    """Someone with no account. A visitor may play a sheet that is marked as visiting."""
    with open_entry(staff, CHECK_IN, "Checked in") as entry:
        check_runs(staff)
        game = _receiving(entry, game)
        guests = list(present_at(game).filter(member=None).values_list("guest", flat=True))
        if name.casefold() in (each.casefold() for each in guests):
            raise Refusal(f"{name} is already here. For another of that name, add an initial.")
        members = entry.chronicle.members.filter(active=True).values_list("name", flat=True)
        if name.casefold() in (each.casefold() for each in members):
            raise Refusal(
                f"{name} is a member: check her in from the list, or she earns nothing. "
                "For another of that name, add an initial."
            )
        if len(guests) >= MOST_GUESTS:
            raise Refusal(f"A game takes at most {MOST_GUESTS} walk-ins and visitors.")
        comer = Comer.VISITOR if visitor else Comer.WALK_IN
        guest = Attendance(game=game, comer=comer.value, guest=name, home=home, at=clock.now())
        if character_id:
            if not (visitor and visiting_sheets(staff).filter(pk=character_id).exists()):
                raise Refusal("Choose a sheet that is marked as visiting, or none.")
            guest.character = entry.load_all(Character, [character_id])[0]
        _admit(entry, staff, game, guest, dice)
    return guest


def undo_check_in(staff: Member, attendance: Attendance) -> None:
    """With what it refreshed, unless play has built on that since."""
    check_runs(staff)
    if (first := _first_check_in(attendance)) and _reversed(staff, first):
        return
    with open_entry(staff, "game.check_out", "Took back a check-in") as entry:
        attendance = entry.load(attendance)
        if not attendance.present:
            raise Refusal("That check-in has already been taken back.")
        _leave(entry, attendance)
        redraw(attendance.game, only=[attendance.member_id])


def _take_back_a_slip(staff: Member, earlier: QuerySet[Attendance]) -> None:
    """A character who has done nothing since the door was the wrong one, and keeps no refresh."""
    for attendance in earlier.filter(chronicle_id=staff.chronicle_id).exclude(character=None):
        if first := _first_check_in(attendance):
            since = Line.objects.filter(character_id=attendance.character_id, entry__gt=first)
            if not since.exists():
                _reversed(staff, first)


def _first_check_in(attendance: Attendance) -> Entry | None:
    """Its entry, unless that changed her character: reversing it would bring back the other."""
    births = _births([attendance.pk]).filter(entry__action=CHECK_IN)
    changed = Line.objects.filter(entry__in=births.values("entry"), field="present", before=True)
    birth = births.select_related("entry").first()
    return birth.entry if birth and not changed.exists() else None


def _reversed(staff: Member, check_in: Entry) -> bool:
    try:
        reverse(staff, check_in, reason="Checked in by mistake.")
    except Refusal:
        return False
    return True


def _receiving(entry: OpenEntry, game: Game) -> Game:
    game = entry.load(game)
    if not game.has_begun:
        raise Refusal(f"The doors of {game} are not open.")
    # Only the opening: a late addition must not stop Session's End from being reversed.
    entry.rely_on_value(game, "opened_at")
    return game


def _hers(entry: OpenEntry, member: Member, character_id: int | None) -> Character | None:
    hers = set(still_played_by(member).values_list("pk", flat=True))
    if character_id is None and len(hers) > 1:
        raise Refusal(f"{member} has several characters. Say which one earns.")
    if character_id is not None and character_id not in hers:
        raise Refusal(f"That is not one of {member}'s characters in play.")
    chosen = character_id or next(iter(hers), None)
    return entry.load_all(Character, [chosen])[0] if chosen else None


def _come_as(entry: OpenEntry, game: Game, member: Member, her: Character | None) -> Attendance:
    """Her new check-in, not yet saved. It takes the place of any that she has."""
    before = Attendance.objects.filter(game=game, member=member).values_list("pk", flat=True)
    for earlier in entry.load_all(Attendance, before):
        # Or reversing it could check her in twice.
        entry.rely_on_value(earlier, "present")
        if earlier.present and earlier.character_id == (her.pk if her else None):
            raise Refusal(f"{member} is already checked in.")
        if earlier.present:
            _leave(entry, earlier)
    comer = Comer.VISITOR if her and her.visiting else Comer.MEMBER
    return Attendance(game=game, comer=comer.value, member=member, character=her, at=clock.now())


def _leave(entry: OpenEntry, attendance: Attendance) -> None:
    if attendance.settled and not entry.chronicle.book.karma.uses_xp:
        raise Refusal(
            f"Session's End has counted {attendance} as here. "
            "A storyteller must first reverse that entry in the audit."
        )
    if attendance.settled:
        raise Refusal(
            f"{attendance} has had her XP for this game. "
            "A storyteller must first reverse that award in the audit."
        )
    entry.set(attendance, "present", False)


def _admit(entry: OpenEntry, staff: Member, game: Game, new: Attendance, dice: Dice) -> str:
    """Returns what she got, as the end of a sentence."""
    got: list[str] = []
    if her := new.character:
        before = Attendance.objects.filter(game=game, character=her).values_list("pk", flat=True)
        # Whoever is added after the end has already played, on what she had.
        fresh = not _births(list(before)).filter(entry__action=CHECK_IN).exists()
        if fresh and game.stage == Stage.OPEN:
            got = welcome(entry, staff, her, dice)
        if got:
            flag_own(entry, [her])
    entry.create(new)
    redraw(game, only=[new.member_id])
    return f": {listed(got)}" if got else ""


def _births(attendance_ids: list[int]) -> QuerySet[Line]:
    lines = Line.objects.filter(subject=Attendance.subject, subject_id__in=attendance_ids)
    return lines.filter(born__isnull=False, entry__reversal=None)
