"""One small form for each sort of effect."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from chronicle.figures import dollars, long_date
from chronicle.models import Chronicle, Member
from chronicle.web.forms import DayField, MoneyField, NameField, ProseField, Suggest
from downtime.effects.models import Effect, Sort
from downtime.effects.services import usual_category
from salon.rumours.forms import GONE, LONGEST
from salon.rumours.reading import Earshot, Preview
from salon.rumours.rules import Aim
from salon.status.forms import HEARD, trait_name
from sheets.blood.ghouls import ON_HER_LIST
from sheets.blood.models import Ghoul
from sheets.experience.forms import XpField
from sheets.experience.services import LARGEST_AWARD, today
from sheets.items.forms import CharacterField
from sheets.items.reading import wares_for
from sheets.models import Character, Trait
from sheets.purchases.rules import is_earned, is_generation
from sheets.roster.ticking import Ticks, ticks
from sheets.seats.reading import in_use
from sheets.seats.rules import GROUP as INFLUENCE

BACKGROUNDS = "backgrounds"
SECRET = "Optional. A plot secret: only storytellers and narrators read it."


def _override(*, required: bool) -> NameField:
    return NameField(
        label="Reason to override",
        required=required,
        max_length=500,
        help_text="Kept in the journal, for staff and auditors.",
    )


class EffectForm(forms.Form):
    sort: ClassVar[Sort]
    hint = ""
    # Its field is drawn only once a rule has been named.
    override = _override(required=False)

    def __init__(self, data: QueryDict | None, me: Member, her: Character) -> None:
        # Prefixed, since the answer's own form shares the page.
        super().__init__(data, prefix="effect")
        self.me, self.her = me, her
        self.prepare(me.chronicle)
        first = "override" if self.is_bound else self.asked()[0].name
        self.fields[first].widget.attrs["autofocus"] = True

    def prepare(self, chronicle: Chronicle) -> None:
        raise NotImplementedError

    def terms(self) -> dict[str, Any]:
        raise NotImplementedError

    def effect(self) -> Effect:
        return Effect(sort=self.sort.value, **self.terms())

    def asked(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name not in ("override", "named")]


class XpForm(EffectForm):
    sort = Sort.XP

    def prepare(self, chronicle: Chronicle) -> None:
        self.fields["xp"] = XpField(label="XP", min_value=Decimal("0.01"), max_value=LARGEST_AWARD)
        self.fields["heading"] = forms.ChoiceField(
            label="Category",
            choices=[(name, name) for name in chronicle.book.experience.categories],
            initial=usual_category(chronicle),
        )
        self.fields["earned_on"] = DayField(label="Earned on", initial=today(chronicle))

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("xp", "heading", "earned_on")}


class MoneyForm(EffectForm):
    sort = Sort.MONEY

    def prepare(self, chronicle: Chronicle) -> None:
        self.hint = f"{self.her} has {dollars(self.her.purse)}."
        self.fields["cents"] = MoneyField(label="Dollars")
        ways = [("given", "Given to her"), ("taken", "Taken from her")]
        self.fields["way"] = forms.ChoiceField(label="Which way", choices=ways)

    def terms(self) -> dict[str, Any]:
        sign = -1 if self.cleaned_data["way"] == "taken" else 1
        return {"cents": sign * self.cleaned_data["cents"]}


class BackgroundForm(EffectForm):
    sort = Sort.BACKGROUND
    hint = "A hollow dot, which counts once she pays its XP."

    def prepare(self, chronicle: Chronicle) -> None:
        book, keys = chronicle.book, earned_groups(chronicle)
        if not book.karma.uses_xp:
            self.hint = "A hollow dot, which counts once she pays its tokens."
        self.groups = {
            name.casefold(): key for key in reversed(keys) for name in book.group[key].names
        }
        names = [name for key in keys for name in book.group[key].names if not is_generation(name)]
        label = "Background or sphere" if INFLUENCE in keys else "Background"
        self.fields["name"] = NameField(label=label, widget=Suggest(lambda: names))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        hers = Trait.objects.filter(character=self.her, group__in=earned_groups(self.me.chronicle))
        self.groups |= {each.name.casefold(): each.group for each in hers}
        if not self.me.chronicle.book.group[BACKGROUNDS].names:
            self.groups.setdefault(name.casefold(), BACKGROUNDS)
        if name.casefold() not in self.groups:
            raise forms.ValidationError(f"Neither the rulebook nor her sheet has “{name}”.")
        return name

    def terms(self) -> dict[str, Any]:
        name = self.cleaned_data["name"]
        return {"heading": self.groups[name.casefold()], "name": name}


class StatusForm(EffectForm):
    sort = Sort.STATUS

    def prepare(self, chronicle: Chronicle) -> None:
        self.fields |= trait_name(chronicle.book)
        self.fields["text"] = NameField(label="Why", max_length=500, help_text=HEARD)
        self.fields["granted_by"] = CharacterField(
            self.me, label="Granted by", required=False, help_text="Empty: the storytellers' word."
        )
        offices = Suggest(lambda: chronicle.book.offices.titles)
        self.fields["heading"] = NameField(label="By right of", required=False, widget=offices)

    def terms(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "override"}


class ItemForm(EffectForm):
    sort = Sort.ITEM
    hint = "A name from the catalogue brings its figures. Any other makes a card of your own."

    def prepare(self, chronicle: Chronicle) -> None:
        names = wares_for(self.me).order_by("name").values_list("name", flat=True)
        self.fields["name"] = NameField(label="Item", widget=Suggest(lambda: names))
        self.fields["text"] = ProseField(label="On the card", required=False)
        self.fields["secret"] = ProseField(label="Staff's note", required=False, help_text=SECRET)

    def terms(self) -> dict[str, Any]:
        card = {name: self.cleaned_data[name] for name in ("name", "text", "secret")}
        ware = wares_for(self.me).filter(name__iexact=card["name"]).first()
        return card | ({"ware": ware, "name": ware.name} if ware else {})


class RumourForm(EffectForm):
    sort = Sort.RUMOUR

    def prepare(self, chronicle: Chronicle) -> None:
        self.earshot = shot = Earshot(chronicle, self.me.shut_out_of)
        self.crowds: dict[str, dict[str, Any]] = {
            "her": {},
            "everyone": {"everyone": True},
            "named": {},
            **{f"clan:{name}": {"clans": (name,)} for name in shot.clans},
            **{f"coterie:{pk}": {"coteries": (pk,)} for pk in shot.coteries},
            **{f"sphere:{name}": {"sphere": name} for name in shot.spheres},
        }
        groups = (
            (chronicle.book.words.put("A clan"), [(f"clan:{name}", name) for name in shot.clans]),
            ("A coterie", [(f"coterie:{pk}", name) for pk, name in shot.coteries.items()]),
            ("Holders of a sphere", [(f"sphere:{name}", name) for name in shot.spheres]),
        )
        plain = [("her", self.her.name), ("everyone", "Everyone"), ("named", "Only those named")]
        self.fields["text"] = ProseField(label="What is said", max_length=LONGEST)
        self.fields["secret"] = ProseField(
            label="The truth of it", required=False, help_text=SECRET
        )
        self.fields["crowd"] = forms.ChoiceField(
            label="Who hears it",
            choices=[*plain, *(group for group in groups if group[1])],
            error_messages=GONE,
        )
        if shot.spheres:
            self.fields["level"] = forms.IntegerField(
                label="From level", required=False, min_value=1, max_value=99
            )
        self.fields["named"] = forms.TypedMultipleChoiceField(
            label="Also, by name",
            coerce=int,
            required=False,
            choices=lambda: shot.seen.values_list("pk", "name"),
            error_messages=GONE,
        )
        # The page draws this itself, from the hearers that it shows.
        self.fields["seal"] = forms.CharField(required=False, widget=forms.HiddenInput)

    def names(self, words: str) -> Ticks:
        field = self["named"]
        return ticks(self.earshot.seen, field.value() or (), words, field=field.html_name)

    def aim(self) -> Aim:
        crowd = self.cleaned_data["crowd"]
        named = {*self.cleaned_data["named"], *([self.her.pk] if crowd == "her" else ())}
        level = self.cleaned_data.get("level") or 1
        return Aim(characters=tuple(sorted(named)), level=level, **self.crowds[crowd])

    def preview(self) -> Preview | None:
        if not self.is_bound:
            return self.earshot.preview(Aim(characters=(self.her.pk,)))
        if any(name in self.errors for name in ("crowd", "level", "named")):
            return None
        return self.earshot.preview(self.aim())

    def terms(self) -> dict[str, Any]:
        words = {name: self.cleaned_data[name] for name in ("text", "secret")}
        return words | {"aimed": asdict(self.aim())}


class HoldForm(EffectForm):
    sort = Sort.HOLD

    def prepare(self, chronicle: Chronicle) -> None:
        kept = Ghoul.objects.filter(domitor=self.her, state__in=ON_HER_LIST, sheet=None)
        self.ghouls = {each.pk: each for each in kept.order_by("due", "pk")}
        cost = chronicle.book.blood.ghouls.blood
        self.hint = (
            f"It takes {cost} of her blood at release, and she has {self.her.blood} now."
            if self.ghouls
            else f"{self.her} holds nobody by vitae. A salary or a Discipline needs no renewal, "
            "and a ghoul with a sheet must accept the blood herself."
        )
        self.fields["ghoul"] = forms.TypedChoiceField(
            label="Whom",
            coerce=int,
            choices=[(pk, f"{it}, due {long_date(it.due)}") for pk, it in self.ghouls.items()],
            error_messages={"invalid_choice": "That is no longer her ghoul."},
        )

    def terms(self) -> dict[str, Any]:
        return {"ghoul": self.ghouls[self.cleaned_data["ghoul"]]}


class RemovalForm(forms.Form):
    effect = forms.IntegerField(min_value=1, max_value=10**15)


class OverruleForm(forms.Form):
    reason = _override(required=True)


def earned_groups(chronicle: Chronicle) -> list[str]:
    keys = (BACKGROUNDS, INFLUENCE) if in_use(chronicle) else (BACKGROUNDS,)
    return [key for key in keys if is_earned(chronicle.book, key)]


def offered(chronicle: Chronicle) -> dict[str, type[EffectForm]]:
    """The sorts that this chronicle's systems and house rules leave room for."""
    left_out = {MoneyForm: not chronicle.has_holdings, BackgroundForm: not earned_groups(chronicle)}
    left_out[XpForm] = not chronicle.book.karma.uses_xp
    left_out[HoldForm] = not chronicle.book.has.vitae
    every = (XpForm, MoneyForm, BackgroundForm, StatusForm, ItemForm, RumourForm, HoldForm)
    return {each.sort.value: each for each in every if not left_out.get(each)}
