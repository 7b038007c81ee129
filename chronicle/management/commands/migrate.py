from typing import Any

from django.core.management.commands import migrate

from chronicle.journal import triggers


class Command(migrate.Command):
    """Django's migrate, with the journal's triggers lifted: SQLite rebuilds a table to alter it."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with triggers.lifted():
            super().handle(*args, **options)
