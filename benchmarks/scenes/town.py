"""Ground that is held, and parts of the town that have been retired."""

from collections.abc import Iterator

from benchmarks.pages import Page
from benchmarks.scenes.stage import Stage, page
from downtime.editor import consequences, retiring
from downtime.ground import domain, register
from downtime.models import District, Fief, Site


def ground(stage: Stage) -> Iterator[Page]:
    teller, player = stage.storyteller, stage.member("player3")
    fief = Fief.standing(stage.chronicle.pk).get(name="The Depot")
    site = Site.standing(stage.chronicle.pk).filter(fief=fief).earliest("pk")
    register.name_holder(teller, site, stage.hers, reason="She keeps the door")
    yield page(teller, "fief_breach", fief.pk)
    yield page(stage.player, "site_breach", site.pk)
    yield page(teller, "propose_terms", fief.pk)
    yield page(stage.player, "propose_terms", fief.pk)
    rating = {("backgrounds", stage.chronicle.book.ground.domain): 2}
    settler = stage.extra("The Settler", rating, player_id=player.pk)
    yield page(teller, "domain_claim", domain.place_domain(player, settler, fief, 1).pk)


def ruins(stage: Stage) -> Iterator[Page]:
    """A district, and a fief and a site elsewhere, none of them in `ground`'s part of town."""
    here = stage.chronicle.pk
    depot = Fief.standing(here).get(name="The Depot")
    district = District.standing(here).exclude(pk=depot.district_id).earliest("pk")
    fiefs = Fief.standing(here).exclude(district=district).exclude(pk=depot.pk).order_by("pk")
    site = Site.standing(here).filter(fief=fiefs[1]).earliest("pk")
    for row in (district, fiefs[0], site):
        ahead = retiring.reach_of_retiring(stage.chronicle, row).consequences
        retiring.retire(stage.storyteller, row, agreed=consequences.digest(ahead), reason="Burnt")
        yield page(stage.storyteller, f"restore_{row.subject}", row.pk)
