from datetime import date
from typing import Annotated, Any, Literal

from django.db.models import Q
from ninja import Query
from pydantic import AfterValidator, BaseModel, Field

from chronicle.models import Member
from desk.api.operations import Call, Operations
from desk.api.v1.finding import to_tend
from desk.api.v1.shapes import Body, Page, Paging, Search, Xp, xp
from downtime.holdings.reading import held_by
from salon.boons.rules import ranks
from sheets import models
from sheets.characters.reading import character_or_404, characters_for, played_by, traits_of
from sheets.characters.rules import willpower_max
from sheets.conditions.services import conditions_of
from sheets.experience.holding import xp_held
from sheets.roster import listing
from sheets.tokens.reading import tokens_held
from sheets.traits.display import groups_of
from sheets.vitals import services
from sheets.vitals.display import condition

operations = Operations("Sheets")


class TraitGroup(BaseModel):
    key: str
    title: str


class Chronicle(BaseModel):
    slug: str
    name: str
    rulebook: str
    night: date
    time_zone: str
    systems: list[str]
    trait_groups: list[TraitGroup]
    xp_categories: list[str]
    boon_ranks: list[str]
    uses_xp: bool
    uses_tokens: bool


class Me(BaseModel):
    name: str
    role: str = Field(description="player, narrator, auditor or storyteller.")
    read_only: bool
    character_ids: list[int] = Field(description="The characters whom she plays.")
    tokens: int | None = Field(description="Her karma tokens. Null where there are none to have.")
    chronicle: Chronicle


class Character(BaseModel):
    id: int
    name: str
    kind: str = Field(
        description="vampire, ghoul or mortal. In karmic, vampire is any supernatural."
    )
    state: str = Field(description="in_play, away, torpor, retired or destroyed.")
    clan: str = Field(description="In karmic, her supernatural type.")
    generation: int | None
    player: str | None = Field(description="Null while no member plays her.")
    unclaimed_by: str | None = Field(
        description="The player whom an import named, until she claims her. "
        "With this and `player` both null, she is a storyteller character."
    )
    coterie: str | None
    revealed: bool


class Face(BaseModel):
    """What any player may know of a revealed character."""

    id: int
    name: str
    pronouns: str
    claimed_clan: str
    acknowledged: bool
    status: int
    end: str | None = Field(description="retired or destroyed, once that is announced.")


class Vitals(BaseModel):
    blood: int = Field(description="In karmic, her Power reserve.")
    blood_max: int
    willpower: int = Field(description="In karmic, her Edge points.")
    willpower_max: int
    bashing: int
    lethal: int
    aggravated: int
    health: str = Field(description="Her wound level, in words.")


class Trait(BaseModel):
    group: str
    name: str
    rating: int
    unpaid: int = Field(description="Further dots that are earned and not yet paid for.")
    spent: int


class Holding(BaseModel):
    kind: str = Field(description="site or fief.")
    id: int
    name: str
    tier: str = Field(description="regular, fixture, uncontested or fief.")
    nightly_cents: int


class XpBalance(BaseModel):
    earned: Xp
    unspent: Xp
    held: Xp = Field(description="The part of `unspent` that waiting purchases hold.")


class Sheet(Character):
    concept: str
    nature: str
    demeanor: str
    sire: str
    predator_type: str
    path: str
    known_as: str
    pronouns: str
    claimed_clan: str
    acknowledged: bool
    visiting: bool
    vitals: Vitals
    xp: XpBalance
    traits: list[Trait]
    conditions: list[str]
    purse_cents: int | None = Field(description="Null where holdings are off.")
    holdings: list[Holding]


class Searching(Paging):
    name: Search = Field("", description="Part of a name.")


def _not_zero(change: int) -> int:
    if not change:
        raise ValueError("A change of 0 changes nothing")
    return change


Change = Annotated[int, Field(ge=-100, le=100, strict=True), AfterValidator(_not_zero)]


class PoolChange(Body):
    change: Change = Field(description="Negative to spend, positive to regain.")


class WoundChange(Body):
    kind: Literal["bashing", "lethal", "aggravated"]
    change: Change = Field(description="Positive to take wounds, negative to clear them.")


def balance(character: models.Character) -> XpBalance:
    earned, unspent = xp(character.xp_earned), xp(character.xp_unspent)
    return XpBalance(earned=earned, unspent=unspent, held=xp(xp_held(character)))


def vitals(me: Member, character: models.Character) -> Vitals:
    book, traits = me.chronicle.book, traits_of(character)
    return Vitals(
        blood=character.blood,
        blood_max=services.blood_limit(book, character, traits),
        willpower=character.willpower,
        willpower_max=willpower_max(book, traits),
        bashing=character.bashing,
        lethal=character.lethal,
        aggravated=character.aggravated,
        health=condition(book, character.wounds),
    )


def _character(row: models.Character) -> Character:
    return Character(
        id=row.pk,
        name=row.name,
        kind=row.kind,
        state=row.state,
        clan=row.clan,
        generation=row.generation,
        player=str(row.player) if row.player else None,
        unclaimed_by=None if row.player else row.awaits or None,
        coterie=str(row.coterie) if row.coterie else None,
        revealed=row.revealed,
    )


def _face(row: Any) -> Face:
    return Face(
        id=row.pk,
        name=row.face,
        pronouns=row.pronouns,
        claimed_clan=row.claimed_clan,
        acknowledged=row.acknowledged,
        status=row.status or 0,
        end=row.end or None,
    )


@operations.get("/me")
def get_me(request: Call) -> Me:
    """Whom the token acts as, and the words that her chronicle uses."""
    me, chronicle = request.member, request.member.chronicle
    karma = chronicle.book.karma
    return Me(
        name=str(me),
        role=me.role,
        read_only=request.auth.read_only,
        character_ids=list(played_by(me).values_list("pk", flat=True)),
        tokens=tokens_held([me.pk]).get(me.pk, 0) if karma.uses_tokens else None,
        chronicle=Chronicle(
            slug=chronicle.slug,
            name=chronicle.name,
            rulebook=chronicle.rulebook,
            night=chronicle.night,
            time_zone=chronicle.time_zone,
            systems=chronicle.systems,
            trait_groups=[TraitGroup(key=g.key, title=g.title) for g in groups_of(chronicle)],
            xp_categories=list(chronicle.book.experience.categories),
            boon_ranks=list(ranks(chronicle.book.boons)),
            uses_xp=karma.uses_xp,
            uses_tokens=karma.uses_tokens,
        ),
    )


@operations.get("/characters")
def list_characters(request: Call, query: Query[Searching]) -> Page[Character]:
    """Those whose sheets she may read: her own, or for staff everyone's."""
    rows = characters_for(request.member).filter(name__icontains=query.name)
    return Page[Character].of(query.of(rows.select_related("player", "coterie")), _character)


@operations.get("/faces")
def list_faces(request: Call, query: Query[Searching]) -> Page[Face]:
    """Everyone who is revealed, as the town knows her. The ids are those of the characters."""
    rows = listing.faces(request.member).filter(face__icontains=query.name)
    return Page[Face].of(query.of(rows), _face)


@operations.get("/characters/{character_id}")
def get_sheet(request: Call, character_id: int) -> Sheet:
    me, chronicle = request.member, request.member.chronicle
    her = character_or_404(me, character_id)
    traits = models.Trait.objects.filter(
        Q(rating__gt=0) | Q(earned__gt=0),
        character=her,
        group__in=[group.key for group in groups_of(chronicle)],
    )
    return Sheet(
        **dict(_character(her)),
        concept=her.concept,
        nature=her.nature,
        demeanor=her.demeanor,
        sire=her.sire,
        predator_type=her.predator_type,
        path=her.path,
        known_as=her.known_as,
        pronouns=her.pronouns,
        claimed_clan=her.claimed_clan,
        acknowledged=her.acknowledged,
        visiting=her.visiting,
        vitals=vitals(me, her),
        xp=balance(her),
        traits=[
            Trait(
                group=row.group,
                name=row.name,
                rating=row.rating,
                unpaid=row.earned,
                spent=min(row.spent, row.rating),
            )
            for row in traits.order_by("group", "name")
        ],
        conditions=[each.label for each in conditions_of(chronicle, her)],
        purse_cents=her.purse if chronicle.has_holdings else None,
        holdings=[
            Holding(kind=kind, id=pk, name=name, tier=tier.lower(), nightly_cents=nightly)
            for kind, pk, name, tier, nightly in (
                held_by(chronicle.book, her) if chronicle.has_holdings else ()
            )
        ],
    )


@operations.post("/characters/{character_id}/blood")
def change_blood(request: Call, character_id: int, body: PoolChange) -> Vitals:
    """For her player, a narrator or a storyteller."""
    me = request.member
    return vitals(me, services.change_pool(me, to_tend(me, character_id), "blood", body.change))


@operations.post("/characters/{character_id}/willpower")
def change_willpower(request: Call, character_id: int, body: PoolChange) -> Vitals:
    """For her player, a narrator or a storyteller."""
    me = request.member
    return vitals(me, services.change_pool(me, to_tend(me, character_id), "willpower", body.change))


@operations.post("/characters/{character_id}/wounds")
def change_wounds(request: Call, character_id: int, body: WoundChange) -> Vitals:
    """All of them or none. Damage past the end of the track is refused."""
    me = request.member
    her = to_tend(me, character_id)
    change = services.take_wound if body.change > 0 else services.clear_wound
    for _ in range(abs(body.change)):
        her = change(me, her, body.kind)
    return vitals(me, her)
