"""Giving back what challenges have taken."""

from collections.abc import Iterable

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.staff import flag_own, tell_player
from sheets.conditions.services import end_all
from sheets.models import Character, Condition, Trait
from sheets.spent.reading import due_a_refresh, lasting_wounds, passing_conditions, spent_traits

REFRESH = "spent.refresh"


def refresh_spent(
    staff: Member, characters: Iterable[Character] | None = None, *, willpower: bool = False
) -> list[Character]:
    """Refresh those of these, or of everyone, who have something spent. Returns them."""
    with open_entry(staff, REFRESH, "Refreshed spent Traits") as entry:
        # Asked under the lock, so that two narrators at once return Willpower only once.
        due = staff.sift(due_a_refresh(entry.chronicle), "pk")
        if characters is not None:
            due = due.filter(pk__in=[each.pk for each in characters])
        if not (refreshed := refresh(entry, staff, due, willpower=willpower)):
            raise Refusal("There was nothing to refresh. Someone may just have done it.")
    return refreshed


def refresh(
    entry: OpenEntry, staff: Member, characters: Iterable[Character], *, willpower: bool = False
) -> list[Character]:
    """Refresh these within an open entry, and tell their players. Returns those it changed.

    Willpower returns to each of them, whether or not she had anything spent.
    """
    chronicle = entry.chronicle
    chosen = entry.load_all(Character, dict.fromkeys(each.pk for each in characters))
    spent = spent_traits(chronicle).filter(character__in=chosen).order_by("character", "pk")
    traits = entry.load_all(Trait, spent.values_list("pk", flat=True))
    passing = passing_conditions(chronicle).filter(character__in=chosen)
    conditions = entry.load_all(Condition, passing.values_list("pk", flat=True))
    rested = _short_of_willpower(chronicle.book, chosen) if willpower else []
    with entry.together():
        for trait in traits:
            trait.chronicle = chronicle
            entry.set(trait, "spent", 0)
        for condition in conditions:
            entry.set(condition, "active", False)
        for character in rested:
            entry.add(character, "willpower", 1)
    restored = {row.character_id for row in traits} | {row.character_id for row in conditions}
    regained = {each.pk for each in rested}
    changed = [each for each in chosen if each.pk in restored or each.pk in regained]
    flag_own(entry, changed)
    tell(
        Word(
            each.player_id,
            _news(each, restored=each.pk in restored, regained=each.pk in regained),
            staff.url("sheet", each.pk),
        )
        for each in changed
        if each.player_id and each.player_id != staff.pk
    )
    return changed


def clear_lasting_wound(staff: Member, character: Character) -> None:
    """Empty her Mettle level of an aggravated wound. This charges nothing for the healing."""
    with open_entry(staff, "spent.mettle", "Cleared an aggravated wound from Mettle") as entry:
        character = entry.load(character)
        wounds = lasting_wounds(entry.chronicle).filter(character=character)
        if not wounds.exists():
            raise Refusal(f"{character} has no aggravated wound in her Mettle level.")
        end_all(entry, wounds)
        flag_own(entry, [character])
        news = f"{character}: the aggravated wound in her Mettle level is healed."
        tell_player(staff, character, news)


def _short_of_willpower(book: Rulebook, characters: list[Character]) -> list[Character]:
    group, name = book.sources.willpower
    rows = Trait.objects.filter(character__in=characters, group=group, name=name)
    permanent = dict(rows.values_list("character_id", "rating"))
    return [each for each in characters if each.willpower < permanent.get(each.pk, 0)]


def _news(character: Character, *, restored: bool, regained: bool) -> str:
    if not restored:
        return f"{character} regains 1 Willpower."
    also = ", and she regains 1 Willpower" if regained else ""
    return f"{character}: her Traits and Abilities are refreshed{also}."
