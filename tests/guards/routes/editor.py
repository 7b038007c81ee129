from types import SimpleNamespace

from downtime.editor import retiring, services
from downtime.editor.reading import edge_key
from downtime.models import District, Fief, Site, Town
from downtime.rounds.rules import Edge
from tests.guards.routes.row import MEMBERS, STORYTELLER, Id, Route, Text

MARKUP = "\"'><x-y>"
EDGE = Edge("clan", f"A cousin{MARKUP}", "Brujah", dice=1)
NAME = {"name": Text("Somewhere new")}
DISTRICT = NAME | {"blurb": Text("Fog")}
FIEF = NAME | {"district_id": Id("suburb"), "nightly": 12, "benefit": Text("A view")}
SITE = NAME | {
    "fief_id": Id("common"),
    "keeper": Text("Mo"),
    "attribute": "Wits",
    "ability": "Stealth",
    "renown": 2,
    "security": 1,
    "nightly": 12,
    "note": Text("A body in the cellar"),
}


def editing(name, *args, **more):
    return Route(name, args, get=STORYTELLER, post=STORYTELLER, **more)


def without_a_town(house, settings):
    Town.rows_of(house.chronicle.pk).delete()


ROUTES = [
    editing("town_editor", form={"moves": Id("kiosks_move")}, reads=("district", "pin", "open")),
    editing(
        "found_town",
        form=DISTRICT | {"height": "700"},
        prepare=without_a_town,
        get_status=(200, 302),
    ),
    Route("found_penance", post=STORYTELLER, prepare=without_a_town),
    editing("edit_town", form=DISTRICT),
    # The guards read every reply as text, so tests/downtime/editor has who may see an image.
    Route("town_picture", get=MEMBERS, get_status=410),
    editing("add_district", form=DISTRICT),
    editing("add_fief", form=FIEF, reads=("in",)),
    editing("add_site", form=SITE, reads=("in",)),
    editing("edit_district", "suburb", form=DISTRICT),
    editing("edit_fief", "common", form=FIEF),
    editing("edit_site", "kiosk", form=SITE),
    editing("retire_district", "suburb", form={"reason": Text("Burnt")}),
    editing("retire_fief", "common", form={"reason": Text("Burnt")}),
    editing("retire_site", "adas_site", form={"reason": Text("Burnt")}),
    editing("restore_district", "lost_district"),
    editing("restore_fief", "lost_fief"),
    editing("restore_site", "lost_site"),
    editing(
        "edit_edge",
        "kiosk",
        words=("discipline",),
        form={"name": "Auspex", "rating": 2, "dice": "1", "why": Text("She sees the wires")},
        reads=("edge",),
    ),
    Route("remove_edge", ("kiosk",), post=STORYTELLER, form={"edge": edge_key(EDGE)}),
]
SECRETS = {}


def add_site(house, name, fief):
    card = {"keeper": MARKUP, "attribute": "Wits", "ability": "Stealth", "nightly": 5_00}
    return services.add(house.storyteller, Site(name=name, fief=fief, renown=1, security=0, **card))


def add_fief(house, name, district):
    fief = Fief(name=name, district=district, nightly=5_00, hunting_difficulty=6, benefit=MARKUP)
    return services.add(house.storyteller, fief)


def furnish(house):
    staff = house.storyteller
    house.suburb = services.add(staff, District(name=f"Suburb{MARKUP}", blurb=MARKUP))
    house.common = add_fief(house, f"Common{MARKUP}", house.suburb)
    house.kiosk = kiosk = add_site(house, f"Kiosk{MARKUP}", house.common)
    services.set_edge(staff, kiosk, EDGE)
    house.kiosks_move = SimpleNamespace(pk=f"site-{kiosk.pk}:{kiosk.x},{kiosk.y}:10,10")
    house.lost_district = services.add(staff, District(name=f"Lost{MARKUP}"))
    house.lost_fief = add_fief(house, f"Lost{MARKUP}", house.suburb)
    house.lost_site = add_site(house, f"Lost{MARKUP}", house.common)
    for row in (house.lost_district, house.lost_fief, house.lost_site):
        retiring.retire(staff, row, agreed="", reason=MARKUP)


def crowd(house):
    for n in range(5):
        district = services.add(house.storyteller, District(name=f"Ward {n}"))
        add_site(house, f"Stall {n}", add_fief(house, f"Row {n}", district))
