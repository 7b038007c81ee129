from collections.abc import Sequence
from typing import Any

from django import forms

from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField, ProseField, Suggest
from karma.chapters import rules
from karma.chapters.rules import HIGHEST, MOST_THINGS, Sort, Thing
from sheets.characters.reading import characters_for, still_played_by
from sheets.models import Character

PARTS = ("sort", "kind", "rating", "detail")


class TitleForm(forms.Form):
    title = NameField(required=False, help_text="Optional. Everyone can read it.")


class CloseForm(forms.Form):
    override = forms.BooleanField(label="Carry them over", required=False)
    reason = ProseField(max_length=500, required=False, help_text="Needed to carry anything over.")


class WordsForm(forms.Form):
    reason = ProseField(
        label="A few words",
        max_length=500,
        required=False,
        help_text="Optional. The players it touches can read them.",
    )


class AboutForm(forms.Form):
    """Staff name any character whom they can read; a player picks among her own."""

    def __init__(self, data: Any, me: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.me = me
        own = [] if me.runs_scenes else list(still_played_by(me))
        field: forms.Field = NameField(label="Character", widget=Suggest())
        if me.runs_scenes:
            field.widget.attrs["data-suggest"] = me.url("suggest")
        elif len(own) == 1:
            field = NameField(widget=forms.HiddenInput, initial=own[0].name)
        else:
            field = forms.ChoiceField(label="Character", choices=[(x.name, x.name) for x in own])
        self.fields = {"whose": field, **self.fields}

    @property
    def character(self) -> Character:
        name = self.cleaned_data["whose"]
        if found := characters_for(self.me).filter(name__iexact=name).first():
            return found
        raise Refusal(f"No character is called “{name}”. Choose a name from the list.")


class NoteForm(AboutForm):
    words = NameField(label="What she gained", max_length=160)
    pencil = forms.BooleanField(label="It is Status: write it in pencil", required=False)

    def __init__(self, data: Any, me: Member, **options: Any) -> None:
        super().__init__(data, me, **options)
        self.fields["words"].widget.attrs["placeholder"] = "A stolen car, and its owner's grudge"


def _kind(names: Sequence[str], *, required: bool) -> forms.Field:
    return NameField(label="Kind", max_length=24, required=required, widget=Suggest(lambda: names))


def _rating(*, required: bool) -> forms.Field:
    return forms.IntegerField(label="Rating", min_value=1, max_value=HIGHEST, required=required)


def _detail() -> forms.Field:
    return NameField(label="What it is", max_length=32, required=False)


class HideForm(AboutForm):
    def __init__(self, data: Any, me: Member, **options: Any) -> None:
        super().__init__(data, me, **options)
        self.fields |= {
            "kind": _kind(rules.kinds(me.chronicle.book, Sort.OBLIGATION), required=True),
            "rating": _rating(required=True),
            "detail": _detail(),
            "note": ProseField(
                label="For the storytellers",
                required=False,
                help_text="Optional. It stays hidden after the reveal.",
            ),
        }

    @property
    def thing(self) -> Thing:
        return Thing(Sort.OBLIGATION, *(self.cleaned_data[part] for part in PARTS[1:]))


class ThingsForm(forms.Form):
    """What one gain brings, a row for each thing."""

    def __init__(self, data: Any, book: Rulebook, start: Sequence[Thing], *, decides: bool) -> None:
        super().__init__(data)
        sorts = [each for each in Sort if decides or each != Sort.HIDDEN]
        names = sorted({name for each in sorts for name in rules.kinds(book, each)})
        choices = [(each.value, each.value) for each in sorts]
        for n in range(MOST_THINGS):
            self.fields |= {
                f"sort{n}": forms.ChoiceField(label="Sort", choices=choices, required=False),
                f"kind{n}": _kind(names, required=False),
                f"rating{n}": _rating(required=False),
                f"detail{n}": _detail(),
            }
        for n, thing in enumerate(start):
            self.initial = {**self.initial, **{f"{p}{n}": getattr(thing, p) for p in PARTS}}
        if decides:
            self.fields["override"] = forms.BooleanField(label="Override the rules", required=False)
            self.fields["reason"] = ProseField(
                label="A word to her player",
                max_length=500,
                required=False,
                help_text="Optional, unless you override.",
            )

    @property
    def rows(self) -> list[tuple[list[forms.BoundField], bool]]:
        """Each row's fields, and whether anything is written in it."""
        rows = [[self[f"{part}{n}"] for part in PARTS] for n in range(MOST_THINGS)]
        return [(row, any(each.value() or each.errors for each in row[1:])) for row in rows]

    def things(self) -> list[Thing]:
        found = []
        for n in range(MOST_THINGS):
            sort, kind, rating, detail = (self.cleaned_data[f"{part}{n}"] for part in PARTS)
            if kind or rating or detail:
                found.append(Thing(Sort(sort or Sort.RESOURCE), kind, rating or 0, detail))
        if not found:
            raise Refusal("Give it a kind and a rating, such as Finance 2, or else let it go.")
        return found
