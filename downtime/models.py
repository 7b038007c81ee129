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
from downtime.rounds.models import Bank, Round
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
    "Extension",
    "ExtraHunt",
    "Fief",
    "Filing",
    "Folio",
    "HerdTake",
    "Holding",
    "Hunt",
    "Message",
    "Passage",
    "Rent",
    "Picture",
    "Round",
    "Site",
    "Supply",
    "Terms",
    "Town",
    "Trespass",
    "TurnOrder",
    "Warren",
]
