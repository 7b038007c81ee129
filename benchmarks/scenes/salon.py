"""A Primogen with a Whip to answer for, and a request that waits for the storytellers."""

from collections.abc import Iterator

from benchmarks.pages import Page
from benchmarks.scenes.stage import Stage, page
from chronicle.house_rules.services import change_rule
from salon.offices import powers, terms
from salon.offices.models import Decree, Term
from salon.status import petitions
from salon.status.powers import STRIP, use_of

# No Primogen sits for it in the demo, whatever the size of the cast.
CLAN = "Lasombra"
STATUS = ("status", "Status")


def court(stage: Stage) -> Iterator[Page]:
    teller = stage.storyteller
    elder, whip, cousin = (
        stage.extra(name, claimed_clan=CLAN, acknowledged=True)
        for name in ("The Elder", "The Whip", "The Cousin")
    )
    primogen = terms.appoint(teller, elder, "Primogen", override=True, reason="Her clan chose her")
    powers.use(teller, primogen, "Name a Whip", whip)
    term = Term.objects.get(character=whip)
    powers.use(teller, term, "Grant Status in the clan", cousin, words="For her loyalty")
    yield page(teller, "dismiss_officer", term.pk)
    yield page(teller, "overrule", Decree.objects.get(term=term).pk)


def petition(stage: Stage) -> Iterator[Page]:
    teller, player = stage.storyteller, stage.member("player2")
    change_rule(teller, ("status", "confirm_first"), "always", reason="Status is watched closely")
    grandee = stage.extra("The Grandee", {STATUS: 4}, acknowledged=True, player_id=player.pk)
    upstart = stage.extra("The Upstart", {STATUS: 1}, acknowledged=True)
    asked = petitions.use_power(player, grandee, use_of(STRIP, upstart, reason="Insolence"))
    assert asked
    yield page(teller, "petition", asked.pk)
