from dataclasses import asdict

from chronicle.journal.writing import Actor, open_entry
from chronicle.refusal import Refusal
from downtime.models import District, Fief, Site, Town
from downtime.town.plan import SitePlan, TownPlan


def lay_out_town(actor: Actor, plan: TownPlan) -> Town:
    with open_entry(actor, "town.lay_out", f"Laid out {plan.name}") as entry:
        if Town.rows_of(actor.chronicle_id).exists():
            raise Refusal("This chronicle already has a town.")
        town = entry.create(Town(**plan.model_dump(mode="json", exclude={"districts"})))
        with entry.routine():
            for each in plan.districts:
                drawn = each.model_dump(mode="json", include={"name", "blurb", "outline"})
                district = entry.create(District(x=each.label[0], y=each.label[1], **drawn))
                for ground in each.fiefs:
                    card = ground.model_dump(mode="json", exclude={"sites", "nightly"})
                    fief = entry.create(
                        Fief(district=district, nightly=ground.nightly * 100, **card)
                    )
                    entry.create_all([site_of(fief, site) for site in ground.sites])
    return town


def site_of(fief: Fief, plan: SitePlan) -> Site:
    return Site(
        fief=fief,
        x=plan.at[0],
        y=plan.at[1],
        nightly=plan.nightly * 100,
        edges=[asdict(edge) for edge in plan.edges],
        **plan.model_dump(exclude={"at", "nightly", "edges"}),
    )
