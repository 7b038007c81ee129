from downtime.holdings.models import Holding
from downtime.night.models import TurnOrder
from downtime.rounds.models import Bank, Round
from downtime.town.models import District, Fief, Site, Town

__all__ = ["Bank", "District", "Fief", "Holding", "Round", "Site", "Town", "TurnOrder"]
