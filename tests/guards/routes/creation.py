from random import Random

from sheets.creation import services
from sheets.creation.dealing import NEONATE, deal
from sheets.creation.models import Draft
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text

AUTHORS = (*SCENE_RUNNERS, *OWNER, "other_player")

ROUTES = [
    Route("drafts", get=MEMBERS, reads=("page",)),
    Route("begin_draft", post=AUTHORS, form={"whose": "mine"}),
    Route("draft", ("submitted_draft",), get=STAFF + OWNER),
    Route(
        "draft_step",
        ("open_draft", "first_step"),
        get=OWNER,
        post=OWNER,
        form={"name": Text("Nell"), "concept": Text("A clerk"), "clan": "Brujah"},
        keyed=False,
    ),
    Route("submit_draft", ("open_draft",), post=OWNER, form={"revision": 1}),
    Route("withdraw_draft", ("submitted_draft",), post=OWNER),
    Route("discard_draft", ("open_draft",), post=OWNER),
    Route(
        "approve_draft",
        ("submitted_draft",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"name": Text("Nell"), "xp": 5, "purse": 20, "die": 4, "reason": Text("Welcome")},
    ),
    Route(
        "return_draft",
        ("submitted_draft",),
        get=STORYTELLER,
        post=STORYTELLER,
        form={"note": Text("Name her sire")},
    ),
    Route(
        "quick_character",
        get=STORYTELLER,
        post=STORYTELLER,
        form={"name": Text("Nell"), "concept": Text("A clerk")},
        reads=("template", "clan"),
    ),
]
SECRETS = {"draft": STAFF + OWNER}


def _draft(house, author, **picks):
    chronicle = house.chronicle
    dealt = deal(chronicle.book, tuple(chronicle.systems), NEONATE, Random(1))
    picks = dealt.picks(chronicle.book) | picks
    return services.save_step(author, services.begin(author), "who", picks, seen=0, page="house")


def furnish(house):
    texts = dict.fromkeys(("name", "concept", "sire", "letter", "known_as"), mark("draft") + MARKUP)
    house.first_step = "who"
    house.open_draft = _draft(house, house.owner, **texts)
    house.submitted_draft = _draft(house, house.owner, **texts)
    services.submit(house.owner, house.submitted_draft, seen=1)


def crowd(house):
    like = Draft.objects.filter(pk=house.submitted_draft.pk).values().get()
    Draft.objects.bulk_create(Draft(**like | {"id": None}) for _ in range(30))
