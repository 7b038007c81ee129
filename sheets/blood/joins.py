"""Where this subject joins the acts and pages that span several."""

from django.db.models import DateField, OuterRef, Q, Subquery

from chronicle.figures import long_date
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import SCENE_RUNNERS, STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Blank, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.blood.ghouls import ON_HER_LIST
from sheets.blood.giving import offers_for, waiting_offers
from sheets.blood.models import Answer, BloodOffer, Bond, Ghoul, Keeping
from sheets.blood.parting import cut_ties, settle_her_own
from sheets.blood.reading import known_to
from sheets.blood.renewals import falling_due, warned_until
from sheets.blood.spans import torpor_ends
from sheets.characters.models import GONE
from sheets.characters.rules import HUMANITY
from sheets.conditions.services import end
from sheets.models import Character, Condition, State, Trait
from sheets.roster.naming import with_faces
from sheets.vitals.services import DYING
from sheets.waiting import Sources, Waiting, when

SHOWN = 20
SOON = Blank(lambda member: warned_until(member.chronicle), DateField())


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Nobody is told, since her end may not have been announced."""
    settle_her_own(entry, character)
    if character.announced:
        cut_ties(entry, character)
    for dying in entry.find(Condition, character=character, kind=DYING, active=True):
        end(entry, dying)


def check_reversal(entry: OpenEntry) -> None:
    offers = [offer for offer in entry.changed(BloodOffer) if offer.state == Answer.WAITING]
    ghouls = [ghoul for ghoul in entry.changed(Ghoul) if ghoul.state in ON_HER_LIST]
    # These end as soon as she leaves play, and the rest when that is announced.
    own = {o.giver_id for o in offers} | {g.domitor_id for g in ghouls if not g.sheet_id}
    tied = {pk for b in entry.changed(Bond) if b.steps for pk in (b.thrall_id, b.regnant_id)}
    tied |= {offer.taker_id for offer in offers}
    tied |= {pk for g in ghouls if g.sheet_id for pk in (g.domitor_id, g.sheet_id)}
    for character in entry.load_all(Character, sorted(own | tied)):
        if character.is_gone and (character.announced or character.pk in own):
            raise Refusal(
                f"This would restore a tie of blood to {character}, who has left play. "
                "Reverse that first."
            )
    for ghoul in ghouls:
        if ghoul.sheet_id and ghoul in entry.changed(Ghoul, "state"):
            same = Ghoul.objects.filter(domitor=ghoul.domitor_id, sheet=ghoul.sheet_id)
            if same.filter(state__in=ON_HER_LIST).count() > 1:
                raise Refusal(f"{ghoul} has been made her ghoul again since. Reverse that first.")


@written_once
def _offered(member: Member) -> Rows:
    return with_faces(offers_for(member), "giver", "taker")[:SHOWN]


@when(waiting_offers(HERE).filter(taker__player=ME))
@when(
    waiting_offers(HERE).filter(Q(taker__player=None) | Q(taker__state=State.TORPOR)), SCENE_RUNNERS
)
def _offers(member: Member) -> list[Waiting]:
    return [
        Waiting(
            f"{known_to(member, offer.giver)} offers {offer.taker} blood",
            offer.scene,
            member.url("blood_offer", offer.pk),
        )
        for offer in _offered(member)
    ]


@when(Ghoul.objects.filter(domitor__player=ME, state=Keeping.KEPT, due__lte=SOON))
def _renewals(member: Member) -> list[Waiting]:
    due = falling_due(member.chronicle).filter(domitor__player=member)
    return [
        Waiting(
            f"Renew {ghoul}",
            f"{ghoul.domitor}'s ghoul needs blood by {long_date(ghoul.due)}.",
            member.url("ghoul", ghoul.domitor_id, ghoul.pk),
        )
        for ghoul in due.exclude(domitor__state__in=GONE)[:SHOWN]
    ]


@written_once
def _dying(storyteller: Member) -> Rows:
    dying = Condition.objects.filter(chronicle=storyteller.chronicle_id, kind=DYING, active=True)
    return with_faces(storyteller.sift(dying), "character").order_by("pk")[:SHOWN]


@when(Condition.objects.filter(chronicle=HERE, kind=DYING, active=True), STORYTELLERS)
def _deaths(storyteller: Member) -> list[Waiting]:
    if not storyteller.is_storyteller:
        return []
    return [
        Waiting(
            f"{each.character} is dying",
            "Confirm her death, or spare her.",
            storyteller.url("blood", each.character_id),
        )
        for each in _dying(storyteller)
    ]


@when(Character.objects.filter(player=ME, state=State.TORPOR))
def _sleepers(member: Member) -> list[Waiting]:
    rated = Trait.objects.filter(character=OuterRef("pk"), group=HUMANITY[0], name=HUMANITY[1])
    sleepers = Character.objects.filter(player=member, state=State.TORPOR).annotate(
        humanity=Subquery(rated.values("rating")[:1])
    )
    chronicle = member.chronicle
    return [
        Waiting(f"{each} can rise", "Her torpor has run its course.", member.url("blood", each.pk))
        for each in sleepers.order_by("pk")[:SHOWN]
        if (ends := torpor_ends(chronicle.book, each.humanity or 0, each.torpor_since))
        and ends <= chronicle.night
    ]


waiting_for = Sources(_deaths, _offers, _renewals, _sleepers)
