from typing import Any

from django.core.management import CommandError, CommandParser

from chronicle.accounts import reset_links
from chronicle.hosting.command import LedgerCommand, link_to
from chronicle.models import User


class Command(LedgerCommand):
    help = "Print a link that sets a new password for an account. It works once, for a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first()
        if not user:
            raise CommandError(f"No account is called {username!r}.")
        self.stdout.write(link_to(reset_links.issue(user, by=None)))
