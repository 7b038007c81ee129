from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict

from chronicle.models import Chronicle, Member
from chronicle.refusal import Refusal
from chronicle.web.forms import ProseField, tidy
from chronicle.web.paging import number
from downtime.filed import choices
from downtime.filed.drafts import LISTS, TEXTS, Pen, Place, Typed
from downtime.filed.models import ActionKind
from downtime.filed.services import About, Plan
from sheets.items.reading import tools_of
from sheets.models import Character
from sheets.rolls.forms import RollForm
from sheets.rolls.reading import standing_of
from sheets.roster.naming import called

MOST_WORDS, MOST_BRINGS, MOST_NAMES = 6000, 1000, 12
# A draft holds far more than can be filed, so that she can paste first and cut afterwards.
MOST_KEPT = 100_000


def typed_in(data: QueryDict) -> Typed:
    """The form as it stands, valid or not."""

    def storable(text: str) -> str:
        return text.replace("\0", "").replace("\r\n", "\n")

    texts = {name: storable(data.get(name, "")) for name in TEXTS}
    lists = {name: [tidy(storable(each)) for each in data.getlist(name)] for name in LISTS}
    return texts | {name: list(dict.fromkeys(filter(None, each))) for name, each in lists.items()}


def check_size(typed: Typed) -> None:
    if sum(len("".join(each)) for each in typed.values()) > MOST_KEPT:
        raise Refusal(f"A draft holds at most {MOST_KEPT:,} characters. Shorten it.")


def pen_in(data: QueryDict) -> Pen:
    writer = data.get("writer", "")
    return Pen(
        number(data.get("version")) or 0,
        writer if writer.isascii() and writer.isalnum() and len(writer) <= 40 else "",
        min(number(data.get("stroke")) or 0, 10**9),
    )


class Names(forms.Field):
    """Several boxes or ticks of one name. The page draws them."""

    widget = forms.SelectMultiple

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def to_python(self, value: Any) -> list[str]:
        if any("\0" in each for each in value or ()):
            raise forms.ValidationError("Null characters are not allowed.")
        return list(dict.fromkeys(filter(None, map(tidy, value or ()))))


class PassageField(ProseField):
    """Browsers differ in how they send a line break, and the text is compared with what is kept."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        # A browser would cut a long paste short without a word.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ActionForm(forms.Form):
    use_required_attribute = False

    kind = forms.ChoiceField(
        label="Kind of action",
        choices=ActionKind.choices,
        widget=forms.RadioSelect({"class": "kinds"}),
        error_messages={"required": "Choose one."},
    )
    words = PassageField(
        label="What she does",
        max_length=MOST_WORDS,
        rows=9,
        help_text="What she wants, how she goes about it, and how far she will go.",
        error_messages={"required": "Say it in your own words."},
    )
    brought = Names("From her sheet")
    brings = PassageField(
        label="Anything else she brings",
        max_length=MOST_BRINGS,
        required=False,
        help_text="Such as money, a favour owed, or something that she knows.",
    )
    who = Names("Characters")
    where = Names("Sites")
    spheres = Names("Spheres")
    regardless = ProseField(
        label="Reason to file it regardless",
        max_length=500,
        required=False,
        help_text="Late, or beyond her allowance. The journal marks it as an override.",
    )

    def __init__(self, data: QueryDict | None, me: Member, place: Place, typed: Typed) -> None:
        super().__init__(data, initial=typed)
        self.me, self.typed = me, typed
        self.things = choices.things_of(me.chronicle, place.character)
        self.sites = choices.sites_in(me.chronicle)
        self.all_spheres = choices.spheres_in(me.chronicle)
        # What an action already names stays valid, whatever has become of it since.
        self.had = place.filing.brought if place.filing else []
        self.named = [
            About(each.called, each.character_id, each.site_id, each.sphere)
            for each in (place.filing.about.all() if place.filing else ())
        ]

    @property
    def on_sheet(self) -> set[str]:
        return {label for labels in self.things.values() for label in labels}

    @property
    def shelves(self) -> list[tuple[str, list[str]]]:
        on_sheet = self.on_sheet
        gone = [each for each in self.typed["brought"] if each not in on_sheet]
        return [*self.things.items(), *([("No longer on her sheet", gone)] if gone else [])]

    def clean_brought(self) -> list[str]:
        known = {tidy(label) for label in (*self.on_sheet, *self.had)}
        for label in self.cleaned_data["brought"]:
            if label not in known:
                raise forms.ValidationError(f"{label[:80]} is not on her sheet now. Untick it.")
        return list(self.cleaned_data["brought"])

    def clean_who(self) -> list[About]:
        return self._found("who", "character_id", lambda name: About.of(called(self.me, name)))

    def clean_where(self) -> list[About]:
        sites = {site.name.casefold(): About.of(site) for site in self.sites}
        return self._found("where", "site_id", _among(sites, "site"))

    def clean_spheres(self) -> list[About]:
        spheres = {name.casefold(): About.of(name) for name in self.all_spheres}
        return self._found("spheres", "sphere", _among(spheres, "sphere"))

    def _found(self, field: str, sort: str, find: Callable[[str], About]) -> list[About]:
        if len(self.cleaned_data[field]) > MOST_NAMES:
            raise forms.ValidationError(f"Name at most {MOST_NAMES}.")
        found = []
        for name in self.cleaned_data[field]:
            kept = [each for each in self.named if each.called == name and getattr(each, sort)]
            try:
                found += kept or [find(name[:100])]
            except Refusal as unknown:
                raise forms.ValidationError(str(unknown)) from None
        return found

    @property
    def plan(self) -> Plan:
        said = self.cleaned_data
        concerns = [*said["who"], *said["where"], *said["spheres"]]
        return Plan(said["kind"], said["words"], said["brings"], said["brought"], concerns)


def _among(known: dict[str, About], noun: str) -> Callable[[str], About]:
    def find(name: str) -> About:
        if name.casefold() not in known:
            raise Refusal(f"No {noun} is called “{name}”. Choose a name from the list.")
        return known[name.casefold()]

    return find


class SayForm(forms.Form):
    words = ProseField(rows=3, error_messages={"required": "Write something first."})

    def __init__(self, data: QueryDict | None, label: str) -> None:
        super().__init__(data)
        self.fields["words"].label = label


class CalledRollForm(RollForm):
    """Staff chose the pool and the difficulty. What is left is hers."""

    HERS = ("specialty", "tool", "willpower")

    def __init__(
        self, data: QueryDict | None, query: QueryDict, chronicle: Chronicle, character: Character
    ) -> None:
        self.her, self.tools = standing_of(chronicle, character), tuple(tools_of(character))
        super().__init__(data, query, chronicle.book, self.her, self.tools)
        for name in {*self.ASKED, "purpose"} - {*self.HERS}:
            del self.fields[name]

    @property
    def choices(self) -> dict[str, Any]:
        return {name: getattr(self.ask, name) for name in self.HERS}
