"""Taking steps back, on the sheets as well."""

from django.db import transaction

from chronicle import deltas
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import lock
from chronicle.models import Entry, Member
from chronicle.refusal import Refusal
from combat.fights.engines import engine_of
from combat.fights.models import Fight
from combat.fights.reading import standing
from combat.fights.services import check_room, held, keep
from combat.tracker.rules.play import Stale

MOST_AT_ONCE = 100


def undo(member: Member, fight: Fight, *, step: int, latest: int) -> int:
    """Take back `step` and all after it. `latest` is the last step that she had seen."""
    with transaction.atomic():
        fight = held(lock(member.chronicle_id), fight)
        if not member.runs_scenes:
            raise Refusal("Only a narrator can undo a step.")
        wanted = standing(fight).filter(pk__gte=step).select_related("entry")
        steps = list(wanted[: MOST_AT_ONCE + 1])
        if len(steps) > MOST_AT_ONCE:
            raise Refusal(f"Undo at most {MOST_AT_ONCE} steps at a time.")
        if not steps or (steps[0].pk, steps[-1].pk) != (latest, step):
            raise Stale
        if fight.over:
            check_room(fight.chronicle)
        state = fight.state
        for each in steps:
            state = deltas.restored(state, each.before, "fighters")
            # A storyteller may already have reversed it from the audit.
            if each.entry and not Entry.objects.filter(reverses=each.entry).exists():
                _reverse(member, each.entry)
        fight.steps.filter(pk__in=[each.pk for each in steps]).update(undone_by=member)
        scene = engine_of(fight).scene.model_validate(state)
        scene.rewind()
        keep(member, fight, scene, scene.model_dump(mode="json"))
    return len(steps)


def _reverse(member: Member, entry: Entry) -> None:
    try:
        reverse(member, entry, reason="The narrator undid that step.")
    except Refusal as obstacle:
        raise Refusal(f"Nothing was undone, because a sheet has moved on. {obstacle}") from None
