from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from desk.api.operations import Call, Operations
from desk.api.problems import invalid
from desk.api.v1 import shapes
from desk.api.v1.finding import to_play
from desk.api.v1.shapes import (
    Body,
    Day,
    Id,
    Name,
    Page,
    Paging,
    Reason,
    Ref,
    Remark,
    Xp,
    one_of,
    xp,
)
from desk.audit.stories import columns, tell
from desk.history.reading import her_lines
from desk.history.statement import statement_of
from sheets.characters.reading import character_or_404, characters_for, forbid_unless, may_play
from sheets.experience import claims
from sheets.experience import services as experience
from sheets.models import Character
from sheets.purchases import models, reading, requests, rules, services, shop

operations = Operations("XP")

Amount = Annotated[Decimal, Field(gt=0, le=experience.LARGEST_AWARD, decimal_places=2)]
Price = Annotated[Decimal, Field(ge=0, le=10**6, decimal_places=0)]
STAGE = "pending, approved, declined or withdrawn."


class XpMovement(BaseModel):
    """A reversal earns or spends a negative amount."""

    entry_id: int
    day: date = Field(description="The real date.")
    title: str
    reason: str
    remark: str
    earned: Xp
    spent: Xp
    unspent_after: Xp


class XpStatement(Page[XpMovement]):
    opening_unspent: Xp
    earned: Xp
    unspent: Xp


class NewAward(Body):
    character_ids: list[Ref] = Field(min_length=1, max_length=1000)
    amount: Amount
    category: shapes.Search
    earned_on: Day | None = Field(None, description="A real date. Today, if left out.")
    past_cap: Literal["refuse", "trim", "override"] = "refuse"
    reason: Reason
    staff_note: shapes.StaffNote = ""


class Share(BaseModel):
    character_id: int
    amount: Xp


class Award(BaseModel):
    shares: list[Share] = Field(description="What each received, after the monthly cap.")


class NewClaim(Body):
    amount: Amount
    category: shapes.Search
    earned_on: Day | None = Field(None, description="A real date. Today, if left out.")
    note: Reason


class Asked(BaseModel):
    id: int
    character_id: int
    stage: str = Field(description=STAGE)
    asked_at: datetime
    note: str
    answer: str


class Claim(Asked):
    amount: Xp
    category: str
    earned_on: date


class Purchase(Asked):
    group: str
    name: str
    label: str
    from_rating: int
    to_rating: int
    price: Xp


class Requests(Paging):
    character_id: Id | None = None
    stage: Literal["pending", "approved", "declined", "withdrawn"] | None = None


class ClaimAnswer(Body):
    decision: Literal["approve", "decline", "withdraw"]
    reason: Remark = Field("", description="Needed to decline or to override.")
    override: bool = False


class PurchaseAnswer(ClaimAnswer):
    price: Price | None = Field(None, description="To approve at. As asked, if left out.")


class Shelf(BaseModel):
    group: Name


class Ware(Shelf):
    name: Name
    points: int = Field(
        0, ge=0, le=rules.MOST_POINTS, description="For a merit or ritual that is not in the book."
    )


class NewPurchase(Ware, Body):
    tutor_id: Ref | None = None
    note: Remark = ""
    price: Price | None = Field(None, description="From the quote. Any other price is refused.")


class Quote(BaseModel):
    group: str
    name: str
    label: str
    from_rating: int
    to_rating: int
    price: Xp
    parts: list[shapes.Part]
    needs_tutor: bool
    obstacle: str | None


class Prices(BaseModel):
    items: list[Quote]


def _asked(row: models.Request) -> dict[str, Any]:
    named = ("id", "character_id", "stage", "asked_at", "note", "answer")
    return {name: getattr(row, name) for name in named}


def _claim(row: models.Claim) -> Claim:
    return Claim(
        **_asked(row), amount=xp(row.amount), category=row.category, earned_on=row.earned_on
    )


def _purchase(row: models.Purchase) -> Purchase:
    return Purchase(
        **_asked(row),
        group=row.group,
        name=row.name,
        label=row.label,
        from_rating=row.was,
        to_rating=row.rating,
        price=xp(row.price),
    )


def _quote(offer: rules.Quote, obstacle: str) -> Quote:
    return Quote(
        group=offer.key[0],
        name=offer.key[1],
        label=offer.label,
        from_rating=offer.was,
        to_rating=offer.rating,
        price=xp(offer.price),
        parts=shapes.summed(offer.parts).parts,
        needs_tutor=bool(offer.lesson and offer.lesson.required),
        obstacle=obstacle or None,
    )


def _group(me: Member, shelf: Shelf) -> str:
    return one_of("group", shelf.group, (each.key for each in shop.for_sale(me.chronicle)))


def _offer(me: Member, account: reading.Account, ware: Ware) -> rules.Quote:
    group = _group(me, ware)
    if not ware.name:
        raise invalid(name="Name the trait.")
    key = reading.spelt(me.chronicle, account.buyer, group, ware.name)
    return rules.quote(me.chronicle.book, account.buyer, key, ware.points)


def _category(me: Member, typed: str) -> str:
    return one_of("category", typed, me.chronicle.book.experience.categories)


def _requests(me: Member, model: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(character__in=characters_for(me))
    return rows.exclude(stage=models.Stage.VOID)


def _found(me: Member, model: Any, query: Requests) -> tuple[list[Any], str | None]:
    rows = _requests(me, model)
    if query.character_id:
        rows = rows.filter(character=character_or_404(me, query.character_id))
    if query.stage:
        rows = rows.filter(stage=query.stage)
    return query.of(rows, newest_first=True)


def _answered(
    me: Member, model: Any, pk: int, body: ClaimAnswer, approve: Callable[[Any], object]
) -> Any:
    asked = get_object_or_404(_requests(me, model), pk=pk)
    withdrawing = body.decision == "withdraw"
    forbid_unless(may_play(me, asked.character) if withdrawing else me.is_storyteller)
    if withdrawing:
        requests.withdraw(me, asked)
    elif body.decision == "approve":
        approve(asked)
    else:
        requests.decline(me, asked, reason=body.reason)
    asked.refresh_from_db()
    return asked


@operations.get("/characters/{character_id}/xp")
def get_xp_statement(request: Call, character_id: int, query: Query[Paging]) -> XpStatement:
    """Every change to her XP, newest first."""
    me = request.member
    her = character_or_404(me, character_id)
    statement = statement_of(me, her)
    moves, cursor = query.among(statement.movements, lambda m: m.entry_id, newest_first=True)
    lines = her_lines(me, her).filter(entry_id__in=[m.entry_id for m in moves], kind="xp")
    entries = {story.entry.pk: story.entry for story in tell(me, columns(lines), about=her)}
    return XpStatement(
        items=[
            XpMovement(
                entry_id=move.entry_id,
                day=move.day,
                title=entries[move.entry_id].title,
                reason=entries[move.entry_id].reason,
                remark=move.remark,
                earned=xp(move.earned),
                spent=xp(move.spent),
                unspent_after=xp(move.balance.unspent),
            )
            for move in moves
        ],
        next_cursor=cursor,
        opening_unspent=xp(statement.opening.unspent),
        earned=xp(her.xp_earned),
        unspent=xp(her.xp_unspent),
    )


@operations.post("/xp/awards", STORYTELLERS)
def award_xp(request: Call, body: NewAward) -> Award:
    """The same amount to each, in one entry."""
    me = request.member
    chosen = list(characters_for(me).filter(pk__in=body.character_ids).order_by("pk"))
    if len(chosen) != len(set(body.character_ids)):
        raise Http404
    shares = experience.award_xp(
        me,
        chosen,
        body.amount,
        category=_category(me, body.category),
        earned_on=body.earned_on,
        past_cap=body.past_cap,
        reason=body.reason,
        staff_note=body.staff_note,
    )
    return Award(shares=[Share(character_id=c.pk, amount=xp(shares.get(c, 0))) for c in chosen])


@operations.post("/characters/{character_id}/xp/claims")
def claim_xp(request: Call, character_id: int, body: NewClaim) -> Claim:
    """For her player or a storyteller. It waits for a storyteller's answer."""
    me = request.member
    made = claims.claim_xp(
        me,
        to_play(me, character_id),
        amount=body.amount,
        category=_category(me, body.category),
        earned_on=body.earned_on or experience.today(me.chronicle),
        note=body.note,
    )
    return _claim(made)


@operations.get("/xp/claims")
def list_claims(request: Call, query: Query[Requests]) -> Page[Claim]:
    """Newest first."""
    return Page[Claim].of(_found(request.member, models.Claim, query), _claim)


@operations.post("/xp/claims/{claim_id}/answer")
def answer_claim(request: Call, claim_id: int, body: ClaimAnswer) -> Claim:
    """A storyteller approves or declines. Her player may withdraw."""
    me = request.member

    def approve(asked: models.Claim) -> None:
        claims.approve_claim(me, asked, override=body.override, reason=body.reason)

    return _claim(_answered(me, models.Claim, claim_id, body, approve))


@operations.get("/characters/{character_id}/xp/prices")
def list_prices(request: Call, character_id: int, query: Query[Shelf]) -> Prices:
    """The next step of each trait in a group. Only a quote checks that she can pay."""
    chronicle = request.member.chronicle
    account = reading.account_of(character_or_404(request.member, character_id))
    key = _group(request.member, query)
    offers = shop.offers_in(chronicle, account.buyer, chronicle.book.group[key])
    return Prices(items=[_quote(each.quote, each.quote.obstacle) for each in offers])


@operations.get("/characters/{character_id}/xp/quote")
def get_quote(request: Call, character_id: int, query: Query[Ware]) -> Quote:
    """The price of one trait's next step, and what would stop her asking for it."""
    account = reading.account_of(character_or_404(request.member, character_id))
    offer = _offer(request.member, account, query)
    return _quote(offer, reading.cannot_ask(account, offer))


@operations.post("/characters/{character_id}/xp/purchases")
def request_purchase(request: Call, character_id: int, body: NewPurchase) -> Purchase:
    """For her player or a storyteller. House rules may approve it at once."""
    me = request.member
    her, tutor = to_play(me, character_id), None
    offer = _offer(me, reading.account_of(her), body)
    if body.tutor_id:
        if body.tutor_id not in reading.others_known_to(me, her).values():
            raise Http404
        tutor = Character.objects.get(pk=body.tutor_id)
    seen = None if body.price is None else (offer.rating, int(body.price))
    return _purchase(
        services.ask(me, her, offer.key, points=body.points, tutor=tutor, note=body.note, seen=seen)
    )


@operations.get("/xp/purchases")
def list_purchases(request: Call, query: Query[Requests]) -> Page[Purchase]:
    """Newest first."""
    return Page[Purchase].of(_found(request.member, models.Purchase, query), _purchase)


@operations.post("/xp/purchases/{purchase_id}/answer")
def answer_purchase(request: Call, purchase_id: int, body: PurchaseAnswer) -> Purchase:
    """A storyteller approves or declines. Her player may withdraw."""
    me = request.member

    def approve(asked: models.Purchase) -> None:
        price = asked.price if body.price is None else int(body.price)
        services.approve(me, asked, price=price, override=body.override, reason=body.reason)

    return _purchase(_answered(me, models.Purchase, purchase_id, body, approve))
