from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.figures import plain
from chronicle.models import Chronicle
from chronicle.refusal import Refusal
from chronicle.web.forms import NameField, ProseField
from desk.games.models import UNLISTED, Answer, Game
from desk.games.planning import Plan
from downtime.periods.forms import DeadlineField
from sheets.experience.services import today

HOUR = timedelta(hours=1)


class IdField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=2**62, **kwargs)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a live page's form, which has nowhere to show errors but in a refusal."""
    if not form.is_valid():
        said = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise Refusal(" ".join(said))
    return form.cleaned_data


class GameForm(forms.Form):
    title = NameField(help_text="Such as “Winter Court”.")
    starts = DeadlineField()
    hours = forms.DecimalField(
        label="Hours it runs", min_value=Decimal("0.5"), max_value=120, decimal_places=2
    )
    place = NameField(max_length=160, required=False)
    about = ProseField(rows=4, required=False, help_text="Optional. Every member can read it.")
    announced = forms.BooleanField(label="Announce it to everyone", required=False)

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, game: Game | None) -> None:
        last = (
            game or Game.rows_of(chronicle.pk).exclude(stage=UNLISTED).order_by("-starts").first()
        )
        hours = round(Decimal((last.ends - last.starts) / HOUR), 2) if last else Decimal(4)
        initial: dict[str, Any] = {"hours": plain(hours), "place": last.place if last else ""}
        if game:
            initial |= {"title": game.title, "starts": game.starts, "about": game.about}
        else:
            hour = last.starts.astimezone(chronicle.zone).time() if last else time(19)
            starts = datetime.combine(today(chronicle), hour, chronicle.zone)
            initial |= {"starts": starts, "announced": True}
        super().__init__(data, initial=initial)
        self.fields["starts"].help_text = f"Real time in {chronicle.time_zone.replace('_', ' ')}."
        if game:
            announced = self.fields["announced"]
            announced.label = "Announce a new time or place to everyone"
            announced.help_text = "Those who meant to come are told either way."

    @property
    def plan(self) -> Plan:
        said = self.cleaned_data
        # In UTC, so that a change of the clocks does not stretch it.
        starts = said["starts"].astimezone(UTC)
        ends = starts + timedelta(minutes=round(said["hours"] * 60))
        return Plan(said["title"], starts, ends, said["place"], said["about"])


class ReplyForm(forms.Form):
    answer = forms.ChoiceField(choices=Answer)
    character = IdField(required=False)


class StageForm(forms.Form):
    do = forms.ChoiceField(choices=[(each, each) for each in ("open", "shut", "cancel", "restore")])
    announced = forms.BooleanField(required=False)


class CheckInForm(forms.Form):
    member = IdField()
    character = IdField(required=False)


class ScanForm(forms.Form):
    game = IdField()
    character = IdField(required=False)


class GuestForm(forms.Form):
    name = NameField()
    home = NameField(label="Her own game", required=False)
    character = IdField(required=False)


class RowForm(forms.Form):
    row = IdField()


class HandForm(forms.Form):
    need = NameField(label="What you need", max_length=200, required=False)
    where = NameField(label="Where you are", required=False)
