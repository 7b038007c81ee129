"""Where this subject joins the acts and pages that span several."""

from django.db.models import Q

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.diablerie.models import Diablerie
from sheets.diablerie.rules import DRAINING, UNDER_WAY, Step
from sheets.models import Character
from sheets.waiting import Waiting, when

SHOWN = 10


def _involving(attacker: int, victim: int) -> Q:
    return Q(character=attacker, step__in=UNDER_WAY) | Q(victim=victim, step__in=DRAINING)


@written_once
def _cut_short(her: int) -> Rows:
    return Diablerie.objects.filter(_involving(her, her)).values_list("pk", flat=True)


def leave_play(entry: OpenEntry, character: Character) -> None:
    for rite in entry.load_all(Diablerie, _cut_short(character.pk)):
        entry.set(rite, "step", Step.STOPPED.value)


def check_reversal(entry: OpenEntry) -> None:
    for rite in entry.changed(Diablerie, "step"):
        if not rite.under_way:
            continue
        attacker, victim = entry.load_all(Character, [rite.character_id, rite.victim_id])
        if attacker.is_gone or (victim.is_gone and rite.step in DRAINING):
            raise Refusal("That would reopen a diablerie with someone who has since left play.")
        if Diablerie.objects.filter(_involving(attacker.pk, victim.pk)).count() > 1:
            raise Refusal("One of them is in another diablerie now. Finish or reverse that first.")


@written_once
def _unfinished(member: Member) -> Rows:
    rites = Diablerie.objects.filter(chronicle_id=member.chronicle_id, step__in=UNDER_WAY)
    rites = member.sift(rites, "character", "victim")
    return rites.select_related("character").only("step", "character__name").order_by("pk")[:SHOWN]


@when(Diablerie.objects.filter(chronicle_id=HERE, step__in=UNDER_WAY), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{rite.character}'s diablerie is unfinished",
            rite.get_step_display(),
            member.url("diablerie", rite.pk),
        )
        for rite in _unfinished(member)
    ]
