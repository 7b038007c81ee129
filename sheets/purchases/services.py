"""Asking for a purchase, and approving one."""

from chronicle import clock
from chronicle.figures import store_parts
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.blood.bonds import drink
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.rules import TraitKey
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.purchases import reading
from sheets.purchases.models import Insight, Purchase, Reproof, Stage, Step
from sheets.purchases.requests import check_approver, take_up, tell_asker
from sheets.purchases.rules import Quote, quote
from sheets.roster.naming import face
from sheets.tokens.services import spend_tokens
from sheets.traits.services import set_traits, trait_row


def ask(
    member: Member,
    character: Character,
    key: TraitKey,
    *,
    points: int = 0,
    tutor: Character | None = None,
    note: str = "",
    seen: tuple[int, int] | None = None,
) -> Purchase:
    """Ask for the next step of a trait. `seen` is the rating and the price that she was shown."""
    with open_entry(member, "xp.ask", "Asked for a purchase") as entry:
        chronicle, character = entry.chronicle, entry.load(character)
        refuse_unless(may_play(member, character), character)
        if why_not := reading.switched_off(chronicle, key[0]):
            raise Refusal(why_not)
        account = reading.account_of(character)
        key = reading.spelt(chronicle, account.buyer, *key)
        offer = quote(chronicle.book, account.buyer, key, points)
        if why_not := reading.cannot_ask(account, offer):
            raise Refusal(why_not)
        if seen and seen != (offer.rating, offer.price):
            raise Refusal(f"This has changed: {offer.label} is now {offer.cost}. Ask again.")
        tutor = entry.load(tutor) if tutor and offer.lesson else None
        if offer.lesson and offer.lesson.required and not tutor:
            raise Refusal(f"{offer.lesson.why} Name one.")
        if tutor == character:
            raise Refusal("She cannot be her own tutor.")
        purchase = Purchase(
            character=character,
            group=key[0],
            name=key[1],
            label=offer.label[:160],
            was=offer.was,
            rating=offer.rating,
            price=offer.price,
            in_tokens=offer.in_tokens,
            tutor=tutor,
            note=note,
            asked_at=clock.now(),
        )
        if offer.simple and chronicle.book.advancement.at_once:
            entry.record.action, entry.record.title = "xp.purchase", f"Bought: {offer.label}"
            entry.record.reason = "Approved at once, by house rule."
            purchase.stage = Stage.APPROVED
            _buy(entry, character, entry.create(purchase), offer)
            if member.is_staff:
                flag_own(entry, [character])
        else:
            entry.record.title = f"Asked for: {offer.label}"
            entry.create(purchase)
        if tutor and tutor.player_id:
            asks = f"{face(character)} asks {tutor} to teach {purchase}."
            tell([Word(tutor.player_id, asks, member.url("lesson", purchase.pk))])
        tell_asker(member, character, f"{character}: {member} put in for {purchase}.")
    return purchase


def approve(
    storyteller: Member, purchase: Purchase, *, price: int, override: bool = False, reason: str = ""
) -> None:
    """Approve at the price that she saw. This also vouches for a storyteller character as tutor."""
    with open_entry(storyteller, "xp.purchase", f"Bought: {purchase}", reason=reason) as entry:
        purchase, character = take_up(entry, purchase)
        check_approver(entry, storyteller, character)
        refuse_unless(True, character)
        review = reading.review_of(entry.chronicle, purchase)
        offer, tutor = review.quote, review.tutor
        if why_not := reading.switched_off(entry.chronicle, purchase.group) or review.impasse:
            raise Refusal(why_not)
        if price != offer.price:
            raise Refusal(f"{purchase} now costs {offer.cost}, not {price}. Look at it again.")
        if review.departures and not override:
            raise Refusal(review.obstacle)
        if review.departures:
            # Her player can read these, so they say nothing of the tutor's sheet.
            broken = [
                "The tutor cannot teach it." if each == review.unfit else each
                for each in review.departures
            ]
            entry.depart_from(broken, instead=True)
        # An override can waive a tutor, but cannot take blood from one who never agreed.
        if tutor and offer.lesson and not (review.awaits_tutor or review.unfit):
            _teach(entry, character, entry.load(tutor), purchase, blood=offer.lesson.blood)
        entry.set(purchase, "price", price)
        entry.set(purchase, "stage", Stage.APPROVED)
        _buy(entry, character, purchase, offer)
        tell_asker(
            storyteller, character, f"{character}: {purchase} was approved, for {offer.cost}."
        )


def _teach(
    entry: OpenEntry, pupil: Character, tutor: Character, purchase: Purchase, *, blood: bool
) -> None:
    entry.rely_on_value(purchase, "tutor_agreed")
    entry.set(purchase, "tutor_agreed", True)
    flag_own(entry, [tutor])
    if blood:
        drink(entry, pupil, tutor)


def _buy(entry: OpenEntry, character: Character, purchase: Purchase, offer: Quote) -> None:
    purchase.parts = store_parts(offer.parts)
    purchase.save(update_fields=["parts"])
    if offer.in_tokens:
        entry.record.detail["in_tokens"] = True
    if offer.price and offer.in_tokens:
        spend_tokens(entry, character, offer.price, f"{offer.label} costs {offer.cost}")
    elif offer.price:
        paid = {"bought": offer.label, "parts": purchase.parts}
        entry.add(character, "xp_unspent", -offer.price, detail=paid)
    if offer.rests_on and (basis := trait_row(entry, character, offer.rests_on)):
        entry.rely_on_value(basis, "rating")
    if not offer.lesson:
        stolen = Insight.objects.filter(character=character, discipline=offer.key[1], level__gt=0)
        entry.rely_on_births(Insight, stolen.values_list("pk", flat=True))
    if row := trait_row(entry, character, offer.key):
        entry.rely_on_value(row, "rating")
        if offer.uses_earned:
            entry.rely_on_value(row, "earned")
            entry.add(row, "earned", -1)
        for reproof in Reproof.objects.filter(trait=row):
            entry.set(reproof, "step", Step.CLEAR.value)
    set_traits(entry, character, {offer.key: offer.rating})
