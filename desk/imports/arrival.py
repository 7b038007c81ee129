"""One sheet on its way in, and the character that it is about."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from django.db.models import Max

from chronicle.web.forms import tidy
from desk.imports import fitting
from desk.imports.cargo import Sheet
from desk.imports.merging import UNKNOWN, Verdict, verdict
from desk.imports.models import Baseline
from desk.imports.run import Run, digest, folded
from sheets.models import Character

KIND = "Characters"


class Arrival:
    def __init__(self, run: Run, sheet: Sheet, character: Character, said: dict[str, Any]) -> None:
        self.run, self.sheet, self.character = run, sheet, character
        self.is_new = character.pk is None
        self.before, self.said = said, deepcopy(said)
        self.seen = False
        self.changes: list[str] = []
        self.differs = False
        self.details = fitting.details(sheet.details, self.note)
        self.traits = fitting.traits(run.chronicle.book, sheet.traits, self.note)

    def note(self, why: str) -> None:
        self.run.skipped(self.character.name, why)

    def takes(
        self,
        key: str,
        label: str,
        ours: Any,
        theirs: Any,
        *,
        words: tuple[str, str],
        blank: bool = False,
        unsaid: object = UNKNOWN,
        ask: bool = False,
    ) -> bool:
        """Whether the file's value replaces ours. Both are as JSON would store them."""
        base = self.before.get(key, unsaid)
        found = verdict(ours, theirs, base, blank=blank or self.is_new, seen=self.seen)
        if found is Verdict.KEEP:
            return False
        if found is Verdict.CONFLICT or (ask and found is Verdict.TAKE):
            how = f"{label} is {words[0]} here and {words[1]} in the file."
            about = self.character.pk, key, ours, theirs
            if not self.run.offer(KIND, self.character.name, how, *about):
                self.differs = True
                return False
        self.said[key] = theirs
        if found is not Verdict.SAME:
            self.changes.append(f"{label} {words[0]} → {words[1]}")
        return found is not Verdict.SAME

    def fingerprint(self) -> str:
        sheet = self.sheet
        totals = sheet.xp_earned, sheet.xp_unspent
        return digest(
            self.character.pk,
            sorted(sheet.details.items()),
            sorted(self.traits.items()),
            (sheet.player, sheet.coterie, totals, list(sheet.xp_history)),
        )


def match(run: Run, sheets: Sequence[Sheet]) -> Iterator[Arrival]:
    """Pair each sheet with a character: by name, or else by the name that she was imported as."""
    rows = Baseline.objects.filter(source__chronicle=run.chronicle)
    latest = rows.values("character").annotate(last=Max("pk")).values("last")
    said = dict(Baseline.objects.filter(pk__in=latest).values_list("character", "said"))
    by_alias = {alias: run.cast[pk] for pk, each in said.items() for alias in each["aliases"]}
    reserved = {folded(each.name) for each in sheets}
    bearers = {folded(each.name): each for each in run.cast.values()}
    reserved |= bearers.keys()
    namesakes: dict[str, list[Sheet]] = {}
    matched: set[int] = set()
    for sheet in sheets:
        whole = tidy(sheet.name) or "Unnamed"
        earlier = namesakes.setdefault(folded(whole), [])
        if sheet in earlier:
            run.skipped(fitting.cut(whole, 80), "The file has this very sheet twice.")
            continue
        alias = digest(folded(whole), len(earlier))
        candidates = (None if earlier else bearers.get(folded(whole)), by_alias.get(alias))
        found = next((each for each in candidates if each and each.pk not in matched), None)
        if found and not run.oversees(found):
            run.skipped(
                fitting.cut(whole, 80), "You are shut out of her. Leave her to other staff."
            )
        elif not found and sheet.only_if_known:
            why = "No character here has that name. Import her sheet first, then this file again."
            run.skipped(fitting.cut(whole, 80), why)
        else:
            character = found or Character(name=_name(run, whole, reserved, bool(earlier)))
            arrival = Arrival(run, sheet, character, said.get(character.pk, {}))
            arrival.said["aliases"] = sorted({alias, *arrival.said.get("aliases", ())})
            matched.add(character.pk)
            yield arrival
        earlier.append(sheet)


def _name(run: Run, whole: str, reserved: set[str], repeated: bool) -> str:
    name = whole
    if repeated or len(whole) > fitting.NAME_LENGTH or run.bearer(whole):
        name = fitting.free_name(whole, fitting.NAME_LENGTH, lambda each: folded(each) in reserved)
        why = (
            f"Her name was cut to {fitting.NAME_LENGTH} letters. In full: {fitting.cut(whole, 500)}"
            if len(whole) > fitting.NAME_LENGTH
            else f"Another character is also called {whole}, so this one was numbered."
        )
        run.skipped(name, why)
    reserved.add(folded(name))
    return name
