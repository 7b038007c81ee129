"""Staff making and editing characters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from chronicle.figures import listed
from chronicle.journal.display import value_text
from chronicle.journal.writing import Actor, OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters import rules
from sheets.characters.reading import sheet_of, traits_of
from sheets.characters.rules import TraitKey
from sheets.characters.staff import flag_own, forget_claimant, tell_player
from sheets.experience.services import grant_xp, spend_xp
from sheets.models import Character, Coterie, State, Upkeep
from sheets.purse.rules import lifestyle
from sheets.seats.checks import against_sheet
from sheets.seats.services import use_earned
from sheets.traits.services import set_traits
from sheets.vitals.services import blood_limit

DETAILS = (
    *("name", "player_id", "kind", "clan", "generation", "coterie_id", "sire", "concept"),
    *("nature", "demeanor", "settles", "revealed", "known_as", "pronouns", "claimed_clan"),
    *("acknowledged", "predator_type", "path", "v5_weakness", "visiting"),
)


@dataclass(frozen=True)
class Version:
    """What a sheet says, or should say."""

    details: Mapping[str, Any]
    traits: Mapping[TraitKey, int] = field(default_factory=dict)


class Overtaken(Refusal):
    """Someone else changed the same values. `now` holds just those."""

    def __init__(self, message: str, now: Version) -> None:
        super().__init__(message)
        self.now = now


def version_of(character: Character) -> Version:
    return Version({name: getattr(character, name) for name in DETAILS}, traits_of(character))


def create_character(
    actor: Actor,
    wanted: Version,
    *,
    xp: Decimal = Decimal(0),
    purse: int = 0,
    blood: int | None = None,
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> Character:
    with open_entry(
        actor, "sheet.create", "Made a character", reason=reason, staff_note=staff_note
    ) as entry:
        book = entry.chronicle.book
        character = Character(**wanted.details)
        if character.is_vampire and not character.generation and book.has.generation:
            character.generation = book.characters.usual_generation
        _check_details(entry, character, wanted.details)
        _check_rules(
            entry, character, sheet_of(character, dict(wanted.traits)), None, override=override
        )
        # Status is audited as status, so Acknowledgment gets a line of its own.
        acknowledged, character.acknowledged = character.acknowledged, False
        full = blood_limit(book, character, wanted.traits)
        character.blood = full if blood is None else min(blood, full)
        character.willpower = rules.willpower_max(book, wanted.traits)
        entry.create(character)
        with entry.routine():
            set_traits(entry, character, wanted.traits)
            entry.set(character, "acknowledged", acknowledged)
            entry.add(character, "purse", purse)
            monthly = lifestyle(book, rules.income_rating(book, wanted.traits))
            entry.create(Upkeep(character=character, name="Lifestyle", monthly=monthly))
        if xp:
            grant_xp(entry, character, xp, category="Opening balance")
        flag_own(entry, [character])
    return character


def edit_character(
    storyteller: Member,
    character: Character,
    wanted: Version,
    *,
    seen: Version,
    xp_price: Decimal = Decimal(0),
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> None:
    """Apply what differs between the version she saw and the one she wants."""
    details = {
        name: new for name, new in wanted.details.items() if new != seen.details.get(name, new)
    }
    traits = {
        key: wanted.traits.get(key, 0)
        for key in {**seen.traits, **wanted.traits}
        if wanted.traits.get(key, 0) != seen.traits.get(key, 0)
    }
    if not (details or traits or xp_price):
        raise Refusal("Nothing on the sheet was changed.")
    with open_entry(
        storyteller, "sheet.edit", "Edited the sheet", reason=reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        current = version_of(character)
        _check_not_overtaken(current, seen, Version(details, traits), priced=bool(xp_price))
        was = sheet_of(character, dict(current.traits))
        _check_details(entry, character, details)
        if character.acknowledgment_recorded and not details.get("acknowledged", True):
            raise Refusal(f"The court Acknowledged {character}. Strip that on her Status page.")
        if character.player_id and details.get("player_id", True) is None:
            forget_claimant(character)
        for name, value in details.items():
            entry.set(character, name, value)
        if character.state == State.TORPOR and not character.is_vampire:
            raise Refusal(f"{character} is in torpor, which is only for vampires. Wake her first.")
        sheet = sheet_of(character, {**current.traits, **traits})
        _check_rules(entry, character, sheet, was, override=override)
        use_earned(entry, character, traits)
        set_traits(entry, character, traits)
        most_blood = blood_limit(entry.chronicle.book, character, sheet.traits)
        most_willpower = rules.willpower_max(entry.chronicle.book, sheet.traits)
        entry.set(character, "blood", min(character.blood, most_blood))
        entry.set(character, "willpower", min(character.willpower, most_willpower))
        if xp_price:
            spend_xp(entry, character, xp_price, f"This change costs {xp_price.normalize():f} XP")
        flag_own(entry, [character])
        entry.record.own_character |= current.details["player_id"] == storyteller.pk
        tell_player(storyteller, character, f"{storyteller} edited {character}: {reason}")


def check_name_is_free(chronicle_id: int, name: str, pk: int | None) -> None:
    if Character.rows_of(chronicle_id).filter(name__iexact=name).exclude(pk=pk).exists():
        raise Refusal(f"Another character is already called {name}.")


def _check_details(entry: OpenEntry, character: Character, details: Mapping[str, Any]) -> None:
    if "name" in details:
        check_name_is_free(entry.chronicle.pk, details["name"], character.pk)
    for name, model in (("player_id", Member), ("coterie_id", Coterie)):
        if details.get(name):
            entry.load_all(model, [details[name]])
    if details.get("player_id"):
        (player,) = entry.load_all(Member, [details["player_id"]])
        if character.pk in player.shut_characters:
            raise Refusal(f"{player} is shut out of {character}. Let her back in first.")


def _check_rules(
    entry: OpenEntry,
    character: Character,
    sheet: rules.Sheet,
    was: rules.Sheet | None,
    *,
    override: bool,
) -> None:
    broken = rules.departures(entry.chronicle.book, sheet, was)
    broken += against_sheet(entry.chronicle, character, was.traits if was else {}, sheet.traits)
    if broken and not override:
        raise Refusal(f"{' '.join(broken)} Change the sheet, or tick “Override the rules”.")
    if broken:
        entry.depart_from(broken, instead=True)


def _check_not_overtaken(
    current: Version, seen: Version, changes: Version, *, priced: bool
) -> None:
    def clashes(now: object, was: object, new: object) -> bool:
        # The same change made twice is harmless, unless she would pay for it twice.
        return now != was and (priced or now != new)

    details = {
        name: current.details[name]
        for name, new in changes.details.items()
        if clashes(current.details[name], seen.details[name], new)
    }
    traits = {
        key: current.traits.get(key, 0)
        for key, new in changes.traits.items()
        if clashes(current.traits.get(key, 0), seen.traits.get(key, 0), new)
    }
    if details or traits:
        moved = [
            f"{Character.tracked[name].label} to {value_text(Character.subject, name, value)}"
            for name, value in details.items()
        ] + [f"{name} to {dots}" for (_, name), dots in traits.items()]
        charge = ", but check first that she has not already paid" if priced else ""
        raise Overtaken(
            f"While you were editing, someone changed {listed(moved)}. "
            f"Nothing was saved. Save again to put your values in their place{charge}.",
            Version(details, traits),
        )
