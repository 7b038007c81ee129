"""Real times, which players read from several time zones."""

from datetime import UTC, datetime, tzinfo

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString

from chronicle import clock
from chronicle.figures import long_date

register = template.Library()


def spoken(when: datetime, zone: tzinfo | None = None) -> str:
    """For text that no script can localise, so it names its zone."""
    local = when.astimezone(zone or timezone.get_current_timezone())
    return f"{local:%A} {long_date(local)} at {local:%H:%M %Z}"


@register.filter
def is_past(when: datetime | None) -> bool:
    return when is not None and when <= clock.now()


@register.simple_tag
def moment(when: datetime | None) -> SafeString:
    """In the chronicle's zone, until `moments.js` puts it in the reader's."""
    if not when:
        return SafeString("")
    exact = f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return SafeString(f'<time datetime="{exact}" data-moment>{spoken(when)}</time>')
