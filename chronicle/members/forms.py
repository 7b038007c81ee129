from django import forms

from chronicle.members.models import REMOVED
from chronicle.models import Role
from chronicle.web.forms import NameField, SeenField

ROLES = [
    (Role.PLAYER, "Player: sees and plays her own characters"),
    (Role.NARRATOR, "Narrator: reads every sheet and runs scenes, but awards nothing"),
    (Role.AUDITOR, "Auditor: reads everything but plot secrets, and changes nothing"),
    (Role.STORYTELLER, "Storyteller: runs the chronicle"),
]


class InviteForm(forms.Form):
    role = forms.ChoiceField(label="Joins as", choices=Role.choices)
    days = forms.TypedChoiceField(
        label="Works for",
        choices=[(1, "A day"), (7, "A week"), (30, "A month")],
        coerce=int,
        initial=7,
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=[*ROLES, (REMOVED, "Removed: has no access, and the journal still names her")],
        widget=forms.RadioSelect,
    )
    reason = NameField(max_length=500, required=False, help_text="Optional. Kept in the journal.")
    seen = SeenField()
