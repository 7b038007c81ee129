"""What a view returns to open a stream."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from chronicle.models import Member
from chronicle.push import events
from chronicle.push.channel import HANDOVER
from chronicle.push.listener import Opening


def stream(
    request: HttpRequest, me: Member, *, audiences: Sequence[str], version: int, html: str
) -> HttpResponse:
    """Send `html` now, then each later update's part for the first of `audiences` that has one.

    `html` must be at least as new as `version`, so read the version first or both together.
    """
    # Through the scope rather than a header, so that none of it can reach the client.
    handover = getattr(request, "scope", {}).get(HANDOVER)
    if handover is not None:
        handover.opening = Opening(me.pk, tuple(audiences), version, html)
    return HttpResponse(
        events.snapshot(html),
        content_type=events.MEDIA_TYPE,
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )
