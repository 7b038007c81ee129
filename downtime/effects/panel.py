"""What `downtime/effects/panel.html` needs, for any staff page that includes it."""

from typing import Any

from chronicle.models import Member
from downtime.effects.forms import offered
from downtime.effects.reading import effects_of, kept_from
from downtime.effects.services import obstacle
from downtime.filed.models import Filing


def context(member: Member, filing: Filing) -> dict[str, Any]:
    """Everything is under one name, so that it cannot collide with the page's own."""
    why_not, kept = obstacle(member, filing), bool(kept_from(member, filing.period, [filing]))
    panel = {
        "filing": filing,
        "effects": [] if kept else effects_of(filing.pk),
        "kept": kept,
        "url": member.url("effects", filing.pk),
        "obstacle": why_not,
        "sorts": [] if why_not else [each.sort for each in offered(member.chronicle).values()],
    }
    return {"effects_panel": panel}
