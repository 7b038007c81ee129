from django import forms
from django.http import QueryDict

from chronicle.models import Chronicle
from chronicle.web.forms import ReasonForm, offer
from sheets.models import Character, State
from sheets.vitals.rules import rising


class StateForm(ReasonForm):
    state = forms.ChoiceField(widget=forms.RadioSelect, label="She is")
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, character: Character) -> None:
        super().__init__(data, initial={"state": character.state, "seen": character.state})
        rises = f": she rises {rising(chronicle.book, character.wounds, character.blood)}"
        sleeps = "In torpor: she spends no blood, and her money still settles"
        states = [
            (State.IN_PLAY, "In play" + (rises if character.state == State.TORPOR else "")),
            (State.AWAY, "Away: the night passes her by"),
            (State.TORPOR, chronicle.book.words.put(sleeps)),
        ]
        offer(self, "state", states)
