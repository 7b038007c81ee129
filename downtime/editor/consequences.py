"""What a change to the town would do to holdings and banks. Nothing here writes."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from chronicle.figures import counted, dollars
from chronicle.models import Chronicle
from chronicle.refusal import Refusal
from downtime.ground.models import Claim, Folio, Stage, Terms
from downtime.ground.reading import domain_of, recognised
from downtime.holdings.rules import Tier, majority, pay, tier_reached
from downtime.models import Bank, Fief, Holding, Site
from sheets.models import Character


class Consequence(NamedTuple):
    text: str
    # Her player is sent the text.
    character: Character | None = None
    lapses: Fief | None = None
    # Someone whom the text names, but who is not told.
    names: Character | None = None

    @property
    def about(self) -> int | None:
        her = self.character or self.names
        return her.pk if her else None


class Unconfirmed(Refusal):
    """She has not seen these consequences, or they changed while she read them."""

    def __init__(self, consequences: Sequence[Consequence]) -> None:
        super().__init__("Nothing is saved yet. Read what this does below, then confirm it.")
        self.consequences = consequences


def digest(consequences: Sequence[Consequence]) -> str:
    text = "\n".join(each.text for each in consequences)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def of_moves(chronicle: Chronicle, moves: Mapping[int, int | None]) -> list[Consequence]:
    """Fiefs that lapse. `moves` has each site's new fief, or None if it goes. 0 is a new site."""
    if not chronicle.book.rounds.fief_lapses:
        return []
    standing = Site.standing(chronicle.pk).values_list("pk", "fief", "holder")
    sites = {pk: (fief, holder) for pk, fief, holder in standing}
    touched = {*moves.values(), *(sites[pk][0] for pk in moves if pk in sites)}
    holders = defaultdict(list)
    for pk in {*sites, *moves}:
        fief_id, holder_id = sites.get(pk, (None, None))
        holders[moves.get(pk, fief_id)].append(holder_id)
    found = []
    held = Fief.standing(chronicle.pk).exclude(holder=None).select_related("holder")
    for fief in held.order_by("name"):
        hers, count = holders[fief.pk].count(fief.holder_id), len(holders[fief.pk])
        if fief.pk in touched and hers < majority(count):
            text = (
                f"{fief.holder} loses the fief of {fief}: she is left with {hers} of its "
                f"{counted(count, 'site')}, and it takes {majority(count)}."
            )
            found.append(Consequence(text, fief.holder, fief))
    return found


def of_site_card(chronicle: Chronicle, site: Site, changes: Mapping[str, Any]) -> list[Consequence]:
    book, found = chronicle.book, []
    if "fief_id" in changes:
        found += of_moves(chronicle, {site.pk: changes["fief_id"]})
    for character, _, tier in _holders([site.pk]):
        was, now = (
            pay(book, n, tier) for n in (site.nightly, changes.get("nightly", site.nightly))
        )
        if was != now:
            text = f"{character} gets {dollars(now)} a night from {site}, not {dollars(was)}."
            found.append(Consequence(text, character))
        was = site.hunting if tier >= site.hunting_tier else 0
        reaches = tier >= changes.get("hunting_tier", site.hunting_tier)
        now = changes.get("hunting", site.hunting) if reaches else 0
        if was != now:
            text = f"{site} changes {character}'s hunting difficulty by {now:+}, not {was:+}."
            found.append(Consequence(text, character))
    if "renown" in changes and site.renown in book.rounds.renown:
        banks = site.banks.filter(successes__gt=0).select_related("coterie", "character")
        for bank in banks.order_by("-successes", "pk"):
            old, new = (
                tier_reached(book, renown, bank.successes)
                for renown in (site.renown, changes["renown"])
            )
            if old != new:
                text = (
                    f"The {bank.successes} banked by {bank.coterie or bank.character} will reach "
                    f"{new.label if new else 'no tier'} instead of "
                    f"{old.label if old else 'no tier'}. Tiers already claimed are kept."
                )
                found.append(Consequence(text, names=bank.character))
    return found


def of_fief_card(fief: Fief, changes: Mapping[str, Any]) -> list[Consequence]:
    if not fief.holder or "nightly" not in changes:
        return []
    was, now = dollars(fief.nightly), dollars(changes["nightly"])
    return [Consequence(f"{fief.holder} gets {now} a night from {fief}, not {was}.", fief.holder)]


def of_retiring(
    chronicle: Chronicle, fiefs: Sequence[Fief], sites: Sequence[Site]
) -> list[Consequence]:
    ids = [site.pk for site in sites]
    found = [
        Consequence(f"{fief.holder} loses the fief of {fief}.", fief.holder)
        for fief in fiefs
        if fief.holder
    ]
    found += [
        Consequence(f"{character} is no longer {tier.label} at {site}.", character)
        for character, site, tier in _holders(ids)
    ]
    found += _of_the_register([fief.pk for fief in fiefs], ids)
    if not fiefs:
        found += of_moves(chronicle, dict.fromkeys(ids))
    if banks := Bank.objects.filter(site_id__in=ids, successes__gt=0).count():
        text = f"The successes in {counted(banks, 'bank')} are kept, for if it is restored."
        found.append(Consequence(text))
    return found


def of_restoring(
    chronicle: Chronicle, fiefs: Sequence[Fief], sites: Sequence[Site]
) -> list[Consequence]:
    fief_ids, moves = [fief.pk for fief in fiefs], {site.pk: site.fief_id for site in sites}
    return [
        *_of_the_register(fief_ids, list(moves), back=True),
        *_of_domain_laid_since(chronicle, fief_ids),
        *of_moves(chronicle, moves),
    ]


def _of_the_register(
    fief_ids: Collection[int], site_ids: Collection[int], *, back: bool = False
) -> list[Consequence]:
    """These rest while the ground is retired, and count again if it is restored."""
    folios = Folio.objects.filter(Q(fief_id__in=fief_ids) | Q(site_id__in=site_ids))
    claims = Claim.objects.filter(fief_id__in=fief_ids, dots__gt=0, person__active=True)
    terms = Terms.objects.filter(fief_id__in=fief_ids, stage=Stage.AGREED)
    goes, counts, run = (
        ("returns to", "is back", "resume") if back else ("leaves", "stops counting", "stop")
    )
    return [
        *(
            Consequence(f"{each.holder}'s {each.ground} {goes} the register.", each.holder)
            for each in folios.select_related("holder", "fief", "site").order_by("pk")
            if each.holder
        ),
        *(
            Consequence(f"{each.character}'s {each} {counts}.", each.character)
            for each in claims.select_related("character", "fief").order_by("pk")
        ),
        *(
            Consequence(f"{each.tenant}'s rights and rent in {each.fief} {run}.", each.tenant)
            for each in terms.select_related("tenant", "fief").order_by("pk")
        ),
    ]


def _of_domain_laid_since(chronicle: Chronicle, fief_ids: Collection[int]) -> list[Consequence]:
    """The ground that she claimed first takes back dots that she has laid elsewhere."""
    owners = Claim.objects.filter(fief_id__in=fief_ids, dots__gt=0).values_list("character_id")
    ids = {pk for (pk,) in owners}
    now, then = domain_of(chronicle, ids), domain_of(chronicle, ids, restoring=fief_ids)
    found = []
    for each in recognised(chronicle).filter(character__in=ids).select_related("character", "fief"):
        was, left = (dots[each.character_id][each.fief_id] for dots in (now, then))
        if left < was:
            text = f"{each.character}'s {each} falls from {counted(was, 'dot')} to {left}."
            found.append(Consequence(text, each.character))
    return found


def _holders(site_ids: Collection[int]) -> list[tuple[Character, str, Tier]]:
    """Each with the site's name. A district has many, so little of each character is read."""
    holdings = Holding.objects.filter(site_id__in=site_ids, tier__gt=0)
    holders = Character.objects.filter(pk__in=holdings.values("character"))
    cast = {each.pk: each for each in holders.only("name", "player", "chronicle")}
    rows = holdings.order_by("site", "-tier", "pk").values_list(
        "character_id", "site__name", "site__holder_id", "tier"
    )
    return [
        (cast[pk], site, Tier.UNCONTESTED if holder_id == pk else Tier(tier))
        for pk, site, holder_id, tier in rows
        if pk in cast
    ]
