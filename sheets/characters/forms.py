from decimal import Decimal
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.http import QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from chronicle.models import Chronicle, Member
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import MoneyField, NameField, ReasonForm, SeenField, Suggest, offer
from sheets.characters import players
from sheets.characters.reading import named
from sheets.characters.services import DETAILS, Version
from sheets.experience.forms import XpField
from sheets.models import Character, Coterie, Creature
from sheets.traits.forms import TraitRows

# The details that go with each subject that a rulebook may do without.
DETAILS_OF = {
    "generation": ("generation", "sire"),
    "predator_type": ("predator_type",),
    "beast": ("path",),
    "clans": ("v5_weakness",),
    "archetypes": ("nature", "demeanor"),
}


class CharacterField(NameField):
    """A character picked by name, with suggestions fetched as she types."""

    def __init__(self, reader: Member, **kwargs: Any) -> None:
        widget = Suggest()
        widget.attrs["data-suggest"] = reverse("suggest", args=[reader.chronicle.slug])
        super().__init__(widget=widget, **kwargs)
        self.reader = reader

    def clean(self, value: Any) -> Character | None:
        name = super().clean(value)
        character = named(self.reader, name) if name else None
        if name and not character:
            raise forms.ValidationError(f"No one character is called “{name}”. Pick from the list.")
        return character


class LongSelect(forms.Select):
    """Django makes a dict and a list for each option, which tells with hundreds of them."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = "" if value is None else str(value)
        options = "".join(
            f'<option value="{escape(str(key))}"{" selected" if str(key) == chosen else ""}>'
            f"{escape(str(label))}</option>"
            for key, label in self.choices
        )
        opening = flatatt(self.build_attrs(self.attrs, attrs) | {"name": name})
        return SafeString(f"<select{opening}>{options}</select>")


class SheetForm(ReasonForm):
    name = NameField()
    player_id = NameField(
        label="Player",
        max_length=240,
        required=False,
        help_text="Leave empty for a storyteller character.",
    )
    kind = forms.ChoiceField(choices=Creature.choices)
    clan = NameField(label="True clan", max_length=40, required=False)
    generation = forms.IntegerField(min_value=3, max_value=16, required=False)
    coterie_id = forms.TypedChoiceField(
        label="Coterie", widget=LongSelect, coerce=int, empty_value=None, required=False
    )
    sire = NameField(required=False)
    concept = NameField(max_length=120, required=False)
    nature = NameField(max_length=40, required=False)
    demeanor = NameField(max_length=40, required=False)
    predator_type = NameField(max_length=40, required=False)
    path = NameField(max_length=60, required=False, help_text="Leave empty for Humanity.")
    v5_weakness = forms.BooleanField(label="Her clan weakness takes its V5 form", required=False)
    settles = forms.BooleanField(
        label="Settle her each night even without a player", required=False
    )
    visiting = forms.BooleanField(
        label="Visiting from another game: she takes no seats and no XP", required=False
    )
    known_as = NameField(required=False, help_text="Leave empty if she goes by her own name.")
    pronouns = NameField(max_length=30, required=False)
    claimed_clan = NameField(max_length=40, required=False)
    revealed = forms.BooleanField(label="Revealed: she is on the players' roster", required=False)
    acknowledged = forms.BooleanField(label="Acknowledged by the court", required=False)
    override = forms.BooleanField(
        label="Override the rules",
        required=False,
        help_text="Needed only past a limit. The journal marks it.",
    )

    PRIVATE = (
        *("name", "player_id", "kind", "clan", "generation", "coterie_id"),
        *("concept", "nature", "demeanor", "sire", "predator_type", "path"),
        *("v5_weakness", "settles", "visiting"),
    )
    PUBLIC = ("known_as", "pronouns", "claimed_clan", "revealed", "acknowledged")
    with_status = True

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, start: Version) -> None:
        self.chronicle, self.kept = chronicle, start.details.get("player_id")
        player = players.label_of(chronicle, self.kept)
        super().__init__(data, initial={**start.details, "player_id": player})
        self.book = chronicle.book
        self.traits = TraitRows(chronicle, start.traits, data, with_status=self.with_status)
        self.fields["player_id"].widget = Suggest()
        suggestions = reverse("suggest_player", args=[chronicle.slug])
        self.fields["player_id"].widget.attrs["data-suggest"] = suggestions
        for name in ("clan", "claimed_clan"):
            self.fields[name].widget = Suggest(lambda: self.book.clan_names)
        self.fields["predator_type"].widget = Suggest(lambda: self.book.characters.predator_types)
        coteries = Coterie.rows_of(chronicle.pk).order_by("name").values_list("pk", "name")
        offer(self, "coterie_id", [("", "None"), *coteries])
        self._fit_to(self.book)

    def _fit_to(self, book: Rulebook) -> None:
        for subject, details in DETAILS_OF.items():
            for name in () if getattr(book.has, subject) else details:
                del self.fields[name]
        for name in () if book.karma.uses_xp else ("xp", "xp_price"):
            self.fields.pop(name, None)
        if not book.karma.uses_xp:
            self.fields["visiting"].label = "Visiting from another game: she takes no seats"
        self.fields["clan"].label = f"True {book.words.clan}"
        self.fields["claimed_clan"].label = f"Claimed {book.words.clan}"
        offer(self, "kind", [(kind, capfirst(word)) for kind, word in book.words.kinds.items()])

    def private_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.PRIVATE if name in self.fields]

    def public_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.PUBLIC if name in self.fields]

    def closing_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in DETAILS]

    def clean_player_id(self) -> int | None:
        if not (typed := self.cleaned_data["player_id"]):
            return None
        if member := players.player_called(self.chronicle, typed, self.kept):
            return member.pk
        raise forms.ValidationError("No member has that name. Pick from the list.")

    def clean(self) -> None:
        cleaned = self.cleaned_data
        spellings = {clan.casefold(): clan for clan in self.book.clan_names}
        for name in ("clan", "claimed_clan"):
            if name in cleaned:
                cleaned[name] = spellings.get(cleaned[name].casefold(), cleaned[name])
        if cleaned.get("kind") != Creature.VAMPIRE:
            cleaned["generation"] = None
        elif "generation" in cleaned and not cleaned["generation"]:
            self.add_error("generation", "A vampire needs a generation.")
        for error in self.traits.errors:
            self.add_error(None, error)

    def version(self) -> Version:
        details = {name: self.cleaned_data[name] for name in DETAILS if name in self.fields}
        return Version(details, self.traits.ratings)


class NewSheetForm(SheetForm):
    xp = XpField(label="Opening XP", required=False, min_value=Decimal(0), max_value=9999)
    purse = MoneyField(label="Opening purse, in dollars", required=False)

    def __init__(self, data: QueryDict | None, chronicle: Chronicle) -> None:
        book = chronicle.book
        details = {
            "kind": next(iter(book.words.kinds)),
            "generation": book.characters.usual_generation,
            "revealed": True,
            "reason": "A new character",
        }
        traits = {(g.key, name): g.start for g in book.groups if g.fixed for name in g.names}
        super().__init__(data, chronicle, Version(details, traits))
        self.order_fields(["xp", "purse"])
        if not chronicle.has_holdings:
            del self.fields["purse"]


class EditSheetForm(SheetForm):
    xp_price = XpField(
        label="XP she pays for this", required=False, min_value=Decimal(0), max_value=9999
    )
    seen = SeenField()
    # Once she is in play these change in the Salon, which records by whom and by what right.
    acknowledged = None  # type: ignore[assignment]
    with_status = False

    def __init__(self, data: QueryDict | None, chronicle: Chronicle, start: Version) -> None:
        super().__init__(data, chronicle, start)
        self.initial["seen"] = _pack(Version(start.details, self.traits.shown(start.traits)))
        self.order_fields(["xp_price"])

    def seen_version(self) -> Version:
        packed = self.cleaned_data["seen"]
        return Version(packed["details"], {(g, name): dots for g, name, dots in packed["traits"]})

    def catch_up(self, now: Version) -> None:
        """She has now been told of these values, so saving again may replace them."""
        seen = self.seen_version()
        caught_up = Version({**seen.details, **now.details}, {**seen.traits, **now.traits})
        data = QueryDict(mutable=True)
        data.update(self.data)
        data["seen"] = self.fields["seen"].prepare_value(_pack(caught_up))
        self.data = data


def _pack(version: Version) -> dict[str, Any]:
    traits = [[*key, dots] for key, dots in version.traits.items()]
    return {"details": dict(version.details), "traits": traits}
