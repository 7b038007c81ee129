import secrets
from datetime import timedelta

from django.db import transaction

from chronicle import clock
from chronicle.journal.writing import Actor, Machine, OpenEntry, lock, open_entry
from chronicle.models import Invitation, Member, Role, User
from chronicle.notices.services import Word, tell
from chronicle.push.publishing import end_streams
from chronicle.refusal import Refusal


def invite(actor: Actor, role: str, *, days: int) -> Invitation:
    now = clock.now()
    return Invitation.objects.create(
        chronicle_id=actor.chronicle_id,
        token=secrets.token_urlsafe(24),
        role=role,
        issued_by=actor if isinstance(actor, Member) else None,
        issued_at=now,
        expires_at=now + timedelta(days=days),
    )


def revoke(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk).update(revoked=True)


@transaction.atomic
def join(user: User, invitation: Invitation) -> Member:
    chronicle = lock(invitation.chronicle_id)
    invitation.refresh_from_db()
    member = Member.objects.filter(chronicle=chronicle, user=user).first()
    if member and member.active:
        return member
    if invitation.lapse:
        raise Refusal(f"This invitation {invitation.lapse}. Ask a storyteller for a new one.")
    if member and member.removed_at and member.removed_at >= invitation.issued_at:
        raise Refusal("You were removed after this link was made. Ask a storyteller for a new one.")
    invitation.uses += 1
    invitation.save(update_fields=["uses"])
    inviter = invitation.issued_by
    # The entry is the inviter's, since it is on her word that the newcomer has the role.
    with open_entry(
        inviter or Machine(chronicle.pk), "member.join", "Invitation taken up"
    ) as entry:
        if member:
            entry.set(member, "role", invitation.role)
            entry.set(member, "active", True)
        else:
            member = entry.create(Member(user=user, name=user.shown_name, role=invitation.role))
    if inviter:
        tell([Word(inviter.pk, f"{member} joined as {member.role}.", inviter.url("members"))])
    return member


def enrol(actor: Actor, user: User, role: str) -> Member:
    with open_entry(actor, "member.enrol", "Added a member") as entry:
        return entry.create(Member(user=user, name=user.shown_name, role=role))


def appoint(
    storyteller: Member, member: Member, role: str, *, reason: str = "", seen: str = ""
) -> None:
    """Give a member a role, bringing her back if she had been removed."""
    with open_entry(storyteller, "member.appoint", "Changed a role", reason=reason) as entry:
        member = entry.load(member)
        _check_unchanged(member, seen)
        if role != Role.STORYTELLER:
            _step_down(entry, member)
        if role != member.role:
            end_streams(member.pk)
        entry.set(member, "role", role)
        entry.set(member, "active", True)


def remove(storyteller: Member, member: Member, *, reason: str = "", seen: str = "") -> None:
    with open_entry(storyteller, "member.remove", "Removed a member", reason=reason) as entry:
        member = entry.load(member)
        _check_unchanged(member, seen)
        _step_down(entry, member)
        entry.set(member, "active", False)
        Member.objects.filter(pk=member.pk).update(removed_at=clock.now())
        end_streams(member.pk)


def _check_unchanged(member: Member, seen: str) -> None:
    """`seen` is the standing that the storyteller's page showed."""
    if seen and seen != member.standing:
        raise Refusal(
            f"{member} has become {member.standing} since this page was opened. "
            "Nothing was changed. Reload it to start from that."
        )


def _step_down(entry: OpenEntry, member: Member) -> None:
    if not (member.active and member.is_storyteller):
        return
    others = entry.chronicle.members.filter(role=Role.STORYTELLER, active=True, user__isnull=False)
    if not others.exclude(pk=member.pk).exists():
        raise Refusal(f"{member} is the last storyteller. Appoint another one first.")
    remaining = list(others.exclude(pk=member.pk))
    for field, what in (("shut_characters", "character"), ("shut_plots", "plot")):
        unseen = set.intersection(*(set(getattr(each, field)) for each in remaining))
        if unseen - set(getattr(member, field)):
            raise Refusal(
                f"{member} is the only storyteller who can see a certain {what}. "
                "She must let another storyteller back in first."
            )
    # Her links would otherwise let her back in under another name.
    Invitation.objects.filter(issued_by=member).update(revoked=True)
