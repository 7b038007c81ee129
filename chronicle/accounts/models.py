from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    name = models.CharField(max_length=80, blank=True)
    # Old notices still use these, and must lose them too if she deletes her account.
    former_names = models.JSONField(default=list, blank=True)
    # Only these accounts can be entered without a password, and only while the demo is served.
    is_demo = models.BooleanField(default=False)
    # The address at which she has shown that she gets mail. Notices go nowhere else.
    confirmed_email = models.CharField(max_length=254, blank=True)

    @property
    def email_is_confirmed(self) -> bool:
        return bool(self.email) and self.email == self.confirmed_email

    @property
    def shown_name(self) -> str:
        return self.name or self.username[:80]


class ResetLink(models.Model):
    """A way to set a new password that needs no mail. Only the token's hash is kept."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    token_hash = models.CharField(max_length=64, unique=True)
    issued_by = models.ForeignKey("Member", models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"reset link for {self.user}"
