"""What becomes of requests when an entry is reversed."""

from collections import Counter

from django.urls import reverse

from chronicle.figures import counted, plain
from chronicle.journal.writing import OpenEntry
from chronicle.models import Entry
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.experience.cap import CLAIM_APPROVED
from sheets.experience.holding import xp_held
from sheets.models import Character
from sheets.purchases.chips import chips_of, holding_tokens
from sheets.purchases.models import Claim, Purchase, Request, Stage
from sheets.tokens.models import Stack

APPROVALS = ("xp.purchase", CLAIM_APPROVED)
UNDONE = "Its approval was reversed."
UNFUNDED = "The XP that it held was taken back."
UNSTAKED = "The tokens that it held were taken back."
UNTAUGHT = "Her tutor has left play."


def settle_reopened(entry: OpenEntry) -> None:
    """An undone approval closes its request. Any other must be fit to wait again."""
    requests = (*entry.changed(Purchase, "stage"), *entry.changed(Claim, "stage"))
    for request in (each for each in requests if each.is_pending):
        (character,) = entry.load_all(Character, [request.character_id])
        if character.is_gone:
            entry.set(request, "stage", Stage.WITHDRAWN)
        elif Entry.objects.filter(pk=entry.record.reverses_id or 0, action__in=APPROVALS).exists():
            close(entry, character, request, UNDONE)
        elif isinstance(request, Purchase) and _tutor_is_mourned(entry, request):
            close(entry, character, request, UNTAUGHT)
        elif isinstance(request, Purchase):
            _check_can_wait(character, request)


def release_unfunded(entry: OpenEntry) -> None:
    """Close her newest requests until the rest hold no more than she has."""
    characters = {each.pk: each for each in entry.changed(Character, "xp_unspent")}
    if not characters:
        return
    holding = Purchase.objects.filter(character__in=characters, stage=Stage.PENDING, price__gt=0)
    holding = holding.filter(in_tokens=False)
    purchases = entry.load_all(Purchase, holding.order_by("-pk").values_list("pk", flat=True))
    held: Counter[int] = Counter()
    for purchase in purchases:
        held[purchase.character_id] += purchase.price
    for purchase in purchases:
        character = characters[purchase.character_id]
        if held[character.pk] > character.xp_unspent:
            held[character.pk] -= purchase.price
            close(entry, character, purchase, UNFUNDED)


def release_unstaked(entry: OpenEntry) -> None:
    """The same for tokens, across all of a player's characters."""
    left = {each.member_id: each.tokens for each in entry.changed(Stack, "tokens")}
    if not left:
        return
    holding = holding_tokens().filter(character__player__in=left).order_by("-pk")
    rows = list(holding.values_list("pk", "character__player", "price"))
    for _, player, price in rows:
        left[player] -= price
    for pk, player, price in rows:
        if left[player] < 0:
            left[player] += price
            (purchase,) = entry.load_all(Purchase, [pk])
            (character,) = entry.load_all(Character, [purchase.character_id])
            close(entry, character, purchase, UNSTAKED)


def _tutor_is_mourned(entry: OpenEntry, purchase: Purchase) -> bool:
    tutors = entry.load_all(Character, [purchase.tutor_id] if purchase.tutor_id else [])
    return any(tutor.is_gone and tutor.announced for tutor in tutors)


def _check_can_wait(character: Character, purchase: Purchase) -> None:
    waiting = Purchase.objects.filter(character=character, stage=Stage.PENDING)
    if waiting.filter(group=purchase.group, name=purchase.name).exclude(pk=purchase.pk).exists():
        raise Refusal(f"{character} has asked for {purchase.name} again. Answer that request.")
    if purchase.price and purchase.in_tokens:
        has, held = chips_of(character)
        if held > has:
            raise Refusal(
                f"Her player's requests would hold {counted(held, 'token')}, and she has {has}. "
                f"{character} can ask again when there are enough."
            )
    elif purchase.price and (held := xp_held(character)) > character.xp_unspent:
        raise Refusal(
            f"{character}'s requests would hold {held} XP, and she has "
            f"{plain(character.xp_unspent)}. She can ask again when she has enough."
        )


def close(entry: OpenEntry, character: Character, request: Request, why: str) -> None:
    entry.set(request, "stage", Stage.WITHDRAWN)
    entry.set(request, "answer", why)
    if character.player_id and character.player_id != entry.record.actor_id:
        text = f"{character}: the request for {request} is closed. {why} She can ask again."
        url = reverse("xp", args=[entry.chronicle.slug, character.pk])
        tell([Word(character.player_id, text, url)])
