from random import Random

from chronicle.house_rules.articles import write_article
from chronicle.house_rules.services import change_rule
from desk.demo.past import Troupe

MANNERS = """\
We stop the scene whenever anyone asks, and nobody has to say why.

## Before a game

- File purchases by **the night before**, so that sheets are current at the door.
- Bring a card for anything you mean to use. If you cannot show it, you do not have it.

## Extra experience

| For | XP |
|---|---|
| A letter or a diary entry, in character | 1 |
| Staying to stack the chairs | 0.5 |
"""


def play(troupe: Troupe, rng: Random) -> None:
    teller = troupe.storyteller
    write_article(teller, "Manners at the table", MANNERS, reason="Agreed at the first session")
    change_rule(teller, ("night", "warning_nights"), 3, reason="We only meet on Fridays")
    clans = {
        name: clan.model_dump(mode="json") for name, clan in troupe.chronicle().book.clans.items()
    }
    added = {"Tommyknocker": {"disciplines": ["Auspex", "Fortitude", "Obfuscate"]}}
    change_rule(teller, ("clans",), clans | added, reason="A bloodline out of the old workings")
