from chronicle.announcements.services import announce
from chronicle.models import Letter, Subscription
from chronicle.outbox import services, subscribing
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import ANYONE, MEMBERS, STORYTELLER, Id, Route, Text

ADDRESS = f"https://discord.com/api/webhooks/{'1' * 18}/{'t' * 68}"

ROUTES = [
    Route(
        "announcements",
        get=MEMBERS,
        post=STORYTELLER,
        form={"text": Text("Doors at seven")},
        get_writes=True,
    ),
    Route("withdraw_announcement", ("announcement",), post=STORYTELLER),
    Route(
        "notice_mail",
        get=MEMBERS,
        post=MEMBERS,
        form={"pace": "daily", "email": "nell@example.org"},
        reads=("confirm",),
    ),
    Route("outbox", get=STORYTELLER, post=STORYTELLER, form={"address": ADDRESS}, reads=("page",)),
    Route("outbox_button", post=STORYTELLER, form={"do": "discard", "letter": Id("letter")}),
    Route("stop_mail", ("stop_token",), get=ANYONE, post=ANYONE, in_chronicle=False, keyed=False),
]
# Nobody reads a webhook's token again.
SECRETS = {"webhook": ()}


def furnish(house):
    services.connect(house.storyteller, "2" * 18, mark("webhook") * 5)
    house.announcement = announce(house.storyteller, MARKUP, house.url("rules"))
    house.letter = Letter.objects.get(announcement=house.announcement)
    subscribing.ask_for_reset(house.owner.user, "owner@example.org")
    subscribing.choose(house.coterie_mate, "soon")
    house.stop_token = Subscription.objects.get(member=house.coterie_mate).token


def crowd(house):
    for n in range(30):
        announcement = announce(house.storyteller, f"Word {n}")
        if n % 2:
            Letter.objects.filter(announcement=announcement).drop("Crowded out.")
