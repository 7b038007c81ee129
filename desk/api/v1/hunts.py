from dataclasses import replace

from ninja import Query
from pydantic import BaseModel, Field

from chronicle.models import System
from chronicle.refusal import Refusal
from desk.api.operations import Call, Operations
from desk.api.problems import invalid
from desk.api.v1.finding import to_play, to_tend
from desk.api.v1.shapes import (
    Body,
    Cast,
    Faces,
    Id,
    Name,
    Page,
    Paging,
    Preview,
    Sum,
    Terms,
    cast,
    odds,
    one_of,
    summed,
)
from desk.api.v1.sheets import Vitals, vitals
from downtime.hunting import models, rules, services, weeks
from downtime.hunting.reading import country_for, standing_hunts
from downtime.rounds.reading import idle
from sheets.characters.reading import character_or_404, characters_for

operations = Operations("Hunts", System.HUNTING)


class HuntChoice(BaseModel):
    fief_id: Id | None = Field(None, description="The wilderness, if left out.")
    way: Name = Field("", description="A key from the preview's `ways`. Her own, if left out.")
    boosts: list[Name] = Field([], max_length=8, description="From the preview's `boosts`.")
    predator_type: Name = Field("", description="Only for a first hunt, by a sheet with none.")


class NewHunt(HuntChoice, Body):
    faces: Faces = []
    terms: Terms = None


class HuntingGround(BaseModel):
    fief_id: int | None
    name: str
    difficulty: int = Field(description="For her, hunting in the chosen way.")
    poaching: bool
    warnings: list[str]


class Way(BaseModel):
    key: str
    label: str
    prey: str
    own: bool


class HuntPreview(Preview):
    ground: HuntingGround
    way: Way
    blood_cost: int
    blood_by_successes: list[int] = Field(description="Her take for one success, two, and so on.")
    hunts_left: int
    herd_left: int
    grounds: list[HuntingGround]
    ways: list[Way]
    boosts: list[str] = Field(description="The Disciplines that she could spend blood on.")


class Hunt(Cast):
    fief_id: int | None
    ground: str
    way: Way
    poaching: bool
    blood_cost: int
    blood_taken: int
    take: Sum = Field(description="How the blood taken was counted.")
    willpower_gained: int
    remarks: list[str]
    complication: bool
    aftermath: str = Field(description="What staff said came of the complication.")


class Hunts(Paging):
    character_id: Id | None = None


class HerdFeeding(Body):
    blood: int | None = Field(
        None, ge=1, le=1000, strict=True, description="All that she can take, if left out."
    )


class HerdMeal(BaseModel):
    blood_taken: int
    vitals: Vitals


def _way(way: rules.Way) -> Way:
    return Way(key=way.key, label=way.label, prey=way.blood, own=way.own)


def _ground(plan: rules.Plan) -> HuntingGround:
    return HuntingGround(
        fief_id=plan.ground.fief_id,
        name=plan.ground.name,
        difficulty=plan.target,
        poaching=plan.ground.poaching,
        warnings=list(plan.ground.warnings),
    )


def _hunt(row: models.Hunt) -> Hunt:
    return Hunt(
        **cast(row),
        fief_id=row.fief_id,
        ground=row.ground,
        way=_way(row.way),
        poaching=row.poaching,
        blood_cost=row.cost,
        blood_taken=row.take,
        take=summed(row.take_parts),
        willpower_gained=row.willpower,
        remarks=row.remarks,
        complication=row.complication,
        aftermath=row.word,
    )


def _boosts(choice: HuntChoice) -> tuple[rules.Boost, ...]:
    pairs = [key.partition(":") for key in choice.boosts]
    if not all(name and buys in (rules.DICE, rules.EASE) for buys, _, name in pairs):
        raise invalid(boosts="Use the keys that the preview lists.")
    return tuple(rules.Boost(name, buys) for buys, _, name in pairs)


@operations.get("/characters/{character_id}/hunts/preview")
def preview_hunt(request: Call, character_id: int, query: Query[HuntChoice]) -> HuntPreview:
    """One choice worked out, and the other grounds and ways that are open to her."""
    chronicle, book = request.member.chronicle, request.member.chronicle.book
    her = character_or_404(request.member, character_id)
    if not her.is_vampire:
        raise Refusal("Only a vampire hunts.")
    country, boosts = country_for(chronicle, [her]), _boosts(query)
    hunter = country.hunter(her)
    if query.predator_type:
        types = [her.predator_type] if her.predator_type else book.characters.predator_types
        hunter = replace(hunter, type=one_of("predator_type", query.predator_type, types))
    ways = {way.key: way for way in rules.ways(book, hunter.type)}
    way = ways[one_of("way", query.way, ways) if query.way else next(iter(ways))]
    plans = {
        ground.fief_id: rules.plan_hunt(book, hunter, ground, way, boosts)
        for ground in country.grounds(her.pk)
    }
    if not (plan := plans.get(query.fief_id)):
        raise Refusal("That ground is not part of the town. Choose other ground.")
    obstacle = idle(her) or weeks.wait(book, hunter.week, chronicle.night) or plan.obstacle
    return HuntPreview(
        dice=summed(plan.dice),
        difficulty=summed(plan.difficulty),
        odds=None if obstacle else odds(plan.odds),
        obstacle=obstacle or None,
        terms=plan.terms,
        ground=_ground(plan),
        way=_way(way),
        blood_cost=plan.cost,
        blood_by_successes=[rules.take(book, hunter, plan, n + 1).blood for n in range(plan.count)],
        hunts_left=weeks.hunts_left(book, hunter.week),
        herd_left=weeks.herd_left(book, hunter.sheet, hunter.week),
        grounds=[_ground(each) for each in plans.values()],
        ways=[_way(each) for each in ways.values()],
        boosts=[
            rules.Boost(each.label, buys).key
            for each in rules.costly_for(book, hunter.sheet, way)
            for buys in (rules.DICE, rules.EASE)
        ],
    )


@operations.post("/characters/{character_id}/hunts")
def make_hunt(request: Call, character_id: int, body: NewHunt) -> Hunt:
    """For her player or a storyteller. A narrator may enter real dice."""
    me = request.member
    her = (to_tend if body.faces else to_play)(me, character_id)
    choice = services.Choice(body.fief_id, body.way, _boosts(body), body.predator_type)
    return _hunt(services.hunt(me, her, choice, shown=body.terms, faces=body.faces))


@operations.post("/characters/{character_id}/herd")
def feed_from_herd(request: Call, character_id: int, body: HerdFeeding) -> HerdMeal:
    """For her player, a narrator or a storyteller."""
    me = request.member
    blood = services.feed_from_herd(me, to_tend(me, character_id), body.blood)
    return HerdMeal(blood_taken=blood, vitals=vitals(me, character_or_404(me, character_id)))


@operations.get("/hunts")
def list_hunts(request: Call, query: Query[Hunts]) -> Page[Hunt]:
    """Those of the characters whose sheets she may read. Newest first."""
    me = request.member
    rows = standing_hunts(me.chronicle_id).filter(character__in=characters_for(me))
    if query.character_id:
        rows = rows.filter(character=character_or_404(me, query.character_id))
    return Page[Hunt].of(query.of(rows, newest_first=True), _hunt)
