"""What must still be true of holdings after a reversal."""

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from downtime.holdings.reading import holder_keeps_majority
from downtime.holdings.rules import Tier
from downtime.models import Fief, Holding, Site


def check(entry: OpenEntry) -> None:
    holdings = entry.changed(Holding)
    for holding in holdings:
        if holding.tier and holding.character.is_gone:
            raise Refusal(f"{holding.character} has left play, so she cannot hold {holding.site}.")
    site_ids = {site.pk for site in entry.changed(Site)} | {each.site_id for each in holdings}
    fief_ids = {fief.pk for fief in entry.changed(Fief)}
    if not (site_ids or fief_ids):
        return
    sites = list(Site.objects.filter(pk__in=site_ids).select_related("holder"))
    for site in sites:
        beneath = site.holdings.filter(character=site.holder, tier=Tier.FIXTURE)
        if site.holder and not beneath.exists():
            raise Refusal(
                f"{site.holder} would hold {site} Uncontested without being a Fixture there. "
                "Reverse the later change first."
            )
    fief_ids |= {site.fief_id for site in sites}
    for fief in Fief.objects.filter(pk__in=fief_ids):
        if entry.chronicle.book.rounds.fief_lapses and not holder_keeps_majority(fief):
            raise Refusal(
                f"{fief.holder} would hold {fief} without most of its sites. "
                "Reverse her taking of the fief first, or take the site from her on its card."
            )
