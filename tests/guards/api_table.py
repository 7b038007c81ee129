"""The API's access table: a row for every operation in the schema."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from chronicle.house_rules.services import change_rule
from desk.api.serving import schema
from downtime.rounds.services import make_round
from sheets.purchases.services import ask
from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, STORYTELLER

READS, TENDS, PLAYS = STAFF + OWNER, SCENE_RUNNERS + OWNER, STORYTELLER + OWNER
OPERATIONS = {
    operation["operationId"]: (method, path.removeprefix("/api/v1"))
    for path, methods in schema()["paths"].items()
    for method, operation in methods.items()
}


@dataclass(frozen=True)
class Row:
    """Who may call an operation, and a call that works. `given` is its query or its body."""

    name: str
    who: tuple[str, ...]
    # The attribute of the furnished chronicle whose id is in the path.
    about: str = ""
    given: dict = field(default_factory=dict)
    system: str = ""
    prepare: Callable | None = None

    def __str__(self):
        return "-".join(filter(None, (self.name, self.about, self.given.get("decision"))))

    @property
    def writes(self):
        return OPERATIONS[self.name][0] == "post"

    @property
    def ids(self):
        values = (v[0] if isinstance(v, list) else v for v in self.given.values())
        return [*filter(None, [self.about]), *(v.of for v in values if isinstance(v, Id))]

    def send(self, house, bot, *, swap=None, key=None, **changes):
        def filled(value):
            if isinstance(value, list):
                return [filled(each) for each in value]
            if isinstance(value, Id):
                return house.id_of(value.of, swap)
            return value(house) if callable(value) else value

        path = OPERATIONS[self.name][1]
        if self.about:
            path = re.sub(r"\{\w+\}", str(house.id_of(self.about, swap)), path)
        given = {name: filled(value) for name, value in self.given.items()} | changes
        return bot.post(path, given, key) if self.writes else bot.get(path, **given)


def _rule(house, path, value):
    change_rule(house.storyteller, path, value, reason="Agreed")


def _a_night_out_begun(house):
    _rule(house, ("rounds", "pace"), "nights out")
    make_round(house.owner, house.ada, house.open_site, dice=lambda count: [9] * count)


def _a_purchase(house):
    buyer = house.character("Buyer", xp=20)
    house.plain_purchase = ask(house.owner, buyer, ("merits", "Keen"), points=1)


Rounds, Hunts = partial(Row, system="holdings"), partial(Row, system="hunting")
WHY, SITE, POOL = {"reason": "As agreed"}, {"site_id": Id("open_site")}, {"first": "Charisma"}
XP = {"amount": "1.25", "category": "Story"}
MERIT = {"group": "merits", "name": "Keen", "points": 1}
DEBT = {"debtor_id": Id("ada"), "creditor_id": Id("grandee"), "rank": "minor", "terms": "A lift"}

ROWS = [
    Row("get_me", MEMBERS),
    Row("list_characters", MEMBERS),
    Row("list_faces", MEMBERS, given={"name": "a"}),
    Row("get_sheet", READS, "ada"),
    Row("change_blood", TENDS, "ada", {"change": -1}),
    Row("change_willpower", TENDS, "ada", {"change": -1}),
    Row("change_wounds", TENDS, "ada", {"kind": "bashing", "change": 2}),
    Row("get_xp_statement", READS, "ada"),
    Row("award_xp", STORYTELLER, given={"character_ids": [Id("ada")], **XP, **WHY}),
    Row("claim_xp", PLAYS, "ada", {**XP, "note": "A long night", "earned_on": "2020-03-03"}),
    Row("list_claims", MEMBERS),
    Row("answer_claim", STORYTELLER, "xp_claim", {"decision": "approve"}),
    Row("answer_claim", PLAYS, "xp_claim", {"decision": "withdraw"}),
    Row("list_prices", READS, "ada", {"group": "disciplines"}),
    Row("get_quote", READS, "ada", MERIT),
    Row("request_purchase", PLAYS, "ada", MERIT),
    Row("list_purchases", MEMBERS),
    Row("answer_purchase", STORYTELLER, "plain_purchase", {"decision": "approve"}, "", _a_purchase),
    Row("answer_purchase", STORYTELLER, "purchase", {"decision": "decline", **WHY}),
    Row("list_standings", MEMBERS),
    Row("get_status", MEMBERS, "ada"),
    Row("get_status", STAFF, "unrevealed"),
    Row("list_status_acts", MEMBERS, "courtier"),
    Row(
        "use_status_power",
        PLAYS,
        "courtier",
        {"power": "cede", "target_id": Id("hanger_on"), **WHY},
    ),
    Row("lend_status", PLAYS, "courtier", {"borrower_id": Id("hanger_on"), **WHY}),
    Row("recall_status", PLAYS, "status_loan"),
    Row(
        "spend_status",
        PLAYS,
        "courtier",
        {"count": 1},
        prepare=lambda house: _rule(house, ("status", "temporary"), True),
    ),
    Row(
        "rule_on_status",
        STORYTELLER,
        "stranger",
        {"ruling": "acknowledge", "by_id": Id("grandee"), **WHY},
    ),
    Row("list_petitions", MEMBERS),
    Row("answer_petition", STORYTELLER, "status_petition", {"decision": "decline", **WHY}),
    Row("answer_petition", PLAYS, "status_petition", {"decision": "withdraw"}),
    Row("list_boons", MEMBERS),
    Row("record_boon", PLAYS, given=DEBT),
    Row("get_boon", MEMBERS, "boon"),
    Row("get_boon", READS, "private_boon"),
    Row("move_boon", OWNER, "boon", {"move": "transfer", "to_id": Id("bea"), "words": "Yours"}),
    Row("rule_on_boon", STORYTELLER, "disputed_boon", {"ruling": "void", "words": "Misheard"}),
    Row("get_ledger", MEMBERS, system="influence"),
    Row("list_ledger_events", MEMBERS, given={"sphere": "Underworld"}, system="influence"),
    Row("preview_roll", READS, "ada", POOL),
    Row("make_roll", TENDS, "ada", {**POOL, "purpose": "A plea", "difficulty": 7}),
    Row("list_rolls", READS, "ada"),
    Rounds("list_sites", MEMBERS),
    Rounds("get_site", MEMBERS, "unrevealeds_site"),
    Rounds("preview_round", READS, "ada", SITE),
    Rounds("make_round", PLAYS, "hunter", SITE),
    Rounds("list_rounds", READS, "ada"),
    Rounds("claim_holding", PLAYS, "ada", {**SITE, "tier": "regular"}),
    Rounds("begin_night_out", PLAYS, "ada", {"after": 1}, prepare=_a_night_out_begun),
    Hunts("preview_hunt", READS, "hunter", {"way": "P-bagged"}),
    Hunts("make_hunt", PLAYS, "hunter", {"way": "P-bagged"}),
    Hunts("feed_from_herd", TENDS, "hunter", {"blood": 2}),
    Hunts("list_hunts", MEMBERS),
    Row("list_nights", MEMBERS),
    Row("list_cards", MEMBERS, "night"),
    Row("preview_turn", STORYTELLER),
    Row(
        "turn_night",
        STORYTELLER,
        given={"night": lambda house: str(house.chronicle.night), "skip_to": "1999-01-01"},
    ),
    Row("get_turn", STORYTELLER, "order"),
    Row("list_journal", STAFF, given={"routine": True}),
    Row("list_history", READS, "ada"),
]
