import os
import sys
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from chronicle.figures import counted
from chronicle.hosting.command import LedgerCommand, chronicle_at
from chronicle.hosting.database import snapshot
from chronicle.hosting.files import replacing
from chronicle.models import Member, Role
from desk.exports import whole
from desk.exports.files import FILES
from sheets.characters.reading import characters_for


class Command(LedgerCommand):
    help = "Write a chronicle's characters, or as JSON all of it, as a storyteller would see them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--format", required=True, choices=["csv", "xlsx", "gex", "json", "pdf"]
        )
        parser.add_argument("--output", metavar="FILE", help="Default: standard output.")

    def handle(self, *args: Any, slug: str, output: str | None, **options: Any) -> None:
        # No row has this id, so she plays nobody and has written nothing.
        reader = Member(pk=0, chronicle=chronicle_at(slug), role=Role.STORYTELLER)
        form = options["format"]
        if output and output != "-":
            with replacing(Path(output)) as file:
                self._write(reader, form, file)
            return
        if form in ("xlsx", "pdf") and sys.stdout.isatty():
            raise CommandError(f"A terminal cannot show {form}. Add --output {slug}.{form}.")
        try:
            self._write(reader, form, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python would otherwise fail again, as it flushes on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise CommandError(f"Cannot write to standard output ({error.strerror}).") from error

    def _write(self, reader: Member, form: str, file: IO[bytes]) -> None:
        with timezone.override(reader.chronicle.zone), snapshot():
            if form == "json":
                whole.write(reader, file)
            elif form == "pdf":
                file.write(self._pdf(reader))
            else:
                file.write(FILES[form].write(reader, characters_for(reader)))

    def _pdf(self, reader: Member) -> bytes:
        # Imported here, since no other format needs typst.
        from desk.exports.printing import sheets

        pdf, gaps = sheets(reader)
        if gaps:
            self.stderr.write(
                f"No installed font can draw all of {counted(len(gaps), 'text')}, "
                f"such as “{gaps[0].text}”."
            )
        return pdf
