"""What her Status adds up to, and what the court's customs allow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from chronicle.figures import Part
from chronicle.rulebooks.schema import Rulebook

SECT, CLAN = "status", "clan_status"
ACKNOWLEDGED = "Acknowledged"
NO_CLAN = "Caitiff"


@dataclass(frozen=True)
class Mark:
    """One trait or dot that she holds. Without an honour, no act of the court accounts for it."""

    name: str
    clan: str = ""
    honour_id: int | None = None
    trait_id: int | None = None
    paid: bool = True
    office: str = ""
    acknowledges: bool = False

    @property
    def counts(self) -> bool:
        return self.paid and self.trait_id is not None

    @property
    def ordinary(self) -> bool:
        return not (self.office or self.acknowledges)

    @property
    def token(self) -> str:
        """Picks it out in a form. Marks with no record are alike if their tokens are."""
        if self.honour_id:
            return f"h{self.honour_id}"
        return f"t{self.trait_id or 0}{'' if self.paid else 'u'}{'a' if self.acknowledges else ''}"


@dataclass(frozen=True)
class Rating:
    trait_id: int
    name: str
    clan: str
    paid: int
    earned: int


def lay_out(ratings: Iterable[Rating], recorded: Sequence[Mark], acknowledged: bool) -> list[Mark]:
    """Every trait or dot, oldest first. A recorded mark's `paid` says that it surely is."""
    marks = [replace(mark, paid=True) for mark in recorded if mark.trait_id is None]
    for rating in ratings:
        hers = [mark for mark in recorded if mark.trait_id == rating.trait_id]
        bare = Mark(rating.name, rating.clan, trait_id=rating.trait_id)
        unrecorded = [bare] * (rating.paid + rating.earned - len(hers))
        in_order = [m for m in hers if m.paid] + unrecorded + [m for m in hers if not m.paid]
        marks += [replace(mark, paid=n < rating.paid) for n, mark in enumerate(in_order)]
    if acknowledged and not any(mark.acknowledges for mark in marks):
        named = next((m for m in marks if m.name == ACKNOWLEDGED and not m.clan), None)
        if named:
            marks.remove(named)
        marks.append(replace(named or Mark(ACKNOWLEDGED), acknowledges=True))
    return sorted(marks, key=lambda mark: (not mark.acknowledges, mark.honour_id or 0))


def permanent(marks: Iterable[Mark], clan: str = "") -> int:
    return sum(mark.counts for mark in marks if mark.clan == clan)


def next_to_go(marks: Sequence[Mark], clan: str = "", name: str = "") -> Mark | None:
    """Her newest that counts, then one unpaid, then Acknowledgment, and an office's last."""
    fitting = [
        mark
        for mark in reversed(marks)
        if mark.clan == clan and name.casefold() in ("", mark.name.casefold())
    ]
    return min(fitting, key=lambda m: (bool(m.office), m.acknowledges, not m.counts), default=None)


def spare(marks: Iterable[Mark], clan: str = "") -> int:
    """What she can cede or pay with: neither her Acknowledgment nor an office's."""
    return sum(mark.counts and mark.ordinary for mark in marks if mark.clan == clan)


@dataclass(frozen=True)
class Temporary:
    permanent: int
    given: int = 0
    spent: int = 0
    lent: int = 0
    borrowed: int = 0

    @property
    def own(self) -> int:
        return max(0, self.permanent + self.given - self.spent - self.lent)

    @property
    def total(self) -> int:
        return self.own + self.borrowed

    @property
    def parts(self) -> tuple[Part, ...]:
        # Status lost after it was spent leaves her at nothing, not in debt.
        spent = self.permanent + self.given - self.lent - self.own
        others = (
            Part("Given to her", self.given),
            Part("Spent or stripped", -spent),
            Part("Lent out", -self.lent),
            Part("Borrowed", self.borrowed),
        )
        return (Part("Permanent Status", self.permanent), *(p for p in others if p.amount))


def is_named(book: Rulebook) -> bool:
    return book.group[SECT].style == "named"


def group_of(clan: str) -> str:
    return CLAN if clan else SECT


def spelt(book: Rulebook, name: str, clan: str = "") -> str:
    """The name as the sheet keeps it. Dots have only the one."""
    if not is_named(book):
        return book.group[group_of(clan)].names[0]
    known = (*book.group[SECT].names, ACKNOWLEDGED)
    return next((each for each in known if each.casefold() == name.casefold()), name)


def over_the_limit(book: Rulebook, who: str, gained: int) -> list[str]:
    limit = book.status.gain_limit
    if not limit or gained < limit:
        return []
    return [
        f"{who} has gained {gained} Status in this story, and the limit is {limit}. "
        "Only the Prince or an office can give her more before the next story."
    ]


def same_clan(one: str, other: str) -> bool:
    return one == other and one not in ("", NO_CLAN)


def unlent(held: Sequence[str], lent: Iterable[str]) -> list[str]:
    return list((Counter(held) - Counter(lent)).elements())


def why_not_lesser(mine: int, theirs: int, who: str) -> str:
    if theirs < mine:
        return ""
    return f"Status is stripped only from a lesser: {who} has {theirs}, against her {mine}."


def why_not_below_half(mine: int, theirs: int, who: str) -> str:
    if theirs * 2 < mine:
        return ""
    return f"A clanmate must have less than half of the giver's {mine} Status; {who} has {theirs}."


def must_confirm(book: Rulebook, *, strips: bool) -> bool:
    rule = book.status.confirm_first
    return rule == "always" or (rule == "stripping" and strips)


def shares(pledged: Sequence[int], needed: int) -> list[int] | None:
    """What each pledge pays, earliest first, once together they reach what is needed."""
    if needed < 1 or sum(pledged) < needed:
        return None
    return [max(0, min(amount, needed - sum(pledged[:n]))) for n, amount in enumerate(pledged)]
