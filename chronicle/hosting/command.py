"""What every Nightledger command has in common."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any, Literal

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from chronicle.hosting.database import prepare
from chronicle.models import Chronicle, User
from chronicle.refusal import Refusal


class LedgerCommand(BaseCommand):
    """Migrates first, and fails with one line."""

    migrates_first = True
    # The other checks import every view, which takes longer than most commands do. An empty
    # list would take away --skip-checks.
    requires_system_checks: list[str] | Literal["__all__"] = [Tags.compatibility]

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # An abbreviated --demo would slip past the console script, which picks the folder.
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        parser.add_argument("--demo", action="store_true", help="Use the demo installation.")
        # Makes a bad argument raise CommandError, where argparse would print the whole usage.
        parser.called_from_command_line = False
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except CommandError as error:
            if "--traceback" in argv:
                raise
            sys.exit(f"{error}. See nightledger {argv[1]} --help.")

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates_first and (copy := prepare(self._ask_for_patience)):
                self.stderr.write(f"Upgraded the database. The old one is kept as {copy}.")
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except DatabaseError as error:
            raise CommandError(f"The database failed: {str(error).splitlines()[0]}") from error

    def _ask_for_patience(self) -> None:
        # Only of a person: a script expects nothing on stderr but a failure's one line.
        if self.stderr.isatty():
            self.stderr.write("Preparing the database. This can take a minute.", style_func=str)


def chronicle_at(slug: str) -> Chronicle:
    if found := Chronicle.objects.filter(slug=slug).first():
        return found
    known = ", ".join(Chronicle.objects.order_by("slug").values_list("slug", flat=True))
    hint = f"There is: {known}." if known else "There are none yet."
    raise CommandError(f"No chronicle is called {slug!r}. {hint}")


def account_called(username: str) -> User:
    if found := User.objects.filter(username__iexact=username).first():
        return found
    raise CommandError(f"No account is called {username!r}.")


def link_to(path: str) -> str:
    return f"{settings.SITE_URL or 'http://127.0.0.1:8000'}{path}"


def between(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"give a whole number from {lowest} to {highest}")
        return int(text)

    return parse
