"""One reader's search, as each source receives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Case, Expression, F, Func, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Coalesce, NullIf

from chronicle.models import Member
from desk.search.rules import Query
from sheets.characters.reading import characters_for


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    about: str = ""
    # The snippet is cut from one of these.
    texts: Sequence[str] = ()


@dataclass(frozen=True)
class Seeking:
    me: Member
    query: Query
    most: int

    @cached_property
    def root(self) -> str:
        return self.me.url("home")

    def among(
        self, rows: QuerySet[Any, Any], *fields: str, beside: Sequence[str] = (), order: str = "-pk"
    ) -> list[Any]:
        """The rows that have every word in `fields`, which must all be ones that she may read.

        A word may be in a field `beside` them instead, so long as one is not: "Ada Auspex" finds
        a trait, and "Ada" does not find them all. Matches at the start of a word come first, and
        those in the first field before the others.
        """
        query, found = self.query, rows.alias(searched=_joined(*fields, *beside))
        found = found.filter(*(Q(searched__regex=each) for each in query.patterns))
        if beside:
            found = found.alias(its_own=_joined(*fields)).filter(its_own__regex=query.any_word)
        first, lead = query.patterns[0], f"{fields[0]}__regex"
        rank = Case(
            When(Q(**{lead: f"(^| ){first}"}), then=0),
            When(searched__regex=f"(^| ){first}", then=1),
            default=2,
        )
        return list(found.order_by(rank, order, "pk")[: self.most])

    def name_of(self, path: str) -> Case:
        """A character as this reader knows her: by her true name only if she reads her sheet."""
        public = Coalesce(NullIf(f"{path}__known_as", Value("")), F(f"{path}__name"))
        return Case(
            When(Q(**{f"{path}__in": characters_for(self.me)}), then=F(f"{path}__name")),
            When(Q(**{f"{path}__revealed": True}), then=public),
            default=Value(""),
            output_field=TextField(),
        )


def _joined(*fields: str) -> Expression:
    # Django's own Concat nests in pairs, which overflows SQLite's parser at a dozen fields.
    return Func(
        *fields,
        template="(COALESCE(%(expressions)s, ''))",
        arg_joiner=", '') || ' ' || COALESCE(",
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
