"""What a storyteller does to the outbox. None of it is game state, so none is journaled."""

from django.conf import settings
from django.db import transaction

from chronicle import clock
from chronicle.models import Letter, Member, Notice, Webhook
from chronicle.outbox import dispatch
from chronicle.outbox.models import Channel, Letters
from chronicle.outbox.reading import DEMO, letters_of
from chronicle.refusal import Refusal

GONE = "That has already left, or been discarded."


@transaction.atomic
def retry(storyteller: Member, letter_id: int | None = None) -> int:
    """One letter, or all. Discord's pauses and a dead webhook still hold."""
    letters = letters_of(storyteller).unsettled()
    letters = letters if letter_id is None else letters.filter(pk=letter_id)
    count = letters.update(state=Letter.State.WAITING, due_at=clock.now())
    if not count:
        raise Refusal("Nothing is waiting." if letter_id is None else GONE)
    dispatch.soon()
    return count


@transaction.atomic
def discard(storyteller: Member, letter_id: int) -> None:
    letters = letters_of(storyteller).filter(pk=letter_id)
    if not letters.drop("A storyteller discarded it."):
        raise Refusal(GONE)
    letter = letters.get()
    if letter.kind == Letter.Kind.NOTICES:
        # They stay in her inbox. Unmarked, they would be queued again at the next tick.
        Notice.objects.filter(
            member__chronicle=letter.chronicle_id, member__user=letter.user_id, read=False
        ).update(mailed=True)


@transaction.atomic
def connect(storyteller: Member, discord_id: str, token: str) -> None:
    now = clock.now()
    hook = {"discord_id": discord_id, "token": token, "set_by": storyteller, "set_at": now}
    # The demo keeps no token, so not even a worker started without its flag could post.
    hook |= {"token": "", "stopped": DEMO} if settings.DEMO else {"stopped": ""}
    same = Webhook.objects.filter(chronicle_id=storyteller.chronicle_id, discord_id=discord_id)
    if not same.exists():
        # It may be another channel, which has not seen the start of a half-posted announcement.
        _posts(storyteller).unsettled().update(parts_sent=0)
    Webhook.objects.update_or_create(chronicle_id=storyteller.chronicle_id, defaults=hook)
    _posts(storyteller).waiting().update(due_at=now, attempts=0, why="")
    dispatch.soon()


@transaction.atomic
def disconnect(storyteller: Member) -> None:
    _webhook(storyteller).delete()
    _posts(storyteller).drop("The webhook was removed.")


@transaction.atomic
def send_test(storyteller: Member) -> None:
    if _webhook(storyteller).stopped:
        raise Refusal("Discord no longer accepts this webhook. Save a new address first.")
    if _posts(storyteller).waiting().filter(kind=Letter.Kind.TEST).exists():
        raise Refusal("A test is already waiting to leave.")
    Letter.objects.create(kind=Letter.Kind.TEST, chronicle_id=storyteller.chronicle_id)
    dispatch.soon()


def _posts(storyteller: Member) -> Letters:
    return Letter.objects.by(Channel.DISCORD).filter(chronicle_id=storyteller.chronicle_id)


def _webhook(storyteller: Member) -> Webhook:
    hook = Webhook.objects.filter(chronicle_id=storyteller.chronicle_id).first()
    if not hook:
        raise Refusal("This chronicle has no Discord webhook.")
    return hook
