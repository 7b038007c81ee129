"""A character's rumours and released answers, as her player reads them."""

from django.db.models import Prefetch

from chronicle.figures import long_date
from chronicle.models import Chronicle, Period
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from desk.paper.rules import Data
from downtime.effects.reading import released_for
from downtime.filed.models import Filing, Message, Says
from downtime.filed.reading import GIVEN
from salon.actions import display
from salon.actions.models import Report
from salon.rumours.models import Hearing
from sheets.models import Character
from sheets.seats.reading import in_use


class News:
    """The latest release and the rumours since the one before it, or else the whole past."""

    def __init__(self, chronicle: Chronicle, *, whole_past: bool) -> None:
        released = list(periods_of(chronicle).filter(stage=Stage.RELEASED).reverse())
        self.chronicle = chronicle
        self.periods = released if whole_past else released[:1]
        self.after = None if whole_past or len(released) < 2 else released[1]
        # What has been printed, since a rumour can be withdrawn and a release reversed.
        self.hearings: set[int] = set()
        self.releases: set[int] = set()

    def piece(self, her: Character) -> Data | None:
        rumours, answers, reports = self._rumours(her), self._answers(her), self._reports(her)
        told = [period for period in self.periods if period.pk in answers.keys() | reports.keys()]
        self.releases |= {period.pk for period in told}
        periods = [
            {"name": it.name, "answers": answers.get(it.pk, []), "spheres": reports.get(it.pk, [])}
            for it in told
        ]
        if not (rumours or periods):
            return None
        player = str(her.player or "")
        return {"kind": "news", "title": her.name, "player": player} | {
            "rumours": rumours,
            "periods": periods,
        }

    def _rumours(self, her: Character) -> list[Data]:
        heard = Hearing.objects.filter(character=her, heard=True)
        if self.after:
            heard = heard.filter(rumour__sent_at__gt=self.after.released_at)
            heard = heard.exclude(rumour__period=self.after)
        newest = heard.order_by("-rumour__sent_at", "-pk")
        rows = list(newest.values_list("pk", "rumour__text", "rumour__sent_night"))
        self.hearings |= {pk for pk, _, _ in rows}
        return [{"text": text, "night": long_date(at) if at else ""} for _, text, at in rows]

    def _answers(self, her: Character) -> dict[int, list[Data]]:
        afterwards = Message.objects.filter(kind__in=(Says.FOLLOW_UP, Says.ANSWER))
        given = Filing.objects.filter(GIVEN, character=her, period__in=self.periods).order_by("pk")
        filings = list(given.prefetch_related(Prefetch("messages", afterwards)))
        effects = released_for(filings)
        found: dict[int, list[Data]] = {}
        for filing in filings:
            found.setdefault(filing.period_id, []).append(
                {
                    "action": filing.get_kind_display(),
                    "words": filing.words,
                    "answer": filing.answer,
                    "effects": effects.get(filing.pk, []),
                    "talk": [(each.from_staff, each.words) for each in filing.messages.all()],
                }
            )
        return found

    def _reports(self, her: Character) -> dict[int, list[Data]]:
        periods: list[Period] = self.periods if in_use(self.chronicle) else []
        found = {}
        for report in Report.objects.filter(character=her, stands=True, period__in=periods):
            spheres = map(_sphere, display.report(self.chronicle, her, report.lines))
            if told := [each for each in spheres if each["lines"]]:
                found[report.period_id] = told
        return found


def _sphere(sphere: Data) -> Data:
    lines = [*sphere["news"], *(line for _, lines in sphere["topics"] for line in lines)]
    return {
        "name": sphere["name"],
        "lines": [{key: it.get(key, "") for key in ("text", "asked", "answer")} for it in lines],
    }
