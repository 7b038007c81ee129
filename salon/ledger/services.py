"""Rising and falling in a sphere."""

from dataclasses import dataclass

from django.db.models import QuerySet

from chronicle.journal.writing import OpenEntry
from chronicle.models import Chronicle
from chronicle.refusal import Refusal
from salon.ledger import models
from sheets.characters.rules import HIGHEST_RATING
from sheets.models import Character, Trait
from sheets.purchases.models import Purchase, Stage
from sheets.seats import checks, rules
from sheets.seats.reading import holders, in_use
from sheets.seats.rules import GROUP, Holding

LAPSED = "The level was lost before it was paid for."

Seen = tuple[int, int, int]  # paid, earned, and where she would land


@dataclass(frozen=True)
class Standing:
    holding: Holding
    landing: int

    @property
    def seen(self) -> Seen:
        return self.holding.paid, self.holding.earned, self.landing

    @property
    def passed(self) -> range:
        """The full levels that she would fall through."""
        return range(self.holding.paid - 1, self.landing, -1)

    @property
    def ends(self) -> str:
        return f"is now at {self.landing}" if self.landing else "holds nothing there now"


def standing(
    chronicle: Chronicle, character: Character, sphere: str, *, seen: Seen | None = None
) -> Standing:
    """With `seen`, it refuses if things are no longer as a preview showed them."""
    holdings = holders(chronicle, sphere)
    hers = checks.holding_in(holdings, character.pk, rules.spelt(chronicle.book, sphere))
    now = Standing(hers, rules.landing(chronicle.book, holdings, hers))
    if seen not in (None, now.seen):
        raise Refusal(f"{hers.sphere} has just changed. Look at it, then send this again.")
    return now


def check_in_use(entry: OpenEntry) -> None:
    if not in_use(entry.chronicle):
        raise Refusal("Influence is turned off in this chronicle.")


def open_offers(character: Character, sphere: str) -> QuerySet[models.Cession]:
    offers = models.Cession.objects.filter(character=character, stage=models.Stage.OFFERED)
    return offers.filter(sphere__iexact=sphere)


def rise(entry: OpenEntry, character: Character, sphere: str, *, override: bool = False) -> int:
    """Earn her next level, within the caller's entry, and return it. The caller tells her."""
    if character.is_gone:
        raise Refusal(f"{character} is {character.get_state_display().lower()}.")
    if broken := checks.against_rising(entry.chronicle, character, sphere):
        if not override:
            raise Refusal(" ".join(broken))
        entry.depart_from(broken)
    if not (row := _row(entry, character, sphere)):
        name = rules.spelt(entry.chronicle.book, sphere)
        row = Trait(chronicle=entry.chronicle, character=character, group=GROUP, name=name)
        row.rating = 0
        with entry.routine():
            entry.create(row)
    if row.rating + row.earned >= HIGHEST_RATING:
        raise Refusal(f"No trait goes above {HIGHEST_RATING}.")
    entry.rely_on_value(row, "rating")
    entry.rely_on_value(row, "earned")
    entry.add(row, "earned", 1)
    return row.rating + row.earned


def fall(entry: OpenEntry, character: Character, sphere: str) -> int:
    """Drop her to the highest lower level with a free seat, and return it. The caller tells her.

    Levels that she had earned go too, with any request to pay and any offer to cede.
    """
    row = _held(entry, character, sphere)
    landing = standing(entry.chronicle, character, sphere).landing
    entry.rely_on_value(row, "rating")
    entry.set(row, "earned", 0)
    entry.set(row, "rating", landing)
    _close_requests(entry, row)
    for cession in open_offers(character, sphere):
        entry.set(cession, "stage", models.Stage.LAPSED)
    return row.rating


def lapse(entry: OpenEntry, character: Character, sphere: str) -> None:
    """Take back the highest level that she has earned and not paid for."""
    row = _held(entry, character, sphere)
    if not row.earned:
        raise Refusal(f"{character} has no unpaid level of {sphere}.")
    entry.add(row, "earned", -1)
    if not row.earned:
        _close_requests(entry, row)


def _row(entry: OpenEntry, character: Character, sphere: str) -> Trait | None:
    rows = Trait.objects.filter(character=character, group=GROUP).order_by("-rating", "-earned")
    row = next((each for each in rows if each.name.casefold() == sphere.casefold()), None)
    if row:
        row.chronicle = entry.chronicle
    return row


def _held(entry: OpenEntry, character: Character, sphere: str) -> Trait:
    row = _row(entry, character, sphere)
    if character.is_gone or not (row and row.rating + row.earned):
        raise Refusal(f"{character} holds nothing in {sphere}.")
    return row


def _close_requests(entry: OpenEntry, row: Trait) -> None:
    waiting = Purchase.objects.filter(
        character_id=row.character_id, group=GROUP, name=row.name, stage=Stage.PENDING
    )
    for purchase in waiting:
        entry.set(purchase, "stage", Stage.WITHDRAWN)
        entry.set(purchase, "answer", LAPSED)
