"""Taking back an import that nothing has been built on."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from django.apps import apps
from django.db import transaction
from django.db.models import ForeignKey, ProtectedError, Q, QuerySet
from django.db.models.deletion import Collector

from chronicle.journal.reversal import reverse
from chronicle.journal.tracking import Journaled, subjects
from chronicle.journal.writing import Actor, lock
from chronicle.models import Entry, Line
from chronicle.refusal import Refusal
from desk.imports.claims import awaiting
from desk.imports.models import Baseline, Claimant, Fingerprint, Import, ImportStage, Passage
from desk.imports.run import wording
from desk.paper.models import Imprint
from sheets.models import Character

TOUCHED = "This import can no longer be undone"


@transaction.atomic
def undo(actor: Actor, source: Import) -> None:
    lock(source.chronicle_id)
    source = Import.objects.get(pk=source.pk)
    if source.stage != ImportStage.DONE:
        raise Refusal("Only a finished import can be undone, and only once.")
    born: dict[str, set[int]] = defaultdict(set)
    if source.entry:
        for subject, pk in source.entry.lines.filter(born__isnull=False).values_list(
            "subject", "subject_id"
        ):
            born[subject].add(pk)
        _check_untouched(source.entry, born)
    characters = born[Character.subject]
    ours = {*characters, *map(int, source.awaited)}
    later = Q(source__gt=source.pk, character__in=ours)
    if Passage.objects.filter(later).exists() or any(
        ours & set(map(int, each)) for each in _later(source).values_list("awaited", flat=True)
    ):
        raise Refusal(f"{TOUCHED}: a later one changed the same characters. Undo that first.")
    for pk, name in source.awaited.items():
        Character.objects.filter(pk=pk).update(awaits=name)
    _delete_made(source)
    Fingerprint.objects.filter(source=source).delete()
    for model in (Baseline, Passage):
        model.objects.filter(Q(source=source) | Q(character__in=characters)).delete()
    _check_unmentioned(characters)
    if source.entry:
        reverse(actor, source.entry, reason="The import was undone.", withdrawing=True)
    Import.objects.filter(pk=source.pk).update(stage=ImportStage.UNDONE, made=[], awaited={})


def _later(source: Import) -> QuerySet[Import]:
    done = Import.objects.filter(chronicle_id=source.chronicle_id, stage=ImportStage.DONE)
    return done.filter(pk__gt=source.pk)


def _check_untouched(entry: Entry, born: dict[str, set[int]]) -> None:
    """Nothing that stands may concern its characters, or change or point at a row that it made."""
    later = Line.objects.filter(
        chronicle_id=entry.chronicle_id,
        entry_id__gt=entry.pk,
        entry__reversal=None,
        entry__reverses=None,
    ).order_by("-pk")
    pointers = {
        (subject, field.attname): born[field.related_model.subject]
        for subject, model in subjects().items()
        for field in model._meta.fields
        if isinstance(field.related_model, type) and issubclass(field.related_model, Journaled)
    }
    columns = "entry_id", "character_id", "subject", "subject_id", "field", "after", "born"
    for entry_id, whose, subject, pk, field, after, values in later.values_list(
        *columns
    ).iterator():
        points = any(
            value in pointers[subject, name]
            for name, value in (values or {field: after}).items()
            if (subject, name) in pointers
        )
        if points or whose in born[Character.subject] or pk in born[subject]:
            title = Entry.objects.get(pk=entry_id).title
            raise Refusal(f"{TOUCHED}: entry {entry_id} ({title}) has built on what it brought in.")


def _delete_made(source: Import) -> None:
    made = {(label, pk): said for label, pk, *said in source.made}
    still_awaited = awaiting(source.chronicle_id)
    for label, run in groupby(reversed(source.made), itemgetter(0)):
        model = apps.get_model(label)
        rows = model._base_manager.filter(pk__in=[pk for _, pk, *_ in run])
        if model is Claimant:
            # A link that was used, or that a later file relies on, stays.
            rows = rows.filter(member=None).exclude(mark__in=list(still_awaited))
        collector = Collector(rows.db)
        try:
            collector.collect(rows)
        except ProtectedError as error:
            raise Refusal(f"{TOUCHED}: a {model._meta.verbose_name} from it is in use.") from error
        swept = [row for found in collector.data.values() for row in found]
        swept += [row for found in collector.fast_deletes for row in found.all()]
        for row in swept:
            # What someone has written since would go with it.
            said = made.get((row._meta.label_lower, row.pk))
            if said is None:
                raise Refusal(
                    f"{TOUCHED}: a {model._meta.verbose_name} from it has a new note or link."
                )
            if said and said != [wording(row)]:
                raise Refusal(f"{TOUCHED}: a {row._meta.verbose_name} from it has been edited.")
        collector.delete()


def _check_unmentioned(characters: Collection[int]) -> None:
    """Notes, plots and the like are not in the journal. Paper is, at worst, out of date."""
    for model in apps.get_models(include_auto_created=True):
        if issubclass(model, Journaled) or model is Imprint:
            continue
        for field in model._meta.fields:
            to_her = isinstance(field, ForeignKey) and field.related_model is Character
            if to_her and model._base_manager.filter(**{f"{field.name}__in": characters}).exists():
                raise Refusal(
                    f"{TOUCHED}: one of its characters has since been given a "
                    f"{model._meta.verbose_name}. Remove that first."
                )
