"""From a posted form to the service that it asks for."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from django.http import QueryDict

from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.forms import tidy
from chronicle.web.paging import number
from combat.dice.rules.readying import Arm
from combat.fights import services, undoing
from combat.fights.armoury import armoury
from combat.fights.engines import engine_of
from combat.fights.models import Fight
from combat.tracker.rules.play import Stale
from combat.tracker.rules.roster import MOST_FIGHTERS
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.models import Character
from sheets.roster.naming import called

LISTS = ("allies", "others", "fighters", "effects")
# A database stores neither a NUL nor half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def fields_of(posted: QueryDict) -> dict[str, Any]:
    """A button can send one value, so it sends its fields together, as `with`."""
    fields: dict[str, Any] = posted.dict()
    fields |= {name: posted.getlist(name) for name in LISTS if name in posted}
    return fields | dict(parse_qsl(posted.get("with", "")[:2000]))


def obey(member: Member, fight: Fight, fields: Mapping[str, Any]) -> None:
    listed = (value if isinstance(value, list) else [value] for value in fields.values())
    if any(UNSTORABLE.search(str(each)) for values in listed for each in values):
        raise Refusal("That holds a character that cannot be stored. Type it again.")
    do = fields.get("do")
    if do == "Undo":
        step, latest = number(fields.get("step")), number(fields.get("latest"))
        if not (step and latest):
            raise Stale
        undoing.undo(member, fight, step=step, latest=latest)
    elif do == "Enter":
        services.enter(member, fight, _named(member, fields), hidden=bool(fields.get("hidden")))
    elif do == "Arm" and member.chronicle.book.combat:
        if not (gear := armoury(member.chronicle).get(fields.get("name", ""))):
            raise Refusal("The catalogue has no such thing. Choose another.")
        named = [str(each)[:80] for each in fields.get("fighters", [])][:MOST_FIGHTERS]
        services.act(member, fight, Arm(fighters=named, gear=gear))
    else:
        services.act(member, fight, engine_of(fight).read(fields))


def _named(member: Member, fields: Mapping[str, Any]) -> list[Character]:
    if not member.runs_scenes:
        raise Refusal("Only a narrator adds others to a scene.")
    name = tidy(fields.get("name", "")[:200])
    found = [called(member, name)] if name else []
    if coterie := number(fields.get("coterie")):
        members = characters_for(member).filter(coterie=coterie)
        members = members.exclude(state__in=GONE).order_by("name")
        if not members:
            raise Refusal("That coterie has nobody in play.")
        found += [each for each in members if each not in found]
    if not found:
        raise Refusal("Type a character's name, or choose a coterie.")
    return found
