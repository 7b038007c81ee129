"""An authenticator app and its recovery codes. allauth keeps them, and asks for one at sign-in."""

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.db import transaction

from chronicle.models import User
from chronicle.refusal import Refusal

OFF = "Your second factor is off, so there are no codes to renew."


def is_on(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def unused_codes(user: User) -> list[str]:
    kept = Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).first()
    return list(kept.wrap().get_unused_codes()) if kept else []


@transaction.atomic
def turn_on(user: User, secret: str) -> None:
    _hold(user)
    if is_on(user):
        raise Refusal("Your second factor is already on. To change the app, turn it off first.")
    TOTP.activate(user, secret)
    RecoveryCodes.activate(user)


@transaction.atomic
def renew_codes(user: User) -> None:
    _hold(user)
    if not is_on(user):
        raise Refusal(OFF)
    Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()
    RecoveryCodes.activate(user)


@transaction.atomic
def turn_off(user: User) -> bool:
    """Whether there was anything to remove."""
    _hold(user)
    deleted, _ = Authenticator.objects.filter(user=user).delete()
    return bool(deleted)


def _hold(user: User) -> None:
    User.objects.select_for_update().get(pk=user.pk)
