from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from salon.status import petitions, powers, rulings, temporary
from salon.status.models import Petition, Pledge
from salon.status.recording import Right
from salon.status.rulings import Ruling
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, STORYTELLER, Route, Text
from tests.support.game import fresh

PLAYS = OWNER + STORYTELLER
WHY = {"reason": Text("Before the court"), "staff_note": Text("Watch her")}
IN_A_NAME = {"by": "Grandee", "right": Text("Ancient custom"), **WHY}


def _use(verb, whom, **form):
    return Route(
        "use_status",
        ("courtier",),
        words=(verb,),
        case=verb,
        get=PLAYS,
        post=PLAYS,
        query={"whom": whom},
        reads=("whom", "scope"),
        form={"reason": Text("For the song"), **form},
    )


def _rule(verb, about="courtier", **row):
    row = {"get": STORYTELLER, "post": STORYTELLER, "form": IN_A_NAME, **row}
    return Route("rule_status", (about,), words=(verb,), case=verb, **row)


def _with_a_pool(house, settings):
    """Only where the house rules keep temporary Status is there any to spend."""
    for each in (house, house.elsewhere):
        change_rule(each.storyteller, ("status", "temporary"), True, reason="Agreed")


ROUTES = [
    Route("standing", ("ada",), get=MEMBERS, reads=("before",)),
    Route("standing", ("courtier",), case="courtier", get=MEMBERS),
    Route("standing", ("unrevealed",), case="unrevealed", get=STAFF),
    _use("lend", "Hanger-on"),
    _use("cede", "Hanger-on"),
    _use("raise", "Hanger-on"),
    _use("strip", "Hanger-on"),
    _use("pledge", "Grandee", amount=1),
    _rule("grant", "hanger_on", form={"scope": "sect", **IN_A_NAME}),
    _rule("acknowledge", "stranger"),
    _rule("strip"),
    _rule("restore"),
    _rule("account"),
    _rule("forfeit", form={"to": "Hanger-on", **WHY}),
    Route(
        "spend_status",
        ("courtier",),
        post=PLAYS,
        form={"count": 1, "reason": Text("A retest")},
        prepare=_with_a_pool,
    ),
    Route("recall_status", ("status_loan",), post=PLAYS),
    Route("unpledge_status", ("status_pledge",), post=PLAYS),
    Route(
        "petition",
        ("status_petition",),
        get=STAFF + OWNER,
        post=STORYTELLER,
        told_no=OWNER,
        form={"act": "decline", "reason": Text("Not tonight")},
    ),
    Route(
        "sessions",
        get=MEMBERS,
        post=STORYTELLER,
        reads=("page",),
        form={"what": "story", "title": Text("The Thaw")},
    ),
]
SECRETS = {
    "clanhonour": STAFF + OWNER,
    "statusloan": STAFF + OWNER,
    "pledge": STAFF + OWNER,
    "petition": STAFF + OWNER,
    "unseenhonour": STAFF,
}


def _kindred(house, name, status, **details):
    traits = {("status", "Status"): status}
    details = {"player": None, "claimed_clan": "Lasombra", "acknowledged": True, **details}
    return house.character(name, traits=traits, **details)


def _petition(house, n):
    use = powers.use_of(powers.CEDE, house.hanger_on, reason=mark("petition") + MARKUP)
    with open_entry(house.owner, "status.petition", "Asked", reason=use.reason) as entry:
        row = Petition(character=house.courtier, power=use.power, terms=use.terms | {"n": n})
        row.title, row.summary, row.reason = use.title, use.summary + MARKUP, use.reason
        row.asked_at = entry.record.at
        return entry.create(row)


def furnish(house):
    staff = house.storyteller
    house.grandee = _kindred(house, "Grandee", 5)
    house.stranger = _kindred(house, "Unpresented", 0, acknowledged=False)
    house.hanger_on = _kindred(house, "Hanger-on", 1)
    # She sorts after Ada, who stays the character that the owner's pages open with.
    house.courtier = her = _kindred(house, f"zz Courtier{MARKUP}", 4, player=house.owner)
    public = Ruling(MARKUP, house.grandee, f"Custom{MARKUP}", override=True)
    rulings.grant(staff, her, public)
    rulings.strip(staff, her, public)
    rulings.grant(staff, house.ada, Ruling(mark("clanhonour") + MARKUP), clan=house.ada.clan)
    rulings.acknowledge(staff, house.unrevealed, Ruling(mark("unseenhonour"), house.grandee))
    rulings.begin(staff, new_story=True, title=MARKUP)
    house.status_loan = powers.lend(house.owner, her, house.grandee, reason=mark("statusloan"))
    pledge = powers.use_of(powers.PLEDGE, house.grandee, reason=mark("pledge") + MARKUP, amount=1)
    petitions.use_power(house.owner, her, pledge)
    house.status_pledge = Pledge.objects.latest("pk")
    house.status_petition = _petition(house, 0)


def crowd(house):
    staff = house.storyteller
    for n in range(30):
        other = _kindred(house, f"Peer {n}", 2)
        ruling = Ruling("In a crowd", other, override=True)
        for her in (house.ada, house.courtier):
            # Her rating ends as it began, so each preview goes as far as it did before.
            rulings.strip(staff, her, ruling, f"h{rulings.grant(staff, her, ruling).pk}")
            with open_entry(staff, "status.lend", "Lent Status") as entry:
                temporary.lend(entry, other, fresh(her), Right("her own", other))
        rulings.begin(staff, new_story=True)
        _petition(house, n + 1)
