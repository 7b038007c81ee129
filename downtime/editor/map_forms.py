"""The town's own card, its uploaded map, and moved pins."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms

from chronicle.models import Chronicle
from chronicle.refusal import Refusal
from downtime.editor import pictures
from downtime.editor.forms import CardForm, Prose
from downtime.editor.mapping import Move

SHAPES = [(700, "Wide"), (1000, "Square"), (1400, "Tall")]


class PictureField(forms.FileField):
    def __init__(self) -> None:
        # Naming the types makes an iPhone convert its HEIC photos as it sends them.
        types = ",".join(f"image/{each.lower()}" for each in pictures.FORMATS)
        super().__init__(
            label="Map image",
            required=False,
            widget=forms.FileInput({"accept": types, "data-most-bytes": pictures.MOST_BYTES}),
            help_text=f"Optional. {pictures.ACCEPTED}, up to {pictures.MOST_MEGABYTES} MB and "
            f"{pictures.MOST_MEGAPIXELS} megapixels. Only this chronicle's members see it.",
        )

    def clean(self, data: Any, initial: Any = None) -> pictures.Pixels | None:
        if not data:
            return None
        try:
            return pictures.read_picture(data.file)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class TownForm(CardForm):
    ASIDE = (*CardForm.ASIDE, "image", "remove")

    blurb = Prose(label="Description", rows=3, help_text="Optional. Players read it.")
    image = PictureField()
    remove = forms.BooleanField(label="Remove the image, and use the drawn map", required=False)
    height = forms.TypedChoiceField(
        label="Shape of the drawn map",
        choices=SHAPES,
        coerce=int,
        initial=1000,
        widget=forms.RadioSelect({"class": "in-a-row"}),
    )
    traced = forms.BooleanField(
        label="Let borders follow the pins",
        required=False,
        help_text="Instead of the hand-drawn borders, which are kept.",
    )

    def prepare(self, chronicle: Chronicle) -> None:
        if "seen" in self.initial:
            self.initial["seen"]["picture"] = self.initial["picture"]
        if not self.initial.get("picture"):
            del self.fields["remove"]
        if self.initial.get("picture") or self.initial.get("by_hand"):
            del self.fields["height"]
        if not self.initial.get("by_hand"):
            del self.fields["traced"]

    @property
    def card(self) -> dict[str, Any]:
        return super().card | ({"picture": ""} if self.cleaned_data.get("remove") else {})


class MovesField(forms.CharField):
    """As editor.js writes them: `site-12:100,80:140,95`, with spaces between."""

    widget = forms.HiddenInput
    MOVE = re.compile(
        r"(district|fief|site)-(\d{1,15}):(\d{1,5}),(\d{1,5}):(\d{1,5}),(\d{1,5})", re.ASCII
    )

    def clean(self, value: Any) -> list[Move]:
        moves = {}
        for word in str(value or "").split():
            if not (found := self.MOVE.fullmatch(word)):
                raise forms.ValidationError("Those positions could not be read. Reload the page.")
            pk, ax, ay, bx, by = map(int, found.groups()[1:])
            moves[found[1], pk] = Move(found[1], pk, (ax, ay), (bx, by))
        if not moves:
            raise forms.ValidationError("Nothing has been moved. Drag a pin first.")
        return list(moves.values())


class MovesForm(forms.Form):
    moves = MovesField()


def written(moves: Iterable[Move]) -> str:
    return " ".join("{}:{},{}:{},{}".format(each.key, *each.start, *each.end) for each in moves)
