"""Blood passing between two characters: offered by one, accepted for the other."""

from django.db.models import Q, QuerySet

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.members.reading import has_colleague
from chronicle.models import Member
from chronicle.notices.services import Word, tell, tell_staff
from chronicle.refusal import Refusal
from sheets.beast.sins import note_killing
from sheets.blood.bonds import drink
from sheets.blood.ghouls import ghoul_character
from sheets.blood.models import Answer, BloodOffer
from sheets.blood.reading import STAKED, depart
from sheets.blood.rules import wakes
from sheets.blood.torpor import go_down, has
from sheets.characters.models import GONE
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.conditions.services import conditions_of
from sheets.models import Character, State
from sheets.roster.naming import face
from sheets.vitals.services import DYING, rise

AWAKE = (State.IN_PLAY, State.AWAY)
MOST_OFFERS = 10


def speaks_for_herself(taker: Character) -> bool:
    """A sleeper is not consulted, so staff answer for her, as for their own characters."""
    return taker.player_id is not None and taker.state in AWAKE


def may_answer(member: Member, taker: Character) -> bool:
    return member.runs_scenes or (taker.player_id == member.pk and speaks_for_herself(taker))


def drains(giver: Character, points: int) -> bool:
    """The living do not survive the loss of their last blood."""
    return not giver.is_vampire and points == giver.blood


def waiting_offers(chronicle_id: int) -> QuerySet[BloodOffer]:
    offers = BloodOffer.objects.filter(chronicle_id=chronicle_id, state=Answer.WAITING)
    return offers.select_related("giver", "taker").order_by("pk")


def offers_for(member: Member) -> QuerySet[BloodOffer]:
    """Those that wait on this member's answer."""
    hers = Q(taker__player=member, taker__state__in=AWAKE)
    if member.runs_scenes:
        hers |= Q(taker__player=None) | Q(taker__state=State.TORPOR)
    waiting = waiting_offers(member.chronicle_id)
    waiting = member.sift(waiting, "giver", "taker", unless=Q(taker__player=member))
    return waiting.filter(hers).exclude(taker__state__in=GONE)


def _offer(
    entry: OpenEntry,
    member: Member,
    giver: Character,
    taker: Character,
    points: int,
    *,
    scene: str,
    to_ghoul: bool = False,
) -> BloodOffer:
    """Nothing about the taker is checked yet, since a refusal would tell the giver of it."""
    giver, taker = entry.load(giver), entry.load(taker)
    refuse_unless(may_tend(member, giver), giver)
    least = entry.chronicle.book.blood.ghouls.blood if to_ghoul else 1
    waiting = list(waiting_offers(entry.chronicle.pk).filter(giver=giver))
    if giver == taker:
        raise Refusal("Nobody can drink from herself.")
    if giver.state not in AWAKE and not member.runs_scenes:
        raise Refusal(f"{giver} is in torpor. Staff record what is taken from a sleeper.")
    staked = conditions_of(entry.chronicle, giver).filter(kind=STAKED)
    if not member.runs_scenes and staked.exists():
        raise Refusal(f"{giver} is staked. Staff record what is taken from her.")
    if to_ghoul and not giver.is_vampire:
        raise Refusal("Only a vampire's blood makes a ghoul.")
    if points < least:
        raise Refusal(f"That takes at least {least} blood.")
    if points > giver.blood:
        raise Refusal(f"That is {points} blood, and {giver} has {giver.blood}.")
    if len(waiting) >= MOST_OFFERS or any(each.taker_id == taker.pk for each in waiting):
        raise Refusal("An earlier offer is still waiting. Withdraw it on the Blood tab first.")
    return entry.create(
        BloodOffer(giver=giver, taker=taker, points=points, to_ghoul=to_ghoul, scene=scene)
    )


def give_blood(
    member: Member,
    giver: Character,
    taker: Character,
    points: int,
    *,
    scene: str,
    to_ghoul: bool = False,
    at_once: bool = False,
    death: str = "",
) -> str:
    """Offer it and ask for an answer; or, for staff, record that it was drunk."""
    title = "Blood passed between two characters" if at_once else "Offered blood"
    action = "blood.give" if at_once else "blood.offer"
    with open_entry(member, action, title, reason=scene) as entry:
        offer = _offer(entry, member, giver, taker, points, scene=scene, to_ghoul=to_ghoul)
        if at_once:
            return accept(member, offer, reason=scene, death=death)
        taker, where = offer.taker, member.url("blood_offer", offer.pk)
        if taker.player_id and speaks_for_herself(taker):
            tell([Word(taker.player_id, f"{face(offer.giver)} offers {taker} blood.", where)])
        else:
            tell_staff(
                entry.chronicle.pk,
                f"{offer.giver} offers {taker} blood.",
                where,
                about=[offer.giver_id, taker.pk],
            )
    return "Offered. No blood moves until it is accepted."


def _open_offer(entry: OpenEntry, offer: BloodOffer) -> tuple[BloodOffer, Character, Character]:
    offer = entry.load(offer)
    if offer.state != Answer.WAITING:
        raise Refusal(f"That offer was already {offer.state or 'undone'}.")
    giver, taker = entry.load_all(Character, [offer.giver_id, offer.taker_id])
    return offer, giver, taker


def _check_voice(entry: OpenEntry, member: Member, giver: Character, taker: Character) -> None:
    if taker.player_id == member.pk and speaks_for_herself(taker):
        return
    if not member.runs_scenes:
        raise Refusal("That offer is not yours to answer.")
    if member.pk in (giver.player_id, taker.player_id):
        if has_colleague(member, giver.pk, taker.pk):
            raise Refusal("Your own character has a part in this. Other staff must answer it.")
        flag_own(entry, [giver, taker])
    if speaks_for_herself(taker):
        depart(entry, member, taker, "Her own player answers for her.")


def accept(member: Member, offer: BloodOffer, *, reason: str = "", death: str = "") -> str:
    """Returns what came of it, in words. To kill, `death` must be "planned" or "unplanned"."""
    title = "Blood passed between two characters"
    with open_entry(member, "blood.give", title, reason=reason) as entry:
        offer, giver, taker = _open_offer(entry, offer)
        _check_voice(entry, member, giver, taker)
        if taker.is_gone or giver.is_gone:
            raise Refusal("One of the two has left play, so the offer can only be refused.")
        if giver.state not in AWAKE and not member.runs_scenes:
            raise Refusal("The donor cannot give it now. Ask staff to record it.")
        killing = drains(giver, offer.points)
        if killing and not death:
            raise Refusal("This is the last of the donor's blood. To drink it, say that she kills.")
        news = f"{taker} drank {offer.points} blood."
        if taker.state == State.TORPOR:
            news += " She wakes." if _wake(entry, taker, giver) else " She sleeps on."
        if offer.to_ghoul:
            ghoul_character(entry, giver, taker)
        drink(entry, taker, giver, offer.points)
        entry.set(offer, "state", Answer.DRUNK.value)
        if killing:
            if not has(entry, giver, DYING):
                go_down(entry, member, giver, "death")
            note_killing(entry, taker, "Drained a vessel to death", planned=death == "planned")
            news += " The donor is dying, and the killing is noted on her Beast tab."
        _tell(member, taker, news)
        _tell(member, giver, f"{face(taker)} drank {offer.points} of {giver}'s blood.")
    return news


def _wake(entry: OpenEntry, sleeper: Character, donor: Character) -> bool:
    if has(entry, sleeper, DYING):
        raise Refusal("A storyteller must first decide on her Final Death.")
    book = entry.chronicle.book
    woken = donor.is_vampire and wakes(book, sleeper=sleeper.generation, donor=donor.generation)
    if woken:
        entry.record.title = "Blood woke a sleeper"
        rise(entry, sleeper)
    return woken


def refuse(member: Member, offer: BloodOffer, *, reason: str = "") -> None:
    with open_entry(
        member, "blood.refuse", "An offer of blood was refused", reason=reason
    ) as entry:
        offer, giver, taker = _open_offer(entry, offer)
        _check_voice(entry, member, giver, taker)
        entry.set(offer, "state", Answer.REFUSED.value)
        _tell(member, giver, f"{face(taker)} did not drink {giver}'s blood. {reason}".strip())


def withdraw(member: Member, offer: BloodOffer) -> None:
    with open_entry(member, "blood.withdraw", "Withdrew an offer of blood") as entry:
        offer, giver, _ = _open_offer(entry, offer)
        refuse_unless(may_tend(member, giver), giver)
        entry.set(offer, "state", Answer.WITHDRAWN.value)


def _tell(member: Member, character: Character, text: str) -> None:
    tell_player(member, character, text, member.url("blood", character.pk))
