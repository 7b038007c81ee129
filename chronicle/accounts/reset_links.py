"""Resetting a password by a link that a storyteller or the host hands over."""

import hashlib
import secrets
from datetime import timedelta

from django.urls import reverse

from chronicle import clock
from chronicle.models import Member, ResetLink, Role, User
from chronicle.notices.services import Word, tell

LIFETIME = timedelta(hours=24)
ASK_THE_HOST = "Whoever hosts this site can make one with “nightledger reset_link”."


def obstacle(storyteller: Member, user: User | None) -> str:
    """Whoever holds the link can enter the account, so it must open nothing new to her."""
    memberships = list(user.memberships.filter(active=True)) if user else []
    here = [each for each in memberships if each.chronicle_id == storyteller.chronicle_id]
    if not here or not (storyteller.active and storyteller.is_storyteller):
        return "Only a current member can be given a reset link."
    if any(each.is_staff for each in memberships):
        return f"This account holds a staff role, so a storyteller cannot reset it. {ASK_THE_HOST}"
    runs = Member.objects.filter(user=storyteller.user, role=Role.STORYTELLER, active=True)
    if {each.chronicle_id for each in memberships} - {each.chronicle_id for each in runs}:
        return f"This account also plays in a chronicle that you do not run. {ASK_THE_HOST}"
    return ""


def issue(user: User, *, by: Member | None) -> str:
    """Make the account's one link, voiding any earlier one. Returns its path."""
    token = secrets.token_urlsafe(32)
    ResetLink.objects.update_or_create(
        user=user,
        defaults={
            "token_hash": _hash(token),
            "issued_by": by,
            "expires_at": clock.now() + LIFETIME,
        },
    )
    if by:
        member = user.memberships.get(chronicle_id=by.chronicle_id)
        tell([Word(member.pk, f"{by} made a link that resets your password.")])
    return reverse("use_reset_link", args=[token])


def find(token: str) -> ResetLink | None:
    link = ResetLink.objects.filter(token_hash=_hash(token), expires_at__gt=clock.now()).first()
    # She may have joined another chronicle, or become staff, since it was made.
    if link and link.issued_by and obstacle(link.issued_by, link.user):
        return None
    return link


def spend(link: ResetLink) -> bool:
    deleted, _ = ResetLink.objects.filter(token_hash=link.token_hash).delete()
    return bool(deleted)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
