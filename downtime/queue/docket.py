"""A period's actions as a list, read in the same few queries however many there are.

Every action is ordered and counted, by its id alone. Only those that are drawn become rows.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q

from chronicle.models import Member, Period
from downtime.filed.models import Concern, Filing
from downtime.filed.reading import filed_in
from downtime.queue import queries, rules
from downtime.queue.players import longest_unheard
from downtime.queue.rows import Gists, Register, Row, Slot
from downtime.queue.rules import Collision, Standing, Topic
from sheets.purchases.requests import left_to_others

SHOWS: dict[str, tuple[str, Callable[[Slot, Member], bool]]] = {
    "": ("All", lambda it, me: True),
    "unanswered": ("Unanswered", lambda it, me: it.standing.needs_staff),
    "mine": ("Mine", lambda it, me: it.assignee == me or it.jotted),
    "unassigned": ("Unassigned", lambda it, me: it.standing.needs_staff and not it.assignee),
    "waiting": ("Waiting on the player", lambda it, me: it.standing is Standing.WAITING),
    "edited": ("Edited since answered", lambda it, me: it.standing is Standing.EDITED),
    "unready": ("Not ready", lambda it, me: not it.ready and it.standing is not Standing.OWN),
    "ready": ("Ready", lambda it, me: it.standing is Standing.READY),
    "followed": ("Follow-ups", lambda it, me: it.standing is Standing.FOLLOWED),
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


def _in_order(actions: Collection[int], order: list[int]) -> dict[int, Collision | None]:
    """The two are read apart, so either may have one that was just filed or withdrawn."""
    return dict.fromkeys([*(pk for pk in order if pk in actions), *actions])


class Docket:
    """With `near`, it is good only for that action's collisions and their rows."""

    def __init__(
        self, reader: Member, period: Period, sieve: Sieve, *, near: Filing | None = None
    ) -> None:
        self.reader, self.period, self.sieve = reader, period, sieve
        self.keeps_off = set(left_to_others(reader))
        if near:
            concerns = queries.concerns_near(period.pk, near.pk, near.character_id)
            among = list({near.pk, *(pk for *_, ids in concerns for pk in ids)})
        else:
            concerns, among = queries.concerns(period.pk), None
        self.register = Register(reader, period, keeps_off=self.keeps_off, among=among)
        self._slots, self._gists = self.register.slots, Gists()
        self._tally = Counter(self._slots.values())
        self.collisions = self._collisions(concerns)
        if near:
            self.collisions = self.collisions_of(near.pk)
            self.order = dict.fromkeys(self._slots)

    @cached_property
    def order(self) -> dict[int, Collision | None]:
        """Every action's id, with the collision that the list shows it under."""
        actors, here = self.register.actors, (self.reader.chronicle_id, self.period.pk)
        if not self.sieve.order:
            placed = rules.grouped((), self.collisions)
            rest = actors.keys() - placed.keys()
            return placed | _in_order(rest, queries.by_name_among(*here, list(rest)))
        by_name = _in_order(actors.keys(), queries.by_name(*here))
        if self.sieve.order == "name":
            return by_name
        rank = dict(longest_unheard(self.reader))
        return dict.fromkeys(sorted(by_name, key=lambda pk: rank.get(actors[pk], 0)))

    @cached_property
    def shown(self) -> list[int]:
        sieve, slots = self.sieve, self._slots
        if not sieve.narrows:
            return list(self.order)
        found, wanted = self._found() if sieve.q else slots, SHOWS[sieve.show][1]
        kept = {it for it in self._tally if sieve.kind in ("", it.kind) and wanted(it, self.reader)}
        return [pk for pk in self.order if slots[pk] in kept and pk in found]

    def rows(self, pks: Iterable[int]) -> list[Row]:
        return [Row(pk, self._slots[pk], self.order[pk], self._gists) for pk in pks]

    def row(self, pk: int) -> Row | None:
        """None for one that no longer stands."""
        return self.rows([pk])[0] if pk in self._slots else None

    def filed_by(self, characters: set[int | None]) -> list[int]:
        actors = self.register.actors
        return [pk for pk in self.order if actors[pk] in characters]

    def is_own(self, filing: Filing) -> bool:
        return filing.character_id in self.keeps_off

    def collisions_of(self, pk: int) -> list[Collision]:
        return [each for each in self.collisions if pk in each.actions]

    def collision_on(self, key: str) -> Collision | None:
        named = (each for each in self.collisions if any(it.key == key for it in each.topics))
        return next(named, None)

    def next_unanswered(self, here: int = 0) -> int | None:
        return rules.next_among(list(self.order), here, self._hers_to_answer)

    @cached_property
    def _hers_to_answer(self) -> set[int]:
        """Passing over those that someone else has in hand."""
        hers, slots = (None, self.reader), self._slots
        free = {it for it in self._tally if it.standing.needs_staff and it.assignee in hers}
        return {pk for pk in self.shown if slots[pk] in free}

    def around(self, here: int) -> list[int]:
        """The list, with the open action in its place even if the filters would now drop it."""
        if here in self.shown:
            return self.shown
        listed = {here, *self.shown}
        return [pk for pk in self.order if pk in listed]

    @property
    def progress(self) -> dict[str, int]:
        return {
            "filed": len(self._slots),
            "ready": self._count(lambda it, me: it.ready),
            "waiting": self._count(SHOWS["waiting"][1]),
            "to_answer": self._count(SHOWS["unanswered"][1]),
        }

    @property
    def shows(self) -> list[tuple[str, str, int]]:
        return [(name, label, self._count(wanted)) for name, (label, wanted) in SHOWS.items()]

    def _count(self, wanted: Callable[[Slot, Member], bool]) -> int:
        return sum(count for it, count in self._tally.items() if wanted(it, self.reader))

    def _collisions(self, concerns: Iterable[tuple[Any, ...]]) -> list[Collision]:
        actors = self.register.actors
        touching, naming, names = {}, {}, {}
        for character, her_name, site, site_name, sphere, every in concerns:
            actions = actors.keys() & every
            if character in self.reader.shut_out_of:
                continue
            if character:
                touching[Topic(f"character-{character}", her_name)] = actions
                naming[character], names[character] = actions, her_name
            elif site:
                touching[Topic(f"site-{site}", site_name)] = actions
            elif sphere:
                touching[Topic(f"sphere-{sphere}", sphere)] = actions
        return rules.collisions(touching | rules.pairs(naming, actors, names), actors)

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
