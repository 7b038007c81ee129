"""Where each action stands, which actions collide, and the order in which staff meet them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class Standing(StrEnum):
    UNANSWERED = "unanswered"
    DRAFTED = "drafted"
    WAITING = "waiting"
    REPLIED = "replied"
    EDITED = "edited"
    READY = "ready"
    FOLLOWED = "followed"
    RELEASED = "released"
    # The release went without its answer.
    PASSED = "passed"
    # The reader plays this character, so she is told nothing of its progress.
    OWN = "own"

    @property
    def label(self) -> str:
        labels = {"followed": "Follow-up", "own": "Your own", "passed": "Passed over"}
        return labels.get(self.value, self.value.title())

    @property
    def needs_staff(self) -> bool:
        settled = (Standing.READY, Standing.RELEASED, Standing.PASSED)
        return self not in (*settled, Standing.WAITING, Standing.OWN)


@dataclass(frozen=True)
class Course:
    """What has happened to one action."""

    released: bool = False
    written: bool = False
    ready: bool = False
    edited_since_answer: bool = False
    # A question or a call for a roll waits on her.
    asked: bool = False
    replied_since_answer: bool = False
    followed_up: bool = False


def standing(course: Course) -> Standing:
    if course.released:
        if course.followed_up:
            return Standing.FOLLOWED
        return Standing.RELEASED if course.ready else Standing.PASSED
    if course.replied_since_answer and not course.asked:
        return Standing.REPLIED
    if course.ready:
        return Standing.READY
    if course.asked:
        return Standing.WAITING
    if course.edited_since_answer:
        return Standing.EDITED
    return Standing.DRAFTED if course.written else Standing.UNANSWERED


class Topic(NamedTuple):
    """A site, sphere or character, or a pair of characters who name each other."""

    key: str
    name: str


@dataclass(frozen=True)
class Deed:
    pk: int
    actor: int
    topics: Sequence[Topic] = ()
    # The characters among its topics.
    names: Collection[int] = ()


@dataclass(frozen=True)
class Collision:
    topics: tuple[Topic, ...]
    actions: tuple[int, ...]

    @property
    def key(self) -> str:
        return self.topics[0].key

    @property
    def name(self) -> str:
        return " · ".join(topic.name for topic in self.topics)


def collisions(deeds: Sequence[Deed], cast: Mapping[int, str]) -> list[Collision]:
    """Smallest first. Each takes at least two characters.

    Every action in a collision touches its topic. Collisions that overlap are not joined, or a
    month in one town would be a single chain.
    """
    naming = {(deed.actor, other) for deed in deeds for other in deed.names}
    touching: dict[Topic, dict[int, int]] = defaultdict(dict)
    for deed in deeds:
        mutual = (other for other in deed.names if (other, deed.actor) in naming)
        for topic in (*deed.topics, *(_pair(deed.actor, other, cast) for other in mutual)):
            touching[topic][deed.pk] = deed.actor
    alike: dict[tuple[int, ...], list[Topic]] = defaultdict(list)
    for topic, actors in touching.items():
        if len(set(actors.values())) > 1:
            alike[tuple(sorted(actors))].append(topic)
    found = [Collision(tuple(sorted(topics)), actions) for actions, topics in alike.items()]
    return sorted(found, key=lambda each: (len(each.actions), each.actions))


def _pair(one: int, other: int, cast: Mapping[int, str]) -> Topic:
    first, second = sorted((one, other))
    return Topic(f"pair-{first}-{second}", f"{cast[first]} and {cast[second]}")


def grouped(
    actions: Iterable[int], smallest_first: Sequence[Collision]
) -> list[tuple[int, Collision | None]]:
    """Each action once: under its tightest collision, and then the rest as they were given."""
    left = dict.fromkeys(actions)
    placed: list[tuple[int, Collision | None]] = []
    for collision in smallest_first:
        together = [pk for pk in collision.actions if pk in left]
        if len(together) > 1:
            placed += [(pk, collision) for pk in together]
            for pk in together:
                del left[pk]
    return [*placed, *((pk, None) for pk in left)]


def next_among(order: Sequence[int], here: int, wanted: Collection[int]) -> int | None:
    """The first wanted action after this one, going round to the top."""
    place = order.index(here) if here in order else -1
    onward = (*order[place + 1 :], *order[: max(place, 0)])
    return next((pk for pk in onward if pk in wanted), None)


def longest_unheard(
    characters: Iterable[int],
    last_answer: Mapping[int, datetime],
    first_filed: Mapping[int, datetime],
) -> list[int]:
    """Those who have filed and never been answered, then by last answer, then the rest."""

    def rank(character: int) -> tuple[int, float]:
        if character in last_answer:
            return 1, last_answer[character].timestamp()
        return (0, first_filed[character].timestamp()) if character in first_filed else (2, 0)

    return sorted(characters, key=rank)
