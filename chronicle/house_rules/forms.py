"""Forms built from the rulebook's schema, so that a new setting needs no form of its own."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from chronicle.house_rules.outline import ABSENT, Node, alternatives, bare, in_words
from chronicle.house_rules.services import BadValue, complaint
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.forms import NameField, ProseField, ReasonForm, SeenField, tidy

MOST_ROWS = 300
LARGEST = 10**9


class SettingField(forms.CharField):
    """Typed as text, and checked by the schema itself."""

    def __init__(self, node: Node, among: Sequence[str] = ()) -> None:
        self.node, self.choices, self.among = node, _choices(node), among
        self.is_list = get_origin(node.kind) is tuple
        self.of_words = self.is_list and bare(get_args(node.kind)[0]) is not int
        super().__init__(
            label=node.title, required=False, max_length=20_000, help_text=_help(node, self)
        )
        if self.choices:
            self.widget = forms.Select(choices=self.choices)
        elif among:
            ticks = [(name, name) for name in among]
            self.widget = forms.CheckboxSelectMultiple({"class": "in-a-row"}, ticks)
        elif self.of_words:
            self.widget = forms.Textarea({"rows": min(len(node.value or ()) + 2, 12)})
        elif isinstance(node.value, str) and len(node.value) > 60:
            self.widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list) and not self.among:
            return ("\n" if self.of_words else ", ").join(map(str, value))
        return json.dumps(value) if isinstance(value, bool) else value

    def clean(self, value: Any) -> Any:
        text = super().clean("\n".join(value) if self.among else value)
        typed: Any = tidy(text)
        if self.of_words:
            typed = [tidy(line) for line in text.splitlines() if line.strip()]
        elif self.is_list:
            if re.search(r"\d,\d{3}\b", text):
                raise forms.ValidationError(
                    "Put a space after each comma, and write 1200 without one."
                )
            typed = text.replace("−", "-").replace(",", " ").split()
        elif self.node.kind is not str:
            typed = typed.replace("−", "-")
        if typed == "" and type(None) in alternatives(self.node.annotation):
            typed = None
        if self.is_list and len(typed) > MOST_ROWS:
            raise forms.ValidationError(f"A list holds at most {MOST_ROWS} entries.")
        return checked(self.node.annotation, typed)


def checked(annotation: Any, typed: Any) -> Any:
    adapter: TypeAdapter[Any] = TypeAdapter(annotation)
    try:
        value = adapter.dump_python(adapter.validate_python(typed), mode="json")
    except ValidationError as error:
        raise forms.ValidationError(complaint(error)) from None
    if any(
        isinstance(n, int) and abs(n) > LARGEST
        for n in (value if isinstance(value, list) else [value])
    ):
        raise forms.ValidationError(f"The most is {LARGEST:,}.")
    return value


def _choices(node: Node) -> list[tuple[str, str]]:
    kinds = [kind for kind in alternatives(node.annotation) if kind is not type(None)]
    blank = [("", "—")] if len(kinds) < len(alternatives(node.annotation)) else []
    if kinds == [bool]:
        return [*blank, ("true", "Yes"), ("false", "No")]
    literals = [kind for kind in kinds if get_origin(kind) is Literal]
    words = [(str(each), in_words(each)) for kind in literals for each in get_args(kind)]
    if literals == kinds:
        return blank + words
    if words and node.kind is int:
        # A limit: a small number, or a column of the generation table.
        return blank + words + [(str(number), str(number)) for number in range(1, 31)]
    return []


def _help(node: Node, field: SettingField) -> str:
    said = [node.help]
    if field.is_list and not field.among:
        said.append("One on each line." if field.of_words else "With commas between them.")
    if node.changed and node.shipped is not ABSENT and not field.of_words:
        whose = "Nightledger's default" if node.ours else "The book's value"
        said.append(f"{whose} is {in_words(node.shipped)}.")
    elif node.ours and not node.changed:
        said.append("This is Nightledger's default.")
    return " ".join(filter(None, said))


class RuleForm(ReasonForm):
    """The plain settings of one table or row."""

    seen = SeenField()

    def __init__(
        self,
        data: QueryDict | None,
        node: Node,
        book: Rulebook | None = None,
        *,
        shown: Node | None = None,
    ) -> None:
        super().__init__(data, initial={"seen": {"value": node.value}})
        self.node, self.shown = node, shown or node
        self.settings = {f"s{place}": each for place, each in enumerate(self.shown.values)}
        for name, each in self.settings.items():
            self.fields[name] = SettingField(
                each, book.names_for(each.among) if book and each.among else ()
            )
            self.initial[name] = each.value
        self.order_fields(list(self.settings))

    def typed(self) -> Any:
        if self.shown.shape == "value":
            return self.cleaned_data["s0"]
        values = {each.path[-1]: self.cleaned_data[name] for name, each in self.settings.items()}
        return {**self.shown.value, **values}

    def wanted(self) -> Any:
        return self.typed()

    def blame(self, bad: BadValue) -> None:
        """Show a refusal at the field that it names, or else at the first that was changed."""
        named = [n for n, each in self.settings.items() if each.path == bad.at[: len(each.path)]]
        moved = [n for n, each in self.settings.items() if self.cleaned_data.get(n) != each.value]
        if culprits := named or moved:
            self.add_error(culprits[0], str(bad))


class NewRowForm(RuleForm):
    """A row that the book does not have, such as a clan."""

    def __init__(self, data: QueryDict | None, node: Node, book: Rulebook | None = None) -> None:
        key = str(len(node.value)) if node.shape == "list" else "Value"
        probe = node.row(key, {})
        if probe.shape == "table":
            fields = probe.kind.model_fields
            usual = {
                name: TypeAdapter(field.annotation).dump_python(field.default, mode="json")
                for name, field in fields.items()
                if not field.is_required() and field.default_factory is None
            }
            # Wiring that she cannot see follows the last row.
            last = node.children[-1].value if node.children else {}
            hidden = fields.keys() - {child.path[-1] for child in probe.children}
            start: Any = {**{name: last[name] for name in hidden if name in last}, **usual}
        else:
            start = {"rows": {}, "list": [], "value": None}[probe.shape]
        super().__init__(
            data, node, book, shown=replace(probe, value=start, shipped=ABSENT, ours=False)
        )
        if node.shape == "list":
            most = len(node.value) + 1
            self.fields["key"] = forms.IntegerField(
                label="Its place in the list", min_value=1, max_value=most, initial=most
            )
        elif node.several:
            self.fields["key"] = ProseField(
                label="Names", max_length=20_000, rows=6, help_text="One on each line."
            )
        else:
            self.fields["key"] = NameField(label="Name", max_length=80)
        self.order_fields(["key"])

    def clean_key(self) -> Any:
        key = self.cleaned_data["key"]
        if len(self.node.value) >= MOST_ROWS:
            raise forms.ValidationError(f"A table holds at most {MOST_ROWS} rows.")
        if self.node.shape == "list":
            return key
        lines = [tidy(line) for line in key.splitlines() if line.strip()]
        if len(self.node.value) + len(lines) > MOST_ROWS:
            raise forms.ValidationError(f"A table holds at most {MOST_ROWS} rows.")
        names = [str(checked(get_args(self.node.kind)[0], line)) for line in lines]
        known = {each.casefold() for each in self.node.value}
        for place, name in enumerate(names):
            if name.casefold() in known:
                raise forms.ValidationError(f"There is already a row for {name}.")
            if name.casefold() in (each.casefold() for each in names[:place]):
                raise forms.ValidationError(f"{name} is listed twice.")
        return names

    def wanted(self) -> Any:
        key, rows = self.cleaned_data["key"], self.node.value
        if self.node.shape == "list":
            return [*rows[: key - 1], self.typed(), *rows[key - 1 :]]
        return {**rows, **{name: self.typed() for name in key}}


class UndoForm(ReasonForm):
    seen = SeenField()


class ArticleForm(ReasonForm):
    title = NameField(max_length=120)
    text = ProseField(
        max_length=50_000,
        rows=16,
        help_text="Markdown: # headings, **bold**, lists, links and tables. All members read it.",
    )


class RevisionForm(ArticleForm):
    seen = SeenField()
