"""The link that makes an installation's first storyteller. It dies with the first account."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.urls import reverse

from chronicle.journal.writing import Machine
from chronicle.members.services import enrol
from chronicle.models import Chronicle, Role, User

SALT = "first storyteller"
LIFETIME = timedelta(days=7)


def is_wanted() -> bool:
    return not User.objects.filter(is_demo=False).exists()


def link() -> str:
    return reverse("first_account", args=[signing.dumps("", salt=SALT)])


def is_valid(token: str) -> bool:
    try:
        signing.loads(token, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return is_wanted()


@transaction.atomic
def adopt_chronicles(user: User) -> bool:
    """Make her storyteller of any chronicle that was made on the command line, or left empty."""
    orphans = list(Chronicle.objects.exclude(members__active=True))
    for chronicle in orphans:
        enrol(Machine(chronicle.pk), user, Role.STORYTELLER)
    return bool(orphans)
