import json
from contextlib import nullcontext
from datetime import date
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from chronicle.figures import counted, dollars, long_date
from chronicle.hosting.command import LedgerCommand, between, chronicle_at
from chronicle.journal.writing import Machine, lock
from downtime.night.cards import Card
from downtime.night.reckoning import LONGEST_SKIP
from downtime.night.services import turn_night


class Command(LedgerCommand):
    help = "Settle the night that ends and open the next."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--nights", type=between(1, LONGEST_SKIP), default=1)
        parser.add_argument("--dry-run", action="store_true", help="Show the cards; keep nothing.")
        parser.add_argument("--json", action="store_true", help="Print the cards as JSON.")

    def handle(self, *args: Any, slug: str, nights: int, dry_run: bool, **options: Any) -> None:
        actor, listed = Machine(chronicle_at(slug).pk), []
        with transaction.atomic() if dry_run else nullcontext():
            for _ in range(nights):
                with transaction.atomic():
                    night = lock(actor.chronicle_id).night
                    _, cards = turn_night(actor, night)
                if options["json"]:
                    listed += [_as_json(card, night) for card in cards]
                else:
                    self._print(night, cards, dry_run=dry_run)
            if dry_run:
                transaction.set_rollback(True)
        if options["json"]:
            self.stdout.write(json.dumps(listed, indent=2))

    def _print(self, night: date, cards: list[Card], *, dry_run: bool) -> None:
        verb = "Would settle" if dry_run else "Settled"
        self.stdout.write(f"{verb} {long_date(night)}: {counted(len(cards), 'card')}.")
        for card in cards:
            said = [] if card.parts is None else [dollars(card.net, signed=True)]
            said += [] if card.blood is None else [f"{card.blood} blood"]
            said += [card.waking_words.lower()] if card.is_hurt else []
            fed = f". {' '.join(card.meal.words)}" if card.meal else ""
            self.stdout.write(f"  {card.name}: {', '.join(said)}{fed}")


def _as_json(card: Card, night: date) -> dict[str, Any]:
    return {
        "character": card.name,
        "night": night.isoformat(),
        "lines": [
            {"kind": part.kind, "label": part.label, "cents": part.amount}
            for part in card.parts or ()
        ],
        "net_cents": card.net,
    }
