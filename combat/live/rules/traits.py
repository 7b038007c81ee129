"""The Traits that she has left, and losing them."""

from collections.abc import Collection

from chronicle.figures import listed
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules.powers import Live, knows
from combat.live.rules.state import Side
from combat.tracker.rules.state import Body, Fighter

CATEGORIES = ("physical", "social", "mental")
# What she can bid beside the adjectives on her sheet.
BLOOD, INTENSITY, STATUS = "Blood", "Intensity", "Status"


def from_blood(body: Body, category: str) -> int:
    return body.raised.get(category.title(), 0)


def current(body: Body, category: str) -> int:
    return sum(body.unspent(category).values()) + from_blood(body, category)


def bids_open(book: Rulebook, her: Fighter, category: str) -> list[str]:
    """What she could bid, the cheapest to lose first."""
    left = her.body.unspent(category)
    return [
        *([INTENSITY] if category == "physical" and knows(book, her, "intensity") else []),
        *([BLOOD] if from_blood(her.body, category) else []),
        *sorted(left, key=lambda name: (-left[name], name)),
        *([STATUS] if category == "social" and her.body.status else []),
    ]


def can_risk(her: Fighter, category: str, bid: str) -> int:
    return current(her.body, category) + (bid in (INTENSITY, STATUS))


def take_one(body: Body, category: str, wanted: Collection[str] = ()) -> str:
    """Lose one, of those wanted if she has any. Returns its name, or nothing if she has none."""
    left = body.unspent(category)
    names = [BLOOD] * bool(from_blood(body, category)) + sorted(left, key=lambda n: (-left[n], n))
    name = next((each for each in names if each in wanted), names[0] if names else "")
    if name == BLOOD:
        body.raised[category.title()] -= 1
    elif name:
        body.spend(category, name)
    return name


def forfeit(play: Live, side: Side, category: str, count: int) -> None:
    """Her bid goes first, and then whatever else she risked."""
    if not (side.fighter and count):
        return
    her, lost = play.scene.fighter(side.fighter), []
    if side.bid == INTENSITY:
        count -= 1
    elif side.bid == STATUS and her.body.status:
        her.body.status -= 1
        lost, count = ["a Trait of Status"], count - 1
    for n in range(count):
        if name := take_one(her.body, category, [] if n else [side.bid]):
            lost.append(called(name, category))
    if lost:
        play.say("{} loses {}.", her, listed(lost), among=[her])


def called(name: str, category: str) -> str:
    if name == BLOOD:
        return "a Trait raised with blood"
    return f"a {category.title()} Trait" if name == "Trait" else name
