from typing import Literal

from django.http import QueryDict
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.dice.rules import HIGHEST_DIFFICULTY, LOWEST_DIFFICULTY
from chronicle.models import Member
from desk.api.operations import Call, Operations
from desk.api.v1.finding import to_tend
from desk.api.v1.shapes import (
    Body,
    Cast,
    Faces,
    Name,
    Page,
    Paging,
    Preview,
    Search,
    Terms,
    cast,
    odds,
    one_of,
    summed,
)
from sheets.characters.reading import character_or_404
from sheets.items.reading import tools_of
from sheets.models import Character, State
from sheets.rolls import models, rules, services
from sheets.rolls.casting import Hand
from sheets.rolls.forms import RollForm
from sheets.rolls.reading import rolls_of, standing_of

operations = Operations("Rolls")


class Pool(BaseModel):
    first: Name = Field(description="An Attribute, Virtue or Discipline, or - for no rating.")
    second: Name = Field("", description="Usually an Ability.")
    difficulty: int | None = Field(
        None, ge=LOWEST_DIFFICULTY, le=HIGHEST_DIFFICULTY, description="The usual, if left out."
    )
    specialty: Name = ""
    tool: Search = ""
    willpower: Literal["success", "pain"] | None = Field(
        None, description="Spend a point for a sure success, or to ignore wounds."
    )
    blood: Literal["spend", "paid"] | None = Field(
        None, description="Turn a Discipline's dice into successes: pay now, or paid this turn."
    )
    kind: Literal["soak", "damage"] | None = None
    extra_dice: int = Field(0, ge=0, le=20, description="Armour or weapon dice.")
    by_day: bool = False


class NewRoll(Pool, Body):
    purpose: Name = ""
    faces: Faces = []
    terms: Terms = None


class RollPreview(Preview):
    sure_successes: int
    blood_cost: int


class Roll(Cast):
    purpose: str
    remarks: list[str]


def _roll(row: models.Roll) -> Roll:
    return Roll(**cast(row), purpose=row.purpose, remarks=row.remarks)


def _plan(me: Member, character: Character, pool: Pool) -> tuple[rules.Ask, rules.Plan]:
    book, her = me.chronicle.book, standing_of(me.chronicle, character)
    tools = tuple(tools_of(character))
    # The page's form knows what she may roll.
    form = RollForm(None, QueryDict(), book, her, tools)

    def offered(field: str) -> str:
        choices = getattr(form.fields[field], "choices", ())
        groups = (under if isinstance(under, list) else [(key, under)] for key, under in choices)
        return one_of(field, getattr(pool, field), (key for group in groups for key, _ in group))

    ask = rules.Ask(
        first=offered("first"),
        second=offered("second"),
        difficulty=pool.difficulty or book.rolls.difficulty,
        specialty=offered("specialty"),
        tool=offered("tool"),
        willpower=pool.willpower or "",
        blood=pool.blood or "",
        kind=pool.kind or "",
        extra=pool.extra_dice,
        by_day=pool.by_day,
    )
    return ask, rules.plan_roll(book, her, ask, tools)


@operations.get("/characters/{character_id}/rolls/preview")
def preview_roll(request: Call, character_id: int, query: Query[Pool]) -> RollPreview:
    her = character_or_404(request.member, character_id)
    _, plan = _plan(request.member, her, query)
    obstacle = plan.obstacle
    if her.is_gone or her.state == State.TORPOR:
        obstacle = f"{her} is {her.get_state_display().lower()}."
    return RollPreview(
        dice=summed(plan.dice),
        difficulty=summed(plan.difficulty),
        odds=None if obstacle else odds(plan.odds),
        obstacle=obstacle or None,
        terms=plan.terms,
        sure_successes=plan.certain,
        blood_cost=plan.blood,
    )


@operations.post("/characters/{character_id}/rolls")
def make_roll(request: Call, character_id: int, body: NewRoll) -> Roll:
    """For her player, a narrator or a storyteller."""
    me = request.member
    her = to_tend(me, character_id)
    ask, hand = _plan(me, her, body)[0], Hand(real_faces=body.faces or None)
    return _roll(services.make_roll(me, her, ask, hand, purpose=body.purpose, shown=body.terms))


@operations.get("/characters/{character_id}/rolls")
def list_rolls(request: Call, character_id: int, query: Query[Paging]) -> Page[Roll]:
    """Newest first."""
    rows = rolls_of(character_or_404(request.member, character_id))
    return Page[Roll].of(query.of(rows, newest_first=True), _roll)
