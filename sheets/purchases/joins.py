"""Where this subject joins the acts and pages that span several."""

from django.db.models import Exists, OuterRef, QuerySet

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.purchases.models import Claim, Purchase, Reproof, Stage, Step
from sheets.purchases.reversal import UNTAUGHT, close, release_unfunded, settle_reopened
from sheets.roster.naming import face
from sheets.waiting import Waiting

MOST = 20
# Marks the addresses of what the queue itself lays out in full.
IN_THE_QUEUE = "#xp-"


def leave_play(entry: OpenEntry, character: Character) -> None:
    purchases = Purchase.objects.filter(character=character, stage=Stage.PENDING)
    claims = Claim.objects.filter(character=character, stage=Stage.PENDING)
    for request in (*purchases, *claims):
        entry.set(request, "stage", Stage.WITHDRAWN)
    # Her pupils' requests stand for as long as her end is a secret: closing them would tell of it.
    if character.announced:
        lessons = Purchase.objects.filter(tutor=character, stage=Stage.PENDING)
        for purchase in entry.load_all(Purchase, lessons.values_list("pk", flat=True)):
            (pupil,) = entry.load_all(Character, [purchase.character_id])
            close(entry, pupil, purchase, UNTAUGHT)


def check_reversal(entry: OpenEntry) -> None:
    settle_reopened(entry)
    release_unfunded(entry)


def waiting_for(member: Member) -> list[Waiting]:
    return [*_lessons(member), *_buy_offs(member), *_approvals(member)]


def _pending(member: Member) -> QuerySet[Purchase]:
    waiting = Purchase.objects.filter(chronicle_id=member.chronicle_id, stage=Stage.PENDING)
    return waiting.select_related("character").order_by("pk")


def _lessons(member: Member) -> list[Waiting]:
    asked = _pending(member).filter(tutor__player=member, tutor_agreed=False)
    return [
        Waiting(
            f"{face(each.character)} asks for a tutor",
            f"Will {each.tutor} teach {each}?",
            member.url("lesson", each.pk),
        )
        for each in asked.exclude(tutor__state__in=GONE).select_related("tutor")[:MOST]
    ]


def _buy_offs(member: Member) -> list[Waiting]:
    asked = Purchase.objects.filter(
        stage=Stage.PENDING,
        character=OuterRef("character"),
        group=OuterRef("trait__group"),
        name=OuterRef("trait__name"),
    )
    required = Reproof.objects.filter(
        ~Exists(asked), character__player=member, step=Step.REQUIRED, trait__rating__gt=0
    ).exclude(character__state__in=GONE)
    return [
        Waiting(
            f"{each.character} must buy off {each}",
            "Until she asks to, she can buy no other trait.",
            member.url("xp", each.character_id),
        )
        for each in required.select_related("trait", "character").order_by("pk")[:MOST]
    ]


def _approvals(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    at = member.url("queue") + IN_THE_QUEUE
    claims = Claim.objects.filter(chronicle_id=member.chronicle_id, stage=Stage.PENDING)
    return [
        Waiting(f"{each.character}: {each}", f"Holds {each.price} XP", f"{at}p{each.pk}")
        for each in member.sift(_pending(member))[:MOST]
    ] + [
        Waiting(f"{each.character} claims {each}", each.note[:120], f"{at}c{each.pk}")
        for each in member.sift(claims).select_related("character").order_by("pk")[:MOST]
    ]
