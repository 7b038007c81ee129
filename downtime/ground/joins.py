"""Where this subject joins the acts and pages that span several."""

from typing import Any

from django.db.models import Count, F, Q, QuerySet, Value

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member, System
from chronicle.refusal import Refusal
from downtime.ground.models import (
    ALIVE,
    PROPOSED,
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
from sheets.waiting import Waiting

MOST = 60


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


def waiting_for(member: Member) -> list[Waiting]:
    if System.HUNTING not in member.chronicle.systems:
        return []
    here = {"chronicle_id": member.chronicle_id}
    unanswered = Terms.objects.filter(**here, stage__in=PROPOSED, fief__retired=False)
    owed = Rent.objects.filter(**here, state=Due.OWED)
    raised = Dispute.objects.filter(**here, stage=Hearing.RAISED)
    hers = Q(tenant__player=member) | Q(holder__player=member)
    unanswered = member.sift(unanswered, "tenant", "holder", unless=hers)
    hers = Q(terms__tenant__player=member) | Q(holder__player=member)
    owed = member.sift(owed, "terms__tenant", "holder", unless=hers)
    raised = member.sift(raised, "claimant", "respondent", unless=Q(respondent__player=member))
    wanted = [
        _rows("asked", unanswered.filter(_hers(member, "holder"), stage=Stage.ASKED), "tenant"),
        _rows("offered", unanswered.filter(_hers(member, "tenant"), stage=Stage.OFFERED), "holder"),
        _rows("owed", owed.filter(_hers(member, "holder")), "terms__tenant", "terms__"),
        _rows("owes", owed.filter(_plays(member, "terms__tenant")), "holder", "terms__"),
    ]
    if member.is_storyteller:
        claims = member.sift(Claim.objects.filter(**here, asked__gt=0, fief__retired=False))
        wanted += [_rows("claim", claims, "character"), _rows("rule", raised, "claimant")]
    else:
        to_answer = raised.filter(_plays(member, "respondent"), answer="")
        wanted.append(_rows("answer", to_answer, "claimant"))
    found = wanted[0].union(*wanted[1:]).order_by("sort", "key")[:MOST]
    return [_waiting(member, *row) for row in found]


def _plays(member: Member, side: str) -> Q:
    return Q(**{f"{side}__player": member}) & ~Q(**{f"{side}__state__in": GONE})


def _hers(member: Member, side: str) -> Q:
    hers = _plays(member, side)
    return hers | Q(**{f"{side}__player": None}) if member.is_storyteller else hers


def _rows(sort: str, rows: QuerySet[Any], other: str, through: str = "") -> QuerySet[Any, Any]:
    """One shape for every kind of row, so that one query finds them all."""
    columns = {
        "sort": Value(sort),
        "key": F(f"{through}id"),
        "place": F(f"{through}fief__name"),
        "whom": F(f"{other}__id"),
        "true_name": F(f"{other}__name"),
        "alias": F(f"{other}__known_as"),
        "shown": F(f"{other}__revealed"),
    }
    shaped: QuerySet[Any, Any] = rows.annotate(**columns).values_list(*columns)
    return shaped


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
