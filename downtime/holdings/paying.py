"""Paying for a holding, in XP or in her player's tokens, and what comes back."""

from decimal import Decimal
from typing import NamedTuple

from chronicle.figures import priced
from chronicle.journal.writing import OpenEntry
from chronicle.models import Line
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from downtime.holdings import rules
from downtime.models import Site
from sheets.experience import services as experience
from sheets.models import Character
from sheets.purchases.chips import chips_of
from sheets.tokens.models import Stack
from sheets.tokens.services import spend_tokens


def due_from(book: Rulebook, character: Character | None, price: int) -> int:
    """Tokens are a player's, so one of the storytellers' cast pays none."""
    return price if book.karma.uses_xp or not character or character.player_id else 0


def cost(book: Rulebook, price: int) -> str:
    return priced(price, in_tokens=not book.karma.uses_xp)


def shortfall(book: Rulebook, character: Character, price: int, costs: str) -> str:
    if book.karma.uses_xp:
        return experience.shortfall(character, price, costs)
    due = due_from(book, character, price)
    return chips_of(character).lacking(character, due, costs) if due else ""


def charge(entry: OpenEntry, character: Character, price: int, costs: str, *, seen: str) -> None:
    """`seen` is the cost as her page gave it, if it came from one."""
    book = entry.chronicle.book
    due = due_from(book, character, price)
    if seen and seen != cost(book, due):
        raise Refusal(f"The price has changed: it is now {cost(book, due)}. Look again.")
    if book.karma.uses_xp:
        experience.spend_xp(entry, character, due, costs)
    elif due:
        spend_tokens(entry, character, due, costs)


class Refund(NamedTuple):
    amount: Decimal
    # The stack that paid, if tokens did. The character may have changed hands since.
    stack_id: int | None = None

    def __str__(self) -> str:
        return priced(self.amount, in_tokens=self.stack_id is not None)


def refund_for(book: Rulebook, site: Site) -> Refund:
    """A share of what its holder paid, in that coin. A gift from staff cost nothing."""
    claims = Line.objects.filter(
        subject=Site.subject,
        subject_id=site.pk,
        field="holder_id",
        entry__reverses=None,
        entry__reversal=None,
    )
    claim = claims.order_by("-id").values_list("entry_id", flat=True).first()
    spent = Line.objects.filter(entry_id=claim or 0, field__in=("xp_unspent", "tokens")).first()
    if not spent:
        return Refund(Decimal(0))
    paid, in_tokens = (
        Decimal(str(spent.before)) - Decimal(str(spent.after)),
        spent.field == "tokens",
    )
    amount = rules.refund(book, paid, in_tokens=in_tokens)
    return Refund(amount, spent.subject_id if in_tokens else None)


def pay_back(entry: OpenEntry, character: Character, refund: Refund) -> None:
    if not refund.stack_id:
        entry.add(character, "xp_unspent", refund.amount)
        return
    (stack,) = entry.load_all(Stack, [refund.stack_id])
    # Under a character who has changed hands, the line would show one player another's stack.
    hers = stack.member_id == character.player_id
    entry.add(stack, "tokens", int(refund.amount), about=character.pk if hers else None)
