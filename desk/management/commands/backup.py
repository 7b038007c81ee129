from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from chronicle.figures import counted
from chronicle.hosting.command import LedgerCommand
from chronicle.models import Chronicle, User
from desk.backups.saving import back_up


class Command(LedgerCommand):
    help = "Write the whole installation to one file. Safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="An earlier backup of this name is replaced.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        back_up(Path(file))
        # Down a pipe, this line could end up in the backup itself.
        if Path(file).is_file():
            self.stdout.write(
                f"Backed up {counted(Chronicle.objects.count(), 'chronicle')} and "
                f"{counted(User.objects.count(), 'account')} to {file}. "
                "It holds every secret, so keep it private."
            )
