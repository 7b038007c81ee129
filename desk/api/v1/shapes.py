"""What every subject's requests and replies are made of."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from chronicle import figures
from chronicle.dice import rules as dice
from chronicle.models import Member
from chronicle.web.forms import tidy
from desk.api.problems import invalid
from salon.boons.seeing import knows
from sheets.models import Character
from sheets.roster.naming import name_for

Item = TypeVar("Item")


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("Text cannot hold a NUL character")
    return text.strip()


def _said(text: str) -> str:
    if not text:
        raise ValueError("This cannot be blank")
    return text


def _written_out(day: Any) -> Any:
    # A number would be read as seconds since 1970.
    if not isinstance(day, str) or day.count("-") != 2:
        raise ValueError("Write the date as year-month-day, such as 1994-03-01")
    return day


Name = Annotated[str, Field(max_length=60), AfterValidator(_storable), AfterValidator(tidy)]
Search = Annotated[str, Field(max_length=200), AfterValidator(_storable), AfterValidator(tidy)]
Remark = Annotated[str, Field(max_length=500), AfterValidator(_storable)]
Reason = Annotated[Remark, AfterValidator(_said)]
StaffNote = Annotated[str, Field(max_length=2000), AfterValidator(_storable)]
Id = Annotated[int, Field(ge=1, le=2**53)]
# In a body, where `true` must not pass for character 1.
Ref = Annotated[int, Field(ge=1, le=2**53, strict=True)]
Day = Annotated[
    date, Field(ge=date(100, 1, 1), le=date(8999, 12, 31)), BeforeValidator(_written_out)
]
Faces = Annotated[
    list[Annotated[int, Field(ge=1, le=10, strict=True)]],
    Field(max_length=100, description="Real dice, which a storyteller or narrator may enter."),
]
Terms = Annotated[
    Name | None, Field(description="From the preview. If they have changed, nothing is rolled.")
]
Xp = Annotated[str, Field(description="XP, exactly, with two places.", examples=["2.50"])]


def xp(amount: Decimal | int) -> str:
    return f"{amount:.2f}"


def one_of(field: str, value: str, offered: Iterable[str]) -> str:
    """`value` as the chronicle spells it."""
    offered = list(offered)
    for each in offered:
        if each.casefold() == value.casefold():
            return each
    choices = ", ".join(filter(None, offered))
    raise invalid(**{field: f"Choose from: {choices}." if choices else "None is on offer."})


class Body(BaseModel):
    # A misspelt field must not be taken for one left out.
    model_config = ConfigDict(extra="forbid")


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    cursor: str | None = Field(
        None, pattern=r"^[0-9]{1,16}$", description="The `next_cursor` of the page before."
    )

    def of(
        self, rows: QuerySet[Any, Any], *, newest_first: bool = False
    ) -> tuple[list[Any], str | None]:
        """One page by id, and its cursor. Rows are models, or tuples that begin with the id."""
        if self.cursor:
            rows = rows.filter(**{"pk__lt" if newest_first else "pk__gt": int(self.cursor)})
        found = list(rows.order_by("-pk" if newest_first else "pk")[: self.limit + 1])
        return self._cut(found, lambda row: row[0] if isinstance(row, tuple) else row.pk)

    def among(
        self, rows: Iterable[Item], key: Callable[[Item], int], *, newest_first: bool = False
    ) -> tuple[list[Item], str | None]:
        """The same, for rows that their subject reads all at once."""
        sign = -1 if newest_first else 1
        if self.cursor:
            rows = [row for row in rows if sign * key(row) > sign * int(self.cursor)]
        return self._cut(sorted(rows, key=key, reverse=newest_first), key)

    def _cut(self, rows: list[Item], key: Callable[[Item], int]) -> tuple[list[Item], str | None]:
        more = len(rows) > self.limit
        return rows[: self.limit], str(key(rows[self.limit - 1])) if more else None


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = Field(description="Null on the last page.")

    @classmethod
    def of(cls, found: tuple[list[Any], str | None], show: Callable[[Any], Item]) -> Self:
        return cls(items=[show(row) for row in found[0]], next_cursor=found[1])


class Someone(BaseModel):
    """A character, by the name that the reader knows her by."""

    id: int | None = Field(description="Null if she is not revealed to the reader.")
    name: str


def someone(reader: Member, character: Character) -> Someone:
    known = knows(reader, character)
    return Someone(id=character.pk if known else None, name=name_for(reader, character))


class Part(BaseModel):
    label: str
    amount: int


class Sum(BaseModel):
    """A figure, and the terms that make it."""

    total: int
    parts: list[Part]


def summed(parts: Sequence[figures.Part]) -> Sum:
    terms = [Part(label=part.label, amount=part.amount) for part in parts]
    return Sum(total=figures.total(parts), parts=terms)


class Odds(BaseModel):
    """Chances from 0 to 1. The first three add up to 1."""

    success: float
    failure: float
    botch: float
    exactly: list[float] = Field(description="Of one success, of two, and so on.")


def odds(chances: dice.Odds) -> Odds:
    return Odds(
        success=float(chances.success),
        failure=float(chances.failure),
        botch=float(chances.botch),
        exactly=[float(each) for each in chances.exactly],
    )


class Preview(BaseModel):
    dice: Sum
    difficulty: Sum
    odds: Odds | None = Field(description="Null while there is an obstacle.")
    obstacle: str | None = Field(description="Why it cannot be rolled now.")
    terms: str = Field(description="Send this back to roll only on these terms.")


class Cast(BaseModel):
    id: int
    character_id: int
    night: date
    dice: Sum
    difficulty: Sum
    faces: list[int]
    outcome: str = Field(description="In words.")
    successes: int | None = Field(description="Null for a throw of the hand.")
    botch: bool


def cast(row: Any) -> dict[str, Any]:
    """The fields of `Cast`, from a roll, a round or a hunt."""
    # The outcome is what is stored: "3 successes", "Failure", "Botch", or a throw's result.
    count = row.outcome.partition(" ")[0]
    missed = 0 if row.outcome in ("Failure", "Botch") else None
    return {
        "id": row.pk,
        "character_id": row.character_id,
        "night": row.night,
        "dice": summed(row.dice_parts),
        "difficulty": summed(row.difficulty_parts),
        "faces": row.faces,
        "outcome": row.outcome,
        "successes": int(count) if count.isdigit() else missed,
        "botch": row.outcome == "Botch",
    }
