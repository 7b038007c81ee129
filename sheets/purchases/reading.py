"""A character as a buyer, and waiting requests as they stand now."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from chronicle.models import Chronicle, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from sheets.characters.models import GONE
from sheets.characters.reading import sheet_of
from sheets.characters.rules import TraitKey
from sheets.experience.holding import held_column, in_debt, lacking
from sheets.models import Character, Creature, State, Trait
from sheets.purchases import tiers
from sheets.purchases.chips import Chips, chip_columns
from sheets.purchases.models import Insight, Purchase, Reproof, Stage, Step
from sheets.purchases.rules import Buyer, Quote, quote
from sheets.roster.naming import ABOUT, face
from sheets.seats.checks import against_rising
from sheets.seats.rules import GROUP as INFLUENCE
from sheets.traits.display import groups_of


@dataclass(frozen=True)
class Account:
    character: Character
    buyer: Buyer
    held: int
    chips: Chips


@written_once
def _traits(ids: list[int]) -> Rows:
    rows = Trait.objects.filter(character_id__in=ids)
    return rows.values_list("character_id", "group", "name", "rating", "earned")


@written_once
def _insights(ids: list[int]) -> Rows:
    insights = Insight.objects.filter(character_id__in=ids).order_by("level")
    return insights.values_list("character_id", "discipline", "level")


@written_once
def _buyers(ids: list[int]) -> Rows:
    had, held = chip_columns()
    characters = Character.objects.select_related("player").annotate(
        held=held_column(), tokens_had=had, tokens_held=held
    )
    return characters.filter(pk__in=ids)


def accounts(character_ids: Collection[int]) -> dict[int, Account]:
    """In three queries, however many there are."""
    traits: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    earned: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    stolen: dict[int, dict[str, int]] = defaultdict(dict)
    ids = list(character_ids)
    for pk, group, name, *counts in _traits(ids):
        for into, count in zip((traits, earned), counts, strict=True):
            if count:
                into[pk][group, name] = count
    for pk, name, level in _insights(ids):
        stolen[pk][name] = level
    found = {}
    for each in _buyers(ids):
        sheet, mortal = sheet_of(each, traits[each.pk]), each.kind == Creature.MORTAL
        buyer = Buyer(sheet, earned[each.pk], stolen[each.pk], mortal, bool(each.player_id))
        found[each.pk] = Account(each, buyer, each.held, Chips(each.tokens_had, each.tokens_held))
    return found


def account_of(character: Character) -> Account:
    return accounts([character.pk])[character.pk]


def spelt(chronicle: Chronicle, buyer: Buyer, group: str, name: str) -> TraitKey:
    """The name as her sheet or the rulebook already has it, whatever its capitals."""
    hers = (key[1] for key in (*buyer.sheet.traits, *buyer.earned) if key[0] == group)
    known = (*hers, *chronicle.book.group[group].names)
    return group, next((each for each in known if each.casefold() == name.casefold()), name)


def switched_off(chronicle: Chronicle, group: str) -> str:
    shown = any(each.key == group for each in groups_of(chronicle))
    return "" if shown else "This chronicle's sheets have no place for that."


def reproofs_of(character: Character) -> QuerySet[Reproof]:
    standing = Reproof.objects.filter(character=character, step__gt=0, trait__rating__gt=0)
    return standing.select_related("trait").order_by("pk")


def reproof_over(character: Character, key: TraitKey) -> Reproof | None:
    return reproofs_of(character).filter(trait__group=key[0], trait__name=key[1]).first()


def unseated(chronicle: Chronicle, character: Character, offer: Quote) -> str:
    """Why there is no seat for a level of Influence. One that she earned has its own already."""
    if offer.key[0] != INFLUENCE or offer.uses_earned:
        return ""
    broken = against_rising(chronicle, character, offer.key[1])
    return " ".join(each for each in broken if each not in offer.obstacle)


def cannot_ask(account: Account, offer: Quote) -> str:
    """What stops a new request. It never looks at a tutor, whose sheet is her own secret."""
    character = account.character
    pending = Purchase.objects.filter(character=character, stage=Stage.PENDING)
    waiting = set(pending.values_list("group", "name"))
    required = {
        (each.trait.group, each.trait.name)
        for each in reproofs_of(character).filter(step=Step.REQUIRED)
    }
    if offer.key in waiting:
        return f"A request for {offer.key[1]} is already waiting."
    if obstacle := offer.obstacle or ("" if offer.in_tokens else in_debt(character)):
        return obstacle
    if offer.key[0] == INFLUENCE and (no_seat := unseated(character.chronicle, character, offer)):
        return no_seat
    costs = f"{offer.label} costs {offer.cost}"
    # Tokens buy nothing off, so a buy-off that she owes cannot stand in their way.
    if offer.in_tokens:
        return account.chips.lacking(character, offer.price, costs)
    if offer.key not in required and (owing := sorted(required - waiting)):
        return f"{owing[0][1]} must be bought off before anything else. Ask for that first."
    return lacking(character, offer.price, account.held, costs)


def others_known_to(member: Member, character: Character) -> dict[str, int]:
    """The ids of those she could name beside this character. A player knows only public faces."""
    others = Character.rows_of(member.chronicle_id).exclude(pk=character.pk).order_by("pk")
    if member.is_staff:
        return dict(member.sift(others, "pk").exclude(state__in=GONE).values_list("name", "pk"))
    known: dict[str, int] = {}
    for pk, true_name, known_as in others.filter(ABOUT).values_list("pk", "name", "known_as"):
        name, namesakes = known_as or true_name, 1
        while name in known:
            namesakes += 1
            name = f"{known_as or true_name} ({namesakes})"
        known[name] = pk
    return known


@dataclass(frozen=True)
class Review:
    """A waiting purchase, checked again against the sheet and the rules as they are now."""

    purchase: Purchase
    account: Account
    quote: Quote
    tutor: Character | None
    # For staff and the tutor only.
    tutor_holds: int
    unfit: str
    no_seat: str = ""

    @property
    def character(self) -> Character:
        return self.account.character

    @property
    def repriced(self) -> bool:
        return not self.stale and self.quote.price != self.purchase.price

    @property
    def stale(self) -> bool:
        asked = self.purchase
        return self.stranded or (self.quote.was, self.quote.rating) != (asked.was, asked.rating)

    @property
    def stranded(self) -> bool:
        """Whether it was asked for in a coin that the house rules have since put away."""
        return self.purchase.in_tokens != self.quote.in_tokens

    @property
    def awaits_tutor(self) -> bool:
        return bool(self.tutor and self.tutor.player_id and not self.purchase.tutor_agreed)

    @property
    def tutor_face(self) -> str:
        return face(self.tutor) if self.tutor else ""

    @property
    def impasse(self) -> str:
        """What no override can get past."""
        price, asked = self.quote.price, self.purchase
        if self.stranded:
            was, now = ("tokens", "XP") if asked.in_tokens else ("XP", "karma alone")
            return (
                f"This was asked for in {was}, and the chronicle now goes by {now}. "
                "Withdraw or decline it. It costs nothing."
            )
        if self.stale:
            return f"{asked.name} has changed since this was asked for. It must be asked for anew."
        # Its own hold covers the old price. Only a rise must come out of what is free.
        if asked.in_tokens:
            has, held = self.account.chips
            chips = Chips(has, held - asked.price if price > asked.price else 0)
            return chips.lacking(self.character, price, f"{asked} costs {self.quote.cost}")
        others = self.account.held - asked.price if price > asked.price else 0
        return in_debt(self.character) or lacking(
            self.character, price, others, f"{asked} costs {price} XP"
        )

    @property
    def departures(self) -> list[str]:
        """The rules that approving would break."""
        lesson, found = self.quote.lesson, [self.quote.obstacle, self.unfit, self.no_seat]
        if lesson and lesson.required and not self.tutor:
            found.append(f"{lesson.why} None is named.")
        if self.awaits_tutor:
            found.append("The tutor has not agreed yet.")
        return [each for each in found if each]

    @property
    def obstacle(self) -> str:
        return self.impasse or " ".join(self.departures)


def reviews(chronicle: Chronicle, purchases: Sequence[Purchase]) -> list[Review]:
    if not purchases:
        return []
    known = accounts({pk for each in purchases for pk in (each.character_id, each.tutor_id) if pk})
    found = []
    for purchase in purchases:
        account = known[purchase.character_id]
        key = purchase.group, purchase.name
        offer = quote(chronicle.book, account.buyer, key, purchase.rating)
        # A tutor who is no longer needed has no say.
        if not (purchase.tutor_id and offer.lesson):
            no_seat = unseated(chronicle, account.character, offer)
            found.append(Review(purchase, account, offer, None, 0, "", no_seat))
            continue
        tutor = known[purchase.tutor_id]
        holds = tutor.buyer.sheet.traits.get(key, 0)
        unfit = _unfit(tutor, offer.lesson)
        found.append(Review(purchase, account, offer, tutor.character, holds, unfit))
    return found


def review_of(chronicle: Chronicle, purchase: Purchase) -> Review:
    return reviews(chronicle, [purchase])[0]


def _unfit(account: Account, lesson: tiers.Lesson) -> str:
    tutor = account.character
    if tutor.is_gone or tutor.state == State.TORPOR:
        return f"{tutor} is {tutor.get_state_display().lower()}, and cannot teach."
    if why_not := tiers.unfit(lesson, account.buyer.sheet):
        return f"{tutor} {why_not}, and cannot teach this."
    if lesson.blood and not tutor.blood:
        return f"{tutor} has no blood to give, and must feed first."
    return ""
