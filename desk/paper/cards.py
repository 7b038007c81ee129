"""An item card as paper shows it. It gets handed round, so it bears only her public name."""

from dataclasses import asdict

from chronicle.models import Chronicle
from desk.paper.rules import Data, Stated
from sheets.items.display import item_card
from sheets.items.models import Item
from sheets.models import Character


def card_piece(chronicle: Chronicle, item: Item, holder: Character) -> Data:
    card = item_card(chronicle, item)
    return asdict(card) | {
        "kind": "card",
        "title": card.name,
        "sort": card.kind,
        "tags": [tag for tag, _ in card.tags],
        "holder": holder.public_name if holder.revealed else "",
    }


def card_facts(chronicle: Chronicle, item: Item) -> Stated:
    card = item_card(chronicle, item)
    return [
        ("Name", card.name),
        ("Kind", card.kind),
        ("Description", card.text),
        *card.figures,
        ("Rules", " ".join(card.notes)),
        ("Tags", ", ".join(tag for tag, _ in card.tags)),
    ]
