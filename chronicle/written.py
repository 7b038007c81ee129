"""Lists of rows whose SQL is written once, for pages that ask a score of small queries.

Only the SQL is kept, never an answer. See `chronicle.prepared` for why.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from datetime import date, datetime
from functools import lru_cache, wraps
from operator import itemgetter
from typing import Any, NamedTuple, ParamSpec

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models

from chronicle.models import Chronicle, Member
from chronicle.prepared import Blank, Ids, Plan, Rows, Statement, keeps_plans

Asked = ParamSpec("Asked")
# A datetime is a date too, so it comes first.
KINDS = (
    (int, models.BigIntegerField),
    (datetime, models.DateTimeField),
    (date, models.DateField),
    (str, models.TextField),
)
MOST_KEPT = 1024


def written_once(build: Callable[Asked, Rows]) -> Callable[Asked, list[Any]]:
    """Call `build` once, with blanks, and afterwards only fill them in.

    Positional arguments become blanks: stored ids, strings, dates, lists of ids, and a member. It
    may only hand them to filters, a list to an `__in` that is not negated, and must read nothing
    else that varies, such as the clock. Keyword arguments come as they are, and each different
    set of them has its own SQL.
    """
    return _once(build, always_plan=False)


def planned_once(build: Callable[Asked, Rows]) -> Callable[Asked, list[Any]]:
    """As `written_once`, and PostgreSQL keeps one plan for every value.

    For a query that is best read one way whatever it is asked, such as by a list of ids. A list
    must be of ids, and strings come in a tuple. Each connection holds the plan of each SQL.
    """
    return _once(build, always_plan=True)


def _once(build: Callable[Asked, Rows], *, always_plan: bool) -> Callable[Asked, list[Any]]:
    @wraps(build)
    def rows(*args: Asked.args, **named: Asked.kwargs) -> list[Any]:
        if any(map(_is_shut_out, args)) or any(map(_is_too_large, args)):
            return list(build(*args, **named))
        vendor = connections[DEFAULT_DB_ALIAS].vendor
        # Unasked, only a query of a member alone: the best plan for dates depends on them.
        hers = len(args) == 1 and not named and isinstance(args[0], Member)
        plan = (always_plan or hers) and keeps_plans()
        shape: dict[str, Any] = named
        return _write(build, vendor, plan, tuple(map(_sort_of, args)), **shape).read(args)

    return rows


def _is_shut_out(value: object) -> bool:
    """Her queries take a shape of their own, and some depend on what the database holds."""
    return isinstance(value, Member) and bool(value.shut_characters or value.shut_plots)


def _is_too_large(value: object) -> bool:
    """An address can hold any number. Django knows that no row has it, where SQLite would fail."""
    return isinstance(value, int) and abs(value) > models.BigIntegerField.MAX_BIGINT


class _Standing(NamedTuple):
    """All that the shape of a member's query may depend on."""

    role: str
    rulebook: str
    house_rules: str
    systems: tuple[str, ...]


def _sort_of(value: object) -> Any:
    if isinstance(value, Member):
        hers = value.chronicle
        changes = json.dumps(hers.house_rules)
        return _Standing(value.role, hers.rulebook, changes, tuple(hers.systems))
    if isinstance(value, list):
        return list
    if isinstance(value, tuple):
        return tuple
    for kind, field in KINDS:
        if isinstance(value, kind):
            return field
    raise TypeError(f"A written query cannot take {value!r}.")


class _AnyChronicle(Blank):
    """Has no attribute but these, so a query that reads another fails at once."""

    def __init__(self, place: int, standing: _Standing) -> None:
        super().__init__(lambda args: args[place].chronicle_id, models.BigIntegerField())
        alike = Chronicle(
            rulebook=standing.rulebook,
            house_rules=json.loads(standing.house_rules),
            systems=list(standing.systems),
        )
        self.pk = Blank(self.read, self.output_field)
        self.book, self.systems, self.has_holdings = alike.book, alike.systems, alike.has_holdings


class _AnyMember(Blank):
    """Anyone of this standing who is shut out of nothing. Likewise, she has nothing else."""

    shut_characters = shut_plots = shut_out_of = ()
    sift, readable = Member.sift, Member.readable

    def __init__(self, place: int, standing: _Standing) -> None:
        super().__init__(lambda args: args[place].pk, models.BigIntegerField())
        alike = Member(role=standing.role)
        self.pk = Blank(self.read, self.output_field)
        self.chronicle = _AnyChronicle(place, standing)
        self.chronicle_id = self.chronicle.pk
        self.role, self.is_staff = alike.role, alike.is_staff
        self.runs_scenes, self.is_storyteller = alike.runs_scenes, alike.is_storyteller


def _blank(place: int, sort: Any) -> Blank:
    if isinstance(sort, _Standing):
        return _AnyMember(place, sort)
    if sort is list:
        return Ids(itemgetter(place), models.BigIntegerField())
    if sort is tuple:
        return Ids(itemgetter(place), models.TextField())
    return Blank(itemgetter(place), sort())


@lru_cache(maxsize=MOST_KEPT)
def _write(
    build: Callable[..., Rows], vendor: str, plan: bool, sorts: tuple[Any, ...], /, **named: Any
) -> "_Written":
    """It is given nothing but what it is kept under, so it cannot hold one reader's values."""
    blanks = (_blank(place, sort) for place, sort in enumerate(sorts))
    return _Written(build(*blanks, **named), plan=plan)


class _Written:
    def __init__(self, rows: Rows, *, plan: bool) -> None:
        self._rows = rows
        self._compiler = rows.all().query.get_compiler(DEFAULT_DB_ALIAS)
        self._statement: Statement | Plan | None = None
        with suppress(EmptyResultSet):
            statement = Statement(*self._compiler.as_sql())
            self._statement = Plan(statement) if plan else statement

    def read(self, args: Sequence[Any]) -> list[Any]:
        if not self._statement:
            return []
        filled = self._statement.filled_for(args)
        # Django still runs it and builds the rows, with a compiler that has its answer ready.
        compiler: Any = copy(self._compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: filled
        rows: Any = self._rows.all()
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)
