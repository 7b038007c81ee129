"""Plots, with their casts and logs. One that is here gains what is new, and loses nothing."""

from collections.abc import Sequence
from datetime import date

from chronicle import clock
from chronicle.figures import counted, long_date
from desk.imports.cargo import Thread
from desk.imports.run import Run, folded
from desk.imports.world.keeping import LONGEST_NOTE, Keeper
from desk.imports.world.text import past_moment, split
from desk.plots.models import Plot, PlotLink, PlotNote, PlotState
from desk.plots.reading import plots_for
from desk.plots.services import MOST_LINKS

KIND = "Plots"
LONGEST_NAME, LONGEST_SUMMARY = 120, 20_000


def take_in(run: Run, keeper: Keeper, threads: Sequence[Thread]) -> None:
    if not threads:
        return
    every = Plot.objects.filter(chronicle=run.chronicle).order_by("-pk")
    plots = {folded(plot.name): plot for plot in every}
    shut = set(every.exclude(pk__in=plots_for(run.member))) if run.member else set()
    for thread in threads:
        name = keeper.name("a plot's name", thread.name, LONGEST_NAME) or "A plot with no name"
        key, outline = folded(name), split(thread.outline, LONGEST_SUMMARY)
        if (plot := plots.get(key)) in shut:
            run.skipped(f"The plot {name}", "You are shut out of it. Other staff can import it.")
        elif plot:
            _add_to(run, plot, thread, outline)
        elif run.is_new("plot", key):
            plot = plots[key] = _begin(run, name, thread, outline[0] if outline else "")
            run.added(KIND, name, _fill(run, plot, thread, outline[1:]))
            if outline[1:]:
                why = f"A summary holds {LONGEST_SUMMARY:,} characters. The rest is in its log."
                run.skipped(f"The end of the outline of {name}", why)
        else:
            run.skipped(f"The plot {name}", "It was imported before, and has since been renamed.")


def _begin(run: Run, name: str, thread: Thread, summary: str) -> Plot:
    now = clock.now()
    over = thread.ended and thread.ended <= now.astimezone(run.chronicle.zone).date()
    state = PlotState.RESOLVED if over else PlotState.RUNNING
    plot = Plot.objects.create(
        chronicle=run.chronicle, name=name, summary=summary, state=state, touched_at=now
    )
    run.made(plot)
    run.is_new("plot outline", (plot.pk, summary))
    return plot


def _add_to(run: Run, plot: Plot, thread: Thread, outline: list[str]) -> None:
    first = outline[0] if outline else plot.summary
    differs = first != plot.summary and run.is_new("plot outline", (plot.pk, first))
    if differs:
        why = "Its summary here differs, and is left as it is. The file's is in its log."
        run.skipped(f"The outline of {plot}", why)
    if how := _fill(run, plot, thread, outline if differs else outline[1:]):
        run.changed(KIND, plot.name, how)
    else:
        run.unchanged(KIND, plot.name)


def _fill(run: Run, plot: Plot, thread: Thread, outline: list[str]) -> str:
    """Returns what it gained, in words."""
    links, others = _link(run, plot, thread.characters)
    events: list[tuple[date | None, str]] = [(None, f"Outline: {piece}") for piece in outline]
    if others:
        events.append((None, f"Also in this plot: {', '.join(others)}"))
        why = "They are not characters that it can link here. Its log names them."
        run.skipped(f"{counted(len(others), 'name')} in the cast of {plot}", why)
    if thread.began:
        events.append((thread.began, f"It begins on {long_date(thread.began)}."))
    events += thread.developments
    if thread.ended:
        events.append((thread.ended, f"It ends on {long_date(thread.ended)}."))
    notes = _log(run, plot, events)
    gained = (links and counted(links, "character"), notes and counted(notes, "note"))
    return " and ".join(str(each) for each in gained if each)


def _link(run: Run, plot: Plot, names: Sequence[str]) -> tuple[int, list[str]]:
    linked = list(plot.links.values_list("character_id", flat=True))
    before, others = len(linked), []
    for name in filter(None, dict.fromkeys(names)):
        her = run.character(name)
        if her and her.pk in linked:
            continue
        if not her or len(linked) >= MOST_LINKS:
            others.append(name)
        elif run.is_new("plot link", (plot.pk, her.pk)):
            run.made(PlotLink.objects.create(plot=plot, character=her))
            linked.append(her.pk)
    return len(linked) - before, others


def _log(run: Run, plot: Plot, events: Sequence[tuple[date | None, str]]) -> int:
    had, notes = set(plot.notes.values_list("text", "at")), []
    for day, whole in sorted(events, key=lambda event: event[0] or date.min):
        at = past_moment(run.chronicle, day)
        for text in split(whole, LONGEST_NOTE):
            if (text, at) not in had and run.is_new("plot note", (plot.pk, day, text)):
                notes.append(PlotNote(plot=plot, text=text, at=at))
    for note in PlotNote.objects.bulk_create(notes):
        run.made(note)
    return len(notes)
