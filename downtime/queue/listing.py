"""The list beside the open action."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString

from chronicle.models import Member
from downtime.queue.rows import Row


@dataclass(frozen=True)
class Listing:
    """Built as strings, for speed, and not until the page has made its other rows."""

    reader: Member
    rows: Sequence[Row]
    here: int
    query: str

    def html(self) -> SafeString:
        queue, runs = self.reader.url("action_queue"), list[str]()
        for group, members in groupby(self.rows, lambda row: row.group):
            items, heading = [self._item(row, queue) for row in members], ""
            if group:
                some = f", {len(items)} listed here" if len(items) < len(group.actions) else ""
                count = f"<small>· {len(group.actions)} collide{some}</small>"
                heading = f"<h3>{escape(group.name)} {count}</h3>"
            elif runs:
                heading = "<h3>The rest</h3>"
            runs.append(f"{heading}\n<ol>{''.join(items)}</ol>")
        return SafeString("\n".join(runs))

    def _item(self, row: Row, queue: str) -> str:
        current = ' aria-current="true"' if row.pk == self.here else ""
        whose = "Yours" if row.assignee == self.reader else str(row.assignee or "")
        about = " · ".join(filter(None, (whose, row.kind_label, row.gist)))
        return (
            f'<li><a href="{queue}{row.pk}/{escape(self.query)}"{current}><b>{escape(row.name)}</b>'
            f"{row.badge}<small>{escape(about)}</small></a></li>"
        )
