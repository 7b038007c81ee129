"""Taking in a cargo's records without a file, and undoing that."""

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from desk.imports.cargo import Cargo
from desk.imports.run import Run
from desk.imports.world import take_in


class Dock:
    """Remembers its imports, as the flow does."""

    def __init__(self, game):
        self.game, self.runs = game, []

    def take(self, actor=None, **records):
        actor = actor or self.game.storyteller
        with open_entry(actor, "import.test", "Imported a file") as entry:
            run = Run(actor, entry, [mark for each in self.runs for mark in each.fingerprints])
            take_in(run, Cargo("A file", **records))
        self.runs.append(run)
        assert self.game.differences() == []
        return run

    def undo(self):
        run = self.runs.pop()
        if run.entry.record.pk:
            reverse(self.game.storyteller, run.entry.record, reason="A mistake", withdrawing=True)
        for row in reversed(run.rows):
            row.delete()
        assert self.game.differences() == []

    def page(self, member, name, *args, **query):
        response = self.game.client(member).get(self.game.url(name, *args), query)
        assert response.status_code == 200
        return response.content.decode()


def outcomes(run):
    return {each.outcome for each in run.findings}


def skipped(run):
    return " ".join(
        f"{each.what}: {each.how}" for each in run.findings if each.outcome == "skipped"
    )
