from functools import partial

from chronicle.journal.writing import open_entry
from karma.cards.rules.deck import DECK
from karma.cards.services import sell_card
from karma.cards.using import give_word
from sheets.tokens.services import grant_tokens
from tests.guards.house import MARKUP, mark
from tests.guards.routes.karmic import Karmic
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Text

Row = partial(Karmic, system="karma")
HERS = {"get": STAFF + OWNER, "post": STORYTELLER + OWNER}

ROUTES = [
    Row("karma_deck", get=MEMBERS),
    Row(
        "prize",
        ("won_card",),
        **HERS,
        query={"preview": "1", "pick1": "Drive"},
        reads=("name1", "override"),
        form={"word": ["on"], "note": Text("Down the coast road")},
    ),
    Row(
        "refund_prize",
        ("won_card",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"reason": Text("No use to her")},
    ),
    Row(
        "karma_used",
        ("luminary",),
        **HERS,
        form={"used": "physical_skills/Drive", "note": Text("Down the coast road")},
    ),
]
SECRETS = {"howsheusedit": STAFF + OWNER}


def furnish(house):
    her, storyteller = house.luminary, house.karmic.storyteller
    with open_entry(storyteller, "auction.sale", "Sold a card") as entry:
        grant_tokens(entry, her, 1)
        house.won_card = sell_card(entry, house.chapter, her, DECK["eight-of-swords"], 1)
    how = mark("howsheusedit") + MARKUP
    give_word(storyteller, house.chapter, her, [("physical_skills", "Stealth")], how)


def crowd(house):
    book = house.karmic.storyteller.chronicle.book
    lists = ("social_skills", "technical_skills")
    keys = [(group, name) for group in lists for name in book.group[group].names]
    give_word(house.karmic.storyteller, house.chapter, house.luminary, keys)
