"""Keeping a plot: its summary, its log and its links."""

from collections.abc import Iterable, Mapping
from typing import Any

from chronicle import clock
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.plots.editing import rewrite
from desk.plots.models import Plot, PlotLink, PlotNote, PlotState
from desk.plots.reading import links_for, plot_notes_for, plots_for
from downtime.models import Filing, Site
from sheets.models import Character

MOST_LINKS = 300


def begin(author: Member, name: str, summary: str = "", state: str = PlotState.BREWING) -> Plot:
    return Plot.objects.create(
        chronicle_id=author.chronicle_id,
        name=name,
        summary=summary,
        state=state,
        touched_at=clock.now(),
    )


def revise(author: Member, plot: Plot, values: Mapping[str, Any], *, seen: str) -> None:
    revised = rewrite(plots_for(author), plot.pk, values, seen)
    if revised.state != plot.state:
        add_note(author, plot, f"The plot is now {revised.state}.")
    touch(plot.pk)


def touch(plot_id: int | None) -> None:
    Plot.objects.filter(pk=plot_id or 0).update(touched_at=clock.now())


def add_note(author: Member, plot: Plot, text: str) -> PlotNote:
    touch(plot.pk)
    return PlotNote.objects.create(plot=plot, author=author, text=text, at=clock.now())


def delete_note(member: Member, plot: Plot, pk: int) -> None:
    note = plot_notes_for(member).filter(plot=plot, pk=pk).first()
    if not note:
        raise Refusal("That note is already gone.")
    if not member.is_storyteller and note.author_id != member.pk:
        raise Refusal("Only its author or a storyteller can delete a note.")
    note.delete()


def link(plot: Plot, things: Iterable[Character | Site | Filing]) -> None:
    """Whatever is already linked stays linked once."""
    links = [PlotLink(plot=plot, **{str(thing._meta.model_name): thing}) for thing in things]
    if plot.links.count() + len(links) > MOST_LINKS:
        raise Refusal(f"A plot links at most {MOST_LINKS} things. Split it, or unlink some.")
    PlotLink.objects.bulk_create(links, ignore_conflicts=True)
    touch(plot.pk)


def unlink(member: Member, plot: Plot, pk: int) -> None:
    if not links_for(member).filter(plot=plot, pk=pk).delete()[0]:
        raise Refusal("That link is already gone.")
