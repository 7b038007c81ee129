"""The cards of districts, fiefs and sites, and their edges."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from chronicle.figures import plain
from chronicle.journal.tracking import Journaled
from chronicle.models import Chronicle, System
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import MoneyField, NameField, ProseField, ReasonForm, SeenField
from downtime.editor import rules
from downtime.holdings.rules import Tier
from downtime.models import District, Fief
from downtime.rounds.rules import Edge

MOST_NIGHTLY = 1_000_000_00


class Prose(ProseField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        # Browsers send CRLF, which would make every untouched text look changed.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Nightly(MoneyField):
    def validate(self, value: Any) -> None:
        super().validate(value)
        if value > MOST_NIGHTLY:
            raise forms.ValidationError("The most that ground can pay is $1,000,000 a night.")


def numbers(label: str, values: Iterable[int] = (), **kwargs: Any) -> forms.TypedChoiceField:
    choices = [(each, str(each)) for each in values]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, **kwargs)


def changes(label: str, most: int, **kwargs: Any) -> forms.TypedChoiceField:
    steps = [(n, plain(n, signed=True) if n else "No change") for n in range(-most, most + 1)]
    return forms.TypedChoiceField(label=label, choices=steps, coerce=int, initial=0, **kwargs)


def offer(field: forms.Field, choices: Iterable[Any]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


def named(names: Iterable[str], current: str | None) -> list[tuple[str, str]]:
    """A name that the rulebook has since dropped stays on the card that has it."""
    every = dict.fromkeys([*names, *([current] if current else [])])
    return [("", "Choose…"), *((name, name) for name in every)]


class CardForm(forms.Form):
    """Its fields are named as the row's are, apart from those in `ASIDE`."""

    ASIDE: ClassVar[tuple[str, ...]] = ("seen", "agreed", "reason")
    HUNTING: ClassVar[tuple[str, ...]] = ()

    name = NameField()
    seen = SeenField()
    agreed = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        chronicle: Chronicle,
        row: Journaled | None,
        start: Mapping[str, Any] | None = None,
        files: Any = None,
    ) -> None:
        super().__init__(None if data is None else data.copy(), files, initial=dict(start or {}))
        if row:
            now = {name: getattr(row, name) for name in self.fields if name in row.tracked}
            self.initial.update(now, seen=now)
        else:
            del self.fields["seen"]
        if System.HUNTING not in chronicle.systems:
            for name in self.HUNTING:
                del self.fields[name]
        self.prepare(chronicle)

    def prepare(self, chronicle: Chronicle) -> None:
        """Fill in the choices that depend on the chronicle."""

    @property
    def card(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in self.ASIDE}

    def has_now_seen(self, now: Mapping[str, Any]) -> None:
        seen = {**self.cleaned_data["seen"], **now}
        self.data["seen"] = self.fields["seen"].prepare_value(seen)  # type: ignore[index]


class DistrictForm(CardForm):
    blurb = Prose(label="Description", rows=3, help_text="Optional. Players read it.")


class FiefForm(CardForm):
    HUNTING = ("hunting_difficulty", "crowds")

    district_id = numbers("District")
    nightly = Nightly(label="Dollars a night", initial=50_00, help_text="Paid to its holder.")
    hunting_difficulty = numbers("Hunting difficulty", range(3, 11), initial=6)
    crowds = forms.BooleanField(
        label="It has crowds, which a Siren needs", required=False, initial=True
    )
    benefit = Prose(label="Standing benefit", help_text="Optional. What holding it does for her.")

    def prepare(self, chronicle: Chronicle) -> None:
        districts = District.standing(chronicle.pk).order_by("name")
        offer(self.fields["district_id"], districts.values_list("pk", "name"))


class SiteForm(CardForm):
    HUNTING = ("hunting", "hunting_tier")
    SECTIONS = (
        ("The place", ("name", "fief_id", "keeper", "line")),
        ("The roll", ("attribute", "ability", "renown", "security")),
        ("What it gives", ("nightly", "regular", "fixture", "uncontested", *HUNTING)),
        ("For staff", ("note", "reason")),
    )

    fief_id = numbers("Fief")
    keeper = NameField(max_length=200, help_text="Who minds the door.")
    line = Prose(label="Description", rows=3, help_text="Optional. Players read it.")
    attribute = forms.ChoiceField()
    ability = forms.ChoiceField()
    renown = numbers("Renown", help_text="With the successes that each tier takes.")
    security = numbers("Security", range(7))
    nightly = Nightly(label="Dollars a night", initial=20_00)
    regular = Prose(label="For a Regular")
    fixture = Prose(label="For a Fixture")
    uncontested = Prose(label="For the Uncontested")
    hunting = changes("Hunting difficulty in its fief", 3)
    hunting_tier = forms.TypedChoiceField(
        label="For anyone who is at least",
        choices=[(tier.value, tier.label) for tier in Tier if tier],
        coerce=int,
        initial=Tier.FIXTURE.value,
    )
    note = Prose(label="Note", rows=3, help_text="Only storytellers and narrators read it.")
    reason = Prose(
        max_length=500,
        help_text="Kept in the journal. Needed only to exceed the limit on Security.",
    )

    def prepare(self, chronicle: Chronicle) -> None:
        book, rounds = chronicle.book, chronicle.book.rounds
        fiefs: dict[str, list[tuple[int, str]]] = {}
        standing = Fief.standing(chronicle.pk).order_by("district__name", "name")
        for district, pk, name in standing.values_list("district__name", "pk", "name"):
            fiefs.setdefault(district, []).append((pk, name))
        offer(self.fields["fief_id"], fiefs.items())
        for field, names in (("attribute", rules.attributes), ("ability", rules.abilities)):
            offer(self.fields[field], named(names(book), self.initial.get(field)))
        offer(
            self.fields["renown"],
            (
                (renown, f"{renown} ({' / '.join(map(str, each.thresholds))})")
                for renown, each in sorted(rounds.renown.items())
            ),
        )
        self.fields["security"].help_text = (
            f"Added to difficulty {rounds.difficulty}. At most {rounds.most_security}, "
            f"or {rounds.most_obscure_security} at Renown 1."
        )
        self.fields[
            "nightly"
        ].help_text = f"All to the Uncontested; a Fixture gets 1/{rounds.fixture_divisor}."

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (title, [self[name] for name in names if name in self.fields])
            for title, names in self.SECTIONS
        ]


class EdgeForm(forms.Form):
    name = forms.ChoiceField()
    rating = numbers("At a rating of at least", range(1, 11))
    dice = changes("Dice", 5, help_text="More is easier.")
    difficulty = changes("Difficulty", 5, help_text="Less is easier.")
    why = NameField(
        label="Why",
        max_length=120,
        help_text="Shown beside the roll: “The barman knows your sire”.",
    )

    def __init__(
        self, data: QueryDict | None, book: Rulebook, when: str, edge: Edge | None
    ) -> None:
        super().__init__(data, initial={n: getattr(edge, n) for n in self.base_fields if edge})
        self.when = when
        if label := rules.KINDS[when][1]:
            self.fields["name"].label = book.words.put(label)
            hers = edge.name if edge else None
            offer(self.fields["name"], named(rules.edge_names(book, when), hers))
        else:
            del self.fields["name"]
        if when not in rules.RATED:
            del self.fields["rating"]

    @property
    def edge(self) -> Edge:
        return Edge(when=self.when, **self.cleaned_data)  # type: ignore[arg-type]


class AgreeForm(forms.Form):
    agreed = forms.CharField(widget=forms.HiddenInput, required=False)


class RetireForm(ReasonForm, AgreeForm):
    pass
