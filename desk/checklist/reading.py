from dataclasses import dataclass, replace

from django.db.models import Exists, Q

from chronicle.models import Chronicle, Member
from chronicle.prepared import HERE, whether
from desk.checklist.models import Checklist
from desk.checklist.steps import PLAYED, SEATED, STEPS, Step
from desk.games.models import Game
from downtime.night.reading import nights_of
from sheets.models import Character


@dataclass(frozen=True)
class Progress:
    steps: list[Step]

    @property
    def left(self) -> list[Step]:
        return [step for step in self.steps if step.is_left]

    @property
    def behind(self) -> int:
        return len(self.steps) - len(self.left)


def progress_of(me: Member) -> Progress:
    kept = Checklist.objects.filter(chronicle=me.chronicle).first()
    skipped = kept.skipped if kept else []
    return Progress(
        [
            replace(step, key=key, skipped=key in skipped and not step.done)
            for key, read in STEPS.items()
            if (step := read(me))
        ]
    )


def _under_way(pk: int) -> Q:
    # A schedule turns nights from the first day, so only one turned by hand is a sign of play.
    turned = Exists(nights_of(pk).filter(actor__isnull=False))
    seated = Exists(Character.objects.filter(chronicle_id=pk, **SEATED))
    return Q(Exists(Game.objects.filter(chronicle_id=pk, **PLAYED))) | Q(turned, seated)


def is_under_way(chronicle_id: int) -> bool:
    return Chronicle.objects.filter(_under_way(chronicle_id), pk=chronicle_id).exists()


_OVER = whether(
    Checklist.objects.filter(chronicle_id=HERE, put_away=True),
    Chronicle.objects.filter(_under_way(HERE), pk=HERE),
)


def leads_home(chronicle_id: int) -> bool:
    """One query, which is all that the home page of a chronicle in play spends on this."""
    return not any(_OVER.ask(Member(chronicle_id=chronicle_id)))
