"""Where this subject joins the pages that span several.

An ending changes no boon, since any change would tell the other side of it: see
`seeing.known_gone`. Each step relies on the one before, so a reversal needs no check.
"""

from django.db.models import Exists, OuterRef, Q

from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.written import written_once
from salon.boons import rules, seeing
from salon.boons.models import ASTIR, Boon
from salon.boons.reading import PUBLIC, PUNISHABLE, all_boons
from salon.boons.rules import Side, Stage
from salon.boons.wording import capital
from salon.offices.reading import held
from sheets.roster.naming import name_for
from sheets.waiting import Waiting, when

MOST = 50
UNSETTLED = Q(stage__in=(Stage.PROPOSED, Stage.CALLED)) | Q(claimed=True)
UNPLAYED = Q(debtor__player=None) | Q(creditor__player=None)
TO_JUDGE = PUNISHABLE | ~Q(disputed_by="")


@when(Boon.objects.filter(UNSETTLED, debtor__player=ME))
@when(Boon.objects.filter(UNSETTLED, creditor__player=ME))
@when(all_boons(HERE).filter(ASTIR, TO_JUDGE, Exists(held(HERE).filter(character__player=ME))))
@when(all_boons(HERE).filter(ASTIR, UNSETTLED & UNPLAYED | TO_JUDGE), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    return [_waiting(member, boon) for boon in _wanting(member)]


@written_once
def _wanting(member: Member) -> Rows:
    to_confirm = Q(stage=Stage.PROPOSED) & (
        Q(awaits=Side.DEBTOR) & _hers(member, Side.DEBTOR)
        | Q(awaits=Side.CREDITOR) & _hers(member, Side.CREDITOR)
    )
    to_answer = Q(claimed=True, disputed_by="") & _hers(member, Side.CREDITOR)
    to_repay = Q(stage=Stage.CALLED, claimed=False, disputed_by="") & _hers(member, Side.DEBTOR)
    to_repay &= ~seeing.gone(member, Side.CREDITOR)
    wanted = to_confirm | to_answer | to_repay | _to_judge(member)
    boons = all_boons(member.chronicle_id).filter(ASTIR, wanted).order_by("pk")
    hers = Q(debtor__player=member) | Q(creditor__player=member)
    boons = member.sift(boons, *Side, unless=hers)
    return boons[:MOST]


def _hers(member: Member, side: Side) -> Q:
    hers = Q(**{f"{side}__player": member})
    if member.is_storyteller:
        hers |= Q(**{f"{side}__player": None})
    return hers & ~Q(**{f"{side}__state__in": seeing.ABSENT})


def _to_judge(member: Member) -> Q:
    grave = rules.grave_ranks(member.chronicle.book.boons)
    disputed = ~Q(disputed_by="")
    unpunished = PUNISHABLE & Q(registered=True, rank__in=grave)
    unpunished &= ~seeing.gone(member, Side.DEBTOR)
    harpies = seeing.harpy_terms(member)
    owes, is_owed = Q(debtor__player=member), Q(creditor__player=member)
    as_harpy = PUBLIC & Q(Exists(harpies.filter(character__player=member)))
    as_harpy &= ~owes & (unpunished | disputed & ~is_owed)
    if not member.is_storyteller:
        return as_harpy
    played = harpies.filter(character__player__active=True).exclude(character=OuterRef("debtor"))
    return as_harpy | disputed | unpunished & ~(PUBLIC & Q(Exists(played)))


def _waiting(member: Member, boon: Boon) -> Waiting:
    debtor, creditor = name_for(member, boon.debtor), name_for(member, boon.creditor)
    if boon.disputed_by:
        what, detail = f"A {boon} is in dispute", f"{capital(debtor)} to {creditor}: rule on it"
    elif boon.stage == Stage.PROPOSED:
        what, detail = f"{debtor} owes {creditor} a {boon}?", "Confirm or decline it"
    elif boon.claimed and Side.CREDITOR in seeing.sides_of(member, boon):
        what, detail = f"{debtor} says that a {boon} is repaid", f"Answer for {creditor}"
    elif boon.stage == Stage.CALLED:
        what, detail = f"{creditor} has called in a {boon}", f"It is for {debtor} to repay"
    else:
        what, detail = f"{debtor} broke a {boon}", f"Owed to {creditor}. It must cost Status"
    return Waiting(capital(what), detail, member.url("boon", boon.pk))
