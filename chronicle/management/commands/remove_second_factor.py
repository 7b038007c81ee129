from typing import Any

from django.core.management import CommandError, CommandParser

from chronicle.accounts import second_factor
from chronicle.hosting.command import LedgerCommand, account_called
from chronicle.notices.services import Word, tell


class Command(LedgerCommand):
    help = "Turn off an account's second factor, for someone who has lost her phone and her codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = account_called(username)
        if not second_factor.turn_off(user):
            raise CommandError(f"{user.username} has no second factor.")
        text = "Whoever hosts this site turned off your second factor."
        tell([Word(member.pk, text) for member in user.memberships.filter(active=True)])
        self.stdout.write(f"{user.username} can now sign in without a code.")
