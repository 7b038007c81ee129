"""A storyteller's turn: ordered from the preview, carried out by a worker."""

from collections.abc import Collection
from datetime import date

from django.db import transaction

from chronicle import clock
from chronicle.figures import listed
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.models import TurnOrder
from downtime.night.reckoning import last_night_settled, starving
from downtime.night.services import check_still, log_turn, turn_night


@transaction.atomic
def place(
    storyteller: Member, night: date, *, skip_to: date | None, warned_of: Collection[int]
) -> TurnOrder:
    """`warned_of` are the characters whom her preview showed being wounded."""
    chronicle = lock(storyteller.chronicle_id)
    check_still(chronicle, night)
    last_night_settled(chronicle, skip_to)
    if TurnOrder.objects.filter(chronicle=chronicle, waiting=True).exists():
        raise Refusal("This night is already being turned.")
    at_risk = [] if skip_to else storyteller.sift(starving(chronicle), "pk")
    if unwarned := [each.name for each in at_risk if each.pk not in warned_of]:
        raise Refusal(
            f"Since that preview, {listed(unwarned)} ran out of {chronicle.book.words.blood} "
            "and would be wounded. Look again before you turn the night."
        )
    return TurnOrder.objects.create(
        chronicle=chronicle, member=storyteller, night=night, skip_to=skip_to, at=clock.now()
    )


@transaction.atomic
def carry_out(order_id: int) -> None:
    order = TurnOrder.objects.select_related("member").get(pk=order_id)
    chronicle = lock(order.chronicle_id)
    order.refresh_from_db(fields=["waiting"])
    if not order.waiting:
        return
    try:
        if not order.member.is_storyteller:
            raise Refusal(f"{order.member} is no longer a storyteller.")
        order.entry, _ = turn_night(order.member, order.night, skip_to=order.skip_to)
        log_turn(chronicle, order.entry)
    except Refusal as refusal:
        order.refusal = str(refusal)
    order.waiting = False
    order.save()


def waiting() -> list[int]:
    return list(TurnOrder.objects.filter(waiting=True).order_by("pk").values_list("pk", flat=True))
