import re
from typing import Literal

from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.dice import rules as dice
from chronicle.figures import total
from chronicle.models import Member, System
from desk.api.operations import Call, Operations
from desk.api.problems import invalid
from desk.api.v1.finding import to_play, to_tend
from desk.api.v1.shapes import (
    Body,
    Cast,
    Faces,
    Id,
    Page,
    Paging,
    Preview,
    Ref,
    Search,
    Terms,
    Xp,
    cast,
    odds,
    summed,
    xp,
)
from downtime import models
from downtime.ground.reading import door_warning
from downtime.holdings import reading as holdings
from downtime.holdings import rules as tiers
from downtime.holdings.services import claim_tier
from downtime.rounds import nights_out, reading, services
from downtime.rounds.rules import Outing, is_on_notice
from sheets.characters.reading import character_or_404, sheet_of

operations = Operations("The Rounds", System.HOLDINGS)

TIERS = [tier for tier in tiers.Tier if tier]


class Edge(BaseModel):
    condition: str
    why: str
    dice: int
    difficulty: int


class SiteTier(BaseModel):
    tier: str
    successes: int = Field(description="What the bank must hold.")
    price: Xp
    nightly_cents: int
    benefit: str


class Site(BaseModel):
    id: int
    name: str
    district: str
    fief: str
    fief_id: int
    keeper: str
    description: str
    renown: int
    security: int
    attribute: str
    ability: str
    holder: str | None = Field(description="Who holds it Uncontested, as the reader knows her.")
    edges: list[Edge]
    tiers: list[SiteTier]
    staff_note: str | None = Field(description="For storytellers and narrators.")


class Sites(Paging):
    name: Search = Field("", description="Part of a name.")


class AtSite(BaseModel):
    site_id: Id


class Place(BaseModel):
    """How one character stands at one site."""

    site_id: int
    tier: str | None
    banked: int
    on_notice: bool
    claimable: list[str] = Field(description="The tiers that she could claim now.")


class NightOut(BaseModel):
    number: int
    used: int = Field(description="This month. The first is not used until she rolls.")
    rounds_made: int
    left: int = Field(description="Nights out that she has yet to begin this month.")


class RoundPreview(Preview):
    warning: str | None
    place: Place
    night_out: NightOut | None = Field(description="Null where rounds are nightly.")


class NewRound(Body):
    site_id: Ref
    faces: Faces = []
    terms: Terms = None


class Round(Cast):
    site_id: int


class RoundMade(Round):
    place: Place


class TierClaim(Body):
    site_id: Ref
    tier: Literal["regular", "fixture", "uncontested"]


class NewNightOut(Body):
    after: int = Field(ge=0, le=10_000, strict=True, description="`used`, from the preview.")


def _site_or_404(me: Member, pk: int) -> models.Site:
    return get_object_or_404(models.Site.standing(me.chronicle_id), pk=pk)


def _site(me: Member, row: models.Site) -> Site:
    book = me.chronicle.book
    return Site(
        id=row.pk,
        name=row.name,
        district=row.fief.district.name,
        fief=row.fief.name,
        fief_id=row.fief_id,
        keeper=row.keeper,
        description=row.line,
        renown=row.renown,
        security=row.security,
        attribute=row.attribute,
        ability=row.ability,
        holder=holdings.holder_name(me, row.holder) or None,
        edges=[
            Edge.model_validate(edge, from_attributes=True)
            for edge in reading.door_of(me.chronicle, row).edges
        ],
        tiers=[
            SiteTier(
                tier=tier.name.lower(),
                successes=tiers.threshold(book, row.renown, tier),
                price=xp(tiers.price(book, row.renown, tier)),
                nightly_cents=tiers.pay(book, row.nightly, tier),
                benefit=getattr(row, tier.name.lower()),
            )
            for tier in TIERS
        ],
        staff_note=row.note if me.runs_scenes else None,
    )


def _place(me: Member, character_id: int, site_id: int) -> Place:
    her, site = character_or_404(me, character_id), _site_or_404(me, site_id)
    bank, place = reading.bank_of(her, site), holdings.place_at(her, site)
    return Place(
        site_id=site.pk,
        tier=place.tier.name.lower() if place.tier else None,
        banked=bank.successes if bank else 0,
        on_notice=bool(bank and is_on_notice(bank.notice_until, me.chronicle.night)),
        claimable=[
            tier.name.lower()
            for tier in TIERS
            if not holdings.claim_obstacle(me.chronicle.book, her, site, place, tier)
        ],
    )


def _night_out(outing: Outing) -> NightOut:
    return NightOut(
        number=outing.number, used=outing.used, rounds_made=outing.made, left=outing.left
    )


def _previewed(terms: str | None) -> tuple[int, int] | None:
    if terms is None:
        return None
    if not (found := re.fullmatch(r"(-?[0-9]+)/([0-9]+)", terms)):
        raise invalid(terms="Send the terms just as the preview gave them.")
    return int(found[1]), int(found[2])


@operations.get("/sites")
def list_sites(request: Call, query: Query[Sites]) -> Page[Site]:
    me = request.member
    rows = models.Site.standing(me.chronicle_id).filter(name__icontains=query.name)
    found = query.of(rows.select_related("fief__district", "holder"))
    return Page[Site].of(found, lambda row: _site(me, row))


@operations.get("/sites/{site_id}")
def get_site(request: Call, site_id: int) -> Site:
    return _site(request.member, _site_or_404(request.member, site_id))


@operations.get("/characters/{character_id}/rounds/preview")
def preview_round(request: Call, character_id: int, query: Query[AtSite]) -> RoundPreview:
    me, chronicle = request.member, request.member.chronicle
    her, site = character_or_404(me, character_id), _site_or_404(me, query.site_id)
    bank, outing = reading.bank_of(her, site), reading.outing_of(chronicle, her)
    plan = reading.next_round(chronicle, her, sheet_of(her), site, bank, outing)
    count, target = total(plan.dice), total(plan.difficulty)
    return RoundPreview(
        dice=summed(plan.dice),
        difficulty=summed(plan.difficulty),
        odds=None if plan.obstacle else odds(dice.odds(count, target)),
        obstacle=plan.obstacle or None,
        terms=f"{count}/{target}",
        warning=door_warning(chronicle, her, site) or None,
        place=_place(me, her.pk, site.pk),
        night_out=_night_out(outing) if outing else None,
    )


@operations.post("/characters/{character_id}/rounds")
def make_round(request: Call, character_id: int, body: NewRound) -> RoundMade:
    """For her player or a storyteller. A narrator may enter real dice."""
    me = request.member
    her = (to_tend if body.faces else to_play)(me, character_id)
    site = _site_or_404(me, body.site_id)
    made = services.make_round(me, her, site, previewed=_previewed(body.terms), faces=body.faces)
    return RoundMade(**cast(made), site_id=site.pk, place=_place(me, her.pk, site.pk))


@operations.get("/characters/{character_id}/rounds")
def list_rounds(request: Call, character_id: int, query: Query[Paging]) -> Page[Round]:
    """Newest first."""
    rows = reading.standing_rounds(character_or_404(request.member, character_id))
    found = query.of(rows, newest_first=True)
    return Page[Round].of(found, lambda row: Round(**cast(row), site_id=row.site_id))


@operations.post("/characters/{character_id}/holdings")
def claim_holding(request: Call, character_id: int, body: TierClaim) -> Place:
    """For her player or a storyteller. Uncontested costs XP."""
    me = request.member
    her, site = to_play(me, character_id), _site_or_404(me, body.site_id)
    claim_tier(me, her, site, tiers.Tier[body.tier.upper()])
    return _place(me, her.pk, site.pk)


@operations.post("/characters/{character_id}/nights-out")
def begin_night_out(request: Call, character_id: int, body: NewNightOut) -> NightOut:
    """Where the Rounds go by nights out. For her player or a storyteller."""
    me = request.member
    return _night_out(nights_out.begin_night_out(me, to_play(me, character_id), after=body.after))
