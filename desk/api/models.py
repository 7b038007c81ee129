from django.db import models

from chronicle.models import Member, User


class ApiToken(models.Model):
    """Lets a program act as one member. Only the secret's hash is kept."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # A member outlives her account, and her tokens must not.
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    token_hash = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    as_player = models.BooleanField(default=False)
    made_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
