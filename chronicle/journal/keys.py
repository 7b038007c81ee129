"""One-time keys: a double tap or a retry acts once, and gets the first result."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Member, Receipt
from chronicle.refusal import Refusal


def earlier_result(member: Member, key: str, request_hash: str) -> Any:
    """The result of this same request, if it has already acted."""
    receipt = Receipt.objects.filter(member=member, key=key, request_hash=request_hash).first()
    return receipt.result if receipt else None


def once(member: Member, key: str, request_hash: str, act: Callable[[], Any]) -> Any:
    """Run `act` and keep its JSON result under `key`. A refusal spends no key."""
    with transaction.atomic():
        lock(member.chronicle_id)
        if receipt := Receipt.objects.filter(member=member, key=key).first():
            if receipt.request_hash != request_hash:
                raise Refusal(
                    "This form had already been sent, so this second version changed nothing. "
                    "Send it again if you mean both."
                )
            return receipt.result
        result = act()
        keep_receipt(member, key, request_hash, result)
        return result


def keep_receipt(member: Member, key: str, request_hash: str, result: Any) -> None:
    Receipt.objects.create(
        member=member, key=key, request_hash=request_hash, result=result, at=clock.now()
    )
