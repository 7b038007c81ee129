"""One form for the whole of Session's End."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from chronicle.dice.throws import Throw
from chronicle.figures import plain
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.forms import NameField, offer, tidy
from chronicle.web.paging import number
from desk.closing import cells, reading, rules
from desk.closing.hall import Hall, Row
from desk.closing.reading import Sin
from desk.closing.services import ACCEPT, CALL, LEAVE, TEST, Grant, Paper, Terms
from desk.games.models import Game, Stage
from salon.status.rules import is_named
from salon.status.rulings import Ruling
from sheets.beast.models import Stage as SinStage
from sheets.characters.reading import characters_for
from sheets.experience.forms import XpField
from sheets.experience.services import LARGEST_AWARD
from sheets.models import Character
from sheets.roster.naming import called

GRANTS = 4
GRANT_PARTS = {
    "to": "Who gained it",
    "name": "Trait",
    "by": "Given by",
    "right": "As",
    "why": "Why",
}


def _moves(sin: Sin) -> list[tuple[str, str]]:
    leave = (LEAVE, "Leave it for now")
    if sin.spared:
        return [(TEST, "Note it, with no test"), leave]
    if sin.trial.stage == SinStage.LOST:
        return [leave, (ACCEPT, "Accept the loss")]
    found = [(TEST, "Throw for her now" if sin.thrown else "Roll for her now")]
    if sin.trial.stage == SinStage.WAITING and sin.trial.character.player_id:
        found.append((CALL, "Call her to test on her phone"))
    if sin.thrown:
        real = ((Throw.WIN, "won"), (Throw.TIE, "tied"), (Throw.LOSS, "lost"))
        found += [(throw.value, f"She {word} a real throw") for throw, word in real]
    return [*found, leave]


class ClosingForm(forms.Form):
    closings = forms.IntegerField(widget=forms.HiddenInput, label="The page")
    attendance = XpField(label="XP for attending", min_value=0, max_value=LARGEST_AWARD)
    category = forms.ChoiceField(label="Extra XP counts as")
    return_loans = forms.BooleanField(label="Return it to its lenders", required=False)
    restore_traits = forms.BooleanField(label="Restore them", required=False)

    def __init__(self, data: QueryDict | None, me: Member, game: Game) -> None:
        book, first = me.chronicle.book, game.stage == Stage.OPEN
        initial = {"closings": game.closings, "attendance": plain(reading.usual_award(game))}
        # A late addition must not end what has been lent or spent since.
        super().__init__(data, initial=initial | {"return_loans": first, "restore_traits": first})
        self.me, self.hall, self.sins = me, Hall(me, game), reading.sins_for(me)
        self.named = is_named(book)
        kinds = book.experience.categories
        extra = [each for each in kinds if each != book.games.attendance_category] or list(kinds)
        offer(self, "category", ((each, each) for each in extra))
        self.uses_xp = book.karma.uses_xp
        if not self.uses_xp:
            del self.fields["attendance"], self.fields["category"]
        # A full hall has hundreds of boxes, so only a line with something typed in it gets fields.
        typed = {name.partition("-")[0] for name, value in self.data.items() if value}
        self.search = tidy(self.data.get("find", "")[:200])
        # Enter presses Find from any box, so only a new search goes back to the first page.
        page = number(self.data.get("page")) if self.search == self.data.get("found") else 1
        self.leaf = self.hall.leaf(self.search, page or 1)
        # A line with something in it is on every page, so that turning one loses nothing.
        written = {pk for pk in self.hall.names if str(pk) in typed}
        self._rows = self.hall.rows({*self.leaf.ids, *written})
        self._written = [row for row in self._rows if row.character.pk in written]
        for row in self._written:
            self._add_row(row)
        for sin in self.sins:
            moves, now = _moves(sin), first and sin.trial.character_id in self.hall.names
            self.fields[f"sin-{sin.trial.pk}"] = forms.ChoiceField(
                label=f"{sin.trial.character}: {sin.trial}",
                choices=moves,
                # One noted after the page was drawn waits.
                required=False,
                initial=moves[0][0] if now else LEAVE,
                error_messages={"invalid_choice": "This sin has moved on. Choose again."},
            )
        for place in range(GRANTS):
            if f"grant{place}" in typed:
                self._add_grant(place)

    def _add_grant(self, place: int) -> None:
        for part, label in GRANT_PARTS.items():
            self.fields[f"grant{place}-{part}"] = NameField(
                label=f"Status {place + 1}, {label.lower()}",
                required=False,
                max_length=300 if part == "why" else 60 if part == "name" else 80,
            )

    def _earns(self, row: Row) -> bool:
        return self.uses_xp and not row.character.visiting

    def _add_row(self, row: Row) -> None:
        her, fields = row.character, self.fields
        for name, label in rules.FIGURES.items():
            fields[f"{her.pk}-{name}"] = forms.IntegerField(
                label=f"{her}, {label}", required=False, min_value=0, max_value=1000
            )
        if self._earns(row):
            fields[f"{her.pk}-extra"] = XpField(
                label=f"{her}, extra XP", required=False, min_value=0, max_value=LARGEST_AWARD
            )
            why = NameField(label=f"{her}, what for", required=False, max_length=200)
            fields[f"{her.pk}-why"] = why

    def clean(self) -> dict[str, Any]:
        limits = reading.limits_of(self.me.chronicle.book, self._written)
        for row in self._written:
            pk, paper = row.character.pk, self._paper(row)
            for name, fault in rules.faults(limits[pk], row.figures, paper.figures).items():
                self.add_error(f"{pk}-{name}", fault)
            if paper.why and not paper.extra and f"{pk}-extra" not in self.errors:
                self.add_error(f"{pk}-extra", "Say how much she earns, or clear the reason.")
        self._name_the_missing()
        self.grants = [grant for place in range(GRANTS) if (grant := self._grant(place))]
        return self.cleaned_data

    def _name_the_missing(self) -> None:
        """What was typed for someone who has since left the grid must not vanish unsaid."""
        typed: dict[int, list[str]] = defaultdict(list)
        for name, value in self.data.items():
            pk, _, column = name.partition("-")
            if value and column and name not in self.fields and (whose := number(pk)):
                typed[whose].append(f"{column} {value}"[:60])
        for her in characters_for(self.me).filter(pk__in=typed):
            self.add_error(
                None,
                f"{her} is no longer checked in or in play, so this is left out: "
                f"{', '.join(typed[her.pk])}. Preview again to go on without it.",
            )

    def _paper(self, row: Row) -> Paper:
        def said(name: str) -> Any:
            return self.cleaned_data.get(f"{row.character.pk}-{name}")

        figures = {name: said(name) for name in rules.FIGURES if said(name) is not None}
        return Paper(figures, said("extra") or Decimal(0), said("why") or "")

    def _grant(self, place: int) -> Grant | None:
        said = {part: self.cleaned_data.get(f"grant{place}-{part}", "") for part in GRANT_PARTS}
        if not any(said.values()):
            return None
        for part, missing in (("to", "Say who gained it."), ("why", "Say why.")):
            if not said[part]:
                self.add_error(f"grant{place}-{part}", missing)
        to, by = (self._called(f"grant{place}-{part}", said[part]) for part in ("to", "by"))
        return Grant(to, said["name"], Ruling(said["why"], by, said["right"])) if to else None

    def _called(self, field: str, name: str) -> Character | None:
        try:
            return called(self.me, name) if name else None
        except Refusal as refusal:
            self.add_error(field, str(refusal))
            return None

    @property
    def terms(self) -> Terms:
        said = self.cleaned_data
        return Terms(
            closings=said["closings"],
            attendance=said.get("attendance", Decimal(0)),
            papers={row.character.pk: self._paper(row) for row in self._written},
            sins={sin.trial.pk: said[f"sin-{sin.trial.pk}"] for sin in self.sins},
            category=said.get("category", ""),
            grants=self.grants,
            return_loans=said["return_loans"],
            restore_traits=said["restore_traits"],
        )

    def _cell(self, name: str, label: str, whose: str, **looks: Any) -> str:
        if name not in self.fields:
            return cells.cell(name, label, whose, "", faulty=False, **looks)
        value, faulty = self.data.get(name, ""), name in self.errors
        return cells.cell(name, label, whose, value, faulty=faulty, **looks)

    def grid(self) -> SafeString:
        return self._lines(row for row in self._rows if row.character.pk in self.leaf.ids)

    def typed_elsewhere(self) -> SafeString:
        return self._lines(row for row in self._written if row.character.pk not in self.leaf.ids)

    def _lines(self, rows: Iterable[Row]) -> SafeString:
        put, lines = self.me.chronicle.book.words.put, []
        labels = {key: put(label) for key, label in rules.FIGURES.items()}
        for row in rows:
            pk, whose = row.character.pk, row.character.name
            boxes = [
                self._cell(f"{pk}-{key}", labels[key], whose, now=now, mode="numeric")
                for key, now in row.figures.items()
            ]
            if self._earns(row):
                boxes.append(self._cell(f"{pk}-extra", "Extra XP", whose, mode="decimal"))
                boxes.append(self._cell(f"{pk}-why", "What for", whose, kind="why"))
            lines.append(cells.paper(whose, (row.player, row.note), boxes))
        return SafeString("".join(lines))

    def grant_rows(self) -> Iterator[SafeString]:
        named = {"suggest": self.me.url("suggest")}
        looks = {
            "to": named,
            "name": {"options": "honours"},
            "by": named,
            "right": {"options": "offices"},
            "why": {"kind": "why"},
        }
        for place in range(GRANTS):
            boxes = (
                self._cell(f"grant{place}-{part}", label, f"Status {place + 1}", **looks[part])
                for part, label in GRANT_PARTS.items()
            )
            yield SafeString("".join(boxes))

    def has_grants(self) -> bool:
        return any(self.data.get(name) for name in self.fields if name.startswith("grant"))

    def sin_rows(self) -> Iterator[tuple[Sin, SafeString]]:
        for sin in self.sins:
            name = f"sin-{sin.trial.pk}"
            chosen = self.data.get(name, LEAVE) if self.is_bound else self.fields[name].initial
            select = cells.choice(name, _moves(sin), chosen, faulty=name in self.errors)
            yield sin, SafeString(select)
