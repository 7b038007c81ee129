from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from chronicle.hosting.command import LedgerCommand, chronicle_at, link_to
from chronicle.journal.writing import Machine
from desk.imports import jobs, opening
from desk.imports.cargo import Ambiguous, Question
from desk.imports.models import Import
from desk.imports.report import sections
from desk.imports.run import UNCHANGED
from desk.imports.taking import take


class Command(LedgerCommand):
    help = "Import a Grapevine file, a CSV or an xlsx workbook, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="Report, and change nothing.")
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            type=_pair,
            metavar="KEY=VALUE",
            help="Answer a question that the file leaves open. May be repeated.",
        )
        parser.add_argument(
            "--take",
            action="append",
            default=[],
            metavar="KEY",
            help="Take the file's side in a difference that --dry-run listed. May be repeated.",
        )

    def handle(self, *args: Any, slug: str, file: Path, dry_run: bool, **options: Any) -> None:
        chronicle, answers = chronicle_at(slug), dict(options["answer"])
        try:
            with file.open("rb") as opened:
                data = opened.read(opening.MOST_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Could not read {file}: {error.strerror}.") from error
        try:
            cargo = opening.read(data, chronicle.book, answers)
        except Ambiguous as doubt:
            for question in doubt.questions:
                self.stdout.write(_asked(question))
            keys = ", ".join(each.key for each in doubt.questions[:5])
            raise CommandError(f"{doubt} Answer with --answer KEY=VALUE ({keys}).") from doubt
        actor = Machine(chronicle.pk)
        with transaction.atomic():
            source = jobs.start(actor, file.name, answers=answers, ticked=options["take"])
            take(actor, source, cargo, rehearse=dry_run)
            transaction.set_rollback(dry_run)
        self._report(source, done=not dry_run)
        for question in cargo.assumed:
            self.stdout.write(f"Assumed: {_asked(question)}")
        if dry_run:
            self.stdout.write("This was a dry run. Nothing was changed.")
        else:
            address = link_to(f"/c/{slug}/import/{source.pk}/")
            self.stdout.write(f"Done. The report, players' links and undo are at {address}")

    def _report(self, source: Import, *, done: bool) -> None:
        self.stdout.write(_printable(source.what))
        for section in sections(source.findings, done=done):
            self.stdout.write(f"{section.title}: {section.count}")
            for kind, findings in section.batches if section.outcome != UNCHANGED else ():
                for each in findings:
                    words = ": ".join(filter(None, (kind, each.what, each.how)))
                    self.stdout.write(
                        _printable(f"  {words}" + (f" [--take {each.key}]" if each.key else ""))
                    )


def _printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)


def _asked(question: Question) -> str:
    choices = "; ".join(f"{key} for {words}" for key, words in question.choices)
    text = f"{question.words} --answer {question.key}={question.suggested}"
    return _printable(f"{text} ({choices})" if choices else text)


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise ArgumentTypeError("write it as KEY=VALUE")
    return key, opening.scrubbed(value)
