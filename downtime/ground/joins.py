"""Where this subject joins the acts and pages that span several."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Q, QuerySet

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member, System
from chronicle.prepared import HERE, ME, Rows
from chronicle.refusal import Refusal
from chronicle.written import planned_once
from downtime.ground.models import (
    ALIVE,
    Claim,
    Dispute,
    Due,
    Folio,
    Hearing,
    Rent,
    Stage,
    Terms,
    Warren,
)
from downtime.ground.register import hand_over
from downtime.ground.terms import lapse
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.waiting import Sources, Waiting, when

MOST = 60
ASKED, OFFERED = Q(stage=Stage.ASKED), Q(stage=Stage.OFFERED)


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Nothing that another player could notice changes until her end is announced."""
    for claim in _load(entry, Claim.objects.filter(character=character, asked__gt=0)):
        entry.set(claim, "asked", 0)
    if not character.announced:
        return
    theirs = Q(tenant=character) | Q(holder=character)
    for terms in _load(entry, Terms.objects.filter(theirs, stage__in=ALIVE)):
        lapse(entry, terms, "One side has left play")
    for folio in _load(entry, Folio.objects.filter(holder=character)):
        hand_over(entry, folio, None)
    owed = Rent.objects.filter(Q(terms__tenant=character) | Q(holder=character), state=Due.OWED)
    for rent in _load(entry, owed):
        entry.set(rent, "state", Due.LAPSED.value)
    sides = Q(claimant=character) | Q(respondent=character)
    for dispute in _load(entry, Dispute.objects.filter(sides, stage=Hearing.RAISED)):
        entry.set(dispute, "stage", Hearing.DROPPED.value)
    for warren in _load(entry, Warren.objects.filter(master=character)):
        entry.set(warren, "master_id", None)


def _load(entry: OpenEntry, rows: QuerySet[Any]) -> list[Any]:
    return entry.load_all(rows.model, rows.values_list("pk", flat=True))


def check_reversal(entry: OpenEntry) -> None:
    folios, terms = entry.changed(Folio, "holder_id"), entry.changed(Terms)
    restored = [each.holder_id for each in folios]
    restored += [each.tenant_id for each in terms if each.stage in ALIVE]
    restored += [each.master_id for each in entry.changed(Warren, "master_id")]
    for character in entry.load_all(Character, filter(None, restored)):
        if character.is_gone and character.announced:
            raise Refusal(f"{character} has left play since. Reverse that first.")
    for each in terms:
        if each.stage not in (Stage.AGREED, Stage.ENDED) and each.rents.exclude(state="").exists():
            raise Refusal(
                f"Rent for {each.fief} has fallen due since. Reverse that night, or end the terms."
            )
    for fief in {each.fief for each in folios if each.fief} | {each.fief for each in terms}:
        alive = Terms.objects.filter(fief=fief, stage__in=ALIVE)
        holder = Folio.objects.filter(fief=fief).values_list("holder_id", flat=True).first()
        if stray := [each.tenant.name for each in alive if each.holder_id != holder]:
            raise Refusal(
                f"{listed(stray)} would have terms for {fief} from someone who does not hold it. "
                "Reverse the later change first."
            )
        if alive.values("tenant").annotate(sets=Count("pk")).filter(sets__gt=1).exists():
            raise Refusal(f"New terms for {fief} have been named since. Reverse those first.")


@when(Dispute.objects.filter(chronicle_id=HERE, stage=Hearing.RAISED, respondent__player=ME))
def _to_answer(member: Member) -> list[Waiting]:
    if member.is_storyteller:
        return []
    return _listed(member, "answer", _unanswered, "claimant")


@when(Terms.objects.filter(ASKED & Q(holder__player=ME), chronicle_id=HERE))
@when(Terms.objects.filter(ASKED & Q(holder__player=None), chronicle_id=HERE), STORYTELLERS)
def _asked(member: Member) -> list[Waiting]:
    return _listed(member, "asked", _asked_of, "tenant")


@when(Claim.objects.filter(chronicle_id=HERE, asked__gt=0), STORYTELLERS)
def _claims(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return _listed(member, "claim", _claimed, "character")


@when(Terms.objects.filter(OFFERED & Q(tenant__player=ME), chronicle_id=HERE))
@when(Terms.objects.filter(OFFERED & Q(tenant__player=None), chronicle_id=HERE), STORYTELLERS)
def _offered(member: Member) -> list[Waiting]:
    return _listed(member, "offered", _offered_to, "holder")


@when(Rent.objects.filter(state=Due.OWED, holder__player=ME))
@when(Rent.objects.filter(chronicle_id=HERE, state=Due.OWED, holder__player=None), STORYTELLERS)
def _owed(member: Member) -> list[Waiting]:
    return _listed(member, "owed", _owed_to, "terms__tenant", "terms__")


@when(Rent.objects.filter(state=Due.OWED, terms__tenant__player=ME))
def _owes(member: Member) -> list[Waiting]:
    return _listed(member, "owes", _owed_by, "holder", "terms__")


@when(Dispute.objects.filter(chronicle_id=HERE, stage=Hearing.RAISED), STORYTELLERS)
def _to_rule(member: Member) -> list[Waiting]:
    return _listed(member, "rule", _raised, "claimant") if member.is_storyteller else []


waiting_for = Sources(_to_answer, _asked, _claims, _offered, _owed, _owes, _to_rule)


def _terms(member: Member) -> QuerySet[Terms]:
    terms = Terms.objects.filter(chronicle_id=member.chronicle_id, fief__retired=False)
    hers = Q(tenant__player=member) | Q(holder__player=member)
    return member.sift(terms, "tenant", "holder", unless=hers)


def _rents(member: Member) -> QuerySet[Rent]:
    owed = Rent.objects.filter(chronicle_id=member.chronicle_id, state=Due.OWED)
    hers = Q(terms__tenant__player=member) | Q(holder__player=member)
    return member.sift(owed, "terms__tenant", "holder", unless=hers)


def _raised(member: Member) -> QuerySet[Dispute]:
    raised = Dispute.objects.filter(chronicle_id=member.chronicle_id, stage=Hearing.RAISED)
    return member.sift(raised, "claimant", "respondent", unless=Q(respondent__player=member))


def _unanswered(member: Member) -> Rows:
    return _raised(member).filter(_plays(member, "respondent"), answer="")


def _asked_of(member: Member) -> Rows:
    return _terms(member).filter(ASKED, _hers(member, "holder"))


def _claimed(member: Member) -> Rows:
    claims = Claim.objects.filter(
        chronicle_id=member.chronicle_id, asked__gt=0, fief__retired=False
    )
    return member.sift(claims)


def _offered_to(member: Member) -> Rows:
    return _terms(member).filter(OFFERED, _hers(member, "tenant"))


def _owed_to(member: Member) -> Rows:
    return _rents(member).filter(_hers(member, "holder"))


def _owed_by(member: Member) -> Rows:
    return _rents(member).filter(_plays(member, "terms__tenant"))


def _plays(member: Member, side: str) -> Q:
    return Q(**{f"{side}__player": member}) & ~Q(**{f"{side}__state__in": GONE})


def _hers(member: Member, side: str) -> Q:
    hers = _plays(member, side)
    return hers | Q(**{f"{side}__player": None}) if member.is_storyteller else hers


@planned_once
def _found(member: Member, *, rows: Callable[[Member], Rows], other: str, through: str) -> Rows:
    key, whom = (
        f"{through}id",
        (f"{other}__{each}" for each in ("id", "name", "known_as", "revealed")),
    )
    # Several rents may be owed under the same terms.
    found = rows(member).values_list(key, f"{through}fief__name", *whom).distinct().order_by(key)
    return found[:MOST]


def _listed(
    member: Member, sort: str, rows: Callable[[Member], Rows], other: str, through: str = ""
) -> list[Waiting]:
    if System.HUNTING not in member.chronicle.systems:
        return []
    found = _found(member, rows=rows, other=other, through=through)
    return [_waiting(member, sort, *row) for row in found]


WORDS = {
    "asked": ("{who} asks to hunt in {place}", "Agree to the terms, or decline", "terms"),
    "offered": ("{who} offers hunting rights in {place}", "Agree, or decline", "terms"),
    "owed": ("{who} owes rent for {place}", "Mark it done when it is", "terms"),
    "owes": ("Rent is owed for {place}", "{who} will mark it done", "terms"),
    "claim": ("{who} claims Domain in {place}", "Recognise it, or decline", "domain_claim"),
    "rule": ("{who} has brought a dispute over {place}", "Rule on it", "ground_dispute"),
    "answer": ("{who} has brought a dispute over {place}", "Answer it", "ground_dispute"),
}


def _waiting(
    member: Member,
    sort: str,
    key: int,
    place: str,
    whom: int,
    name: str,
    alias: str,
    revealed: bool,
) -> Waiting:
    who = name if member.oversees(whom) else (alias or name) if revealed else "Someone unknown"
    what, detail, page = WORDS[sort]
    return Waiting(what.format(who=who, place=place), detail.format(who=who), member.url(page, key))
