"""Anyone can type any address, so notices go only to one whose mail she has shown she reads."""

from datetime import timedelta

from django.core import signing

from chronicle.models import User

LIFETIME = timedelta(days=7)


def _signer(user: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"confirm {user.email}", sep=".")


def token_for(user: User) -> str:
    return _signer(user).sign(str(user.pk))


def is_hers(user: User, token: str) -> bool:
    try:
        return _signer(user).unsign(token, max_age=LIFETIME) == str(user.pk)
    except signing.BadSignature:
        return False
