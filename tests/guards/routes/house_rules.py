from chronicle.house_rules.articles import write_article
from chronicle.house_rules.services import change_rule
from tests.guards.house import MARKUP
from tests.guards.routes.row import MEMBERS, STORYTELLER, Route, Text

WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
ARTICLE = {"title": Text("Manners"), "text": Text("Be kind"), **WHY}
STAFF_ONLY = {"get": STORYTELLER, "post": STORYTELLER}

ROUTES = [
    Route("rules", get=MEMBERS, reads=("q",)),
    Route("rules_chapter", words=("clans",), get=MEMBERS),
    Route("change_rule", query={"at": "night"}, form={"s0": 2, **WHY}, reads=("do",), **STAFF_ONLY),
    Route(
        "change_rule",
        case="adding",
        query={"at": "clans", "do": "add"},
        form={"key": Text("Knockers"), **WHY},
        **STAFF_ONLY,
    ),
    Route("article", ("article",), get=MEMBERS),
    Route("new_article", form=ARTICLE, **STAFF_ONLY),
    Route("edit_article", ("article",), form=ARTICLE, **STAFF_ONLY),
]
SECRETS = {}


def furnish(house):
    house.article = write_article(house.storyteller, f"Custom{MARKUP}", MARKUP, reason=MARKUP)
    limits = ("clans", "Brujah", "caps")
    change_rule(house.storyteller, limits, {f"Calm{MARKUP}": 1}, reason=MARKUP)


def crowd(house):
    for n in range(30):
        write_article(house.storyteller, f"Custom {n}", "Be kind", reason="More")
