"""The story of each trait or dot, in words fit for one reader."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from chronicle.models import Entry, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.status import reading
from salon.status.models import GAINS, Act, Deed
from salon.status.recording import STAFFS_WORD
from salon.status.rules import Mark
from sheets.models import Character
from sheets.purchases.earning import ACTS
from sheets.roster.naming import name_for

BY = {
    Deed.ACKNOWLEDGED: "Acknowledged by {}",
    Deed.GRANTED: "Granted by {}",
    Deed.RECEIVED: "Ceded to her by {}",
    Deed.WON: "Lost to her by {}",
    Deed.RESTORED: "Restored by {}",
    Deed.INVESTED: "Came with an office, from {}",
    Deed.STRIPPED: "Stripped by {}",
    Deed.CEDED: "Ceded to {}",
    Deed.FORFEITED: "Lost to {}",
    Deed.LENT: "Lent by {}",
    Deed.RECALLED: "Recalled by {}",
    Deed.GIVEN: "Temporary given by {}",
    Deed.TAKEN: "Temporary stripped by {}",
}
WRITTEN = {
    "sheet.edit": "Written on her sheet by a storyteller",
    "xp.earn": "Earned on a storyteller's word",
    "xp.purchase": "Bought with no act of the court",
}
NO_RECORD = "Was on her sheet, with no record of how"


@dataclass(frozen=True)
class Moment:
    what: str
    night: date | None = None
    right: str = ""
    why: str = ""
    # The entry, for a reader who may open it.
    url: str = ""


@dataclass(frozen=True)
class Told:
    name: str
    clan: str
    moments: list[Moment]
    # None once it is lost.
    mark: Mark | None = None
    honour_id: int | None = None


def visible_acts(reader: Member, clans: Collection[str]) -> QuerySet[Any]:
    """Permanent Status is public, unless it is a clan's. The rest is between its parties."""
    acts = reading.acts(reader.chronicle_id).filter(stands=True)
    public = Q(honour__isnull=False, character__revealed=True)
    public &= Q(in_clan=False) | Q(scope__in=clans)
    as_player = public | Q(character__player=reader) | Q(by__player=reader)
    return reader.readable(acts, as_player, "character", "by")


def moment(reader: Member, act: Any) -> Moment:
    what, right = act.get_deed_display(), act.right
    if act.deed in BY and act.by:
        what = BY[act.deed].format(name_for(reader, act.by))
    elif act.deed in BY and right == STAFFS_WORD and act.deed != Deed.INVESTED:
        what, right = BY[act.deed].format("the storytellers"), ""
    return Moment(what, act.night, right, act.why, _entry_url(reader, act.character, act.entry_id))


def stories(
    reader: Member, character: Character, marks: Sequence[Mark], clans: Collection[str]
) -> tuple[list[Told], list[Told]]:
    """What she holds, and what she has lost, latest loss first."""
    inside = reader.oversees(character.pk) or character.player_id == reader.pk
    by_honour: dict[int, list[Act]] = defaultdict(list)
    for act in _acts_on_honours(reader, character.pk, list(clans), inside=inside):
        by_honour[act.honour_id].append(act)
    arrivals = _arrivals(reader, character)

    def moments(acts: list[Act]) -> list[Moment]:
        unknown = [] if acts and acts[0].deed in GAINS else [Moment(NO_RECORD)]
        return unknown + [moment(reader, act) for act in acts]

    held = []
    for mark in marks:
        if mark.honour_id:
            told = moments(by_honour.pop(mark.honour_id, []))
        else:
            known = arrivals[mark.trait_id]
            told = [known.pop(0) if known else Moment(NO_RECORD)]
        held.append(Told(mark.name, mark.clan, told, mark))
    gone = sorted(by_honour.values(), key=lambda acts: -acts[-1].pk)
    lost = [
        Told(it[0].name, it[0].scope if it[0].in_clan else "", moments(it), None, it[0].honour_id)
        for it in gone
    ]
    return held, lost


@written_once
def _acts_on_honours(reader: Member, character_id: int, clans: list[str], *, inside: bool) -> Rows:
    hers = visible_acts(reader, clans).filter(character_id=character_id, honour__isnull=False)
    if not inside:
        hers = hers.filter(Q(in_clan=False) | Q(scope__in=clans))
    return hers.order_by("pk")


def _arrivals(reader: Member, character: Character) -> dict[int | None, list[Moment]]:
    """How each mark with no record reached the sheet, by rating. `None` is Acknowledgment."""
    net: dict[tuple[Entry, int | None], int] = defaultdict(int)
    for line in _bare_changes(character.pk):
        if line.entry.reverses_id or line.undone:
            continue
        rating = line.subject_id if line.subject == "trait" else None
        net[line.entry, rating] += int(line.after or 0) - int(line.before or 0)
    givers = Character.objects.in_bulk(
        {entry.detail["court"]["by"] for entry, _ in net if "court" in entry.detail}
    )
    found: dict[int | None, list[Moment]] = defaultdict(list)
    for (entry, rating), change in net.items():
        if change < 0:
            del found[rating][change:]
            continue
        what = WRITTEN.get(entry.action, "On her sheet from the start")
        if court := entry.detail.get("court"):
            what = f"{ACTS[court['how']]} {name_for(reader, givers[court['by']])}"
        # These reasons were written for her player alone.
        url = _entry_url(reader, character, entry.pk)
        why = entry.reason if url and entry.action in WRITTEN else ""
        arrival = Moment(what, entry.night, why=why, url=url)
        found[rating] = [*found[rating], *[arrival] * change] if rating else [arrival]
    return found


@written_once
def _bare_changes(character_id: int) -> Rows:
    # Asked to leave out reversals and what they undid, either database walks every entry.
    undone = Exists(Entry.objects.filter(reverses_id=OuterRef("entry_id")))
    lines = reading.bare_changes_to(character_id).annotate(undone=undone)
    return lines.select_related("entry").order_by("pk")


def _entry_url(reader: Member, character: Character, entry_id: int) -> str:
    if reader.oversees(character.pk):
        return reader.url("entry", entry_id)
    hers = character.player_id == reader.pk
    return reader.url("her_entry", character.pk, entry_id) if hers else ""
