from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from chronicle.figures import counted
from chronicle.hosting.command import LedgerCommand
from chronicle.models import Chronicle, User
from desk.backups.restoring import restore


class Command(LedgerCommand):
    help = "Fill an empty installation from a backup, made on either database."
    # The backup says which schema to start from.
    migrates_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="A file that “nightledger backup” made.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        restore(Path(file))
        self.stdout.write(
            f"Restored {counted(Chronicle.objects.count(), 'chronicle')} and "
            f"{counted(User.objects.count(), 'account')}. Everyone must sign in again."
        )
