"""Shutting staff who also play out of a character or a plot, and letting them back in."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from chronicle.journal.tracking import Audience, Kind, Tracked
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member, Notice, Role
from chronicle.notices.services import Word, tell
from chronicle.push.publishing import end_streams
from chronicle.refusal import Refusal
from desk.plots.models import Plot
from downtime.models import Filing
from sheets.models import Character
from sheets.roster.naming import public_name

FIELDS = {"character": "shut_characters", "plot": "shut_plots"}
OUT_OF_HER = Tracked("shut out of this character", Kind.MEMBER, Audience.STAFF)


def shut_out(actor: Member, member: Member, thing: Character | Plot) -> None:
    sort = str(thing._meta.model_name)
    with open_entry(actor, "member.shut_out", f"Shut out of a {sort}") as entry:
        actor, member = entry.load(actor), entry.load(member)
        if actor != member and not actor.is_storyteller:
            raise Refusal("Only a storyteller shuts someone else out.")
        if _is_shut(actor, sort, thing.pk):
            raise Refusal(f"You are shut out of that {sort}.")
        if not (member.active and member.is_staff):
            raise Refusal(f"{member} is not staff, so there is nothing to shut her out of.")
        if _is_shut(member, sort, thing.pk):
            raise Refusal(f"{member} is already shut out of {thing}.")
        if isinstance(thing, Character) and entry.load(thing).player_id == member.pk:
            raise Refusal(f"{member} plays {thing}, so cannot be shut out of her.")
        keepers = _keepers(_storytellers(member).exclude(pk=member.pk), sort, thing.pk)
        if not keepers:
            raise Refusal(f"No storyteller would be left who can see {thing}.")
        if (
            member.is_storyteller
            and isinstance(thing, Character)
            and [each.pk for each in keepers] == [entry.load(thing).player_id]
        ):
            raise Refusal(f"Only her own player would be left to answer {thing}'s requests.")
        _record(entry, member, sort, thing.pk, shut=True)
        if isinstance(thing, Character):
            _hand_back(member, thing)
            # Of a plot she is told nothing, since for her it does not exist.
            if actor != member:
                text = f"{actor} shut you out of {public_name(thing)}."
                tell([Word(member.pk, text, member.url("shut_out"), for_staff=True)])


def let_back_in(actor: Member, member: Member, sort: str, pk: int) -> None:
    with open_entry(actor, "member.let_in", f"Let back in to a {sort}") as entry:
        # The last storyteller lets herself in to someone whom she is still shut out of.
        entry.for_everyone = True
        actor, member = entry.load(actor), entry.load(member)
        if not actor.is_storyteller:
            raise Refusal("Only a storyteller lets someone back in.")
        if not _may_lift(actor, member, sort, pk, _storytellers(actor)):
            raise Refusal(f"Ask a storyteller who can see that {sort}.")
        if not _is_shut(member, sort, pk):
            raise Refusal(f"{member} has already been let back in.")
        _record(entry, member, sort, pk, shut=False)


def _is_shut(member: Member, sort: str, pk: int) -> bool:
    return pk in getattr(member, FIELDS[sort])


def _storytellers(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(
        chronicle_id=member.chronicle_id, role=Role.STORYTELLER, active=True, user__isnull=False
    )


def _keepers(storytellers: Iterable[Member], sort: str, pk: int) -> list[Member]:
    return [each for each in storytellers if not _is_shut(each, sort, pk)]


def _may_lift(
    actor: Member, member: Member, sort: str, pk: int, storytellers: Iterable[Member]
) -> bool:
    if not _is_shut(actor, sort, pk):
        return actor.is_storyteller
    # Nobody is left to ask only where an account has been deleted.
    return actor.is_storyteller and actor == member and not _keepers(storytellers, sort, pk)


def _record(entry: OpenEntry, member: Member, sort: str, pk: int, *, shut: bool) -> None:
    was = getattr(member, FIELDS[sort])
    now = sorted({*was, pk} if shut else {*was} - {pk})
    if sort == "plot":
        # Auditors and she herself read this line, so it counts plots and names none.
        detail = {"was": str(len(was)), "now": str(len(now))}
        entry.set(member, "shut_plots", now, detail=detail)
    else:
        detail = {"was": "no", "now": "yes"} if shut else {"was": "yes", "now": "no"}
        entry.set(member, "shut_characters", now, about=pk, detail=detail, described=OUT_OF_HER)
    end_streams(member.pk)


def _hand_back(member: Member, character: Character) -> None:
    """What she already has in hand about this character."""
    Notice.objects.filter(member=member, for_staff=True, text__contains=character.name).delete()
    Filing.objects.filter(character=character, assignee=member).update(assignee=None)


@dataclass(frozen=True)
class Door:
    """One shut-out, as its reader may know it."""

    member: Member
    sort: str
    pk: int
    name: str
    may_lift: bool


def doors_for(reader: Member) -> list[Door]:
    """Her own and, for a storyteller, everyone's that she could lift."""
    # Someone who has left the staff keeps her shut-outs.
    concerned = Q(role=Role.STORYTELLER) | ~Q(shut_characters=[], shut_plots=[])
    members = list(reader.chronicle.members.filter(concerned, active=True).order_by("name", "pk"))
    storytellers = [each for each in members if each.is_storyteller and each.user_id]
    shown = members if reader.is_storyteller else [reader]
    characters = Character.objects.in_bulk({pk for each in shown for pk in each.shut_characters})
    plots = Plot.objects.in_bulk({pk for each in shown for pk in each.shut_plots})
    doors = []
    for member in shown:
        for sort, field in FIELDS.items():
            for pk in getattr(member, field):
                may_lift = _may_lift(reader, member, sort, pk, storytellers)
                if not _is_shut(reader, sort, pk):
                    name = str(characters[pk] if sort == "character" else plots[pk])
                elif member == reader and sort == "character":
                    name = public_name(characters[pk])
                elif may_lift:
                    name = "a plot that no storyteller can see"
                else:
                    continue
                doors.append(Door(member, sort, pk, name, may_lift))
    return doors
