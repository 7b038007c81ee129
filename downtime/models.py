from downtime.effects.models import Effect
from downtime.filed.models import ActionDraft, Concern, Edition, Extension, Filing, Message
from downtime.ground.models import (
    Breach,
    Claim,
    Dispute,
    Folio,
    Passage,
    Rent,
    Terms,
    Trespass,
    Warren,
)
from downtime.holdings.models import Holding
from downtime.hunting.models import ExtraHunt, HerdTake, Hunt, Supply
from downtime.night.models import TurnOrder
from downtime.orders.models import StandingOrder
from downtime.queue.models import Jotting
from downtime.rounds.models import Bank, NightsOut, Round
from downtime.theft.models import Theft
from downtime.town.models import District, Fief, Picture, Site, Town

__all__ = [
    "ActionDraft",
    "Bank",
    "Breach",
    "Claim",
    "Concern",
    "Dispute",
    "District",
    "Edition",
    "Effect",
    "Extension",
    "ExtraHunt",
    "Fief",
    "Filing",
    "Folio",
    "HerdTake",
    "Holding",
    "Hunt",
    "Jotting",
    "Message",
    "NightsOut",
    "Passage",
    "Picture",
    "Rent",
    "Round",
    "Site",
    "StandingOrder",
    "Supply",
    "Terms",
    "Theft",
    "Town",
    "Trespass",
    "TurnOrder",
    "Warren",
]
