"""The players whom a file names. A name alone hands nobody a character."""

from collections import defaultdict
from collections.abc import Iterable

from chronicle.figures import listed
from chronicle.models import Member
from chronicle.web.forms import tidy
from desk.imports import fitting
from desk.imports.arrival import Arrival
from desk.imports.claims import mark_of, new_link
from desk.imports.models import Claimant, Import
from desk.imports.run import Run
from sheets.models import Character

KIND = "Players"


def _fitted(name: str) -> str:
    return fitting.cut(tidy(name), fitting.NAME_LENGTH)


class Players:
    def __init__(self, run: Run, source: Import) -> None:
        self.run, self.source = run, source
        self.members = Member.rows_of(run.chronicle.pk).in_bulk()
        self.namesakes: defaultdict[str, list[Member]] = defaultdict(list)
        for member in self.members.values():
            if member.active and member.user_id:
                self.namesakes[mark_of(member.name)].append(member)
        self.unclaimed: set[str] = set()
        # Those who have shown, by using a link, that a name in these files is theirs.
        self.proven: dict[str, Member] = {}
        self.known_as: defaultdict[int, set[str]] = defaultdict(set)
        for link in Claimant.objects.filter(chronicle=run.chronicle).order_by("pk"):
            if not link.member_id:
                self.unclaimed.add(link.mark)
                continue
            self.known_as[link.member_id].add(link.mark)
            if (member := self.members[link.member_id]).active and member.user_id:
                self.proven[link.mark] = member
        self.named: dict[str, tuple[str, list[Character]]] = {}

    def take(self, arrival: Arrival) -> None:
        if arrival.sheet.player is None:
            return
        her, name = arrival.character, _fitted(arrival.sheet.player)
        now = self.members[her.player_id].name if her.player_id else her.awaits
        ours, theirs = mark_of(now), mark_of(name)
        if theirs in self.known_as[her.player_id or 0]:
            ours = theirs
        words = now or "the storytellers", name or "the storytellers"
        # Taking a character from a member is always asked.
        asked = bool(her.player_id)
        if arrival.takes(KIND, "Player", ours, theirs, words=words, blank=not now, ask=asked):
            self.run.entry.set(her, "player_id", None)
            self._await(her, name)
            if name:
                self.named.setdefault(theirs, (name, []))[1].append(her)

    def _await(self, character: Character, name: str) -> None:
        self.source.awaited.setdefault(str(character.pk), character.awaits)
        character.awaits = name

    def finish(self, listed_players: Iterable[str]) -> None:
        for name in filter(None, map(_fitted, listed_players)):
            self.named.setdefault(mark_of(name), (name, []))
        links = []
        with self.run.entry.routine():
            for mark, (name, characters) in self.named.items():
                whom = listed([each.name for each in characters])
                if member := self._member(mark, name, characters):
                    for character in characters:
                        self.run.entry.set(character, "player_id", member.pk)
                        self._await(character, "")
                    self.run.changed(KIND, name, f"{whom}: handed to the member {member}")
                elif mark in self.unclaimed or (not characters and self._is_here(mark)):
                    self.run.unchanged(KIND, name)
                else:
                    links.append(new_link(self.run.chronicle.pk, name))
                    self.run.added(
                        KIND, name, f"A link to claim {whom}" if whom else "A link to join"
                    )
        for link in Claimant.objects.bulk_create(links):
            self.run.made(link)
        moved = [self.run.cast[int(pk)] for pk in self.source.awaited]
        Character.objects.bulk_update(moved, ["awaits"], batch_size=200)

    def _is_here(self, mark: str) -> bool:
        return bool(self.namesakes[mark]) or any(mark in each for each in self.known_as.values())

    def _member(self, mark: str, name: str, characters: list[Character]) -> Member | None:
        def may_have(member: Member) -> bool:
            return not any(each.pk in member.shut_characters for each in characters)

        if not characters:
            return None
        if (proven := self.proven.get(mark)) and may_have(proven):
            return proven
        if len(self.namesakes[mark]) != 1 or not may_have(member := self.namesakes[mark][0]):
            return None
        whom = listed([each.name for each in characters])
        how = f"A member has this name. Tick to hand her {whom} now, in place of a link."
        return member if self.run.offer(KIND, name, how, mark, member.pk) else None
