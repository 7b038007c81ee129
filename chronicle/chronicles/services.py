from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date

from django.db import IntegrityError, transaction

from chronicle.calendar.rules import WEEKDAYS
from chronicle.calendar.services import reschedule
from chronicle.journal.writing import Actor, Machine, open_entry
from chronicle.models import Chronicle, Member, Role, System, User
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook


@dataclass(frozen=True)
class Settings:
    name: str
    feeding: str
    automatic: bool
    systems: Sequence[str] = tuple(System.values)
    turn_hour: int = 6
    turn_days: Sequence[str] = WEEKDAYS
    time_zone: str = "UTC"

    def columns(self) -> dict[str, object]:
        return asdict(replace(self, systems=list(self.systems), turn_days=list(self.turn_days)))


def usual_settings(name: str, book: str) -> Settings:
    night, off = rulebook(book).night, rulebook(book).systems_off
    systems = tuple(each for each in System.values if each not in off)
    return Settings(name=name, feeding=night.feeding, automatic=night.automatic, systems=systems)


@transaction.atomic
def found_chronicle(
    founder: User | None, *, slug: str, book: str, start: date, settings: Settings
) -> tuple[Chronicle, Actor]:
    """Make a chronicle. Returns it with its founder: its first storyteller, if there is one."""
    chronicle = Chronicle(
        slug=slug, rulebook=book, started=start, night=start, **settings.columns()
    )
    try:
        with transaction.atomic():
            chronicle.save()
    except IntegrityError:
        raise Refusal(f"Another chronicle already has the address “{slug}”.") from None
    actor: Actor = Machine(chronicle.pk)
    if founder:
        actor = Member.objects.create(
            chronicle=chronicle, user=founder, name=founder.shown_name, role=Role.STORYTELLER
        )
    with open_entry(actor, "chronicle.found", "Founded the chronicle") as entry:
        entry.record_birth(entry.chronicle)
        if isinstance(actor, Member):
            entry.record_birth(actor)
        reschedule(entry.chronicle)
    return entry.chronicle, actor


def settings_of(chronicle: Chronicle) -> Settings:
    return Settings(**{name: getattr(chronicle, name) for name in Settings.__dataclass_fields__})


def change_settings(storyteller: Member, settings: Settings, *, seen: Settings) -> None:
    with open_entry(storyteller, "chronicle.settings", "Changed the settings") as entry:
        chronicle = entry.chronicle
        was = seen.columns()
        for field, value in settings.columns().items():
            # Only what she changed is written, so an old form cannot undo a colleague's change.
            if value != was[field]:
                entry.set(chronicle, field, value)
        if not chronicle.automatic:
            entry.set(chronicle, "paused", False)
        elif not chronicle.turn_days:
            raise Refusal("Choose at least one day on which the night turns.")
        reschedule(chronicle)
