from functools import partial

from chronicle.journal.writing import open_entry
from sheets.blood.bonds import set_bond
from sheets.blood.ghouls import make_ghoul
from sheets.blood.giving import give_blood
from sheets.blood.models import BloodOffer, Bond, Ghoul
from sheets.conditions.services import begin
from sheets.models import Character
from sheets.people.models import Person
from sheets.people.services import Card, name_person
from sheets.vitals.services import DYING, change_pool, take_wound
from tests.guards.routes.row import OWNER, SCENE_RUNNERS, STAFF, STORYTELLER, Route, Text
from tests.support.game import fresh

TENDERS, PLAYS = SCENE_RUNNERS + OWNER, STORYTELLER + OWNER
Tended = partial(Route, get=TENDERS, post=TENDERS)
Played = partial(Route, get=PLAYS, post=PLAYS)
Storytellers = partial(Route, get=STORYTELLER, post=STORYTELLER)
WHY = {"reason": Text("As agreed"), "staff_note": Text("Keep an eye on it")}
SCENE = {"scene": Text("In the cellar")}
CARD = {name: Text("Ruiz") for name in ("name", "met", "gets", "stops")}


def wounded(house, settings):
    take_wound(house.storyteller, house.ada, "lethal")
    with open_entry(house.storyteller, "test", "Made hardy") as entry:
        begin(entry, house.ada, "boost", "Stamina +4", trait="Stamina", amount=4)


def hungry(house, settings):
    change_pool(house.storyteller, house.ada, "blood", -2)


def dying(house, settings):
    with open_entry(house.storyteller, "test", "Struck down") as entry:
        begin(entry, house.ada, DYING, "Final Death")


def a_night_later(house, settings):
    house.turn()


ROUTES = [
    Route("blood", ("ada",), get=STAFF + OWNER),
    Route(
        "use_blood",
        ("ada",),
        post=TENDERS,
        form={"act": "raise", "on": "Strength", "price": "1 blood"},
    ),
    Tended("heal_acting", ("ada",), query={"kind": "lethal"}, reads=("kind",), prepare=wounded),
    Tended(
        "feed",
        ("ada",),
        form={"vessel": "Adult", "points": 1, "count": 1, "nights": 2, "carried": Text("Gin")},
        prepare=hungry,
    ),
    Tended("take_damage", ("ada",), form={"kind": "bashing", "levels": 1}),
    Storytellers("spare", ("ada",), form=WHY, prepare=dying),
    Route("carried", ("ada", "carried"), get=SCENE_RUNNERS, post=SCENE_RUNNERS, form=WHY),
    Tended("give_blood", ("ada",), form={"taker": "Bea", "points": 1, **SCENE}),
    Route(
        "blood_offer",
        ("blood_offer",),
        get=STAFF + OWNER,
        post=TENDERS,
        form={"answer": "accept", "reason": Text("She nodded")},
    ),
    Storytellers("new_bond", ("ada",), form={"regnant": "Bea", "steps": 2, **WHY}),
    Storytellers("bond", ("ada", "bond"), form={"steps": 0, **WHY}),
    Tended("new_ghoul", ("ada",), form={"name": Text("Biscuit"), **SCENE}),
    Tended("ghoul", ("ada", "ghoul"), form=SCENE, prepare=a_night_later),
    Route("release_ghoul", ("ada", "ghoul"), post=TENDERS),
    Route("people", ("ada",), get=STAFF + OWNER),
    Played("new_person", ("ada",), query={"as": "Allies"}, reads=("as",), form=CARD),
    Played("person", ("ada", "person"), form={**CARD, "hold": "salary", "salary": 80}),
    Played("part_with", ("ada", "person"), form={"reason": Text("He left town")}),
    Route("lapsed", get=STAFF, reads=("page",)),
]
SECRETS = dict.fromkeys(("retainer", "ghoul", "carried"), STAFF + OWNER)


def furnish(house):
    from tests.guards.house import MARKUP, mark

    staff, ada = house.storyteller, house.ada
    set_bond(staff, ada, house.unrevealed, 1, seen=0, reason=MARKUP)
    set_bond(staff, house.unrevealed, ada, 1, seen=0, reason=MARKUP)
    set_bond(staff, house.bea, ada, 2, seen=0, reason=MARKUP)
    house.bond = Bond.objects.get(thrall=ada)
    give_blood(staff, house.unrevealed, ada, 1, scene=MARKUP)
    house.blood_offer = BloodOffer.objects.get(taker=ada)
    house.ghoul = make_ghoul(house.owner, ada, mark("ghoul") + MARKUP, scene=MARKUP)
    change_pool(staff, ada, "blood", 1)
    card = Card(mark("retainer") + MARKUP, MARKUP, MARKUP, MARKUP, hold="salary", salary=60_00)
    house.person = name_person(house.owner, ada, "Retainers", card)
    with open_entry(staff, "blood.feed", "Drank from a vessel") as entry:
        label, until = mark("carried") + MARKUP, entry.chronicle.night.replace(year=1995)
        house.carried = begin(entry, ada, "carried", label, until=until)


def crowd(house):
    ada = fresh(house.ada)
    with open_entry(house.storyteller, "test", "Made a crowd") as entry:
        night = entry.chronicle.night
        for n, other in enumerate(Character.objects.filter(name__startswith="Extra ")):
            entry.create(Bond(thrall=ada, regnant=other, steps=1))
            entry.create(Bond(thrall=other, regnant=ada, steps=2))
            entry.create(BloodOffer(giver=other, taker=ada, points=1, scene="A toast"))
            state = "kept" if n % 2 else "lapsed"
            ghoul = entry.create(Ghoul(domitor=ada, sheet=other, due=night, state=state))
            held = {"background": "Retainers", "hold": "vitae", "ghoul": ghoul}
            entry.create(Person(character=ada, name=f"Hand {n}", **held))
            begin(entry, ada, "carried", f"Drink {n}", until=night)
