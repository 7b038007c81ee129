from django.utils.text import capfirst

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Line, Member
from chronicle.notices.services import Word, tell
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from downtime.holdings import paying, reading
from downtime.holdings.rules import Tier, threshold
from downtime.models import Bank, Fief, Holding, Round, Site
from downtime.night.reading import rely_on_tonight
from downtime.rounds.reading import bank_of
from downtime.rounds.services import set_bank
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import flag_own
from sheets.models import Character


def claim_tier(
    member: Member, character: Character, site: Site, tier: Tier, *, seen: str = ""
) -> None:
    with open_entry(member, "holding.claim", f"Claimed {tier.label} at {site}") as entry:
        character, site, book = entry.load(character), entry.load(site), entry.chronicle.book
        refuse_unless(may_play(member, character), character)
        site.refuse_if_retired()
        place = reading.place_at(character, site)
        if why_not := reading.claim_obstacle(book, character, site, place, tier):
            raise Refusal(why_not)
        assert place.bank
        _set_tier(entry, character, site, tier)
        paying.charge(entry, character, *reading.tier_costs(book, site, tier), seen=seen)
        if book.rounds.claim_spends_bank:
            spent = threshold(book, site.renown, tier)
            entry.add(entry.load(place.bank), "successes", -spent, about=character.pk)
        rounds = place.bank.rounds.exclude(outcome="")
        entry.rely_on_births(Round, rounds.values_list("pk", flat=True))
        entry.rely_on(_amendments(place.bank))


def _amendments(bank: Bank) -> list[int]:
    lines = Line.objects.filter(
        subject=Bank.subject, subject_id=bank.pk, entry__action="holding.amend"
    )
    return list(lines.values_list("entry_id", flat=True))


def give_up_site(member: Member, character: Character, site: Site) -> None:
    """Give up Uncontested. She stays a Fixture."""
    with open_entry(member, "holding.give_up", f"Gave up Uncontested at {site}") as entry:
        character, site = entry.load(character), entry.load(site)
        refuse_unless(may_play(member, character), character)
        if site.holder_id != character.pk:
            raise Refusal(f"{character} does not hold {site} Uncontested.")
        refund = paying.refund_for(entry.chronicle.book, site)
        _set_tier(entry, character, site, Tier.FIXTURE)
        paying.pay_back(entry, character, refund)


def amend_place(
    storyteller: Member,
    character: Character,
    site: Site,
    *,
    tier: Tier,
    banked: int,
    seen: tuple[int, int],
    reason: str,
    staff_note: str = "",
) -> None:
    """Set her tier and her bank by hand. Anything but taking a tier away is an override."""
    with open_entry(
        storyteller,
        "holding.amend",
        f"Amended a place at {site}",
        reason=reason,
        staff_note=staff_note,
    ) as entry:
        character, site = entry.load(character), entry.load(site)
        refuse_unless(storyteller.is_storyteller, character)
        site.refuse_if_retired()
        held, bank = reading.tier_at(character, site), bank_of(character, site)
        in_bank = bank.successes if bank else 0
        if (held, in_bank) != seen:
            raise Refusal(
                f"Since this page was opened, {character}'s tier has become {held.label} "
                f"and her bank {in_bank}. Reload the page to start from that."
            )
        if (tier, banked) == seen:
            raise Refusal("Neither the tier nor the bank was changed.")
        if tier == Tier.UNCONTESTED and site.holder_id not in (None, character.pk):
            holder = capfirst(reading.holder_name(storyteller, site.holder))
            raise Refusal(f"{holder} holds {site} Uncontested. Take it from her first.")
        entry.record.override = tier > held or banked != in_bank
        _set_tier(entry, character, site, tier)
        if banked != in_bank:
            set_bank(entry, character, site, bank, banked)
            rely_on_tonight(entry)
        flag_own(entry, [character])
        if character.player_id:
            text = f"{storyteller} changed {character}'s place at {site}: {reason}"
            tell([Word(character.player_id, text, storyteller.url("history", character.pk))])


def take_fief(member: Member, character: Character, fief: Fief, *, seen: str = "") -> None:
    with open_entry(member, "holding.take_fief", f"Took the fief of {fief}") as entry:
        character, fief, book = entry.load(character), entry.load(fief), entry.chronicle.book
        refuse_unless(may_play(member, character), character)
        fief.refuse_if_retired()
        if why_not := reading.fief_obstacle(book, character, fief):
            raise Refusal(why_not)
        entry.set(fief, "holder_id", character.pk)
        paying.charge(entry, character, *reading.fief_costs(book), seen=seen)
        for site in fief.sites.filter(holder=character):
            entry.rely_on_value(site, "holder_id")
        rely_on_tonight(entry)


def release_all(entry: OpenEntry, character: Character) -> None:
    """She is leaving play: her sites and fiefs stand open again."""
    for site in entry.load_all(Site, _sites_held_by(character.pk)):
        _set_tier(entry, character, site, Tier.NONE)
    for fief in entry.find(Fief, holder=character):
        entry.set(fief, "holder_id", None, about=character.pk)


def vacate(entry: OpenEntry, site: Site) -> None:
    """The site is leaving the town: nobody has a place there any more."""
    for holding in site.holdings.filter(tier__gt=0).select_related("character"):
        _set_tier(entry, holding.character, site, Tier.NONE)


@written_once
def _sites_held_by(her: int) -> Rows:
    return Holding.objects.filter(character=her, tier__gt=0).values_list("site_id", flat=True)


def _set_tier(entry: OpenEntry, character: Character, site: Site, tier: Tier) -> None:
    open_tier = int(min(tier, Tier.FIXTURE))
    holding = site.holdings.filter(character=character).first()
    # A reversal stands for ever, so what it relied on could never be mended.
    if not entry.record.reverses_id:
        rely_on_tonight(entry)
        # Otherwise reversing an old claim could undo a newer one that looks the same.
        if site.holder_id == character.pk:
            entry.rely_on_value(site, "holder_id")
        if holding and holding.tier > open_tier:
            entry.rely_on_value(holding, "tier")
    if holding:
        entry.set(holding, "tier", open_tier)
    elif open_tier:
        entry.create(Holding(character=character, site=site, tier=open_tier))
    if tier == Tier.UNCONTESTED:
        entry.set(site, "holder_id", character.pk)
    elif site.holder_id == character.pk:
        entry.set(site, "holder_id", None, about=character.pk)
        fief = entry.load(site.fief)
        may_keep = not entry.chronicle.book.rounds.fief_lapses
        if not may_keep and not reading.holder_keeps_majority(fief):
            entry.set(fief, "holder_id", None, about=fief.holder_id)
