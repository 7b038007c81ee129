"""Deleting an account. The journal points at members, so each of hers stays, without a name."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from chronicle import clock
from chronicle.journal.writing import lock, open_entry
from chronicle.models import (
    Invitation,
    Member,
    Notice,
    Receipt,
    ResetLink,
    Role,
    Subscription,
    User,
)
from chronicle.notices.services import tell_staff
from chronicle.push.publishing import end_streams
from chronicle.refusal import Refusal
from desk.games.models import Attendance, Feed, Hand, Reply
from desk.imports.models import Claimant
from desk.leaving import imported
from desk.leaving.names import NOBODY, Eraser
from desk.paper.models import JobStage, Matter, PrintJob
from desk.plots.models import DiaryEntry
from downtime.filed.models import ActionDraft
from downtime.queue.models import Jotting
from sheets.characters.reading import played_by, still_played_by
from sheets.creation.models import Draft
from sheets.models import Character

DEMO = "The demo's accounts are shared, so they cannot be deleted."


def memberships(user: User) -> list[Member]:
    return list(user.memberships.select_related("chronicle").order_by("chronicle_id"))


def company_of(user: User) -> dict[int, list[Member]]:
    """By each of her chronicles' ids, its other storytellers and one other member of any role."""
    others = Member.objects.filter(active=True).exclude(user=user)
    anyone = others.filter(chronicle=OuterRef("chronicle")).values("pk")[:1]
    one_each = user.memberships.annotate(one=Subquery(anyone)).values("one")
    hers = others.filter(chronicle__in=user.memberships.values("chronicle"))
    found = defaultdict(list)
    for each in hers.filter(Q(role=Role.STORYTELLER) | Q(pk__in=one_each)):
        found[each.chronicle_id].append(each)
    return found


def obstacle(member: Member, company: Sequence[Member]) -> str:
    """What she must do in this chronicle before she can go."""
    if not (member.active and member.is_storyteller and company):
        return ""
    if not (others := [each for each in company if each.is_storyteller]):
        return "you are its only storyteller. Appoint another, or remove its other members, first."
    for field, what in (("shut_characters", "character"), ("shut_plots", "plot")):
        unseen = set.intersection(*(set(getattr(each, field)) for each in others))
        if unseen - set(getattr(member, field)):
            return f"no other storyteller can see a certain {what}. Let one of them back in first."
    return ""


@transaction.atomic
def delete_account(user: User) -> None:
    if user.is_demo:
        raise Refusal(DEMO)
    # Always in order of id, so that two who leave together cannot wait on each other.
    for member in memberships(user):
        lock(member.chronicle_id)
    # With her row held she cannot join another chronicle, and a second tap finds her gone.
    if not (held := User.objects.select_for_update().filter(pk=user.pk).first()):
        return
    company = company_of(held)
    for member in memberships(held):
        if why := obstacle(member, company[member.chronicle_id]):
            raise Refusal(f"In {member.chronicle.name}: {why}")
        _leave(member)
        _drop_her_own(member)
        _erase_name(member, {member.name, held.shown_name, *held.former_names})
    _end_sessions(held)
    held.delete()


def _leave(member: Member) -> None:
    if not member.active:
        return
    with open_entry(member, "member.leave", "Deleted her account") as entry:
        entry.set(entry.load(member), "active", False)
    Member.objects.filter(pk=member.pk).update(removed_at=clock.now())
    end_streams(member.pk)
    tell_staff(member.chronicle_id, f"One {member.role} has deleted her account.")
    for her in still_played_by(member):
        text = f"{her}'s player has gone. Hand her to another, or retire her."
        tell_staff(member.chronicle_id, text, member.url("sheet", her.pk), about=[her.pk])


def _drop_her_own(member: Member) -> None:
    for written in (DiaryEntry, ActionDraft, Jotting):
        written.objects.filter(author=member).delete()
    Draft.objects.filter(author=member, character=None).delete()
    for kept in (Subscription, Feed, Notice, Receipt, PrintJob, Reply, Hand):
        kept.objects.filter(member=member).delete()
    ResetLink.objects.filter(issued_by=member).delete()
    Invitation.objects.filter(issued_by=member).update(revoked=True)
    if not member.chronicle.members.filter(active=True).exclude(pk=member.pk).exists():
        # With nobody left to run the chronicle, no link should lead into it.
        for links in (Invitation, Claimant):
            links.objects.filter(chronicle=member.chronicle).update(revoked=True)


def _erase_name(member: Member, names: set[str]) -> None:
    here = member.chronicle
    Member.objects.filter(pk=member.pk).update(name="")
    others = [
        *here.members.values_list("name", flat=True),
        *Character.objects.filter(chronicle=here).values_list("name", flat=True),
    ]
    erase = Eraser(names | imported.spellings(member, names), others)
    # An announcement is in its author's own words.
    _rewrite(Notice.objects.filter(member__chronicle=here, announcement=None), "text", erase)
    _rewrite(Receipt.objects.filter(member__chronicle=here), "result", erase)
    imported.forget(member, erase)
    for name in erase.hers:
        # She may have come as a walk-in before she had an account.
        Attendance.objects.filter(chronicle=here, guest__iexact=name).update(guest=NOBODY, home="")
    made = PrintJob.objects.filter(member__chronicle=here, stage=JobStage.READY)
    hers = set(played_by(member).values_list("pk", flat=True))
    naming_her = [
        pk
        for pk, matters, characters in made.values_list("pk", "matters", "characters")
        if Matter.SIGN_IN in matters or not hers.isdisjoint(characters)
    ]
    made.filter(pk__in=naming_her).update(pdf=None, gaps=[], expires_at=clock.now())


def _rewrite(rows: QuerySet[Any], field: str, erase: Eraser) -> None:
    texts = rows.values_list("pk", field).iterator()
    changed = [(pk, after) for pk, before in texts if (after := erase(before)) != before]
    for pk, after in changed:
        rows.model._base_manager.filter(pk=pk).update(**{field: after})


def _end_sessions(user: User) -> None:
    hers = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(user.pk)
    ]
    Session.objects.filter(pk__in=hers).delete()
