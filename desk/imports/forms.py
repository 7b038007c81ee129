from typing import Any

from django import forms
from django.http import QueryDict

from desk.imports.models import Import


class UploadForm(forms.Form):
    file = forms.FileField(
        label="File",
        help_text="Up to 20 MB. Nothing changes until you have seen a preview and confirmed it.",
        error_messages={"required": "Choose a file.", "empty": "That file is empty."},
    )


class AnswersForm(forms.Form):
    """A reader's questions. Its keys can be any text, so the fields are numbered."""

    def __init__(self, data: QueryDict | None, source: Import) -> None:
        super().__init__(data)
        self.keys = {}
        asked = " ".join(f"{each['words']} {each['help']}" for each in source.questions)
        self.repeats_message = source.message.split() == asked.split()
        for number, question in enumerate(source.questions):
            options: dict[str, Any] = {
                "label": question["words"],
                "help_text": question["help"],
                "required": not question["optional"],
                "initial": source.answers.get(question["key"], question["suggested"]),
            }
            if choices := [tuple(each) for each in question["choices"]]:
                if "" not in dict(choices) and (question["optional"] or not options["initial"]):
                    choices.insert(0, ("", "—" if question["optional"] else "Choose…"))
                options["required"] &= not any(key == "" for key, _ in question["choices"])
                field: forms.Field = forms.ChoiceField(choices=choices, **options)
            else:
                field = forms.CharField(max_length=500, **options)
            self.fields[f"q{number}"], self.keys[f"q{number}"] = field, question["key"]

    @property
    def answers(self) -> dict[str, str]:
        return {key: self.cleaned_data[name] for name, key in self.keys.items()}
