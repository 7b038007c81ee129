"""A period's actions as a list, read in the same few queries however many there are."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Left

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from downtime.filed.models import ActionKind, Concern, Filing, FilingStage, Message, Says
from downtime.filed.reading import filed_in
from downtime.queue import rules
from downtime.queue.models import Jotting
from downtime.queue.players import hearing
from downtime.queue.rules import Collision, Course, Deed, Standing, Topic
from downtime.queue.services import keeps_off_her_own

GIST = 140
KINDS = dict(ActionKind.choices)


@dataclass(frozen=True, slots=True)
class Row:
    pk: int
    character_id: int
    name: str
    kind: str
    gist: str
    standing: Standing
    ready: bool
    assignee_id: int | None
    assignee: str
    # The reader has typed an answer to it and not saved.
    jotted: bool
    # The collision that the list shows it under.
    group: Collision | None = None

    @property
    def kind_label(self) -> str:
        return KINDS[self.kind]

    @property
    def tag(self) -> str:
        if not self.jotted:
            return self.standing.label
        if self.standing in (Standing.UNANSWERED, Standing.DRAFTED):
            return "Unsaved draft"
        return f"{self.standing.label} · unsaved"


SHOWS: dict[str, tuple[str, Callable[[Row, Member], bool]]] = {
    "": ("All", lambda row, me: True),
    "unanswered": ("Unanswered", lambda row, me: row.standing.needs_staff),
    "mine": ("Mine", lambda row, me: row.assignee_id == me.pk or row.jotted),
    "unassigned": ("Unassigned", lambda row, me: row.standing.needs_staff and not row.assignee_id),
    "waiting": ("Waiting on the player", lambda row, me: row.standing is Standing.WAITING),
    "edited": ("Edited since answered", lambda row, me: row.standing is Standing.EDITED),
    "ready": ("Ready", lambda row, me: row.standing is Standing.READY),
    "followed": ("Follow-ups", lambda row, me: row.standing is Standing.FOLLOWED),
}
ORDERS = {"": "Collisions first", "name": "By character", "unheard": "Longest unanswered"}


@dataclass(frozen=True)
class Sieve:
    """The list's filters, which every address in the queue carries."""

    show: str = ""
    kind: str = ""
    order: str = ""
    q: str = ""

    def query(self, **more: object) -> str:
        given = {name: value for name, value in (asdict(self) | more).items() if value}
        return f"?{urlencode(given)}" if given else ""

    @property
    def narrows(self) -> bool:
        return bool(self.show or self.kind or self.q)


class Docket:
    def __init__(self, reader: Member, period: Period, sieve: Sieve) -> None:
        self.reader, self.period, self.sieve = reader, period, sieve
        self.keeps_off = keeps_off_her_own(reader)
        rows = {row.pk: row for row in self._rows()}
        cast = {row.character_id: row.name for row in rows.values()}
        self.collisions = rules.collisions(self._deeds(rows), cast)
        self.rows = self._ordered(rows)
        found = self._found() if sieve.q else rows
        wanted = SHOWS[sieve.show][1]
        self.shown = [
            row
            for row in self.rows.values()
            if row.pk in found and sieve.kind in ("", row.kind) and wanted(row, reader)
        ]

    def is_own(self, filing: Filing) -> bool:
        return self.keeps_off and filing.character.player_id == self.reader.pk

    def collisions_of(self, pk: int) -> list[Collision]:
        return [each for each in self.collisions if pk in each.actions]

    def next_unanswered(self, here: int = 0) -> int | None:
        """Passing over those that someone else has in hand."""
        hers = (None, self.reader.pk)
        wanted = {r.pk for r in self.shown if r.standing.needs_staff and r.assignee_id in hers}
        return rules.next_among(list(self.rows), here, wanted)

    def around(self, here: int) -> list[Row]:
        """The list, with the open action in its place even if the filters would now drop it."""
        listed = {here, *(row.pk for row in self.shown)}
        return [row for pk, row in self.rows.items() if pk in listed]

    @property
    def progress(self) -> dict[str, int]:
        tally = Counter(row.standing for row in self.rows.values())
        return {
            "filed": len(self.rows),
            "ready": sum(row.ready for row in self.rows.values()),
            "waiting": tally[Standing.WAITING],
            "to_answer": sum(count for each, count in tally.items() if each.needs_staff),
        }

    @property
    def shows(self) -> list[tuple[str, str, int]]:
        return [
            (name, label, sum(wanted(row, self.reader) for row in self.rows.values()))
            for name, (label, wanted) in SHOWS.items()
        ]

    def _rows(self) -> list[Row]:
        said: dict[int, list[Any]] = defaultdict(list)
        talk = Message.objects.filter(filing__period=self.period)
        for message in talk.values_list("filing_id", "kind", "waiting", "at", named=True):
            said[message.filing_id].append(message)
        jotted = Jotting.objects.filter(filing=OuterRef("pk"), author=self.reader)
        filings = self.reader.sift(filed_in(self.period)).annotate(
            gist=Left("words", GIST), begun=Left("answer", 1), jotted=Exists(jotted)
        )
        found = filings.order_by("character__name", "pk").values(
            *("pk", "kind", "gist", "character_id", "character__name", "character__player_id"),
            *("assignee_id", "assignee__name", "assignee__active", "assignee__role", "jotted"),
            *("begun", "ready", "edition", "edition_answered", "answered_at"),
        )
        return [self._row(each, said[each["pk"]]) for each in found]

    def _row(self, filing: Any, said: list[Any]) -> Row:
        answered, released = filing["answered_at"], self.period.stage == Stage.RELEASED
        waiting = {message.kind for message in said if message.waiting}
        replies = (message.at for message in said if message.kind in (Says.REPLY, Says.RESULT))
        course = Course(
            released=released,
            written=bool(filing["begun"]),
            ready=filing["ready"],
            edited_since_answer=filing["edition_answered"] not in (None, filing["edition"]),
            asked=bool(waiting & {Says.QUESTION, Says.CALL}),
            replied_since_answer=any(not answered or at > answered for at in replies),
            followed_up=Says.FOLLOW_UP in waiting,
        )
        own = self.keeps_off and filing["character__player_id"] == self.reader.pk
        # What was assigned to someone who has left the staff is anyone's again.
        holder = Member(role=filing["assignee__role"]) if filing["assignee__active"] else None
        in_hand = bool(holder and holder.runs_scenes and not own)
        return Row(
            pk=filing["pk"],
            character_id=filing["character_id"],
            name=filing["character__name"],
            kind=filing["kind"],
            gist=filing["gist"],
            standing=Standing.OWN if own else rules.standing(course),
            ready=filing["ready"],
            assignee_id=filing["assignee_id"] if in_hand else None,
            assignee=filing["assignee__name"] if in_hand else "",
            jotted=filing["jotted"] and not own and not released,
        )

    def _deeds(self, rows: dict[int, Row]) -> list[Deed]:
        topics: dict[int, list[Topic]] = defaultdict(list)
        names: dict[int, set[int]] = defaultdict(set)
        concerns = (
            self.reader.sift(Concern.objects.all())
            .filter(filing__period=self.period, filing__stage=FilingStage.FILED)
            .values_list(
                "filing_id", "character", "character__name", "site", "site__name", "sphere"
            )
        )
        for pk, character, character_name, site, site_name, sphere in concerns:
            if character:
                topics[pk].append(Topic(f"character-{character}", character_name))
                names[pk].add(character)
            elif site:
                topics[pk].append(Topic(f"site-{site}", site_name))
            elif sphere:
                topics[pk].append(Topic(f"sphere-{sphere}", sphere))
        return [Deed(pk, row.character_id, topics[pk], names[pk]) for pk, row in rows.items()]

    def _ordered(self, rows: dict[int, Row]) -> dict[int, Row]:
        if self.sieve.order == "name":
            return rows
        if self.sieve.order == "unheard":
            cast = dict.fromkeys(row.character_id for row in rows.values())
            ranked = rules.longest_unheard(cast, *hearing(self.reader.chronicle_id))
            rank = {pk: place for place, pk in enumerate(ranked)}
            return {r.pk: r for r in sorted(rows.values(), key=lambda r: rank[r.character_id])}
        placed = rules.grouped(rows, self.collisions)
        return {pk: replace(rows[pk], group=group) for pk, group in placed}

    def _found(self) -> set[int]:
        """Never by answer or note, which not every reader may see."""
        found = filed_in(self.period)
        for word in self.sieve.q.split():
            about = self.reader.sift(Concern.objects.filter(filing=OuterRef("pk"))).filter(
                Q(called__icontains=word) | Q(character__name__icontains=word)
            )
            found = found.filter(
                Q(words__icontains=word)
                | Q(brings__icontains=word)
                | Q(character__name__icontains=word)
                | Q(character__player__name__icontains=word)
                | Exists(about)
            )
        return set(found.values_list("pk", flat=True))
