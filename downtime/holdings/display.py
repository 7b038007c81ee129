"""The ladder of tiers and the bank's bar on a site's card."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from chronicle.figures import plain
from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from downtime.holdings import paying, rules
from downtime.holdings.reading import Place, claim_obstacle
from downtime.holdings.rules import Tier
from downtime.models import Site
from sheets.models import Character
from sheets.purchases.chips import chips_of


@dataclass(frozen=True)
class Rung:
    tier: int
    label: str
    threshold: int
    # In words, and empty where it is free.
    cost: str
    pays: int
    benefit: str
    held: bool
    claimable: bool
    obstacle: str
    # What she has to pay with, and what giving it up would bring back.
    means: str
    refund: str


def ladder(
    reader: Member, site: Site, character: Character | None, place: Place | None
) -> list[Rung]:
    book, rungs = reader.chronicle.book, []
    for tier in (Tier.REGULAR, Tier.FIXTURE, Tier.UNCONTESTED):
        needed = rules.threshold(book, site.renown, tier)
        held, claimable, obstacle = False, False, ""
        price = paying.due_from(book, character, rules.price(book, site.renown, tier))
        means = refund = ""
        if character and place:
            held = place.tier >= tier
            obstacle = claim_obstacle(book, character, site, place, tier)
            claimable = not obstacle
            means = means_of(book, character) if claimable and price else ""
            if held and tier == Tier.UNCONTESTED and book.rounds.refund_percent:
                back = paying.refund_for(book, site)
                refund = str(back) if back.amount else ""
        rungs.append(
            Rung(
                tier=int(tier),
                label=tier.label,
                threshold=needed,
                cost=paying.cost(book, price) if price else "",
                pays=rules.pay(book, site.nightly, tier),
                benefit=getattr(site, tier.name.lower()),
                held=held,
                claimable=claimable,
                obstacle="" if held else obstacle,
                means=means,
                refund=refund,
            )
        )
    return rungs


def means_of(book: Rulebook, character: Character) -> str:
    if book.karma.uses_xp:
        return f"She has {plain(character.xp_unspent)}."
    return f"Her player has {chips_of(character).free} free."


def bank_bar(banked: int, thresholds: Sequence[int]) -> SafeString:
    def across(successes: int) -> str:
        return f"{96 * min(successes, thresholds[-1]) / thresholds[-1]:.1f}%"

    notches = "".join(
        f'<line x1="{across(each)}" x2="{across(each)}" y1="0" y2="22"/>'
        f'<text x="{across(each)}" y="38">{each}</text>'
        for each in thresholds
    )
    said = f"{banked} banked; tiers at {', '.join(map(str, thresholds))}"
    return SafeString(
        f'<svg class="bank" role="img" aria-label="{said}" width="100%" height="42">'
        '<rect class="empty" y="5" width="96%" height="12" rx="3"/>'
        f'<rect class="full" y="5" width="{across(banked)}" height="12" rx="3"/>{notches}</svg>'
    )
