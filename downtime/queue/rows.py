"""Where each of a period's actions stands, and the row that shows one."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from downtime.filed.models import ActionKind, Says
from downtime.queue import queries, rules
from downtime.queue.rules import Collision, Course, Standing

KINDS = dict(ActionKind.choices)


@dataclass(frozen=True, eq=False)
class Slot:
    """All that the list filters and counts by. Actions that are alike in it share one."""

    kind: str
    standing: Standing
    ready: bool
    assignee: Member | None
    # The reader has typed an answer to it and not saved.
    jotted: bool

    @property
    def tag(self) -> str:
        if not self.jotted:
            return self.standing.label
        if self.standing in (Standing.UNANSWERED, Standing.DRAFTED):
            return "Unsaved draft"
        return f"{self.standing.label} · unsaved"


class Register:
    """By each action's id, in no order. `among` narrows it to a few."""

    def __init__(
        self, reader: Member, period: Period, *, keeps_off: set[int], among: list[int] | None = None
    ) -> None:
        self._released = period.stage == Stage.RELEASED
        self.staff = {each.pk: each for each in queries.scene_runners(reader.chronicle_id)}
        jotted, talk = set(queries.jotted(period.pk, reader.pk)), _talk(period)
        self.actors: dict[int, int] = {}
        self.slots: dict[int, Slot] = {}
        hidden = set(reader.shut_out_of)
        noted = jotted | talk.keys()
        rows = queries.filings(period.pk) if among is None else queries.filings_among(among)
        for *filing, ids, actors in rows:
            slot = cache(partial(self._slot, filing))
            alike = dict(zip(ids, actors, strict=True))
            self.actors |= alike
            self.slots |= dict.fromkeys(ids, slot(None, False, False))
            for pk, who in alike.items():
                if who in hidden:
                    del self.actors[pk], self.slots[pk]
                elif pk in noted or who in keeps_off:
                    self.slots[pk] = slot(talk.get(pk), pk in jotted, who in keeps_off)

    def _slot(
        self, filing: list[Any], talk: frozenset[str] | None, jotted: bool, own: bool
    ) -> Slot:
        kind, assignee_id, begun, ready, edition, edition_answered = filing
        if own:
            return Slot(kind, Standing.OWN, ready, None, jotted=False)
        talk = talk or frozenset()
        course = Course(
            released=self._released,
            written=begun,
            ready=ready,
            edited_since_answer=edition_answered not in (None, edition),
            asked=bool(talk & {Says.QUESTION, Says.CALL}),
            replied_since_answer=bool(talk & {Says.REPLY, Says.RESULT}),
            followed_up=Says.FOLLOW_UP in talk,
        )
        # What was assigned to someone who has left the staff is anyone's again.
        assignee = self.staff.get(assignee_id)
        return Slot(kind, rules.standing(course), ready, assignee, jotted and not self._released)


def _talk(period: Period) -> dict[int, frozenset[str]]:
    """By action, the kinds of message that still wait, or that came since its answer."""
    said: dict[int, frozenset[str]] = defaultdict(frozenset)
    for pk, kind, waiting, at, answered in queries.talk(period.pk):
        if (not answered or at > answered) if kind in (Says.REPLY, Says.RESULT) else waiting:
            said[pk] |= {kind}
    return said


class Gists:
    """Whose each row is, and its first words. The first that is asked for reads all so far."""

    def __init__(self) -> None:
        self.wanted: set[int] = set()
        self._read: dict[int, tuple[str, str]] = {}

    def of(self, pk: int) -> tuple[str, str]:
        if pk not in self._read:
            self._read = {row[0]: row[1:] for row in queries.gists(list(self.wanted))}
        return self._read[pk]


class Row:
    def __init__(self, pk: int, slot: Slot, group: Collision | None, gists: Gists) -> None:
        self.pk = pk
        self.standing, self.tag, self.assignee = slot.standing, slot.tag, slot.assignee
        self.kind_label = KINDS[slot.kind]
        # The collision that the list shows it under.
        self.group = group
        self._gists = gists
        gists.wanted.add(pk)

    @property
    def name(self) -> str:
        return self._gists.of(self.pk)[0]

    @property
    def gist(self) -> str:
        return self._gists.of(self.pk)[1]

    @property
    def badge(self) -> SafeString:
        return SafeString(f'<span class="tag {self.standing}">{escape(self.tag)}</span>')
