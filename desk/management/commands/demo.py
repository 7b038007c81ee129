from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from chronicle.hosting.command import LedgerCommand, between
from desk.demo.build import CHARACTERS, NIGHTS, build_demo


class Command(LedgerCommand):
    help = "Build the demo: the chronicles penance (table), elysium (live) and sundown (karmic)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--characters", type=between(1, 5000), default=CHARACTERS)
        parser.add_argument("--nights", type=between(0, 3660), default=NIGHTS)

    def handle(self, *args: Any, characters: int, nights: int, **options: Any) -> None:
        build_demo(characters=characters, nights=nights)
        self.stdout.write(
            f"Built the demo in {settings.DATA_FOLDER}. See it with: nightledger serve --demo"
        )
