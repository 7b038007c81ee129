"""Text with no field of its own: on her sheet if her player may read it, else a staff note."""

from collections import defaultdict
from collections.abc import Sequence

from chronicle import clock
from chronicle.figures import listed, long_date
from chronicle.web.forms import tidy
from desk.imports import fitting
from desk.imports.arrival import Arrival
from desk.imports.cargo import Remark, Sheet
from desk.imports.models import Import, Passage
from desk.imports.reading import remarks_of
from desk.imports.run import Run, folded
from sheets.models import Note

TEXT_LENGTH = 100_000


def take_remarks(run: Run, source: Import, arrivals: Sequence[Arrival]) -> None:
    ids = [each.character.pk for each in arrivals]
    shown, noted = remarks_of(ids), defaultdict(list)
    for pk, text in Note.objects.filter(character__in=ids).values_list("character", "text"):
        noted[pk].append(folded(text))
    passages, notes = [], []
    for arrival in arrivals:
        her, titles = arrival.character, []
        for (title, secret), text in _gathered(arrival.sheet).items():
            if len(text) > TEXT_LENGTH:
                arrival.note(f"{title} was cut to {TEXT_LENGTH:,} letters.")
                text = fitting.cut(text, TEXT_LENGTH)
            here = noted[her.pk] if secret else [folded(each) for each in shown[her.pk].values()]
            if not run.is_new("remark", (her.pk, title, secret, text)) or _says(here, text):
                continue
            titles.append(f"{title} (for staff)" if secret else title)
            if secret:
                notes.append(Note(character=her, text=f"{title}\n{text}", at=clock.now()))
            else:
                passages.append(Passage(source=source, character=her, title=title, text=text))
        if titles:
            arrival.changes.append(f"new text in {listed(titles)}")
    Passage.objects.bulk_create(passages)
    for note in Note.objects.bulk_create(notes):
        run.made(note)


def _says(here: Sequence[str], text: str) -> bool:
    """An export may have joined several texts, so it is enough that each line is here."""
    whole = "\n".join(here)
    return all(folded(line) in whole for line in text.splitlines())


def _gathered(sheet: Sheet) -> dict[tuple[str, bool], str]:
    asides = [
        Remark(
            "XP history", f"{long_date(each.day)}: {each.secret}" if each.day else each.secret, True
        )
        for each in sheet.xp_history
        if each.secret
    ]
    found: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for remark in (*sheet.remarks, *asides):
        if text := remark.text.strip():
            found[fitting.cut(tidy(remark.title), 80) or "Notes", remark.secret].append(text)
    return {key: "\n\n".join(texts) for key, texts in found.items()}
