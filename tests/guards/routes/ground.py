from datetime import timedelta
from functools import partial

from chronicle.journal.writing import open_entry
from downtime.ground import below, disputes, domain, register, terms
from downtime.ground.register import Posting
from downtime.ground.rent import rents_fall_due
from downtime.ground.services import note_hunts
from downtime.ground.terms import Price
from downtime.models import Fief
from sheets.traits.services import set_traits
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text
from tests.support.game import SQUARE, fresh

OTHER = ("other_player",)
Row = partial(Route, system="hunting")
Storytellers = partial(Row, get=STORYTELLER, post=STORYTELLER)
Keepers = partial(Row, get=SCENE_RUNNERS + OWNER, post=SCENE_RUNNERS + OWNER)
AS_ADA = {"as": Id("ada")}
HOLDER = {"holder": "Bea", "reason": Text("By decree"), "staff_note": Text("For now")}
RULES = {"house_rules": Text("No running")}
BREACH = {"offender": "Bea", "words": Text("Ran")}
WORDS = {"words": Text("It was mine first")}
WARREN = {"name": Text("The Sump"), "blurb": Text("Wet")}

ROUTES = [
    Row("ground", get=MEMBERS, reads=("q", "district", "show", "who", "page")),
    Row("ground", case="as", get=STAFF + OWNER, query=AS_ADA),
    Row("fief_folio", ("adas_ground",), get=MEMBERS, reads=("who", "before")),
    Row("fief_folio", ("hidden_ground",), case="hidden", get=MEMBERS),
    Row("site_folio", ("adas_site",), get=MEMBERS),
    Storytellers("fief_holder", ("adas_ground",), form=HOLDER),
    Storytellers("site_holder", ("adas_site",), form=HOLDER),
    Keepers("fief_rules", ("adas_ground",), form=RULES),
    Keepers("site_rules", ("adas_site",), form=RULES),
    Keepers("fief_breach", ("adas_ground",), form=BREACH),
    Keepers("site_breach", ("adas_site",), form=BREACH),
    Row("strike_breach", ("breach",), post=SCENE_RUNNERS + OWNER),
    Row("trespasses", get=STAFF, reads=("q", "show", "page")),
    Row("my_ground", get=MEMBERS, reads=("q", "show", "who", "before")),
    Row(
        "propose_terms",
        ("adas_ground",),
        get=STORYTELLER + OWNER + OTHER,
        post=OWNER + OTHER,
        told_no=STORYTELLER,
        form={"tenant": "Bea", "rent": "chore", "words": Text("Sweep up")},
    ),
    Row("terms", ("let_terms",), get=STAFF + OWNER, reads=("before",)),
    Row("terms", ("adas_terms",), case="hers", get=STAFF + OWNER),
    Row(
        "terms_move",
        ("let_terms",),
        words=("end",),
        get=STORYTELLER + OWNER,
        post=STORYTELLER + OWNER,
    ),
    *(
        Row(name, ("rent",), get=STORYTELLER + OWNER, post=OWNER, told_no=STORYTELLER)
        for name in ("rent_done", "rent_forgiven")
    ),
    Row("domain", get=MEMBERS, reads=("who", "fief", "page")),
    Row(
        "domain",
        case="as",
        get=STAFF + OWNER,
        post=STORYTELLER + OWNER,
        query=AS_ADA,
        form={"fief": "Open Ground", "dots": 0},
    ),
    Storytellers("domain_claim", ("domain_claim",), form={"reason": Text("Fair enough")}),
    Row(
        "raise_ground_dispute",
        ("hidden_ground",),
        get=STORYTELLER + OWNER,
        post=STORYTELLER + OWNER,
        query=AS_ADA,
        form={"plea": Text("It is mine")},
    ),
    Row(
        "ground_dispute",
        ("ground_dispute",),
        get=STAFF + OWNER,
        post=STORYTELLER,
        form={"winner": "neither", **WORDS},
    ),
    Row("answer_ground_dispute", ("ground_dispute",), get=OWNER, post=OWNER, form=WORDS),
    Row("drop_ground_dispute", ("ground_dispute",), post=STORYTELLER),
    Row("below", get=MEMBERS, reads=("page",)),
    Storytellers("new_warren", form=WARREN),
    Storytellers("chart_warren", ("warren",), form=WARREN),
    Row(
        "warren",
        ("warren",),
        get=MEMBERS,
        post=SCENE_RUNNERS + OWNER + OTHER,
        form={"character": "Bea", "words": Text("In haste")},
        reads=("before",),
    ),
    Row(
        "warren",
        ("hidden_warren",),
        case="hidden",
        get=STAFF,
        post=SCENE_RUNNERS,
        form={"character": "Bea"},
    ),
    Row("favour_returned", ("passage",), post=SCENE_RUNNERS + OWNER),
]
SECRETS = {
    "chore": STAFF + OWNER,
    "closelist": STAFF + OWNER,
    "groundplea": STAFF + OWNER,
    "errand": STAFF + OWNER,
    "hiddenwarren": STAFF,
    "hiddenoffender": STAFF,
}


def _fief(house, name):
    card = {"district": house.fief.district, "hunting_difficulty": 6, "outline": SQUARE}
    with open_entry(house.storyteller, "town.fief", "Added a fief") as entry:
        return entry.create(Fief(name=name, nightly=0, **card))


def _let(house, fief, tenant, price):
    return terms.propose(house.storyteller, fief, tenant, price, reason="Agreed at the table")


def _a_month_passes(house, hunts):
    with open_entry(house.storyteller, "ground.rent", "A month passed") as entry:
        rents_fall_due(entry, since=entry.chronicle.night.replace(day=1) - timedelta(days=1))
        note_hunts(entry, hunts)


def furnish(house):
    teller, ada, hidden = house.storyteller, house.ada, house.unrevealed
    lodger = house.character(f"Tenant{MARKUP}", player=None)
    house.adas_ground, house.hidden_ground, open_ground = (
        _fief(house, name) for name in (f"Hers{MARKUP}", f"Dark{MARKUP}", "Open Ground")
    )
    for ground, holder in (
        (house.adas_ground, ada),
        (house.adas_site, ada),
        (house.hidden_ground, hidden),
    ):
        register.name_holder(teller, ground, holder, reason=MARKUP)
        posted = ground == house.hidden_ground
        register.post_rules(teller, ground, Posting(MARKUP, True, posted, MARKUP))
    words = mark("closelist") + MARKUP
    house.breach = register.list_breach(house.owner, house.adas_ground, lodger, words)
    register.list_breach(teller, house.hidden_ground, hidden, mark("hiddenoffender"))
    register.list_breach(teller, house.hidden_ground, ada, MARKUP)
    chore = Price("chore", words=mark("chore") + MARKUP)
    house.let_terms = _let(house, house.adas_ground, lodger, chore)
    house.adas_terms = _let(house, house.hidden_ground, ada, Price("boon", "minor"))
    _a_month_passes(house, [(house.bea, house.hidden_ground)])
    house.rent = house.let_terms.rents.get()
    with open_entry(teller, "sheet.edit", "Granted Domain") as entry:
        set_traits(entry, entry.load(ada), {("backgrounds", "Domain"): 3})
    domain.place_domain(teller, ada, open_ground, 1)
    house.domain_claim = domain.place_domain(house.owner, ada, house.hidden_ground, 1)
    plea = mark("groundplea") + MARKUP
    house.ground_dispute = disputes.raise_dispute(teller, house.adas_ground, hidden, ada, plea)
    house.warren = below.chart(teller, None, below.Survey(f"Drain{MARKUP}", MARKUP, ada.pk))
    secret = below.Survey(mark("hiddenwarren"), MARKUP, hidden.pk, known=False)
    house.hidden_warren = below.chart(teller, None, secret)
    house.passage = below.count_passage(teller, house.warren, lodger, mark("errand") + MARKUP)
    below.count_passage(teller, house.warren, hidden)


def crowd(house):
    teller, ada, hunts = house.storyteller, fresh(house.ada), []
    for n in range(30):
        her = house.character(f"Tenant {n}", player=None, traits={"Domain": 1})
        fief = _fief(house, f"Plot {n}")
        register.name_holder(teller, fief, her, reason="A grant")
        domain.place_domain(teller, her, house.adas_ground, 1)
        _let(house, house.adas_ground, her, Price("chore", words="Sweep"))
        terms.propose(teller, fief, ada, Price("boon", "trivial"))
        for ground in (house.adas_ground, house.adas_site):
            register.list_breach(teller, ground, her, "Ran")
        disputes.raise_dispute(teller, house.adas_ground, her, ada, "Mine")
        below.chart(teller, None, below.Survey(f"Tunnel {n}", "", her.pk))
        below.count_passage(teller, house.warren, her)
        hunts.append((her, house.hidden_ground))
    _a_month_passes(house, hunts)
