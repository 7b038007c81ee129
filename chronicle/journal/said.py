from typing import Any, Literal

from django.db.models import Func, TextField


class Said(Func):
    """A text in a line's detail. On SQLite, Django's `KT` reads each line's twice.

    A migration names this class and an index holds its SQL, so neither can change.
    """

    template = "(%(expressions)s ->> '%(key)s')"

    def __init__(self, key: Literal["earned_on", "category"]) -> None:
        super().__init__("detail", key=key, output_field=TextField())

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        return self.as_sql(
            compiler, connection, template="JSON_EXTRACT(%(expressions)s, '$.%(key)s')"
        )


class Occasion(Func):
    """The day on which XP was earned, then its category. As with `Said`, it cannot change."""

    template, arg_joiner = "(%(expressions)s)", " || "

    def __init__(self) -> None:
        super().__init__(Said("earned_on"), Said("category"), output_field=TextField())
