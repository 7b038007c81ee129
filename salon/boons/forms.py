from django import forms
from django.http import QueryDict

from chronicle.figures import counted
from chronicle.models import Member
from chronicle.web.forms import ProseField, ReasonForm
from salon.boons import rules
from salon.boons.acts import ACTS
from salon.boons.judging import Amendment
from salon.boons.models import STAGES, Boon
from salon.boons.recording import Debt
from salon.boons.rules import Move, Side, Stage
from salon.boons.wording import capital
from sheets.items.forms import CharacterField
from sheets.models import Character


def _ranks(me: Member) -> dict[str, str]:
    book = me.chronicle.book.boons
    return {
        rank: f"{capital(rank)}, worth {counted(rules.worth(book, rank), 'Trait')}"
        for rank in rules.ranks(book)
    }


def _terms() -> ProseField:
    return ProseField(
        max_length=rules.LONGEST_TERMS,
        label="What it is for",
        help_text="Whoever can see the boon reads this.",
    )


class RecordForm(forms.Form):
    """A storyteller names both sides. Anyone else speaks for one of her own characters."""

    rank = forms.ChoiceField()
    terms = _terms()
    kept = forms.ChoiceField(
        label="Who knows of it",
        widget=forms.RadioSelect,
        initial="register",
        choices=[
            ("register", "On the Harpy's register, for the whole court"),
            ("private", "Private to its two sides and staff"),
        ],
    )

    def __init__(self, data: QueryDict | None, me: Member, own: list[Character]) -> None:
        super().__init__(data)
        self.own = {str(character.pk): character for character in own}
        self.fields["rank"] = forms.ChoiceField(
            widget=forms.RadioSelect, choices=list(_ranks(me).items())
        )
        first: dict[str, forms.Field] = {}
        if me.is_storyteller:
            first["debtor"] = CharacterField(me, label="Who owes it")
            first["creditor"] = CharacterField(me, label="To whom")
            self.fields["regardless"] = ProseField(
                required=False,
                max_length=500,
                label="Reason for the override",
                help_text="With a reason here it is owed at once, without any player's word.",
            )
        else:
            if len(own) > 1:
                first["own"] = forms.ChoiceField(
                    label="Your character", choices=[(each.pk, each.name) for each in own]
                )
            her = own[0].name if len(own) == 1 else "She"
            first["side"] = forms.ChoiceField(
                label="Which way it runs",
                widget=forms.RadioSelect,
                choices=[(Side.DEBTOR, f"{her} owes it"), (Side.CREDITOR, f"{her} is owed it")],
            )
            first["other"] = CharacterField(
                me, label="The other side", help_text="It is not a boon until she confirms it."
            )
        self.fields = first | self.fields

    @property
    def debt(self) -> Debt:
        typed = self.cleaned_data
        if "side" in typed:
            both = self.own[typed.get("own") or min(self.own)], typed["other"]
            debtor, creditor = both if typed["side"] == Side.DEBTOR else both[::-1]
        else:
            debtor, creditor = typed["debtor"], typed["creditor"]
        return Debt(debtor, creditor, typed["rank"], typed["terms"], typed["kept"] == "register")


class StepForm(forms.Form):
    """The page draws `seen` itself, so that a refused form carries the step now shown."""

    seen = forms.IntegerField(min_value=0, max_value=10**15, widget=forms.HiddenInput)


class MoveForm(StepForm):
    def __init__(self, data: QueryDict | None, me: Member, move: Move) -> None:
        super().__init__(data)
        if move == Move.TRANSFER:
            self.fields["to"] = CharacterField(me, label="Transfer it to")
        needed = move in rules.NEED_WORDS
        self.fields["words"] = ProseField(
            required=needed,
            max_length=500,
            label=ACTS[move].asks,
            help_text=("" if needed else "Optional. ")
            + "Its debtor, its holders and staff read this, and the Harpy if it is registered.",
        )


class RulingForm(StepForm):
    ruling = forms.ChoiceField(
        label="The boon is",
        widget=forms.RadioSelect,
        choices=[
            (Stage.OWED.value, "Still owed, and not broken"),
            (Stage.REPAID.value, "Repaid"),
            (Stage.BROKEN.value, "Broken"),
            (Stage.VOID.value, "Void: nothing is owed"),
        ],
    )
    words = ProseField(max_length=500, label="Your reasons", help_text="Both sides read them.")


class AmendForm(StepForm, ReasonForm):
    def __init__(self, data: QueryDict | None, me: Member, boon: Boon) -> None:
        super().__init__(data, initial=Amendment.of(boon)._asdict() | {"creditor": ""})
        self.boon = boon
        ranks = _ranks(me)
        ranks.setdefault(boon.rank, capital(boon.rank))
        stages = [each for each in STAGES.items() if each[0] in (boon.stage, *rules.AGREED)]
        terms = _terms()
        terms.required = False
        self.fields = {
            "stage": forms.ChoiceField(choices=stages),
            "rank": forms.ChoiceField(choices=list(ranks.items())),
            "creditor": CharacterField(
                me,
                required=False,
                label="Pass it to",
                help_text="Optional. A new creditor, such as an heir.",
            ),
            "terms": terms,
            "registered": forms.BooleanField(required=False, label="It is on the register"),
            "punished": forms.BooleanField(required=False, label="Its breaking has been punished"),
            **self.fields,
        }

    @property
    def wanted(self) -> Amendment:
        typed = {field: self.cleaned_data[field] for field in Amendment._fields}
        return Amendment(**typed | {"creditor": typed["creditor"] or self.boon.creditor})
