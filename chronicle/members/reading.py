from typing import Any

from django.db.models import BooleanField, Func, OuterRef, QuerySet

from chronicle.members.models import Member, Role


class _Among(Func):
    """Whether an id is in a JSON list. Django's `contains` does not work on SQLite."""

    output_field = BooleanField()
    FORMS = {
        "postgresql": "(to_jsonb({}::bigint) <@ {})",
        "sqlite": "({} IN (SELECT value FROM json_each({})))",
    }

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **more: Any) -> Any:
        (pk, first), (ids, second) = map(compiler.compile, self.get_source_expressions())
        return self.FORMS[connection.vendor].format(pk, ids), [*first, *second]


def storytellers(chronicle_id: int) -> QuerySet[Member]:
    return Member.objects.filter(chronicle_id=chronicle_id, role=Role.STORYTELLER, active=True)


def colleagues_of(member: Member, *about: int | OuterRef | None) -> QuerySet[Member]:
    """The storytellers other than her who are shut out of none of these characters."""
    clear = [~_Among(pk, "shut_characters") for pk in about if pk is not None]
    return storytellers(member.chronicle_id).filter(*clear).exclude(pk=member.pk)


def has_colleague(member: Member, *about: int) -> bool:
    """While one can see her character, she does not rule on that character's affairs."""
    return colleagues_of(member, *about).exists()
