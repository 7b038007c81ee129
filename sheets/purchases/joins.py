"""Where this subject joins the acts and pages that span several."""

from django.db.models import Exists, OuterRef, QuerySet

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.written import written_once
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.purchases.models import Claim, Purchase, Reproof, Stage, Step
from sheets.purchases.reversal import (
    UNTAUGHT,
    close,
    release_unfunded,
    release_unstaked,
    settle_reopened,
)
from sheets.roster.naming import face, with_faces
from sheets.waiting import Sources, Waiting, when

MOST = 20
# Marks the addresses of what the queue itself lays out in full.
IN_THE_QUEUE = "#xp-"


def leave_play(entry: OpenEntry, character: Character) -> None:
    purchases = entry.find(Purchase, character=character, stage=Stage.PENDING)
    claims = entry.find(Claim, character=character, stage=Stage.PENDING)
    for request in (*purchases, *claims):
        entry.set(request, "stage", Stage.WITHDRAWN)
    # Her pupils' requests stand for as long as her end is a secret: closing them would tell of it.
    if character.announced:
        for purchase in entry.find(Purchase, tutor=character, stage=Stage.PENDING):
            (pupil,) = entry.load_all(Character, [purchase.character_id])
            close(entry, pupil, purchase, UNTAUGHT)


def check_reversal(entry: OpenEntry) -> None:
    settle_reopened(entry)
    release_unfunded(entry)
    release_unstaked(entry)


def _pending(member: Member) -> QuerySet[Purchase]:
    waiting = Purchase.objects.filter(chronicle_id=member.chronicle_id, stage=Stage.PENDING)
    return with_faces(waiting, "character").order_by("pk")


@when(Purchase.objects.filter(tutor__player=ME, stage=Stage.PENDING, tutor_agreed=False))
def _lessons(member: Member) -> list[Waiting]:
    asked = _pending(member).filter(tutor__player=member, tutor_agreed=False)
    return [
        Waiting(
            f"{face(each.character)} asks for a tutor",
            f"Will {each.tutor} teach {each}?",
            member.url("lesson", each.pk),
        )
        for each in with_faces(asked.exclude(tutor__state__in=GONE), "character", "tutor")[:MOST]
    ]


@when(Reproof.objects.filter(character__player=ME, step=Step.REQUIRED, trait__rating__gt=0))
def _buy_offs(member: Member) -> list[Waiting]:
    if not member.chronicle.book.karma.uses_xp:
        return []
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


@written_once
def _purchases(member: Member) -> Rows:
    return member.sift(_pending(member))[:MOST]


@written_once
def _claims(member: Member) -> Rows:
    claims = Claim.objects.filter(chronicle_id=member.chronicle_id, stage=Stage.PENDING)
    return with_faces(member.sift(claims), "character").order_by("pk")[:MOST]


@when(Purchase.objects.filter(chronicle_id=HERE, stage=Stage.PENDING), STORYTELLERS)
@when(Claim.objects.filter(chronicle_id=HERE, stage=Stage.PENDING), STORYTELLERS)
def approvals(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    at = member.url("queue") + IN_THE_QUEUE
    return [
        Waiting(f"{each.character}: {each}", f"Holds {each.cost}", f"{at}p{each.pk}")
        for each in _purchases(member)
    ] + [
        Waiting(f"{each.character} claims {each}", each.note[:120], f"{at}c{each.pk}")
        for each in _claims(member)
    ]


waiting_for = Sources(_lessons, _buy_offs, approvals)
