"""Every site as one character sees it: what she holds there, and what she would roll."""

from dataclasses import dataclass

from django.db.models import Max

from chronicle.figures import total
from chronicle.models import Chronicle
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.holdings.rules import Tier, next_claim
from downtime.models import Bank, Holding, Site
from downtime.rounds.reading import bank_owner, door_of, rounds_by
from downtime.rounds.rules import is_on_notice, plan_round
from sheets.characters.reading import sheet_of
from sheets.models import Character

CARD = ("name", "x", "y", "fief_id", "holder_id", "renown", "security", "nightly", "keeper")


@dataclass(slots=True)
class Sighting:
    site: Site
    tier: Tier = Tier.NONE
    banked: int = 0
    claimable: Tier = Tier.NONE
    roll: str = ""

    @property
    def mark(self) -> str:
        if self.tier:
            return self.tier.name.lower()
        return "banked" if self.banked else "open"

    @property
    def taken(self) -> bool:
        return self.site.holder_id is not None and self.tier != Tier.UNCONTESTED

    @property
    def words(self) -> str:
        said = [self.tier.label] if self.tier else []
        if self.claimable:
            said.append(f"can claim {self.claimable.label}")
        elif self.banked and self.tier != Tier.UNCONTESTED:
            said.append(f"{self.banked} banked")
        if self.taken:
            said.append("held by another" if self.roll else "held")
        text = ", ".join(said)
        return text[:1].upper() + text[1:]


def survey(chronicle: Chronicle, character: Character | None, *, earlier: int) -> list[Sighting]:
    """`earlier` counts the rounds that weigh on her next."""
    sites = _sites(chronicle.pk)
    if not character:
        return [Sighting(site) for site in sites]
    book, sheet = chronicle.book, sheet_of(character)
    tiers, worked = dict(_tiers(character.pk)), dict(_worked(character.pk))
    banks = {bank.site_id: bank for bank in Bank.objects.filter(**bank_owner(character))}
    found = []
    for site in sites:
        bank = banks.get(site.pk)
        tier = Tier.UNCONTESTED if site.holder_id == character.pk else Tier(tiers.get(site.pk, 0))
        taken = site.holder_id is not None
        on_notice = bool(bank and is_on_notice(bank.notice_until, chronicle.night))
        plan = plan_round(
            book, sheet, door_of(chronicle, site), earlier=earlier, on_notice=on_notice
        )
        found.append(
            Sighting(
                site,
                tier,
                banked=bank.successes if bank else 0,
                claimable=next_claim(
                    book, site.renown, held=tier, banked=worked.get(site.pk, 0), taken=taken
                ),
                roll="shut" if plan.obstacle else f"{total(plan.dice)} at {total(plan.difficulty)}",
            )
        )
    return found


@written_once
def _sites(chronicle_id: int) -> Rows:
    return Site.standing(chronicle_id).only(*CARD, "attribute", "ability", "edges").order_by("pk")


@written_once
def _tiers(character_id: int) -> Rows:
    return Holding.objects.filter(character_id=character_id).values_list("site_id", "tier")


@written_once
def _worked(character_id: int) -> Rows:
    """The fullest bank that she has worked at each site."""
    return rounds_by(character_id).values_list("site_id").annotate(Max("bank__successes"))
