"""Finding the few sheets that the book's pages must load, without loading the whole cast."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from chronicle.models import Member
from heritage.lineage.models import Descent
from heritage.lineage.reading import Stock, stock_of
from heritage.matches.models import Vampire
from sheets.characters.models import GONE
from sheets.models import Character, Creature


def unlinked(me: Member) -> QuerySet[Character]:
    """Her vampires in play for whom no storyteller has recorded a sire, by name."""
    linked = Descent.rows_of(me.chronicle_id).filter(recorded=True, character__isnull=False)
    linked = linked.exclude(sire_character__withdrawn=True)
    vampires = Character.rows_of(me.chronicle_id).filter(kind=Creature.VAMPIRE)
    found = me.sift(vampires, "pk").exclude(
        Q(state__in=GONE) | Q(pk__in=linked.values("character"))
    )
    return found.order_by("name")


def stock_in_question(me: Member, also: Q, childer: QuerySet[Character], most: int) -> Stock:
    """With the first `childer` whose sheets name one known sire, and with all who are so named.

    The elders' namesakes come too, since an elder is labelled to tell her from them.
    """
    elders = Vampire.rows_of(me.chronicle_id).values_list("name", flat=True)
    called: dict[str, set[int]] = defaultdict(set, {name.casefold(): set() for name in elders})
    of_elders = list(called)
    sheets = me.sift(Character.rows_of(me.chronicle_id), "pk")
    for pk, name, known_as in sheets.values_list("pk", "name", "known_as"):
        called[name.casefold()].add(pk)
        if known_as:
            called[known_as.casefold()].add(pk)
    ids, room = set[int]().union(*(called[name] for name in of_elders)), most
    for pk, sire in childer.exclude(sire="").values_list("pk", "sire"):
        if (sires := called.get(sire.casefold())) is None:
            continue
        if len(sires) > 1:
            # All of them, or one who is loaded for another reason would pass for the only one.
            ids |= sires
        if room and len(sires - {pk}) < 2:
            ids, room = ids | {pk, *sires}, room - 1
    return stock_of(me.chronicle, also | Q(pk__in=ids))


def stock_like(me: Member, text: str, most: int) -> Stock:
    """With the first of those whose names have this in them."""
    like = me.sift(Character.rows_of(me.chronicle_id), "pk").filter(name__icontains=text)
    return stock_of(
        me.chronicle, Q(pk__in=like.order_by("name").values("pk")[:most]) | Q(name__iexact=text)
    )


def unplaced(me: Member, placed: set[int], most: int) -> tuple[list[Character], int]:
    """The first of the vampires in play who are not `placed`, and how many there are."""
    found = unlinked(me).exclude(pk__in=placed)
    return list(found.only("name", "clan", "generation", "sire")[:most]), found.count()
