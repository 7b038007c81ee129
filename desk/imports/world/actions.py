"""Past downtime actions, each date's in a released period that stands apart from those in play."""

from collections.abc import Sequence
from datetime import date

from chronicle.figures import counted, listed, long_date
from chronicle.models import Period
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from desk.imports.cargo import Doing
from desk.imports.fitting import cut
from desk.imports.run import Run, folded
from desk.imports.world.keeping import Keeper, absent
from desk.imports.world.text import YEARS, dated, paragraphs, past_moment
from downtime.filed.forms import MOST_WORDS
from downtime.filed.models import ActionKind, Edition, Filing, FilingStage
from downtime.queue.services import LONGEST
from sheets.models import Character

KIND = "Downtime actions"
UNWORDED = "The file does not say what she did."
HELD = "The file does not mark it as done, so only staff read its answer"


def take_in(run: Run, keeper: Keeper, doings: Sequence[Doing]) -> None:
    if not doings:
        return
    periods, blank, filings = Periods(run), [], []
    standing = Filing.rows_of(run.chronicle.pk).filter(stage=FilingStage.FILED)
    here = {
        (pk, at.astimezone(run.chronicle.zone).date(), words, answer)
        for pk, at, words, answer in standing.values_list(
            "character", "filed_at", "words", "answer"
        )
    }
    for doing in sorted(doings, key=lambda each: each.day or date.min):
        through = cut(doing.through, 80) or "Personal"
        what = dated(f"{doing.character or 'Someone'}'s action ({through})", doing.day)
        if keeper.shut_out(what, doing.character):
            continue
        if not (doing.text or doing.answer or doing.secret):
            blank.append(cut(doing.character, 80))
        elif not (her := run.character(doing.character)):
            keeper.instead(what, absent(doing.character), _in_words(doing))
        else:
            key = (her.pk, doing.day, folded(through), doing.text)
            answered = run.is_new("answer", (key, doing.answer, doing.done, doing.secret))
            first = run.is_new("action", key)
            if first and (her.pk, doing.day, doing.text, doing.answer) in here:
                run.unchanged(KIND, what)
            elif first:
                filings.append(_filing(keeper, periods.of(doing.day), her, doing, what))
                run.added(KIND, what, HELD if doing.answer and not doing.done else "")
            elif answered:
                why = "It was imported before, with another answer or not yet done, and is left."
                keeper.instead(what, why, _in_words(doing), her, secret=bool(doing.secret))
            else:
                run.unchanged(KIND, what)
    with run.entry.routine():
        run.entry.create_all(filings)
    Edition.objects.bulk_create(
        Edition(filing=f, number=1, at=f.filed_at, kind=f.kind, words=f.words, brought=f.brought)
        for f in filings
    )
    if blank:
        whose = listed(list(dict.fromkeys(blank)))
        run.skipped(f"{counted(len(blank), 'action')} of {whose}", "The file has no text for them.")


def _in_words(doing: Doing) -> str:
    return paragraphs(doing.text, doing.answer and f"Answer: {doing.answer}", doing.secret)


def _filing(keeper: Keeper, period: Period, her: Character, doing: Doing, what: str) -> Filing:
    personal = folded(doing.through) in ("", "personal")
    return Filing(
        period=period,
        character=her,
        stage=FilingStage.FILED.value,
        filed_at=period.deadline,
        kind=ActionKind.OTHER.value,
        words=keeper.fit(what, doing.text, MOST_WORDS, her) or UNWORDED,
        brought=[] if personal else [keeper.name("what an action used", doing.through, 80)],
        answer=keeper.fit(f"{what}: its answer", doing.answer, LONGEST, her),
        note=keeper.fit(f"{what}: for staff only", doing.secret, LONGEST),
        ready=doing.done and bool(doing.answer),
        answered_at=period.deadline if doing.answer else None,
        edition_answered=1 if doing.answer else None,
    )


class Periods:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.named = {folded(each.name): each for each in periods_of(run.chronicle)}
        self.older = {each.pk for each in self.named.values()}

    def of(self, day: date | None) -> Period:
        when = long_date(day) if day and day.year in YEARS else "no date"
        name = first = f"Imported: {when}"
        number = 1
        while (period := self.named.get(folded(name))) and not period.imported:
            number += 1
            name = f"{first} ({number})"
        if not period:
            period = self.named[folded(name)] = self._begin(name, day)
        elif period.pk in self.older:
            self.older.remove(period.pk)
            self.run.entry.rely_on_births(Period, [period.pk])
        return period

    def _begin(self, name: str, day: date | None) -> Period:
        at = past_moment(self.run.chronicle, day)
        moments = dict.fromkeys(("opened_at", "deadline", "closed_at", "released_at"), at)
        period = Period(name=name, stage=Stage.RELEASED.value, imported=True, **moments)
        return self.run.entry.create(period)
