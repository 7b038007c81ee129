from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.rulebooks.schema import Rulebook
from chronicle.written import written_once
from downtime.holdings import rules
from downtime.holdings.paying import cost, shortfall
from downtime.holdings.rules import Tier
from downtime.models import Bank, Fief, Holding, Round, Site
from downtime.rounds.reading import idle, standing_rounds
from sheets.models import Character
from sheets.roster.naming import name_for


@dataclass(frozen=True)
class Place:
    """Her place at one site."""

    tier: Tier
    # The fullest of the banks that she has worked here; she may have changed coterie since.
    bank: Bank | None


def tier_at(character: Character, site: Site) -> Tier:
    if site.holder_id == character.pk:
        return Tier.UNCONTESTED
    return Tier(
        site.holdings.filter(character=character).values_list("tier", flat=True).first() or 0
    )


def place_at(character: Character, site: Site) -> Place:
    worked = standing_rounds(character).filter(site=site).values("bank_id")
    bank = Bank.objects.filter(pk__in=worked).order_by("-successes", "pk").first()
    return Place(tier_at(character, site), bank)


def tier_costs(book: Rulebook, site: Site, tier: Tier) -> tuple[int, str]:
    price = rules.price(book, site.renown, tier)
    return price, f"{tier.label} costs {cost(book, price)} here"


def claim_obstacle(
    book: Rulebook, character: Character, site: Site, place: Place, tier: Tier
) -> str:
    by_rule = rules.claim_obstacle(
        book,
        site.renown,
        tier,
        held=place.tier,
        banked=place.bank.successes if place.bank else None,
        taken=site.holder_id is not None,
    )
    return idle(character) or by_rule or shortfall(book, character, *tier_costs(book, site, tier))


def fief_costs(book: Rulebook) -> tuple[int, str]:
    price = rules.fief_price(book)
    return price, f"A fief costs {cost(book, price)}"


def share_of(fief: Fief, character_id: int) -> tuple[int, int]:
    """How many of the fief's sites she holds Uncontested, and how many it has."""
    holders = list(fief.sites.filter(retired=False).values_list("holder_id", flat=True))
    return holders.count(character_id), len(holders)


def holder_keeps_majority(fief: Fief) -> bool:
    if not fief.holder_id:
        return True
    held, sites = share_of(fief, fief.holder_id)
    return held >= rules.majority(sites)


def fief_obstacle(book: Rulebook, character: Character, fief: Fief) -> str:
    held, sites = share_of(fief, character.pk)
    by_rule = rules.fief_obstacle(held=held, sites=sites, taken=fief.holder_id is not None)
    return idle(character) or by_rule or shortfall(book, character, *fief_costs(book))


def holder_name(reader: Member, holder: Character | None) -> str:
    return name_for(reader, holder) if holder else ""


class Claim(NamedTuple):
    site_id: int
    site: str
    tier: Tier


@written_once
def _tiers_held(ids: list[int]) -> Rows:
    return Holding.objects.filter(character_id__in=ids).values_list("character", "site", "tier")


@written_once
def _worked(ids: list[int]) -> Rows:
    return (
        Round.objects.filter(character_id__in=ids, site__retired=False)
        .exclude(outcome="")
        .values_list("character", "site", "site__name", "site__renown", "site__holder")
        .annotate(banked=Max("bank__successes"))
        .order_by("site__name")
    )


def open_claims(book: Rulebook, character_ids: Collection[int]) -> dict[int, list[Claim]]:
    """What each of these characters could claim now."""
    ids = list(character_ids)
    tiers = {(who, at): tier for who, at, tier in _tiers_held(ids)}
    claims = defaultdict(list)
    for who, at, name, renown, holder, banked in _worked(ids):
        held = Tier(tiers.get((who, at), 0))
        if tier := rules.next_claim(book, renown, held=held, banked=banked, taken=bool(holder)):
            claims[who].append(Claim(at, name, tier))
    return claims


class Held(NamedTuple):
    page: str
    pk: int
    name: str
    tier: str
    nightly: int


def held_by(book: Rulebook, character: Character) -> list[Held]:
    """Her fiefs, then her sites from the best tier down."""
    rows = Holding.objects.filter(character=character, tier__gt=0).values_list(
        "site_id", "site__name", "site__nightly", "site__holder_id", "tier", "site__fief__holder_id"
    )
    sites, has_fief = [], False
    for pk, name, nightly, holder_id, open_tier, fief_holder_id in rows:
        tier = Tier.UNCONTESTED if holder_id == character.pk else Tier(open_tier)
        has_fief |= fief_holder_id == character.pk
        sites.append(
            (-tier, name, Held("site", pk, name, tier.label, rules.pay(book, nightly, tier)))
        )
    fiefs = Fief.objects.filter(holder=character).order_by("name") if has_fief else ()
    return [
        *(Held("fief", fief.pk, fief.name, "Fief", fief.nightly) for fief in fiefs),
        *(held for _, _, held in sorted(sites)),
    ]
