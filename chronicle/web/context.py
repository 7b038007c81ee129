"""What the header and the navigation need."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from chronicle.figures import long_date
from chronicle.notices.services import unread_count
from chronicle.web.navigation import places, sections


def frame(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"demo": settings.DEMO, "discord_sign_in": settings.DISCORD_SIGN_IN}
    if me := getattr(request, "member", None):
        root = me.url("home")
        here = getattr(request, "place", request.path.removeprefix(root))
        context |= {
            "me": me,
            "chronicle": me.chronicle,
            "words": me.chronicle.book.words,
            "root": root,
            "tonight": f"{me.chronicle.night:%A} {long_date(me.chronicle.night)}",
            "places": places(me, root, here),
            "sections_here": sections(me, root, here),
            "unread": unread_count(me),
        }
    return context
