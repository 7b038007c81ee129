"""One reader's search, as each source receives it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import Case, F, Func, Q, Subquery, TextField, Value, When
from django.db.models.functions import Coalesce, NullIf

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from desk.search.rules import Query


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    about: str = ""
    # The snippet is cut from one of these.
    texts: Sequence[str] = ()


Source = Callable[..., Rows]
# Each number of words has its own SQL, and every connection would hold a plan for each.
MOST_WORDS_PLANNED = 2


class Sought(NamedTuple):
    """What gives one source's query its shape, whatever the words."""

    rows: Source
    given: int
    fields: tuple[str, ...]
    beside: tuple[str, ...]
    order: str
    most: int
    many: bool


@dataclass(frozen=True)
class Seeking:
    me: Member
    query: Query
    most: int

    @cached_property
    def root(self) -> str:
        return self.me.url("home")

    def among(
        self,
        rows: Source,
        *fields: str,
        beside: Sequence[str] = (),
        order: str = "-pk",
        given: Sequence[Any] = (),
        many: bool = False,
    ) -> list[Any]:
        """The rows that have every word in `fields`, which must all be ones that she may read.

        A word may be in a field `beside` them instead, so long as one is not: "Ada Auspex" finds
        a trait, and "Ada" does not find them all. Matches at the start of a word come first, and
        those in the first field before the others.

        `rows` is called with the reader and what is `given`, on the terms of `planned_once`.
        `many` is for rows that grow with the cast, and that an index has in this `order`.
        """
        query = self.query
        ask = _planned if len(query.patterns) <= MOST_WORDS_PLANNED else _written
        words = (query.any_word, f"(^| ){query.patterns[0]}", *query.patterns)
        sought = Sought(rows, len(given), fields, tuple(beside), order, self.most, many)
        return ask(self.me, *given, *words, sought=sought)


def _matching(me: Member, *values: Any, sought: Sought) -> Rows:
    any_word, start, *patterns = values[sought.given :]
    fields, readable = sought.fields, sought.rows(me, *values[: sought.given])
    readable = readable.alias(searched=_Joined(*fields, *sought.beside))
    found = readable.filter(*(Q(searched__regex=each) for each in patterns))
    if sought.beside:
        found = found.alias(its_own=_Joined(*fields)).filter(its_own__regex=any_word)
    leads = Q(**{f"{fields[0]}__regex": start})
    rank = Case(When(leads, then=0), When(searched__regex=start, then=1), default=2)
    if sought.many:
        # As a CASE, or PostgreSQL takes a pattern to match too seldom for stopping early to pay.
        rest = Q(*(Q(searched__regex=each) for each in patterns[1:]))
        best = readable.filter(Case(When(leads & rest, then=True), default=False))
        others = found.alias(place=rank).filter(place__gt=0).order_by(rank, sought.order, "pk")
        ids = _OneThenOther(best.order_by(sought.order, "pk"), others, sought.most)
        found = readable.filter(pk__in=ids)
    ranked: Rows = found.order_by(rank, sought.order, "pk")
    return ranked[: sought.most]


_planned, _written = planned_once(_matching), written_once(_matching)


class _OneThenOther(Func):
    """The ids of so many rows. The other query is not run if the one has enough."""

    template = "(SELECT * FROM %(expressions)s AS other LIMIT %(most)d)"
    arg_joiner = " AS one UNION ALL SELECT * FROM "

    def __init__(self, one: Rows, other: Rows, most: int) -> None:
        super().__init__(*(Subquery(rows.values("pk")[:most]) for rows in (one, other)), most=most)


class _Joined(Func):
    # Django's own Concat nests in pairs, which overflows SQLite's parser at a dozen fields.
    template = "(COALESCE(%(expressions)s, ''))"
    arg_joiner = ", '') || ' ' || COALESCE("
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **more: Any) -> Any:
        template = "CONCAT_WS(' ', %(expressions)s)"
        return self.as_sql(compiler, connection, template=template, arg_joiner=", ")


def name_of(me: Member, path: str) -> Case:
    """A character as this reader knows her: by her true name only if she reads her sheet."""
    public = Coalesce(NullIf(f"{path}__known_as", Value("")), F(f"{path}__name"))
    known = Q(**{f"{path}__player": me})
    if me.is_staff:
        known = Q(**{f"{path}__isnull": False}) & ~Q(**{f"{path}__in": me.shut_out_of})
    return Case(
        When(known & Q(**{f"{path}__withdrawn": False}), then=F(f"{path}__name")),
        When(Q(**{f"{path}__revealed": True}), then=public),
        default=Value(""),
        output_field=TextField(),
    )


def only_if(readable: Q, field: str) -> Case:
    """A field that is blank in the rows where she may not read it."""
    return Case(When(readable, then=F(field)), default=Value(""), output_field=TextField())


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def asking(words: str) -> str:
    """For a row that has no page of its own, and is found on its list."""
    return f"?{urlencode({'q': words})}"
