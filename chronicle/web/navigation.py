"""The main places, and the sections within those that have several."""

import re

from django.utils.safestring import SafeString

from chronicle.models import Member, System
from chronicle.templatetags.ledger import icon

# Path, label, and the system that must be on. A place opens at the first section that is.
SECTIONS: dict[str, tuple[tuple[str, str, System | None], ...]] = {
    "Downtime": (
        ("rounds/", "The Rounds", System.HOLDINGS),
        ("hunt/", "Hunt", System.HUNTING),
        ("downtime/", "Actions", None),
        ("ground/", "Ground", System.HUNTING),
        ("nights/", "Nights", None),
    ),
    "Salon": (
        ("salon/status/", "Court", None),
        ("salon/", "Influence", System.INFLUENCE),
        ("salon/boons/", "Boons", None),
        ("salon/rumours/", "Rumours", None),
    ),
    "Game": (
        ("games/", "Calendar", None),
        ("games/tonight/", "Tonight", None),
        ("combat/", "Fights", None),
        ("plots/", "Plots", None),
        ("paper/", "Paper", None),
        ("karma/", "Karma", System.KARMA),
        ("heritage/", "Heritage", System.HERITAGE),
    ),
    "Audit": (
        ("audit/", "Journal", None),
        ("audit/look/", "Worth a look", None),
        ("audit/status/", "Status", None),
        ("audit/checked/", "Checked", None),
    ),
}
BEHIND_THE_SCENES = ("plots/",)


def places(me: Member, root: str, here: str) -> SafeString:
    found = [("", "Home", "home")]
    found += [] if me.is_staff else [("sheet/", "Sheet", "sheet")]
    found += [("characters/", "Characters", "people")]
    found += [(_open_to(me, "Downtime")[0][0], "Downtime", "moon")]
    found += [(_open_to(me, "Salon")[0][0], "Salon", "crown")]
    found += [("games/", "Game", "door")]
    found += [("karma/", "Karma", "card")] if _karma_is_a_place(me) else []
    found += [("queue/", "Queue", "tray")] if me.is_storyteller else []
    found += [("audit/", "Audit", "ledger")] if me.is_staff else []
    if place := _place_of(me, here):
        current = _open_to(me, place)[0][0]
    elif not me.is_staff and re.match(r"characters/\d+/.", here):
        # The only characters whose inner pages a player can open are her own.
        current = "sheet/"
    else:
        current = here.partition("/")[0] + "/" if here else ""
    return SafeString(
        "".join(
            _link(root, path, icon(drawing) + label, current=path == current)
            for path, label, drawing in found
        )
    )


def sections(me: Member, root: str, here: str) -> SafeString:
    place = _place_of(me, here)
    if not place or (place == "Audit" and not me.is_staff):
        return SafeString("")
    found = _open_to(me, place)
    if re.match(r"games/(door/|\d+/(desk|door|end)/)", here):
        here = "games/tonight/"
    current = max((path for path, _ in found if here.startswith(path)), key=len, default="")
    links = "".join(_link(root, path, label, current=path == current) for path, label in found)
    return SafeString(f'<nav class="sections" aria-label="Within {place}">{links}</nav>')


def _karma_is_a_place(me: Member) -> bool:
    """Otherwise it is a section of Game. A storyteller's bar has no room for it."""
    on = System.KARMA in me.chronicle.systems
    return on and not me.is_storyteller and me.chronicle.book.karma.uses_tokens


def _place_of(me: Member, here: str) -> str:
    if here.startswith("karma/") and _karma_is_a_place(me):
        return ""
    if here.startswith("town/"):
        return "Downtime"
    for place, within in SECTIONS.items():
        if any(here.startswith(path) for path, _, _ in within):
            return place
    return ""


def _open_to(me: Member, place: str) -> list[tuple[str, str]]:
    systems = me.chronicle.systems
    if _karma_is_a_place(me):
        systems = [each for each in systems if each != System.KARMA]
    return [
        (path, label)
        for path, label, needs in SECTIONS[place]
        if needs in (None, *systems) and (me.runs_scenes or path not in BEHIND_THE_SCENES)
    ]


def _link(root: str, path: str, label: str, *, current: bool) -> str:
    return f'<a href="{root}{path}"{" aria-current=true" if current else ""}>{label}</a>'
