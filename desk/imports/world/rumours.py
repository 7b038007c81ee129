"""Rumours: heard if the file says that they were told and to whom, and otherwise drafts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from chronicle.figures import counted, listed
from desk.imports.cargo import Hearsay
from desk.imports.fitting import cut
from desk.imports.run import Run, folded
from desk.imports.world.keeping import Keeper, absent
from desk.imports.world.text import dated, paragraphs, past_moment, split
from salon.rumours.forms import LONGEST
from salon.rumours.models import Hearing, Rumour, Stage
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from sheets.seats.reading import in_use

KIND = "Rumours"
MOST_HEARINGS = 50_000


def take_in(run: Run, keeper: Keeper, hearsay: Sequence[Hearsay]) -> None:
    if not hearsay:
        return
    mill, blank = Mill(run, keeper), []
    for each in hearsay:
        title = cut(each.title, 120) or "Untitled"
        what = dated(f"{title} (level {each.level})" if each.level else title, each.day)
        if each.audience == "character" and keeper.shut_out(f"The rumour {what}", each.among):
            continue
        if each.text:
            mill.add(each, what)
        elif each.secret:
            keeper.instead(f"The rumour {what}", "All of it is for staff.", each.secret)
        else:
            blank.append(title)
    mill.save()
    if blank:
        titles = listed(list(dict.fromkeys(blank)))
        run.skipped(f"{counted(len(blank), 'rumour')}: {titles}", "The file has no text for them.")


class Mill:
    def __init__(self, run: Run, keeper: Keeper) -> None:
        self.run, self.keeper = run, keeper
        self.earshot = Earshot(run.chronicle)
        self.new: list[Rumour] = []
        self.hearings = 0
        self.here: dict[str, list[Rumour]] = defaultdict(list)
        for rumour in Rumour.rows_of(run.chronicle.pk).exclude(stage=Stage.DROPPED):
            self.here[rumour.text].append(rumour)

    def add(self, said: Hearsay, what: str) -> None:
        run, pieces = self.run, split(said.text, LONGEST)
        aim, why = self._aim(said)
        key = (said.day, said.audience, folded(said.among), said.level, said.text)
        same = [each for each in self.here[pieces[0]] if self._is_same(each, said, aim)]
        if same or not run.is_new("rumour", key):
            run.unchanged(KIND, what)
            return
        preview = self.earshot.preview(aim)
        hearings = len(preview.ids) * len(pieces)
        why = why or self._why_unsent(said, hearings)
        self.hearings += 0 if why else hearings
        meant = f"Meant for: {said.among}" if said.among and aim == Aim() else ""
        truth = paragraphs(said.secret, f"Imported as “{what}”.", meant)
        truth = self.keeper.fit(f"The rumour {what}: for staff only", truth, LONGEST)
        at = past_moment(run.chronicle, said.day)
        sent = {"sent_at": at, "sent_night": said.day or run.chronicle.night}
        self.new += [
            Rumour(
                stage=(Stage.DRAFT if why else Stage.SENT).value,
                text=text,
                truth=truth,
                aimed=asdict(aim),
                aim_in_words=preview.in_words,
                previewed=[] if why else preview.ids,
                author=run.member,
                written_at=at,
                **({} if why else sent),
            )
            for text in pieces
        ]
        how = f"A draft. {why}" if why else f"Heard by {counted(len(preview.ids), 'character')}."
        run.added(KIND, what, how + (f" Split in {len(pieces)}, for length." if pieces[1:] else ""))

    def save(self) -> None:
        entry = self.run.entry
        with entry.routine():
            entry.create_all(self.new)
            entry.create_all(
                [
                    Hearing(rumour=each, character_id=pk)
                    for each in self.new
                    for pk in each.previewed
                ]
            )

    def _is_same(self, rumour: Rumour, said: Hearsay, aim: Aim) -> bool:
        day = rumour.sent_night or rumour.written_at.astimezone(self.run.chronicle.zone).date()
        return aim != Aim() and rumour.aim == aim and said.day in (None, day)

    def _aim(self, said: Hearsay) -> tuple[Aim, str]:
        """With no aim, why there is none."""
        among, named = folded(said.among), cut(said.among, 80)
        if said.audience == "everyone":
            return Aim(everyone=True), ""
        if said.audience == "character":
            her = self.run.character(said.among)
            return (Aim(characters=(her.pk,)), "") if her else (Aim(), absent(said.among))
        if said.audience == "clan":
            clans = (*self.earshot.clans, *self.run.chronicle.book.clans)
            if clan := next((each for each in clans if folded(each) == among), ""):
                return Aim(clans=(clan,)), ""
        if said.audience == "influence":
            if not in_use(self.run.chronicle):
                return Aim(), "Influence is turned off in Settings."
            if sphere := next((each for each in self.earshot.spheres if folded(each) == among), ""):
                return Aim(sphere=sphere, level=min(max(said.level, 1), 99)), ""
        return Aim(), f"Its audience{f', “{named}”,' if named else ''} has no match here."

    def _why_unsent(self, said: Hearsay, hearings: int) -> str:
        member = self.run.member
        if not said.told:
            return "The file does not mark it as told."
        # Said of every crowd alike, or it would show which of them a hidden character is in.
        if member and member.shut_out_of and said.audience != "character":
            return "You are shut out of a character, so send it from its own page."
        if not hearings:
            return "Nobody in play would hear it."
        if self.hearings + hearings > MOST_HEARINGS:
            return f"One import delivers at most {MOST_HEARINGS:,} hearings."
        return ""
