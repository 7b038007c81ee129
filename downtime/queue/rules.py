"""Where each action stands, which actions collide, and the order in which staff meet them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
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
class Collision:
    topics: tuple[Topic, ...]
    actions: tuple[int, ...]

    @property
    def key(self) -> str:
        return self.topics[0].key

    @property
    def name(self) -> str:
        return " · ".join(topic.name for topic in self.topics)


def collisions(
    touching: Mapping[Topic, Collection[int]], actors: Mapping[int, int]
) -> list[Collision]:
    """Smallest first, from the actions that touch each topic and the character behind each action.

    Each takes at least two characters, and every action in it touches its topic. Collisions that
    overlap are not joined, or a month in one town would be a single chain.
    """
    alike: dict[tuple[int, ...], list[Topic]] = defaultdict(list)
    for topic, actions in touching.items():
        ordered = tuple(sorted(actions))
        if any(actors[pk] != actors[ordered[0]] for pk in ordered):
            alike[ordered].append(topic)
    found = [Collision(tuple(sorted(topics)), actions) for actions, topics in alike.items()]
    return sorted(found, key=lambda each: (len(each.actions), each.actions))


def pairs(
    naming: Mapping[int, Collection[int]], actors: Mapping[int, int], cast: Mapping[int, str]
) -> dict[Topic, set[int]]:
    """A topic for each two characters who name each other, from the actions that name each."""
    named_by = {other: {actors[pk] for pk in actions} for other, actions in naming.items()}
    found: dict[Topic, set[int]] = defaultdict(set)
    for other, actions in naming.items():
        for pk in actions:
            if other in named_by.get(actors[pk], ()):
                first, second = sorted((actors[pk], other))
                found[Topic(f"pair-{first}-{second}", f"{cast[first]} and {cast[second]}")].add(pk)
    return found


def grouped(
    actions: Iterable[int], smallest_first: Sequence[Collision]
) -> dict[int, Collision | None]:
    """Each action once: under its tightest collision, and then the rest as they were given."""
    placed: dict[int, Collision | None] = {}
    for collision in smallest_first:
        together = [pk for pk in collision.actions if pk not in placed]
        if len(together) > 1:
            placed |= dict.fromkeys(together, collision)
    return placed | {pk: None for pk in actions if pk not in placed}


def next_among(order: Sequence[int], here: int, wanted: Collection[int]) -> int | None:
    """The first wanted action after this one, going round to the top."""
    place = order.index(here) if here in order else -1
    onward = (*order[place + 1 :], *order[: max(place, 0)])
    return next((pk for pk in onward if pk in wanted), None)
