"""A card's legal choices for one sheet, and what each would change."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from chronicle.figures import counted
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from karma.cards.rules import places
from karma.cards.rules.deck import Card
from karma.cards.rules.effects import EFFECTS, ELDER, Gift
from karma.cards.rules.naming import own_name, specialisation_name
from karma.cards.rules.wording import noun, one
from sheets.characters.rules import HIGHEST_RATING, Sheet, TraitKey, departures
from sheets.purchases import tiers

MORTAL = "A mortal cannot learn a Discipline."
ONLY_HER_WORD = "It needs only her word"


@dataclass(frozen=True)
class Winner:
    sheet: Sheet
    mortal: bool = False
    used: Collection[TraitKey] = ()


@dataclass(frozen=True)
class Change:
    key: TraitKey
    was: int
    now: int
    # Dots, a count of one named Trait, or a thing that she either has or has not.
    style: str = "dots"
    power: str = ""
    # The rule against it. A storyteller may override that, unless it is `final`.
    obstacle: str = ""
    final: bool = False
    # The card asks that she used it, and neither a roll nor her word says so yet.
    needs_word: bool = False
    rests_on: TraitKey | None = None

    @property
    def name(self) -> str:
        return self.key[1]

    @property
    def step(self) -> str:
        if self.style == "once":
            return "new"
        times = "×" if self.style == "named" else ""
        return f"{times}{self.was} → {times}{self.now}"

    def __str__(self) -> str:
        if self.style == "once":
            return self.name
        return f"{self.name} {self.step}" + (f" ({self.power})" if self.power else "")


def weigh(book: Rulebook, her: Winner, gift: Gift, key: TraitKey) -> Change:
    """The gift, given to one trait. A specialisation is weighed by its skill, left as it is."""
    was, name = her.sheet.traits.get(key, 0), key[1]
    if gift.what == "specialisation":
        least = places.specialise_from(book)
        kind = one(book.cards.wiring.specialisation).capitalize()
        return Change(
            key, was, was, obstacle=f"{kind} in {name} needs {name} {least}." * (was < least)
        )
    group = book.group[key[0]]
    once = gift.what in ("quality", "language") or (
        gift.what == "discipline" and group.style == "named"
    )
    now = group.points.get(name, 1) if once else was + gift.dots
    change = Change(key, was, now, "once" if once else group.style)
    if gift.what == "discipline" and not once:
        change = replace(change, power="".join(tiers.power_names(book, name)[was:now]))
    if never := _never(book, her, gift, change):
        return replace(change, obstacle=never, final=True)
    after = replace(her.sheet, traits={**her.sheet.traits, key: now})
    obstacle = _against(book, her, gift, change) or " ".join(departures(book, after, her.sheet))
    return replace(change, obstacle=obstacle, needs_word=gift.used and key not in her.used)


def _never(book: Rulebook, her: Winner, gift: Gift, change: Change) -> str:
    if change.style == "once" and change.was:
        return f"She already has {change.name}."
    if gift.what == "discipline" and places.level_of(book, her.sheet, change.key) == ELDER:
        return f"{change.name} {change.now} is Elder, which only the story gives."
    return f"No trait goes above {HIGHEST_RATING}." if change.now > HIGHEST_RATING else ""


def _against(book: Rulebook, her: Winner, gift: Gift, change: Change) -> str:
    name, rules = change.name, book.cards
    if gift.what == "discipline":
        return _against_learning(book, her, gift, change)
    if gift.what == "quality" and change.now > rules.quality_points:
        most = counted(rules.quality_points, "point")
        return f"{name} is worth {change.now}, and a card gives up to {most}."
    if gift.holding == "new" and change.was:
        return f"She already has {name}, and this card gives a new one."
    particular = gift.what == "skill" and (gift.name or gift.used)
    if not change.was and (gift.holding == "held" or (particular and not rules.starts_skills)):
        return f"She has no {name}, and this card raises one that she has."
    return ""


def _against_learning(book: Rulebook, her: Winner, gift: Gift, change: Change) -> str:
    if her.mortal:
        return MORTAL
    level, school = (
        places.level_of(book, her.sheet, change.key),
        places.school_of(book, change.name),
    )
    if not gift.teaches(level, school):
        return f"{change.name} {change.now} is {level}, which this card does not give in it."
    if book.supernatural or not book.card_levels or book.card_levels.out_of_clan:
        return ""
    own = tiers.clan_disciplines(book, her.sheet)
    return "" if own == () or change.name in (own or ()) else f"{change.name} is out of clan."


def options(book: Rulebook, her: Winner, gift: Gift) -> Iterator[Change]:
    """Every listed trait that the gift could go to, legal or not."""
    return (weigh(book, her, gift, key) for key in places.candidates(book, her.sheet, gift))


def why_useless(book: Rulebook, her: Winner, card: Card, *, with_word: bool = False) -> str:
    """Why she has no legal choice, if so. `with_word` supposes that she will give it."""
    gifts = EFFECTS[card]
    if places.open_group(book, gifts[0]):
        return ""
    # Two legal choices for each gift are always enough to tell them apart.
    legal = [
        list(islice((each for each in options(book, her, gift) if not each.obstacle), len(gifts)))
        for gift in gifts
    ]
    if not all(legal):
        return _why_none(book, her, gifts[0])
    thing = noun(book, gifts[0])
    if len({each.key for found in legal for each in found}) < len(gifts):
        return f"It takes two different {thing}s, and only {legal[0][0].name} would do."
    if with_word or not gifts[0].used:
        return ""
    if any(not (each.obstacle or each.needs_word) for each in options(book, her, gifts[0])):
        return ""
    return f"{ONLY_HER_WORD}: no roll this chapter shows {one(thing)} that it could go to."


def _why_none(book: Rulebook, her: Winner, gift: Gift) -> str:
    found, thing = list(options(book, her, gift)), noun(book, gift)
    if gift.what == "discipline" and her.mortal:
        return MORTAL
    if not found and gift.holding != "held":
        missing = f"trait for {gift.name}" if gift.name else f"{thing} for this card"
        return f"The rulebook lists no {missing}. A storyteller can add one in the house rules."
    if gift.name:
        return found[0].obstacle
    if gift.what == "specialisation":
        return f"She has no {thing} at {places.specialise_from(book)} or more."
    if gift.holding == "held" and not any(each.was for each in found):
        return f"She has no {thing} to raise."
    if all(each.was for each in found) and (gift.holding == "new" or found[0].style == "once"):
        return f"She already has every {thing} that it offers."
    if gift.what == "discipline":
        return "No Discipline's next level is one that this card can give her."
    return f"No {thing} that it could go to has room for +{gift.dots} within her limits."


def only_choice(book: Rulebook, her: Winner, card: Card) -> list[str]:
    """The names to apply it with, where it leaves her nothing to choose."""
    gift, *rest = EFFECTS[card]
    if rest or gift.what == "specialisation" or places.open_group(book, gift):
        return []
    legal = [each.name for each in options(book, her, gift) if not each.obstacle]
    return legal if len(legal) == 1 else []


def plan(book: Rulebook, her: Winner, card: Card, names: Sequence[str]) -> list[Change]:
    """What these choices would change, one for each gift. Refuses what no override allows."""
    gifts = EFFECTS[card]
    if len(names) != len(gifts):
        thing = noun(book, gifts[0])
        raise Refusal(f"Choose {one(thing) if len(gifts) == 1 else f'two {thing}s'}.")
    changes: list[Change] = []
    for gift, name in zip(gifts, names, strict=True):
        change = _chosen(book, her, gift, name)
        if change.final:
            raise Refusal(f"{change.obstacle} Choose another.")
        if any(each.name.casefold() == change.name.casefold() for each in changes):
            raise Refusal(f"{card.name} goes to two different ones. Choose {change.name} once.")
        changes.append(change)
    return changes


def _chosen(book: Rulebook, her: Winner, gift: Gift, name: str) -> Change:
    wanted, subject = name, ""
    if gift.what == "specialisation":
        wanted, _, subject = name.partition(":")
    listed = places.candidates(book, her.sheet, gift)
    key = next((each for each in listed if each[1].casefold() == wanted.strip().casefold()), None)
    if not key and (group := places.open_group(book, gift)):
        key = own_name(book, her.sheet, gift, group, name)
    if not key:
        if gift.what == "background" and places.is_barred(name):
            raise Refusal(f"No card gives {name[:60]}. Choose another Background.")
        raise Refusal(f"“{wanted[:60]}” is not among this card's choices.")
    change = weigh(book, her, gift, key)
    if gift.what != "specialisation":
        return change
    written = specialisation_name(her.sheet, key[1], subject)
    return Change(written, 0, 1, "once", obstacle=change.obstacle, rests_on=key)
