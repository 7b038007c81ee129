"""The supernatural types and powers that the karmic demo has entered as house rules."""

from chronicle.house_rules.services import change_rule
from chronicle.models import Member

POWERS = {
    "Universal": {
        "Basic": (
            *("Night Eyes", "Quick Mending", "Sure Footing", "Iron Grip", "Unremarkable"),
            *("Long Breath", "Scent of Fear", "Borrowed Voice"),
        ),
        "Advanced": ("Outrun the Bell", "Hide Like Bark", "Second Face", "Command the Room"),
        "Elder": ("Refuse the Grave",),
    },
    "Astral": {
        "Basic": ("Call the Fog", "Read the Tide", "Moth Messenger"),
        "Advanced": ("Walk the Dream", "Squall"),
        "Elder": ("Drown the Hour",),
    },
    "Infernal": {
        "Basic": ("Ember Touch", "Sour the Luck", "Taste of Lies"),
        "Advanced": ("Binding Bargain", "Furnace Heart"),
        "Elder": ("Unwrite a Name",),
    },
    "Orphic": {
        "Basic": ("Hear the Dead", "Cold Room", "Grave Lantern"),
        "Advanced": ("Ferry a Soul", "Pass as a Ghost"),
        "Elder": ("Open the Low Road",),
    },
}
TYPES = {
    "Drowned": {
        "basic": (
            *("Long Breath", "Night Eyes", "Iron Grip", "Call the Fog", "Read the Tide"),
            "Cold Room",
        ),
        "advanced": ("Squall", "Hide Like Bark"),
    },
    "Cinderkin": {
        "basic": (
            *("Quick Mending", "Scent of Fear", "Borrowed Voice", "Ember Touch", "Sour the Luck"),
            "Taste of Lies",
        ),
        "advanced": ("Furnace Heart", "Command the Room"),
    },
    "Lampwight": {
        "basic": (
            *("Night Eyes", "Unremarkable", "Sure Footing", "Hear the Dead", "Grave Lantern"),
            "Moth Messenger",
        ),
        "advanced": ("Pass as a Ghost", "Second Face"),
    },
}


def enter_lore(storyteller: Member) -> None:
    disciplines = {
        name: {"level": level, "school": school}
        for school, levels in POWERS.items()
        for level, names in levels.items()
        for name in names
    }
    types = {
        name: {level: list(names) for level, names in its.items()} for name, its in TYPES.items()
    }
    reason = "What walks in this town"
    change_rule(storyteller, ("supernatural", "disciplines"), disciplines, reason=reason)
    change_rule(storyteller, ("supernatural", "types"), types, reason=reason)
