from typing import Any

from django.core.management import CommandParser

from chronicle.accounts import reset_links
from chronicle.hosting.command import LedgerCommand, account_called, link_to


class Command(LedgerCommand):
    help = "Print a link that sets a new password for an account. It works once, for a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = account_called(username)
        self.stdout.write(link_to(reset_links.issue(user, by=None)))
