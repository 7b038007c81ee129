from heritage.lineage.arriving import bring_in
from heritage.lineage.siring import record_sire
from sheets.characters.services import Version
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, STAFF, STORYTELLER, Route, Text
from tests.heritage.lineage.steps import elevate, key

HERITAGE = {"system": "heritage"}
WRITES = {"get": STORYTELLER, "post": STORYTELLER, **HERITAGE}

ROUTES = [
    Route("lineage", get=MEMBERS, **HERITAGE),
    Route("lineage_suggest", get=STORYTELLER, reads=("q",), **HERITAGE),
    Route("lineage_bring", ("unbrought",), form={"name": Text("The Stranger")}, **WRITES),
    Route(
        "lineage_sire",
        reads=("childe",),
        form={
            "childe": f"Cy{MARKUP}",
            "sire": "Bea",
            "override": ["on"],
            "reason": Text("Diablerie"),
            "staff_note": Text("Ask her"),
        },
        **WRITES,
    ),
]
# An elder who has come unrevealed, and has sired Bea.
SECRETS = {"arrived": STAFF, "arrivedconcept": STAFF}


def furnish(house):
    teller = house.storyteller
    house.unbrought = elevate(house.finished_match, f"Waiting{MARKUP}")
    elder = elevate(house.finished_match, f"Elder{MARKUP}")
    details = {"name": mark("arrived"), "concept": mark("arrivedconcept"), "revealed": False}
    bring_in(teller, elder, Version(details))
    why = {"known": True, "override": True, "reason": MARKUP}
    record_sire(teller, key(house.bea), key(elder), **why)
    record_sire(teller, key(house.unrevealed), key(house.ada), **why)


def crowd(house):
    sire = house.unbrought
    for n in range(15):
        elder = elevate(house.finished_match, f"Ancient {n}")
        bring_in(house.storyteller, elder, Version({"name": elder.name}))
        for childe in (elder, house.character(f"Childe {n}", player=None)):
            why = {"known": True, "override": True, "reason": "Crowded"}
            record_sire(house.storyteller, key(childe), key(sire), **why)
            sire = childe
