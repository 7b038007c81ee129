"""Keeping, for staff, whatever cannot be the real thing."""

from functools import cached_property

from chronicle import clock
from chronicle.figures import long_date
from chronicle.web.forms import tidy
from desk.imports.fitting import cut
from desk.imports.run import Run
from desk.imports.world.text import split
from desk.plots.models import Plot, PlotNote, PlotState
from sheets.models import Character, Note

LONGEST_NOTE = 10_000
LEFTOVERS = "Kept from an import"
SUMMARY = "What the file held that has no other place here. Each note in the log is one such thing."


class Keeper:
    def __init__(self, run: Run) -> None:
        self.run = run

    def keep(self, what: str, text: str, on: Character | None = None, secret: bool = False) -> str:
        """As a note on a character, or else in a plot's log. Returns a sentence saying where."""
        whole, run = f"{what}\n\n{text}".strip(), self.run
        if run.is_new("kept", (on and on.pk, whole)):
            for piece in split(whole, LONGEST_NOTE):
                self._write(cut(what, 120), piece, on, secret)
        return f"It is kept in {f'the staff notes on {on}' if on else f'the plot “{LEFTOVERS}”'}."

    def instead(
        self, what: str, why: str, text: str = "", on: Character | None = None, secret: bool = False
    ) -> None:
        self.run.skipped(cut(what, 200), f"{why} {self.keep(what, text, on, secret)}")

    def secret(self, what: str, text: str, on: Character | None = None) -> None:
        """For a record that has no field of its own for staff."""
        if text:
            self.keep(f"{what}: for staff only", text, on, secret=True)

    def fit(self, what: str, text: str, most: int, on: Character | None = None) -> str:
        if len(text) > most:
            self.instead(f"{what}, in full", f"It was cut to {most:,} characters.", text, on)
        return cut(text, most)

    def name(self, what: str, name: str, most: int) -> str:
        name = tidy(name)
        if len(name) > most:
            self.run.skipped(f"The end of {what}: {cut(name, 500)}", f"It holds {most} characters.")
        return cut(name, most)

    def shut_out(self, what: str, *names: str) -> bool:
        """Whether it concerns someone whom the storyteller is shut out of. If so, it is left."""
        if any(self.run.bearer(name) and not self.run.character(name) for name in names):
            why = "It concerns a character whom you are shut out of. Other staff can import it."
            self.run.skipped(cut(what, 200), why)
            return True
        return False

    def _write(self, what: str, text: str, on: Character | None, secret: bool) -> None:
        run, now = self.run, clock.now()
        if not on:
            run.made(PlotNote.objects.create(plot=self._plot, text=text, at=now))
            run.added("Notes", what, f"In the plot “{LEFTOVERS}”")
        elif not Note.objects.filter(character=on, text=text).exists():
            note = Note(character=on, author=run.member, text=text, plot_secret=secret, at=now)
            note.save()
            run.made(note)
            run.added("Notes", what, f"On {on}")

    @cached_property
    def _plot(self) -> Plot:
        """One for each import, so that undoing one takes nothing of another's."""
        chronicle, now = self.run.chronicle, clock.now()
        plot = Plot.objects.create(
            chronicle=chronicle,
            name=f"{LEFTOVERS}, {long_date(now.astimezone(chronicle.zone).date())}",
            summary=SUMMARY,
            state=PlotState.RESTING,
            touched_at=now,
        )
        self.run.made(plot)
        return plot


def absent(*names: str) -> str:
    return " ".join(
        f"{cut(name, 80)} is not a character here." if name else "The file gives no name."
        for name in dict.fromkeys(names)
    )
