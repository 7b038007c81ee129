"""What storytellers do to Status, on their own word or in a character's name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from salon.offices.reading import holders
from salon.status import services, temporary
from salon.status.models import Honour, Lending, Loan, Story
from salon.status.reading import current_session, marks_of, permanent_of
from salon.status.recording import STAFFS_WORD, Right, depart
from sheets.characters.models import GONE
from sheets.characters.reading import refuse_unless
from sheets.models import Character
from sheets.purchases.requests import check_approver, check_storyteller


@dataclass(frozen=True)
class Ruling:
    reason: str
    by: Character | None = None
    # An office's title puts it outside the story's limit.
    right: str = ""
    override: bool = False
    staff_note: str = ""


def grant(
    storyteller: Member, to: Character, ruling: Ruling, *, name: str = "", clan: str = ""
) -> Honour:
    with _ruling(storyteller, "grant", "Granted Status", ruling, to, clan) as (entry, right):
        return services.grant(entry, to, right, name=name, clan=clan)


def acknowledge(storyteller: Member, character: Character, ruling: Ruling) -> Honour:
    with _ruling(storyteller, "acknowledge", "Acknowledged", ruling, character) as (entry, right):
        return services.acknowledge(entry, character, right)


def strip(storyteller: Member, character: Character, ruling: Ruling, token: str = "") -> Honour:
    clan = next((mark.clan for mark in marks_of(character) if mark.token == token), "")
    with _ruling(storyteller, "strip", "Stripped Status", ruling, None, clan) as (entry, right):
        return services.strip(entry, character, right, token=token)


def restore(storyteller: Member, honour: Honour, ruling: Ruling) -> Honour:
    to, clan = honour.character, honour.clan
    with _ruling(storyteller, "restore", "Restored Status", ruling, to, clan) as (entry, right):
        return services.restore(entry, honour, right)


def forfeit(
    storyteller: Member, loser: Character, winner: Character, ruling: Ruling, token: str = ""
) -> Honour:
    title = "Status changed hands"
    with _ruling(storyteller, "forfeit", title, ruling, winner, loser=loser) as (entry, right):
        spare = [mark for mark in marks_of(loser) if mark.counts and mark.ordinary]
        mark = services.chosen(entry, loser, spare, token)
        terms = {"name": mark.name, "clan": mark.clan}
        return services.cede(entry, loser, winner, right, willing=False, **terms)


def account_for(storyteller: Member, character: Character, ruling: Ruling, token: str) -> Honour:
    """Whoever gave it may be long gone, so her standing today is not asked about."""
    why = {"reason": ruling.reason, "staff_note": ruling.staff_note}
    with open_entry(storyteller, "status.account", "Put Status on record", **why) as entry:
        character = entry.load(character)
        check_approver(entry, storyteller, character)
        mark = services.chosen(entry, character, marks_of(character), token)
        return services.account_for(entry, character, mark, _right(entry, ruling))


def adjust_temporary(storyteller: Member, character: Character, count: int, ruling: Ruling) -> None:
    title = f"{'Gave' if count > 0 else 'Stripped'} temporary Status"
    gainer = character if count > 0 else None
    with _ruling(storyteller, "temporary", title, ruling, gainer) as (entry, right):
        act = temporary.give_temporary if count > 0 else temporary.strip_temporary
        if not act(entry, character, right, abs(count)):
            raise Refusal("This chronicle keeps no temporary Status.")


def refresh(storyteller: Member, character: Character, ruling: Ruling) -> None:
    title = "Refreshed temporary Status"
    with _ruling(storyteller, "refresh", title, ruling, character) as (entry, right):
        if not temporary.refresh(entry, right, [character]):
            raise Refusal(f"{character} has spent none and been given none since the last refresh.")


def begin(
    storyteller: Member,
    *,
    new_story: bool,
    title: str = "",
    refresh: bool = False,
    seen: int | None = None,
) -> Story:
    """Begin a session, and perhaps a story with it. `seen` is the last session's id, or 0."""
    what = f"A new {'story' if new_story else 'session'} began"
    with open_entry(storyteller, "status.begin", what) as entry:
        check_storyteller(storyteller)
        last = current_session(entry.chronicle.pk)
        if seen not in (None, last.pk if last else 0):
            raise Refusal("Someone has just begun a session. Look at the list before you do.")
        story = open_session(entry, title, new_story=new_story)
        if refresh:
            temporary.refresh(entry, Right(why=f"{what}."))
    return story


def open_session(entry: OpenEntry, title: str, *, new_story: bool = False) -> Story:
    """Within the caller's entry. It ends the loans of those who have left play."""
    if last := current_session(entry.chronicle.pk):
        entry.rely_on_births(Story, [last.pk])
    story = entry.create(Story(title=title, new_story=new_story, night=entry.chronicle.night))
    right = Right(why=f"A new {'story' if new_story else 'session'} began.")
    lapsed = Loan.rows_of(entry.chronicle.pk).filter(state=Lending.OUT, lender__state__in=GONE)
    for loan in lapsed.order_by("pk"):
        temporary.recall(entry, loan, right)
    return story


@contextmanager
def _ruling(
    storyteller: Member,
    action: str,
    title: str,
    ruling: Ruling,
    gainer: Character | None,
    clan: str = "",
    loser: Character | None = None,
) -> Iterator[tuple[OpenEntry, Right]]:
    why = {"reason": ruling.reason, "staff_note": ruling.staff_note}
    with open_entry(storyteller, f"status.{action}", title, **why) as entry:
        check_storyteller(storyteller)
        if gainer:
            check_approver(entry, storyteller, entry.load(gainer), (loser or gainer).pk)
            refuse_unless(True, entry.load(gainer))
        right = _right(entry, ruling)
        depart(entry, _doubts(entry, right, clan), right)
        yield entry, right


def _right(entry: OpenEntry, ruling: Ruling) -> Right:
    if not ruling.reason.strip():
        raise Refusal("Say why. It is kept with the Status.")
    by = entry.load(ruling.by) if ruling.by else None
    titles = {title.casefold(): title for title in entry.chronicle.book.offices.titles}
    office = titles.get(ruling.right.casefold(), "")
    name = office or ruling.right or ("her standing" if by else STAFFS_WORD)
    return Right(name, by, of_office=bool(office), override=ruling.override)


def _doubts(entry: OpenEntry, right: Right, clan: str) -> list[str]:
    if not (by := right.by):
        return []
    if right.of_office and (seated := holders(entry.chronicle.pk, right.name)):
        return [] if by in seated else [f"{by} does not hold the office of {right.name}."]
    needed = entry.chronicle.book.advancement.court_standing
    if by.is_gone or not by.is_vampire or max(permanent_of(by), permanent_of(by, clan)) < needed:
        return [f"An act of the court takes a Kindred in play with Status {needed} or more."]
    return []
