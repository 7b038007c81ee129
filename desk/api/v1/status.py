from datetime import date, datetime
from typing import Annotated, Any, Literal

from django.db.models import Q
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.api.operations import Call, Operations
from desk.api.problems import invalid
from desk.api.v1.finding import to_play
from desk.api.v1.shapes import (
    Body,
    Name,
    Page,
    Paging,
    Reason,
    Ref,
    Remark,
    Someone,
    StaffNote,
    one_of,
    someone,
)
from salon.boons.seeing import known_characters
from salon.status import (
    display,
    models,
    petitions,
    powers,
    provenance,
    reading,
    rules,
    rulings,
    services,
)
from sheets.characters.reading import (
    character_or_404,
    characters_for,
    forbid_unless,
    may_play,
    played_by,
)
from sheets.models import Character
from sheets.roster.naming import about_town_or_404

operations = Operations("Status")

Count = Annotated[int, Field(ge=1, le=30, strict=True)]
# Each power, and the fields that it reads.
POWERS = {
    "cede": (powers.CEDE, {"name", "in_clan"}),
    "raise": (powers.RAISE, {"name", "in_clan"}),
    "strip": (powers.STRIP, {"mark", "pay_with", "in_clan"}),
    "pledge": (powers.PLEDGE, {"amount"}),
}
RULINGS = {"acknowledge": set(), "grant": {"name", "clan"}, "strip": {"mark"}, "restore": {"mark"}}


class Standing(BaseModel):
    character_id: int
    name: str
    acknowledged: bool
    permanent: int
    temporary: int | None = Field(description="Only her player and staff know it.")
    traits: list[str]
    clans: dict[str, int] = Field(description="Her Status in each clan that the reader may see.")


class Moment(BaseModel):
    what: str
    night: date | None
    right: str
    reason: str


class Mark(BaseModel):
    """One trait or dot, and how it came and went."""

    mark: str = Field(description="Names it to a strip or a restoration.")
    name: str
    clan: str | None
    paid: bool | None = Field(description="Null once it is lost.")
    provenance: list[Moment]


class Loan(BaseModel):
    id: int
    name: str
    lender: Someone
    borrower: Someone


class Status(Standing):
    held: list[Mark]
    lost: list[Mark]
    loans: list[Loan] = Field(description="Those still out, for her player and staff.")


class StatusAct(Moment):
    id: int
    character: Someone
    deed: str
    name: str
    clan: str | None
    permanent_change: int
    temporary_change: int


class Petition(BaseModel):
    id: int
    character_id: int
    summary: str
    reason: str
    stage: str = Field(description="waiting, done, declined or withdrawn.")
    asked_at: datetime
    answer: str


class PowerUse(Body):
    power: Literal["cede", "raise", "strip", "pledge"]
    target_id: Ref
    reason: Reason
    name: Name = Field("", description="cede, raise: the trait, where Status has names.")
    mark: Name = Field("", description="strip: what the target loses.")
    pay_with: Name = Field("", description="strip: the trait that she pays with.")
    amount: Count = Field(1, description="pledge: permanent Status pledged.")
    in_clan: bool = False


class PowerResult(BaseModel):
    petition: Petition | None = Field(description="If it waits for a storyteller. Null if done.")
    standing: Standing


class NewLoan(Body):
    borrower_id: Ref
    name: Name = ""
    reason: Reason


class StatusSpending(Body):
    count: Count = 1
    reason: Remark = ""


class StatusRuling(Body):
    ruling: Literal["acknowledge", "grant", "strip", "restore"]
    reason: Reason = Field(description="Everyone who can see this Status can read it.")
    name: Name = Field("", description="grant: the trait, where Status has names.")
    clan: Name = Field("", description="grant: her clan, or blank for the sect.")
    mark: Name = Field("", description="strip, restore: which one.")
    by_id: Ref | None = Field(None, description="In whose name. Null is the storytellers' word.")
    right: Name = ""
    override: bool = False
    staff_note: StaffNote = ""


class Petitions(Paging):
    stage: Literal["waiting", "done", "declined", "withdrawn"] | None = None


class PetitionAnswer(Body):
    decision: Literal["approve", "decline", "withdraw"]
    reason: Remark = Field("", description="Needed to decline.")


def _standing(seen: reading.Standing) -> Standing:
    return Standing(
        character_id=seen.character.pk,
        name=seen.name,
        acknowledged=seen.acknowledged,
        permanent=seen.permanent,
        temporary=seen.temporary,
        traits=seen.traits,
        clans=seen.clans,
    )


def _now(me: Member, character: Character) -> Standing:
    """After an act on a character whose sheet she may read."""
    return _standing(reading.standing_of(character_or_404(me, character.pk)))


def _moment(moment: provenance.Moment) -> Moment:
    return Moment(what=moment.what, night=moment.night, right=moment.right, reason=moment.why)


def _lost(honour_id: int | None) -> str:
    return f"lost{honour_id}"


def _mark(told: provenance.Told) -> Mark:
    return Mark(
        mark=told.mark.token if told.mark else _lost(told.honour_id),
        name=told.name,
        clan=told.clan or None,
        paid=told.mark.paid if told.mark else None,
        provenance=[_moment(each) for each in told.moments],
    )


def _loan(me: Member, row: models.Loan) -> Loan:
    lender, borrower = someone(me, row.lender), someone(me, row.character)
    return Loan(id=row.pk, name=row.name, lender=lender, borrower=borrower)


def _petition(row: models.Petition) -> Petition:
    return Petition.model_validate(row, from_attributes=True)


def _looking_at(me: Member, pk: int) -> tuple[Character, bool, set[str]]:
    """Her, whether the reader is her player or staff, and the clans whose Status she may see."""
    me.stand_aside(pk)
    her = get_object_or_404(known_characters(me), pk=pk)
    return her, me.is_staff or her.player_id == me.pk, reading.clans_of(played_by(me))


def _refuse_unread(body: BaseModel, verb: str, unread: set[str]) -> None:
    if sent := unread & body.model_dump(exclude_defaults=True).keys():
        raise invalid(**dict.fromkeys(sorted(sent), f"This has no meaning for {verb}."))


def _trait_name(me: Member, name: str, *, needed: bool = False) -> str:
    named = rules.is_named(me.chronicle.book)
    if name and not named:
        raise invalid(name="Status has no names in this chronicle. Leave this out.")
    if needed and named and not name:
        raise invalid(name="Name the trait.")
    return name


@operations.get("/status/standings")
def list_standings(request: Call, query: Query[Paging]) -> Page[Standing]:
    """Everyone whom she may know of."""
    found = reading.standings(request.member.chronicle, request.member).values()
    return Page[Standing].of(query.among(found, lambda each: each.character.pk), _standing)


@operations.get("/characters/{character_id}/status")
def get_status(request: Call, character_id: int) -> Status:
    """What any known character holds and has lost, each with its provenance."""
    me = request.member
    her, inside, clans = _looking_at(me, character_id)
    seen = reading.seen_by(me, clans, reading.standing_of(her))
    held, lost = provenance.stories(me, her, seen.marks, clans)
    out = models.Loan.objects.filter(Q(character=her) | Q(lender=her), state=models.Lending.OUT)
    loans = out.select_related("character", "lender").order_by("pk") if inside else ()
    return Status(
        **dict(_standing(seen)),
        held=[_mark(each) for each in held],
        lost=[_mark(each) for each in lost],
        loans=[_loan(me, each) for each in loans],
    )


@operations.get("/characters/{character_id}/status/acts")
def list_status_acts(request: Call, character_id: int, query: Query[Paging]) -> Page[StatusAct]:
    """What was done to her Status, and by her to others'. Newest first."""
    me = request.member
    her, inside, clans = _looking_at(me, character_id)
    acts = provenance.visible_acts(me, clans).filter(Q(character=her) | Q(by=her))
    if not inside:
        acts = acts.filter(Q(in_clan=False) | Q(scope__in=clans))

    def show(act: models.Act) -> StatusAct:
        return StatusAct(
            **dict(_moment(provenance.moment(me, act))),
            id=act.pk,
            character=someone(me, act.character),
            deed=act.deed,
            name=act.name,
            clan=act.scope if act.in_clan else None,
            permanent_change=act.change,
            temporary_change=act.temporary,
        )

    found = query.of(acts.exclude(display.mirrored(her)), newest_first=True)
    return Page[StatusAct].of(found, show)


@operations.post("/characters/{character_id}/status/powers")
def use_status_power(request: Call, character_id: int, body: PowerUse) -> PowerResult:
    """For her player or a storyteller. House rules may have it wait as a petition."""
    me = request.member
    her, target = to_play(me, character_id), about_town_or_404(me, body.target_id)
    power, reads = POWERS[body.power]
    _refuse_unread(body, body.power, {"name", "mark", "pay_with", "amount", "in_clan"} - reads)
    if body.in_clan and her.clan not in reading.standing_of(her).clans:
        raise Refusal(f"{her} has no Status in her clan to use.")
    terms: dict[str, Any] = {"in_clan": body.in_clan}
    if name := _trait_name(me, body.name, needed=body.power == "raise"):
        terms["name"] = name
    if body.power == "pledge":
        terms["amount"] = body.amount
    if body.power == "strip":
        theirs = reading.seen_by(me, reading.clans_of([her]), reading.standing_of(target))
        clan = her.clan if body.in_clan else ""
        names = {m.token: m.name for m in theirs.marks if m.counts and m.clan == clan}
        token = one_of("mark", body.mark, names)
        terms |= {"token": token, "what": names[token], "pay_with": body.pay_with}
    asked = petitions.use_power(me, her, powers.use_of(power, target, reason=body.reason, **terms))
    return PowerResult(petition=_petition(asked) if asked else None, standing=_now(me, her))


@operations.post("/characters/{character_id}/status/loans")
def lend_status(request: Call, character_id: int, body: NewLoan) -> Loan:
    """For her player or a storyteller."""
    me = request.member
    her, to = to_play(me, character_id), about_town_or_404(me, body.borrower_id)
    return _loan(me, powers.lend(me, her, to, name=_trait_name(me, body.name), reason=body.reason))


@operations.post("/status/loans/{loan_id}/recall")
def recall_status(request: Call, loan_id: int) -> Standing:
    """For the lender's player or a storyteller. Gives the lender's standing."""
    me = request.member
    loan = get_object_or_404(models.Loan.objects.filter(lender__in=characters_for(me)), pk=loan_id)
    forbid_unless(may_play(me, loan.lender))
    powers.recall(me, loan)
    return _now(me, loan.lender)


@operations.post("/characters/{character_id}/status/spend")
def spend_status(request: Call, character_id: int, body: StatusSpending) -> Standing:
    """Temporary Status, where the house rules keep it."""
    me = request.member
    her = to_play(me, character_id)
    powers.spend(me, her, body.count, reason=body.reason)
    return _now(me, her)


@operations.post("/characters/{character_id}/status/rulings", STORYTELLERS)
def rule_on_status(request: Call, character_id: int, body: StatusRuling) -> Standing:
    me = request.member
    her = character_or_404(me, character_id)
    _refuse_unread(body, body.ruling, {"name", "clan", "mark"} - RULINGS[body.ruling])
    ruling = rulings.Ruling(
        reason=body.reason,
        by=about_town_or_404(me, body.by_id) if body.by_id else None,
        right=body.right,
        override=body.override,
        staff_note=body.staff_note,
    )
    match body.ruling:
        case "acknowledge":
            rulings.acknowledge(me, her, ruling)
        case "grant":
            clans = sorted({"", her.clan, her.claimed_clan} - {rules.NO_CLAN})
            name = _trait_name(me, body.name, needed=True)
            rulings.grant(me, her, ruling, name=name, clan=one_of("clan", body.clan, clans))
        case "strip":
            held = dict.fromkeys(mark.token for mark in reading.marks_of(her))
            rulings.strip(me, her, ruling, one_of("mark", body.mark, held))
        case "restore":
            lost = {_lost(honour.pk): honour for honour in services.restorable(her)}
            rulings.restore(me, lost[one_of("mark", body.mark, lost)], ruling)
    return _now(me, her)


@operations.get("/status/petitions")
def list_petitions(request: Call, query: Query[Petitions]) -> Page[Petition]:
    """Uses of a power that needed a storyteller's word. Newest first."""
    rows = petitions.petitions_for(request.member)
    rows = rows.filter(stage=query.stage) if query.stage else rows
    return Page[Petition].of(query.of(rows, newest_first=True), _petition)


@operations.post("/status/petitions/{petition_id}/answer")
def answer_petition(request: Call, petition_id: int, body: PetitionAnswer) -> Petition:
    """A storyteller approves or declines. Her player may withdraw."""
    me = request.member
    asked = get_object_or_404(petitions.petitions_for(me), pk=petition_id)
    withdrawing = body.decision == "withdraw"
    forbid_unless(may_play(me, asked.character) if withdrawing else me.is_storyteller)
    if withdrawing:
        petitions.withdraw(me, asked)
    elif body.decision == "approve":
        petitions.confirm(me, asked)
    else:
        petitions.decline(me, asked, reason=body.reason)
    asked.refresh_from_db()
    return _petition(asked)
