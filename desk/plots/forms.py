from typing import Any

from django import forms
from django.db import models
from django.http import QueryDict

from chronicle.models import Member
from chronicle.web.forms import NameField, ProseField, SeenField, Suggest
from desk.plots import picking
from desk.plots.editing import stamp_of
from desk.plots.models import PlotState, Secret
from desk.plots.reading import cast_of, plots_for
from sheets.characters.reading import named
from sheets.models import Character


class LongField(ProseField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=20_000, **kwargs)
        # A browser would cut a long paste short without a word. The server refuses, and keeps it.
        del self.widget.attrs["maxlength"]
        self.widget.attrs["data-unsent"] = True


class RowForm(forms.Form):
    """Writes a new row, or rewrites `row`. Its fields are named as the model's are."""

    def __init__(self, data: QueryDict | None, row: models.Model | None = None) -> None:
        super().__init__(data)
        self.names = list(self.fields)
        if row:
            self.fields["seen"] = SeenField()
            self.initial = {name: row.serializable_value(name) for name in self.names}
            self.initial["seen"] = {"stamp": stamp_of(row, self.names)}

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.names}

    @property
    def stamp(self) -> str:
        return str(self.cleaned_data["seen"]["stamp"])


class PlotForm(RowForm):
    name = NameField(max_length=120)
    state = forms.ChoiceField(choices=PlotState.choices)
    summary = LongField(label="What is going on", required=False, rows=6)


class SecretForm(RowForm):
    title = NameField(max_length=120, help_text="Those who learn the secret read its title too.")
    text = LongField(label="What they learn", rows=6)
    plot: forms.Field = forms.ModelChoiceField(
        None, required=False, empty_label="None", help_text="Players never learn this."
    )

    def __init__(self, data: QueryDict | None, me: Member, secret: Secret | None) -> None:
        super().__init__(data, secret)
        self.fields["plot"].queryset = plots_for(me).order_by("name")  # type: ignore[attr-defined]


class DiaryForm(RowForm):
    text = LongField(label="Your entry", rows=6)
    shared = forms.BooleanField(label="Share this entry with staff", required=False)


class NoteForm(forms.Form):
    text = LongField(label="What has happened", rows=3)


class PickForm(forms.Form):
    """A button beside one row of a list."""

    which = forms.IntegerField(min_value=1, max_value=2**62)


def name_box(label: str) -> NameField:
    return NameField(label=label, required=False, max_length=300, widget=Suggest())


def character_named(me: Member, name: str) -> Character | None:
    if not name:
        return None
    if found := named(me, name):
        return found
    raise forms.ValidationError(f"No one character is called “{name}”. Pick from the list.")


class LinkForm(forms.Form):
    character = name_box("A character")
    site = name_box("A site")
    action = name_box("A filed action")

    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        self.me = me
        self.fields["character"].widget.attrs["data-suggest"] = me.url("suggest")
        for name in ("site", "action"):
            self.fields[name].widget.attrs["data-suggest"] = me.url("plot_suggest", name)

    def clean_character(self) -> Character | None:
        return character_named(self.me, self.cleaned_data["character"])

    def clean_site(self) -> Any:
        name = self.cleaned_data["site"]
        if name and not (found := picking.sites_called(self.me, name)):
            raise forms.ValidationError(f"No site is called “{name}”. Pick from the list.")
        return found if name else []

    def clean_action(self) -> Any:
        name = self.cleaned_data["action"]
        if name and not (found := picking.actions_called(self.me, name)):
            raise forms.ValidationError(
                "Type a character's name or some of the action's words, then pick from the list."
            )
        return found if name else []

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Name a character, a site or a filed action.")


class RevealForm(forms.Form):
    name = name_box("Reveal it to")
    cast: forms.Field = forms.ModelMultipleChoiceField(
        None, label="From its plot", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, me: Member, secret: Secret) -> None:
        super().__init__(data)
        self.me = me
        self.fields["name"].widget.attrs["data-suggest"] = me.url("suggest")
        cast = cast_of(me, secret.plot_id)
        # A colleague may have told one of them since the form was drawn, which is no error.
        cast = cast if self.is_bound else cast.exclude(pk__in=secret.reveals.values("character"))
        self.fields["cast"].queryset = cast  # type: ignore[attr-defined]
        if not cast.exists():
            del self.fields["cast"]

    def clean_name(self) -> Character | None:
        return character_named(self.me, self.cleaned_data["name"])

    @property
    def chosen(self) -> list[Character]:
        both = [self.cleaned_data.get("name"), *self.cleaned_data.get("cast", ())]
        return [each for each in dict.fromkeys(both) if each]

    def clean(self) -> None:
        if not self.errors and not self.chosen:
            raise forms.ValidationError("Name a character to reveal it to.")


class ShutForm(forms.Form):
    member: forms.Field = forms.ModelChoiceField(None, label="Who", empty_label="Choose…")
    character = name_box("Out of a character")
    plot: forms.Field = forms.ModelChoiceField(
        None, label="Out of a plot", required=False, empty_label="None"
    )

    def __init__(self, data: QueryDict | None, me: Member, whom: models.QuerySet[Member]) -> None:
        super().__init__(data)
        self.me = me
        self.fields["member"].queryset = whom  # type: ignore[attr-defined]
        self.fields["plot"].queryset = plots_for(me).order_by("name")  # type: ignore[attr-defined]
        self.fields["character"].widget.attrs["data-suggest"] = me.url("suggest")
        if not me.runs_scenes:
            del self.fields["plot"]

    def clean_character(self) -> Character | None:
        return character_named(self.me, self.cleaned_data["character"])

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["character"] or self.cleaned_data.get("plot")):
            raise forms.ValidationError("Name what she is to be shut out of.")


class LiftForm(PickForm):
    member = forms.IntegerField(min_value=1, max_value=2**62)
    sort = forms.ChoiceField(choices=[("character", "character"), ("plot", "plot")])
