"""Making, finding and revoking tokens. They are not game state, so they leave no entry."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from desk.api.models import ApiToken

PREFIX = "nl_"
MOST = 20
# So that a busy bot does not turn every read into a write.
USE_NOTED_EVERY = timedelta(minutes=1)


def _hashed(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _working() -> QuerySet[ApiToken]:
    # Bringing a removed member back does not bring back her tokens.
    since_removal = Q(member__removed_at=None) | Q(member__removed_at__lt=F("made_at"))
    return ApiToken.objects.filter(
        since_removal,
        revoked=False,
        member__active=True,
        member__user=F("user"),
        user__is_active=True,
    )


def revocable_by(member: Member) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.filter(member__chronicle_id=member.chronicle_id)
    return tokens if member.is_storyteller else tokens.filter(member=member)


def tokens_for(member: Member) -> QuerySet[ApiToken]:
    return (revocable_by(member) & _working()).select_related("member")


def find(secret: str) -> ApiToken | None:
    return _working().select_related("member__chronicle").filter(token_hash=_hashed(secret)).first()


def note_use(token: ApiToken) -> None:
    now = clock.now()
    if not token.used_at or now - token.used_at >= USE_NOTED_EVERY:
        ApiToken.objects.filter(pk=token.pk).update(used_at=now)


@transaction.atomic
def issue(member: Member, name: str, *, read_only: bool = False, as_player: bool = False) -> str:
    """Returns the secret, which cannot be had again."""
    lock(member.chronicle_id)
    if _working().filter(member=member).count() >= MOST:
        raise Refusal(f"You have {MOST} tokens, which is the most. Revoke one first.")
    assert member.user_id
    secret = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(
        member=member,
        user_id=member.user_id,
        name=name,
        token_hash=_hashed(secret),
        read_only=read_only,
        as_player=as_player or member.viewing_as_player,
        made_at=clock.now(),
    )
    return secret


def revoke(member: Member, token: ApiToken) -> None:
    changed = revocable_by(member).filter(pk=token.pk, revoked=False).update(revoked=True)
    if changed and token.member_id != member.pk:
        text = f"{member} revoked your API token “{token}”."
        tell([Word(token.member_id, text, member.url("tokens"))])
