from datetime import UTC, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from chronicle import clock
from chronicle.models import Chronicle, Period
from chronicle.periods.models import Stage
from chronicle.rulebooks.chapters.filing import MOST_ACTIONS
from chronicle.web.forms import NameField, ProseField, SeenField

TYPED = "%Y-%m-%dT%H:%M"


class DeadlineField(forms.DateTimeField):
    """Typed in the chronicle's time zone, which is the current one on its pages."""

    def __init__(self) -> None:
        super().__init__(
            widget=forms.DateTimeInput({"type": "datetime-local"}, format=TYPED),
            error_messages={
                "invalid": "Give a date and a time, such as 2030-03-01 23:59.",
            },
            validators=[
                MinValueValidator(datetime(2000, 1, 1, tzinfo=UTC), "Use the real year."),
                MaxValueValidator(datetime(8999, 1, 1, tzinfo=UTC), "Use the real year."),
            ],
        )

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError("The clocks change at that hour. Choose another.") from None


def _allowance() -> forms.IntegerField:
    return forms.IntegerField(
        label="Actions each character may file", min_value=0, max_value=MOST_ACTIONS, required=False
    )


def _why() -> ProseField:
    return ProseField(required=False, max_length=500, help_text="Optional. Kept in the journal.")


class DeadlineForm(forms.Form):
    def __init__(self, data: QueryDict | None, chronicle: Chronicle, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        zone = chronicle.time_zone.replace("_", " ")
        self.fields["deadline"].help_text = f"Real time in {zone}. Players see it in their own."


def _night_of(chronicle: Chronicle, days: int) -> datetime:
    day = clock.now().astimezone(chronicle.zone).date() + timedelta(days=days)
    return datetime.combine(day, time(23, 59), chronicle.zone)


class OpenForm(DeadlineForm):
    name = NameField(max_length=60, help_text="Such as the game that it follows.")
    deadline = DeadlineField()
    allowance = _allowance()

    def __init__(self, data: QueryDict | None, chronicle: Chronicle) -> None:
        usual = _night_of(chronicle, chronicle.book.periods.usual_days)
        super().__init__(data, chronicle, deadline=usual, allowance=chronicle.book.filing.allowance)


class ReopenForm(DeadlineForm):
    deadline = DeadlineField()
    reason = _why()

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, period: Period) -> None:
        ahead = period.deadline > clock.now()
        super().__init__(
            data, chronicle, deadline=period.deadline if ahead else _night_of(chronicle, 1)
        )


class ChangeForm(DeadlineForm):
    name = NameField(max_length=60)
    deadline = DeadlineField()
    allowance = _allowance()
    reason = _why()
    seen = SeenField()

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, period: Period) -> None:
        now = {"name": period.name, "deadline": period.deadline, "allowance": period.allowance}
        super().__init__(data, chronicle, **now, seen=now | {"deadline": _minute(period.deadline)})
        if period.stage == Stage.RELEASED:
            del self.fields["allowance"]
        if period.stage != Stage.OPEN and not (data and "deadline" in data):
            del self.fields["deadline"]

    @property
    def changes(self) -> dict[str, Any]:
        """Only what she changed, so that a stale form undoes nobody else's work."""
        said = self.cleaned_data
        changes = {"name": said["name"]} if said["name"] != said["seen"]["name"] else {}
        if "deadline" in said and _minute(said["deadline"]) != said["seen"]["deadline"]:
            changes["deadline"] = said["deadline"]
        if said.get("allowance") not in (None, said["seen"].get("allowance")):
            changes["allowance"] = said["allowance"]
        return changes


def _minute(when: datetime) -> str:
    return when.astimezone(UTC).strftime(TYPED)


class CloseForm(forms.Form):
    reason = _why()


class ReleaseForm(forms.Form):
    seal = forms.CharField(required=False)
    unanswered = forms.BooleanField(required=False)
