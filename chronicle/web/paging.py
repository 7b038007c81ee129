"""Long lists, a page at a time, without counting them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest

from chronicle.web.forms import tidy

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    # Query strings, or empty where there is no such page.
    earlier: str = ""
    further: str = ""

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)


def number(text: str | None) -> int | None:
    """An id or a page number from a request, if it is one that a database could hold."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else None


def searched(request: HttpRequest) -> str:
    """The words in the search box. PostgreSQL cannot be asked about a NUL."""
    return " ".join(tidy(request.GET.get("q", "")[:200].replace("\0", "")).split()[:8])


def newest_first(request: HttpRequest, rows: QuerySet[Any, Any], *, size: int) -> Page[Any]:
    """Page by id. The rows are models, or tuples that begin with the id."""
    return by_falling_id(request, rows.order_by("-pk"), size=size)


def by_falling_id(request: HttpRequest, rows: QuerySet[Any, Any], *, size: int) -> Page[Any]:
    """As `newest_first`, for rows that the caller has put in that order."""
    before = number(request.GET.get("before"))
    found = list((rows.filter(pk__lt=before) if before else rows)[: size + 1])
    return falling_page(request, found, size=size)


def falling_page(request: HttpRequest, found: Sequence[Any], *, size: int) -> Page[Any]:
    """As `by_falling_id`, for rows already read: from `before`, and one more than will fit."""
    before = number(request.GET.get("before"))
    further = ""
    if len(found) > size:
        last = found[size - 1]
        further = _with(request, "before", last[0] if isinstance(last, tuple) else last.pk)
    return Page(found[:size], _with(request, "before", None) if before else "", further)


def in_order(
    request: HttpRequest, rows: QuerySet[Any, Any] | Sequence[Any], *, size: int
) -> Page[Any]:
    page = number(request.GET.get("page")) or 1
    found = list(rows[(page - 1) * size : page * size + 1])
    return Page(
        found[:size],
        _with(request, "page", page - 1) if page > 1 else "",
        _with(request, "page", page + 1) if len(found) > size else "",
    )


def _with(request: HttpRequest, name: str, value: int | None) -> str:
    query = request.GET.copy()
    query.pop(name, None)
    if value is not None:
        query[name] = str(value)
    return f"?{query.urlencode()}"
