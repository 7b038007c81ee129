"""What the header and the navigation need."""

import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString

from chronicle.figures import long_date
from chronicle.models import Member
from chronicle.notices.services import notices_for
from chronicle.templatetags.ledger import icon


def frame(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"demo": settings.DEMO}
    if me := getattr(request, "member", None):
        root = me.url("home")
        context |= {
            "me": me,
            "chronicle": me.chronicle,
            "root": root,
            "tonight": f"{me.chronicle.night:%A} {long_date(me.chronicle.night)}",
            "places": _places(me, root, getattr(request, "place", request.path.removeprefix(root))),
            "unread": notices_for(me).filter(read=False).count(),
        }
    return context


def _places(me: Member, root: str, here: str) -> SafeString:
    places = [("", "Home", "home")]
    places += [] if me.is_staff else [("sheet/", "Sheet", "sheet")]
    places += [("characters/", "Characters", "people")]
    places += [("rounds/", "Downtime", "pin")] if me.chronicle.has_holdings else []
    places += [("nights/", "Nights", "moon")]
    places += [("queue/", "Queue", "tray")] if me.is_storyteller else []
    places += [("audit/", "Audit", "ledger")] if me.is_staff else []
    current = here.partition("/")[0] + "/" if here else ""
    # The only characters whose inner pages a player can open are her own.
    if not me.is_staff and re.match(r"characters/\d+/.", here):
        current = "sheet/"
    return SafeString(
        "".join(
            f'<a href="{root}{path}"{" aria-current=true" if path == current else ""}>'
            f"{icon(drawing)}{label}</a>"
            for path, label, drawing in places
        )
    )
