"""What must still be true of the town after a reversal."""

from collections import Counter

from django.db.models import ManyToOneRel

from chronicle.journal.tracking import WITHDRAWN, Journaled
from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from downtime.editor.editing import town_of
from downtime.holdings.reading import holder_keeps_majority
from downtime.models import District, Fief, Holding, Site, Town
from downtime.town.borders import retrace

MODELS = (District, Fief, Site)
LAYOUT = ("retired", "fief_id", "district_id", "x", "y", "height", "traced")


def check_reversal(entry: OpenEntry) -> None:
    pk = entry.chronicle.pk
    if _follow_withdrawal(entry) and not Town.rows_of(pk).exists():
        return
    changed = {
        field
        for field in (*LAYOUT, "name", "holder_id")
        if any(entry.changed(model, field) for model in (Town, *MODELS))
    }
    if changed & {"retired", "holder_id"} or entry.changed(Holding):
        held = Holding.rows_of(pk).filter(tier__gt=0, site__retired=True).first()
        if held or (held := Fief.rows_of(pk).filter(retired=True).exclude(holder=None).first()):
            raise Refusal(
                f"{held} would be both retired and held. "
                "Use the town editor to retire or restore it."
            )
    if changed & {"retired", "name"}:
        _check_names(entry)
    if changed & {"retired", "fief_id", "district_id"}:
        _check_nesting(entry)
    if changed & set(LAYOUT):
        town = town_of(entry)
        for model in MODELS:
            if lost := model.rows_of(pk).filter(y__gt=town.height).first():
                raise Refusal(f"{lost} would be off the map. Change the map in the town editor.")
        retrace(town)


def _follow_withdrawal(entry: OpenEntry) -> bool:
    """Whether an import's ground has gone. Nothing outside the journal may be left naming it."""
    sites = entry.changed(Site, WITHDRAWN)
    for relation in Site._meta.get_fields(include_hidden=True) if sites else ():
        if isinstance(relation, ManyToOneRel) and not issubclass(relation.field.model, Journaled):
            naming = relation.field.model._base_manager
            if row := naming.filter(**{f"{relation.field.name}__in": sites}).first():
                raise Refusal(
                    f"{getattr(row, relation.field.name)} has since been named in a "
                    f"{row._meta.verbose_name}. Remove that first, or retire the site instead."
                )
    gone = [row for model in MODELS for row in entry.changed(model, WITHDRAWN)]
    with entry.routine():
        for row in gone:
            entry.set(row, "retired", True, described=row.naming("retired"))
    return bool(gone or entry.changed(Town, WITHDRAWN))


def _check_names(entry: OpenEntry) -> None:
    for model in MODELS:
        names = Counter(str(row).casefold() for row in model.standing(entry.chronicle.pk))
        for row in entry.changed(model):
            if names[str(row).casefold()] > 1:
                raise Refusal(
                    f"Two {model.subject}s would be called {row}. Rename the other first."
                )


def _check_nesting(entry: OpenEntry) -> None:
    pk = entry.chronicle.pk
    if site := Site.standing(pk).filter(fief__retired=True).first():
        raise Refusal(f"{site} would lie in {site.fief}, which would be retired. Move it first.")
    if fief := Fief.standing(pk).filter(district__retired=True).first():
        raise Refusal(
            f"{fief} would lie in {fief.district}, which would be retired. Move it first."
        )
    if entry.chronicle.book.rounds.fief_lapses:
        for fief in Fief.standing(pk).exclude(holder=None):
            if not holder_keeps_majority(fief):
                raise Refusal(
                    f"{fief.holder} would hold {fief} without most of its sites. "
                    "Make the change in the town editor, which lets the fief lapse."
                )
