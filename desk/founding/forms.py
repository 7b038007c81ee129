import json
from datetime import date

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from chronicle.chronicles.forms import SettingsForm, to_initial
from chronicle.chronicles.services import usual_settings
from chronicle.models import Chronicle
from chronicle.rulebooks.shelf import NAMES, rulebook
from chronicle.web.forms import DayField


class FoundingForm(SettingsForm):
    slug = forms.RegexField(
        r"^[a-z0-9]+(-[a-z0-9]+)*\Z",
        label="Address",
        max_length=40,
        strip=True,
        required=False,
        error_messages={"invalid": "Use lower-case letters, digits and hyphens."},
        help_text="Optional: the part of its address after /c/. It cannot be changed later.",
    )
    book = forms.ChoiceField(
        label="Rulebook",
        choices=[(name, f"{rulebook(name).title}: {rulebook(name).summary}") for name in NAMES],
        widget=forms.RadioSelect,
        help_text="It cannot be changed later. Only Live can import a game from Grapevine.",
    )
    start = DayField(
        label="Its first night",
        help_text="On the chronicle's own calendar. It cannot be changed later.",
    )
    with_penance = forms.BooleanField(
        label="Start from Penance, a canyon town of a hundred sites", required=False
    )

    field_order = ["name", "slug", "book", "start", "with_penance"]

    def __init__(self, data: QueryDict | None) -> None:
        usual = {name: to_initial(usual_settings("", name)) for name in NAMES}
        start = {"book": NAMES[0], "start": date(1994, 3, 1), "with_penance": True}
        super().__init__(data, initial={**usual[NAMES[0]], **start})
        # Choosing a rulebook sets the pace, feeding and systems that usually go with it.
        presets = {
            name: {key: usual[name][key] for key in ("pace", "feeding", "systems")}
            for name in NAMES
        }
        self.fields["book"].widget.attrs["data-presets"] = json.dumps(presets)
        if data is None:
            self.fields["time_zone"].widget.attrs["data-local-zone"] = True

    def clean_slug(self) -> str:
        if slug := self.cleaned_data["slug"]:
            return str(slug)
        words = slugify(self.cleaned_data.get("name", "")).replace("_", "-")
        base = words[:34].strip("-") or "chronicle"
        taken = set(Chronicle.objects.filter(slug__startswith=base).values_list("slug", flat=True))
        options = [base, *(f"{base}-{number}" for number in range(2, len(taken) + 2))]
        return next(option for option in options if option not in taken)
