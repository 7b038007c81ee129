from typing import Any

from django.core.management import CommandError, CommandParser

from chronicle.figures import counted
from chronicle.hosting.command import LedgerCommand, chronicle_at
from chronicle.journal import triggers
from chronicle.journal.replay import differences
from chronicle.models import Chronicle
from sheets.models import Character


class Command(LedgerCommand):
    help = "Replay the journal and compare it with current values."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?", help="Default: every chronicle.")

    def handle(self, *args: Any, slug: str | None, **options: Any) -> None:
        chronicles = [chronicle_at(slug)] if slug else list(Chronicle.objects.order_by("slug"))
        faults = 0
        for name in triggers.missing():
            faults += 1
            self.stdout.write(f"The trigger {name} is missing; “nightledger migrate” restores it.")
        for chronicle in chronicles:
            found = differences(chronicle.pk)
            faults += len(found)
            names = dict(Character.rows_of(chronicle.pk).values_list("pk", "name"))
            for difference in found:
                whose = names.get(difference.character_id)
                self.stdout.write(": ".join(filter(None, [chronicle.slug, whose, difference.text])))
            if not found:
                self.stdout.write(f"{chronicle.slug}: the journal and current values agree.")
        if not chronicles:
            self.stdout.write("There are no chronicles to audit.")
        if faults:
            raise CommandError(f"The audit found {counted(faults, 'difference')}.")
