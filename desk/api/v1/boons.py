from datetime import date
from typing import Literal

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.models import Member
from desk.api.operations import Call, Operations
from desk.api.problems import invalid
from desk.api.v1.shapes import (
    Body,
    Id,
    Page,
    Paging,
    Reason,
    Ref,
    Remark,
    Search,
    Someone,
    one_of,
    someone,
)
from salon.boons import judging, models, register, rules, seeing, services, wording
from salon.boons.recording import Debt
from salon.boons.rules import LONGEST_TERMS
from sheets.characters.reading import still_played_by
from sheets.roster.naming import about_town_or_404

operations = Operations("Boons")

KEPT = {"registered": "", "private": "private", "both": "both"}


class Boon(BaseModel):
    id: int
    debtor: Someone
    creditor: Someone
    rank: str
    terms: str
    since: date
    stage: str = Field(
        description="proposed, declined, withdrawn, owed, called, broken, repaid, forgiven, void "
        "or struck. A former creditor who may not follow it further reads passed_on."
    )
    registered: bool
    awaits: str | None = Field(description="debtor or creditor: who has yet to confirm it.")
    disputed: bool
    said_repaid: bool
    punished: bool


class BoonStep(BaseModel):
    what: str
    words: str
    night: date
    reversed: bool


class BoonInFull(Boon):
    history: list[BoonStep]
    moves: list[str] = Field(description="Those that the reader may make now.")
    version: int = Field(description="Send this back to act only if nothing has happened since.")


class Boons(Paging):
    character_id: Id | None = None
    search: Search = ""
    rank: Search = ""
    stage: Search = Field(
        "", description="A stage, outstanding or disputed. By default, all that were agreed."
    )
    kept: Literal["registered", "private", "both"] = "both"


class NewBoon(Body):
    debtor_id: Ref
    creditor_id: Ref
    rank: Search
    terms: Reason = Field(description=f"What it is for, in at most {LONGEST_TERMS} characters.")
    registered: bool = True
    override_reason: Remark = Field("", description="A storyteller's, to have it owed at once.")


class BoonMove(Body):
    move: Literal[
        "confirm",
        "decline",
        "withdraw",
        "call",
        "claim",
        "repay",
        "deny",
        "transfer",
        "forgive",
        "break",
        "dispute",
        "drop",
        "register",
    ]
    words: Remark = Field("", description="Needed to call, deny, break or dispute.")
    to_id: Ref | None = Field(None, description="transfer: the new creditor.")
    version: Ref | None = None


class BoonRuling(Body):
    ruling: Literal["owed", "repaid", "broken", "void"]
    words: Reason
    version: Ref | None = None


def _boon(me: Member, row: models.Boon, parted: models.BoonStep | None = None) -> Boon:
    # What befell it after it left her hands is not a former creditor's to know.
    now = rules.Standing("passed_on", registered=False) if parted else row.standing
    return Boon(
        id=row.pk,
        debtor=someone(me, row.debtor),
        creditor=someone(me, parted.holder if parted else row.creditor),
        rank=row.rank,
        terms=row.terms,
        since=row.since,
        stage=now.stage or "struck",
        registered=now.registered,
        awaits=now.awaits or None,
        disputed=bool(now.disputed_by),
        said_repaid=now.claimed,
        punished=now.punished,
    )


def _in_full(me: Member, pk: int) -> BoonInFull:
    row, parted = sight = seeing.sight_or_404(me, pk)
    confided = bool(me.is_staff or parted or seeing.harpy_of(me) or seeing.is_party(me, row))
    return BoonInFull(
        **dict(_boon(me, row, parted)),
        history=[
            BoonStep(what=step.what, words=step.words, night=step.night, reversed=not step.stands)
            for step in wording.history(me, sight, confided=confided)
        ],
        moves=[] if parted else [move.value for move in seeing.moves_for(me, row)],
        version=parted.pk if parted else services.last_step(row),
    )


@operations.get("/boons")
def list_boons(request: Call, query: Query[Boons]) -> Page[Boon]:
    """The register, and the private boons that she may know of. Newest first."""
    me, of = request.member, None
    if query.character_id:
        of = get_object_or_404(seeing.known_characters(me), pk=query.character_id)
    filters = register.Filters(
        " ".join(query.search.split()[:8]),
        one_of("rank", query.rank, ["", *rules.ranks(me.chronicle.book.boons)]),
        one_of("stage", query.stage, register.BY_STAGE),
        KEPT[query.kept],
        of,
    )
    found = query.of(register.search(me, filters), newest_first=True)
    return Page[Boon].of(found, lambda row: _boon(me, row))


@operations.post("/boons")
def record_boon(request: Call, body: NewBoon) -> BoonInFull:
    """For the player of one side, or a storyteller. It waits for the other side to confirm it."""
    me, sides = request.member, (body.debtor_id, body.creditor_id)
    own = still_played_by(me).in_bulk(sides)
    if not (own or me.is_storyteller):
        raise PermissionDenied("A boon is recorded by one of its two sides, or by a storyteller.")
    if body.override_reason and not me.is_storyteller:
        raise PermissionDenied("Only a storyteller can do without the other side's word.")
    if len(body.terms) > LONGEST_TERMS:
        raise invalid(terms=f"This is at most {LONGEST_TERMS} characters.")
    debtor, creditor = (own.get(pk) or about_town_or_404(me, pk) for pk in sides)
    rank = one_of("rank", body.rank, rules.ranks(me.chronicle.book.boons))
    debt = Debt(debtor, creditor, rank, body.terms, body.registered)
    return _in_full(me, services.record(me, debt, regardless=body.override_reason).pk)


@operations.get("/boons/{boon_id}")
def get_boon(request: Call, boon_id: int) -> BoonInFull:
    return _in_full(request.member, boon_id)


@operations.post("/boons/{boon_id}/moves")
def move_boon(request: Call, boon_id: int, body: BoonMove) -> BoonInFull:
    """For whoever speaks for its debtor or its creditor."""
    me = request.member
    row = seeing.sight_or_404(me, boon_id).boon
    if not seeing.sides_of(me, row):
        raise PermissionDenied("Only its debtor and its creditor can act on a boon.")
    if body.to_id and body.move != "transfer":
        raise invalid(to_id=f"This has no meaning for {body.move}.")
    to = about_town_or_404(me, body.to_id) if body.to_id else None
    services.make_move(me, row, rules.Move(body.move), words=body.words, to=to, seen=body.version)
    return _in_full(me, boon_id)


@operations.post("/boons/{boon_id}/ruling")
def rule_on_boon(request: Call, boon_id: int, body: BoonRuling) -> BoonInFull:
    """End a dispute, as a Harpy who is no party to it or as a storyteller."""
    me = request.member
    row = seeing.sight_or_404(me, boon_id).boon
    if not judging.may_judge(me, row, seeing.harpy_of(me)):
        raise PermissionDenied("A Harpy who is no party to it rules on a boon, or a storyteller.")
    seen = body.version or services.last_step(row)
    judging.rule(me, row, rules.Stage(body.ruling), words=body.words, seen=seen)
    return _in_full(me, boon_id)
