from dataclasses import asdict

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.orders.models import StandingOrder
from downtime.orders.reading import orders_of
from downtime.orders.rules import Orders
from downtime.town.models import Fief
from sheets.characters.acting import as_query
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import tell_player
from sheets.models import Character
from sheets.vitals.services import blood_limit


def give_orders(
    member: Member, character: Character, orders: Orders, *, seen: Orders | None = None
) -> None:
    """`seen` are the orders that her form was drawn from."""
    with open_entry(member, "hunt.orders", "Changed standing orders") as entry:
        character, chronicle = entry.load(character), entry.chronicle
        refuse_unless(may_play(member, character), character)
        if not character.is_vampire:
            why = chronicle.book.words.put("is not a vampire, so she does not hunt.")
            raise Refusal(f"{character} {why}")
        standing = orders_of(chronicle, character)
        if orders == standing:
            return
        if seen and seen != standing:
            raise Refusal(
                f"{character}'s orders changed while this page was open. "
                "Look at them as they stand, and save again to replace them."
            )
        most = blood_limit(chronicle.book, character)
        if not 0 <= orders.level < most:
            holds = f"{character} holds {most} {chronicle.book.words.blood}"
            raise Refusal(f"{holds}. Choose a level from 0 to {most - 1}.")
        if orders.fief_id is not None:
            entry.load_all(Fief, [orders.fief_id])[0].refuse_if_retired()
        # A new row starts as her orders stood, so that the journal shows just what she changed.
        row = StandingOrder.objects.filter(character=character).first() or entry.create(
            StandingOrder(character=character, **asdict(standing))
        )
        if row.given:
            entry.rely_on_value(row, "given")
        with entry.together():
            for term, value in {"given": True, **asdict(orders)}.items():
                entry.set(row, term, value)
        where = member.url("standing_orders") + as_query(character)
        tell_player(member, character, f"Staff changed {character}'s standing orders.", where)
