"""Tokens as a way to pay. They are her player's, so all her characters draw on one stack."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from chronicle.figures import counted
from sheets.models import Character
from sheets.purchases.models import Purchase, Stage
from sheets.tokens.models import Stack


class Chips(NamedTuple):
    has: int
    # By waiting requests, for any of the player's characters.
    held: int

    @property
    def free(self) -> int:
        return max(self.has - self.held, 0)

    def lacking(self, character: Character, price: int, costs: str) -> str:
        """Why she cannot pay, as the end of a sentence that `costs` begins."""
        if price <= self.free:
            return ""
        has = f"{costs}; {character}'s player has {counted(self.has, 'token')}"
        if not self.held:
            return f"{has}. More come with the next chapter."
        return f"{has}, and waiting requests hold {self.held}. Withdraw one to free its tokens."


def holding_tokens() -> QuerySet[Purchase]:
    return Purchase.objects.filter(stage=Stage.PENDING, in_tokens=True, price__gt=0)


def held_by_requests(players: Iterable[int]) -> dict[int, int]:
    """By player, for those who have any."""
    theirs = holding_tokens().filter(character__player__in=list(players)).order_by()
    return dict(theirs.values_list("character__player").annotate(n=Sum("price")))


def chip_columns() -> tuple[Coalesce, Coalesce]:
    """Both figures, to annotate characters with."""
    stack = Stack.objects.filter(member=OuterRef("player"))
    hers = holding_tokens().filter(character__player=OuterRef("player"))
    held = hers.values("character__player").annotate(n=Sum("price")).values("n")
    return Coalesce(Subquery(stack.values("tokens")), 0), Coalesce(Subquery(held), 0)


def chips_of(character: Character) -> Chips:
    hers = Character.objects.filter(pk=character.pk)
    return Chips(*hers.values_list(*chip_columns()).get())
