"""What each reader may know of boons, and whose word she carries."""

from typing import NamedTuple

from django.db.models import BigIntegerField, Case, Exists, F, OuterRef, Q, QuerySet, When
from django.http import Http404

from chronicle.models import Member
from salon.boons import rules
from salon.boons.models import Boon, BoonStep
from salon.boons.reading import PUBLIC, all_boons
from salon.boons.rules import Move, Side
from salon.offices.models import Term
from salon.offices.reading import register_terms
from sheets.characters.models import GONE
from sheets.items.reading import speaks_for
from sheets.models import Character, State

ABSENT = (*GONE, State.TORPOR)


def readable(member: Member) -> QuerySet[Boon]:
    """The boons whose present state she may know."""
    as_player = PUBLIC | Q(debtor__player=member) | Q(creditor__player=member)
    return member.readable(all_boons(member.chronicle_id), as_player, *Side)


def known_characters(member: Member) -> QuerySet[Character]:
    everyone = Character.objects.filter(chronicle_id=member.chronicle_id)
    return member.readable(everyone, Q(revealed=True) | Q(player=member), "pk")


def knows(member: Member, character: Character) -> bool:
    return member.oversees(character.pk) or character.revealed or character.player_id == member.pk


def known_gone(member: Member, character: Character) -> bool:
    """To other players, someone whose end is not announced is still about."""
    told = character.announced or member.oversees(character.pk) or character.player_id == member.pk
    return character.is_gone and told


def gone(member: Member, side: Side | None = None) -> Q:
    """`known_gone`, as a filter on one side of a boon, or else on characters."""
    her = f"{side}__" if side else ""
    left = Q(**{f"{her}state__in": GONE})
    told = Q(**{f"{her}announced": True})
    if member.is_staff:
        return left & (told | ~Q(**{f"{her}pk__in": member.shut_out_of}))
    return left & (told | Q(**{f"{her}player": member}))


def known_id(member: Member, side: Side) -> F | Case:
    """The id on one side of a boon, or 0 where it is not someone whom she `knows`."""
    known = Q(**{f"{side}__revealed": True}) | Q(**{f"{side}__player": member})
    if member.is_staff:
        if not member.shut_out_of:
            return F(side.value)
        known |= ~Q(**{f"{side}__in": member.shut_out_of})
    return Case(When(known, then=side.value), default=0, output_field=BigIntegerField())


def is_public(boon: Boon) -> bool:
    both_known = boon.debtor.revealed and boon.creditor.revealed
    return boon.registered and boon.stage in rules.AGREED and both_known


def is_party(member: Member, boon: Boon) -> bool:
    return member.pk in (boon.debtor.player_id, boon.creditor.player_id)


def sides_of(member: Member, boon: Boon) -> list[Side]:
    return [side for side in Side if speaks_for(member, boon.party(side))]


def obstacle_for(member: Member, boon: Boon, move: Move, side: Side) -> str:
    her, other = boon.party(side), boon.party(side.other)
    if her.state in ABSENT:
        return f"{her} is {her.get_state_display().lower()}. A storyteller can amend her boons."
    book = member.chronicle.book.boons
    return rules.obstacle(book, boon.standing, move, side, ended=known_gone(member, other))


def moves_for(member: Member, boon: Boon) -> list[Move]:
    sides = sides_of(member, boon)
    return [
        move
        for move in rules.PARTIES
        if any(not obstacle_for(member, boon, move, side) for side in sides)
    ]


def harpy_terms(member: Member) -> QuerySet[Term]:
    """The terms of those who keep the register and are awake to do it."""
    return register_terms(member).exclude(character__state__in=ABSENT)


def harpy_of(member: Member) -> Character | None:
    term = harpy_terms(member).filter(character__player=member).first()
    return term.character if term else None


def partings(member: Member) -> QuerySet[BoonStep]:
    """Every time that a boon passed out of someone's hands."""
    return BoonStep.objects.filter(chronicle_id=member.chronicle_id, stands=True, to__isnull=False)


def once_held(member: Member, boon: Boon) -> bool:
    steps = partings(member).filter(boon=boon).select_related("holder")
    return any(speaks_for(member, step.holder) for step in steps)


class Sight(NamedTuple):
    boon: Boon
    # For a former creditor who may not follow it further: the step by which it left her.
    parted: BoonStep | None = None


def sight_or_404(member: Member, pk: int) -> Sight:
    hers = partings(member).filter(holder__player=member)
    boon = (
        all_boons(member.chronicle_id)
        .annotate(open=Exists(readable(member).filter(pk=OuterRef("pk"))))
        .filter(pk=pk)
        .first()
    )
    if boon:
        member.stand_aside(boon.debtor_id, boon.creditor_id)
    if boon and boon.open:
        return Sight(boon)
    if boon and (parted := hers.filter(boon=boon).select_related("holder", "to").last()):
        return Sight(boon, parted)
    raise Http404
