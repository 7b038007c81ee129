"""Searching the register, and one character's own account."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from chronicle.figures import Part
from chronicle.models import Member
from chronicle.web.paging import number
from salon.boons import rules, seeing
from salon.boons.models import STAGES, Boon
from salon.boons.rules import Side, Stage
from salon.boons.wording import Shown, show
from sheets.models import Character

# For each filter: its value in the address, its label, and what it keeps. The first is the default.
BY_STAGE = {
    "": ("Any stage", Q(stage__in=rules.AGREED)),
    "outstanding": ("Outstanding", Q(stage__in=rules.OUTSTANDING)),
    "disputed": ("In dispute", ~Q(disputed_by="")),
    **{stage: (label, Q(stage=stage)) for stage, label in STAGES.items()},
    "struck": ("Struck out", Q(stage=Stage.STRUCK)),
}
BY_PRIVACY = {
    "": ("On the register", Q(registered=True)),
    "private": ("Private", Q(registered=False)),
    "both": ("Registered or private", Q()),
}


class Filters(NamedTuple):
    q: str = ""
    rank: str = ""
    stage: str = ""
    kept: str = ""
    of: Character | None = None


def search(reader: Member, filters: Filters) -> QuerySet[Boon]:
    boons = seeing.readable(reader).filter(BY_STAGE[filters.stage][1], BY_PRIVACY[filters.kept][1])
    if filters.rank:
        boons = boons.filter(rank=filters.rank)
    if filters.of:
        boons = boons.filter(Q(debtor=filters.of) | Q(creditor=filters.of))
    for word in filters.q.split():
        found = Q(terms__icontains=word) | Q(rank__iexact=word) | Q(pk=number(word) or 0)
        boons = boons.filter(
            found | _named(reader, "debtor", word) | _named(reader, "creditor", word)
        )
    return boons


def _named(reader: Member, side: str, word: str) -> Q:
    name, alias = (Q(**{f"{side}__{field}__icontains": word}) for field in ("name", "known_as"))
    public = Q(**{f"{side}__revealed": True}) & (alias | name & Q(**{f"{side}__known_as": ""}))
    if reader.is_staff:
        return public | (name | alias) & ~Q(**{f"{side}__in": reader.shut_out_of})
    return public | name & Q(**{f"{side}__player": reader})


class Column(NamedTuple):
    """What she owes, or what she is owed."""

    boons: list[Shown]
    more: int
    working: list[Part]


class Account(NamedTuple):
    owes: Column
    owed: Column
    unconfirmed: list[Shown]
    dormant: list[Shown]


def account(reader: Member, character: Character, *, most: int = 20) -> Account:
    hers = seeing.readable(reader).filter(Q(debtor=character) | Q(creditor=character))
    open_boons = hers.filter(stage__in=(Stage.PROPOSED, *rules.OUTSTANDING)).order_by("-pk")
    unconfirmed: list[Boon] = []
    dormant: list[Boon] = []
    live: dict[Side, list[Boon]] = {side: [] for side in Side}
    for boon in open_boons:
        side = Side.DEBTOR if boon.debtor_id == character.pk else Side.CREDITOR
        if boon.stage == Stage.PROPOSED:
            unconfirmed.append(boon)
        elif seeing.known_gone(reader, boon.party(side.other)):
            dormant.append(boon)
        else:
            live[side].append(boon)

    def shown(boons: list[Boon]) -> list[Shown]:
        return [show(reader, boon) for boon in boons[:most]]

    def column(boons: list[Boon]) -> Column:
        # What has been called in or broken comes first.
        boons.sort(key=lambda boon: boon.stage == Stage.OWED)
        ranks = (boon.rank for boon in boons)
        return Column(shown(boons), max(len(boons) - most, 0), working(reader, ranks))

    owes, owed = column(live[Side.DEBTOR]), column(live[Side.CREDITOR])
    return Account(owes, owed, shown(unconfirmed), shown(dormant))


def working(reader: Member, ranks: Iterable[str]) -> list[Part]:
    book = reader.chronicle.book.boons
    counts = sorted(Counter(ranks).items(), key=lambda each: -rules.worth(book, each[0]))
    return [
        Part(f"{count} {rank}, at {rules.worth(book, rank)}", count * rules.worth(book, rank))
        for rank, count in counts
    ]
