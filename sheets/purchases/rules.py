"""What the next step of a trait costs, and what stands in its way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from chronicle.figures import Part, counted, listed, priced, total
from chronicle.rulebooks.chapters.advancement import Price, Ware
from chronicle.rulebooks.schema import Group, Rulebook
from sheets.characters.rules import HIGHEST_RATING, Sheet, TraitKey, departures
from sheets.purchases import tiers
from sheets.purchases.tiers import DISCIPLINES, TIERS, Lesson

MOST_POINTS = 10
NEVER_GENERATION = "Generation is never bought or earned, in any way."
NOT_FOR_SALE = (
    "Nothing buys {} outright here. It changes by a card won in the auction at a chapter's "
    "end, or through the story."
)

BOUGHT_OFF = ("flaw", "negative", "derangement")
TAKEN_ONCE = ("merit", "ritual", "specialty", "combination")
OF_THE_BLOOD = ("discipline", "path", "ritual", "combination")
STORY_GIVEN = ("background", "influence", "status")
SIMPLE = ("attribute", "ability", "virtue", "willpower", *STORY_GIVEN)


@dataclass(frozen=True)
class Buyer:
    sheet: Sheet
    earned: Mapping[TraitKey, int] = field(default_factory=dict)
    # The level of each Discipline that she took by diablerie.
    stolen: Mapping[str, int] = field(default_factory=dict)
    mortal: bool = False
    # Tokens are a player's, so one of the storytellers' cast has none to pay with.
    played: bool = True


@dataclass(frozen=True)
class Quote:
    key: TraitKey
    label: str
    was: int
    rating: int
    parts: tuple[Part, ...] = ()
    obstacle: str = ""
    lesson: Lesson | None = None
    # Whether the rulebook knows it by name, and whether house rules may approve it unread.
    known: bool = True
    simple: bool = False
    uses_earned: bool = False
    # The trait that she must hold for this one, such as Thaumaturgy for a ritual.
    rests_on: TraitKey | None = None
    in_tokens: bool = False

    @property
    def price(self) -> int:
        return total(self.parts)

    @property
    def cost(self) -> str:
        return priced(self.price, in_tokens=self.in_tokens)


def ware_of(book: Rulebook, group: str) -> Ware | None:
    """How XP buys from this group, if it does."""
    ware = book.advancement.wares.get(group) if group in book.group else None
    return None if ware == "derangement" and book.advancement.derangement is None else ware


def is_sold(book: Rulebook, group: str) -> bool:
    """Without XP, only what the story gives has a price."""
    ware = ware_of(book, group)
    return ware is not None if book.karma.uses_xp else ware in STORY_GIVEN


def is_earned(book: Rulebook, group: str) -> bool:
    ware = ware_of(book, group)
    return ware == "status" or (ware in STORY_GIVEN and book.advancement.backgrounds_are_earned)


def awaits_payment(book: Rulebook, group: str) -> bool:
    """Whether a dot that the story gives is hollow. Status that costs no tokens is not."""
    price = book.rates.status
    free = not (book.karma.uses_xp or price.first or price.flat or price.times)
    return is_earned(book, group) and not (free and ware_of(book, group) == "status")


def counts_once(book: Rulebook, subject: str = "It") -> str:
    return f"{subject} counts once {'its XP is paid' if book.karma.uses_xp else 'it is paid for'}."


def is_generation(name: str) -> bool:
    return name.casefold() == "generation"


def highest_ritual(book: Rulebook) -> int:
    return len(TIERS) if book.advancement.disciplines_by == "tier" else MOST_POINTS


def specialisable(book: Rulebook, sheet: Sheet) -> list[TraitKey]:
    return [
        key
        for key, dots in sorted(sheet.traits.items())
        if ware_of(book, key[0]) in ("attribute", "ability")
        and book.group[key[0]].style == "dots"
        and dots >= book.creation.specialty_rating
    ]


def quote(book: Rulebook, buyer: Buyer, key: TraitKey, points: int = 0) -> Quote:
    """The next step. `points` is for a merit or a ritual that the rulebook does not list."""
    name, was, ware = key[1], buyer.sheet.traits.get(key, 0), ware_of(book, key[0])
    if is_generation(name):
        return Quote(key, name, was, was, obstacle=NEVER_GENERATION)
    if not (book.karma.uses_xp or is_sold(book, key[0])):
        return Quote(key, name, was, was, obstacle=NOT_FOR_SALE.format(name), in_tokens=True)
    if ware is None:
        return Quote(key, name, was, was, obstacle=f"XP does not buy {name}: only the story can.")
    group = book.group[key[0]]
    if ware in BOUGHT_OFF:
        return _buying_off(book, ware, key, was)
    if ware in TAKEN_ONCE:
        found = _taken_once(book, buyer.sheet, ware, key, group.points.get(name, points))
    else:
        found = _next_dot(book, buyer, ware, key)
    known = name in group.names or name in group.points or not group.names
    obstacle = _bar(book, buyer, group, found) or found.obstacle
    return replace(found, known=known, simple=found.simple and known, obstacle=obstacle)


def _bar(book: Rulebook, buyer: Buyer, group: Group, found: Quote) -> str:
    sheet, name = buyer.sheet, found.key[1]
    if buyer.mortal and ware_of(book, group.key) in OF_THE_BLOOD:
        return f"A mortal cannot learn {name}."
    if group.fixed and name not in group.names and not found.was:
        return f"{name} is not among the rulebook's {group.title}. A storyteller can add it."
    if found.rating > HIGHEST_RATING:
        return f"No trait goes above {HIGHEST_RATING}."
    after = replace(sheet, traits={**sheet.traits, found.key: found.rating})
    return " ".join(departures(book, after, sheet))


def _by_rating(price: Price, current: int, what: str) -> tuple[Part, ...]:
    if not current and price.first is not None:
        return (Part(f"{what}: the first", price.first),)
    # Rising from nothing is never free merely because the price is a multiple.
    times = Part(f"{what}: {price.times} × {max(current, 1)}", price.times * max(current, 1))
    flat = Part(what, price.flat)
    return tuple(part for part in (times, flat) if part.amount) or (flat,)


def _next_dot(book: Rulebook, buyer: Buyer, ware: Ware, key: TraitKey) -> Quote:
    rules, name, was = book.advancement, key[1], buyer.sheet.traits.get(key, 0)
    label = f"{name} {was + 1}"
    if book.group[key[0]].style == "named":
        label = f"{name} ×{was + 1}" if was else name
    step = Quote(key, label, was, was + 1)
    if ware == "discipline":
        return _discipline(book, buyer, step)
    if ware == "path":
        return _path(book, buyer.sheet, step)
    in_tokens = not book.karma.uses_xp
    parts = _by_rating(getattr(book.rates if in_tokens else rules, ware), was, ware.title())
    if in_tokens and total(parts) and not buyer.played:
        parts += (Part("Nobody plays her", -total(parts)),)
    if ware == "ability" and step.rating >= rules.high_ability and rules.high_ability_extra:
        parts += (Part(f"Level {rules.high_ability} or above", rules.high_ability_extra),)
    earned, obstacle = buyer.earned.get(key, 0), ""
    if is_earned(book, key[0]) and not earned:
        source = "an act of the court" if ware == "status" else "the story"
        obstacle = (
            f"{name} is earned, then paid. The next dot must first come from {source}, "
            "and a storyteller records it."
        )
    step = replace(step, parts=parts, obstacle=obstacle, in_tokens=in_tokens)
    return replace(step, simple=ware in SIMPLE, uses_earned=earned > 0)


def _discipline(book: Rulebook, buyer: Buyer, step: Quote) -> Quote:
    rules, name, level = book.advancement, step.key[1], step.rating
    own = tiers.clan_disciplines(book, buyer.sheet)
    in_clan = name in (own or ())
    if rules.disciplines_by == "tier":
        tier = TIERS[tiers.tier_of(book, level)]
        parts: tuple[Part, ...] = (Part(f"{tier} power", tiers.tier_price(book, level)),)
        parts += () if in_clan else (Part("Out of clan", rules.out_of_clan),)
    elif in_clan:
        parts = _by_rating(rules.clan_discipline, step.was, "Clan Discipline")
    elif own == ():
        parts = _by_rating(rules.clanless_discipline, step.was, "Clanless Discipline")
    else:
        parts = _by_rating(rules.other_discipline, step.was, "Out-of-clan Discipline")
    lesson = tiers.lesson(book, buyer.sheet, name, level, buyer.stolen.get(name, 0))
    power = tiers.power_names(book, name)[step.was : level]
    label = f"{step.label}: {power[0]}" if power else step.label
    return replace(step, label=label, parts=parts, lesson=lesson, simple=in_clan and not lesson)


def _sorcery(book: Rulebook, sheet: Sheet) -> tuple[int, TraitKey | None]:
    keys = [(DISCIPLINES, name) for name in book.advancement.sorceries]
    best = max(keys, key=lambda key: sheet.traits.get(key, 0), default=None)
    return (sheet.traits.get(best, 0), best) if best else (0, None)


def _needs_sorcery(book: Rulebook, what: str, level: str) -> str:
    either = " or ".join(book.advancement.sorceries) or "a Discipline that has them"
    return f"{what} needs {either} at {level} or above."


def _path(book: Rulebook, sheet: Sheet, step: Quote) -> Quote:
    parts = _by_rating(book.advancement.path, step.was, "Secondary path")
    if book.advancement.disciplines_by == "tier":
        tier = TIERS[tiers.tier_of(book, step.rating)]
        parts = (Part(f"{tier} power", tiers.tier_price(book, step.rating)),)
    held, sorcery = _sorcery(book, sheet)
    obstacle = _needs_sorcery(book, step.label, str(step.rating)) if held < step.rating else ""
    return replace(step, parts=parts, obstacle=obstacle, rests_on=sorcery)


def _taken_once(book: Rulebook, sheet: Sheet, ware: Ware, key: TraitKey, points: int) -> Quote:
    rules, name = book.advancement, key[1]
    if was := sheet.traits.get(key, 0):
        return Quote(key, name, was, was, obstacle=f"She already has {name}.")
    if ware == "specialty":
        return _specialty(book, sheet, key)
    if ware == "combination":
        why = "A Combination Discipline usually takes a tutor. Without one, a storyteller judges."
        lesson = Lesson(key, 1, name, why, required=False) if rules.tutors else None
        parts = (Part("Combination Discipline", rules.combination),)
        return Quote(key, name, 0, 1, parts, lesson=lesson)
    if points < 1 or (ware == "ritual" and points > highest_ritual(book)):
        worth = "points" if ware == "merit" else f"level, from 1 to {highest_ritual(book)}"
        return Quote(key, name, 0, 0, obstacle=f"{name} has no price without its {worth}.")
    if ware == "merit":
        part = Part(f"Merit: {rules.merit} × {counted(points, 'point')}", rules.merit * points)
        return Quote(key, name, 0, points, (part,))
    held, sorcery = _sorcery(book, sheet)
    level = str(points)
    if rules.disciplines_by == "tier":
        held, level = held and tiers.tier_of(book, held) + 1, TIERS[points - 1]
    part = Part(f"Ritual: {rules.ritual} × level {points}", rules.ritual * points)
    obstacle = _needs_sorcery(book, name, level) if held < points else ""
    return Quote(key, name, 0, points, (part,), obstacle, rests_on=sorcery)


def _specialty(book: Rulebook, sheet: Sheet, key: TraitKey) -> Quote:
    trait, _, subject = key[1].partition(": ")
    open_to_her = {each[1]: each for each in specialisable(book, sheet)}
    had = sum(
        1 for group, name in sheet.traits if group == key[0] and name.startswith(f"{trait}: ")
    )
    obstacle = ""
    if not subject:
        obstacle = "A specialty names a trait and a field, such as “Brawl: Grappling”."
    elif trait not in open_to_her:
        needs = max(book.creation.specialty_rating, 1)
        instead = f" She could take one in {listed(list(open_to_her))}." if open_to_her else ""
        obstacle = f"A specialty in {trait} needs {trait} {needs}.{instead}"
    parts = _by_rating(book.advancement.specialty, had, f"Specialty in {trait}")
    return Quote(key, key[1], 0, 1, parts, obstacle, rests_on=open_to_her.get(trait))


def _buying_off(book: Rulebook, ware: Ware, key: TraitKey, was: int) -> Quote:
    rules, label = book.advancement, f"Buying off {key[1]}"
    if not was:
        return Quote(key, label, 0, 0, obstacle=f"She does not have {key[1]}.")
    if ware == "flaw":
        part = Part(f"Flaw: {rules.flaw} × {counted(was, 'point')}", rules.flaw * was)
        return Quote(key, label, was, 0, (part,))
    if ware == "negative":
        return Quote(key, label, was, was - 1, (Part("Negative trait", rules.negative),))
    return Quote(key, label, was, was - 1, (Part("Derangement", rules.derangement or 0),))
