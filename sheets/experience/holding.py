"""XP that waiting requests hold, which nothing else may spend."""

from decimal import Decimal

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from chronicle.figures import plain
from sheets.models import Character
from sheets.purchases.models import Purchase, Stage


def xp_held(character: Character) -> int:
    waiting = Purchase.objects.filter(character=character, stage=Stage.PENDING, in_tokens=False)
    return waiting.aggregate(held=Sum("price"))["held"] or 0


def held_column() -> Coalesce:
    """The same figure, to annotate characters with."""
    waiting = Purchase.objects.filter(
        character=OuterRef("pk"), stage=Stage.PENDING, in_tokens=False
    )
    return Coalesce(Subquery(waiting.values("character").annotate(n=Sum("price")).values("n")), 0)


def in_debt(character: Character) -> str:
    if character.xp_unspent >= 0:
        return ""
    return (
        f"{character} owes {plain(-character.xp_unspent)} XP, and can buy nothing "
        "until awards have paid that off."
    )


def lacking(character: Character, price: Decimal | int, held: int, costs: str) -> str:
    """Why she cannot pay with `held` set aside, as the end of a sentence that `costs` begins."""
    if not price or price <= character.xp_unspent - held:
        return ""
    if debt := in_debt(character):
        return f"{costs}; {debt}"
    has = f"{costs}; {character} has {plain(character.xp_unspent)}"
    if not held:
        return f"{has}."
    return f"{has}, and waiting requests hold {held}. Withdraw one to free its XP."
