from dataclasses import dataclass

from chronicle.figures import dollars, listed
from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.models import Site
from downtime.night.reading import rely_on_tonight
from downtime.theft import rules
from downtime.theft.models import Stage, Theft
from downtime.theft.reading import obstacle_for
from sheets.beast.sins import note_theft
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import tell_player
from sheets.items import cards
from sheets.items.approval import check_approver, tell_storytellers
from sheets.items.models import Ware
from sheets.models import Character
from sheets.purse.services import receive
from sheets.rolls.reading import standing_of


@dataclass(frozen=True)
class Haul:
    account: str = ""
    cents: int = 0
    # An item card: its name, what it says, and the catalogue entry whose figures it has.
    card: str = ""
    text: str = ""
    ware: Ware | None = None


def steal(
    member: Member, character: Character, site: Site, wanted: str, *, shown: str | None = None
) -> Theft:
    """`shown` is the terms of the price that she was told of."""
    with open_entry(member, "theft.commit", f"Stole from {site}") as entry:
        character, site = entry.load(character), entry.load(site)
        refuse_unless(may_play(member, character), character)
        site.refuse_if_retired()
        her = standing_of(entry.chronicle, character)
        if obstacle := obstacle_for(entry.chronicle, character, her):
            raise Refusal(obstacle)
        if not wanted.strip():
            raise Refusal("Say what she is after.")
        price = rules.price(entry.chronicle.book, her)
        if price and shown not in (None, price.terms):
            raise Refusal(
                "Nothing was taken: what this would cost her has changed since that preview. "
                "Read it as it now stands, and confirm again."
            )
        sin = note_theft(entry, character, f"Theft at {site}") if price else None
        theft = Theft(character=character, site=site, sin=sin, wanted=wanted.strip())
        theft.night, theft.stage = entry.chronicle.night, Stage.WAITING.value
        entry.create(theft)
        rely_on_tonight(entry)
        news = f"{character} stole from {site}."
        tell_storytellers(
            member, f"{news} Settle what she took.", member.url("theft", theft.pk), character
        )
        noted = f" It is noted as a sin at {sin.level}." if sin else ""
        _tell_thief(member, character, theft, news + noted)
    return theft


def settle(storyteller: Member, theft: Theft, haul: Haul, *, staff_note: str = "") -> Theft:
    title = f"Settled a theft at {theft.site}"
    with open_entry(storyteller, "theft.settle", title, staff_note=staff_note) as entry:
        theft = entry.load(theft)
        character = entry.load(theft.character)
        check_approver(entry, storyteller, character)
        if not theft.waits:
            closed = theft.stage or "reversed"
            raise Refusal(f"That theft is no longer waiting: it is {closed}. Nothing was given.")
        card = haul.card or (haul.ware.name if haul.ware else "")
        if not (haul.cents or card or haul.account.strip()):
            raise Refusal("Say what she got: money, an item card, or words if it was neither.")
        if haul.text and not card:
            raise Refusal("Give the item card a name.")
        entry.rely_on_births(Theft, [theft.pk])
        entry.set(theft, "stage", Stage.SETTLED.value)
        entry.set(theft, "account", haul.account.strip())
        entry.set(theft, "cents", haul.cents)
        entry.set(theft, "card", card)
        if haul.cents:
            receive(storyteller, character, haul.cents)
        if card:
            why = f"Stolen from {theft.site}."
            cards.issue(
                storyteller, character, name=card, text=haul.text, ware=haul.ware, reason=why
            )
        taken = [each for each in (theft.cents and dollars(theft.cents), card) if each]
        got = f": she took {listed(taken)}" if taken else ""
        news = f"{character}'s theft at {theft.site} is settled{got}."
        _tell_thief(storyteller, character, theft, news)
    return theft


def _tell_thief(actor: Member, character: Character, theft: Theft, text: str) -> None:
    tell_player(actor, character, text, actor.url("theft", theft.pk))
