"""The QR code that a player shows at the door."""

from django.http import HttpRequest

from chronicle.models import Member
from chronicle.web.codes import Code, code_for


def door_path(reader: Member, member_id: int) -> str:
    """It holds no secret, since only staff can open it, and it serves for every game."""
    return f"{reader.url('home')}games/door/{member_id}/"


def pass_of(request: HttpRequest, me: Member) -> Code:
    return code_for(request, door_path(me, me.pk), "Your pass for the door")
