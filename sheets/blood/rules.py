"""What blood buys, and at what price."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from chronicle.figures import Part, counted, total
from chronicle.rulebooks.chapters.blood import Healing
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import HUMANITY, Pool, Sheet, generation_row, pool, rating
from sheets.vitals.rules import worst_level


@dataclass(frozen=True)
class Body:
    """Her sheet, and what blood has already done for her."""

    sheet: Sheet
    blood: int = 0
    willpower: int = 0
    on_a_path: bool = False
    raised: Mapping[str, int] = field(default_factory=dict)
    # How often each kind of damage has been healed in today's rest.
    rested: Mapping[str, int] = field(default_factory=dict)
    blushing: bool = False
    offset: int = 0
    frenzied: bool = False

    @property
    def humanity(self) -> int:
        return self.sheet.traits.get(HUMANITY, 0)


@dataclass(frozen=True)
class Price:
    blood: tuple[Part, ...]
    willpower: tuple[Part, ...] = ()
    obstacle: str = ""

    @property
    def in_blood(self) -> int:
        return total(self.blood)

    @property
    def in_willpower(self) -> int:
        return total(self.willpower)

    def __str__(self) -> str:
        willpower = f" and {self.in_willpower} Willpower" if self.in_willpower else ""
        return f"{self.in_blood or 'no'} blood{willpower}"


def _priced(body: Body, price: Price) -> Price:
    if price.obstacle:
        return price
    if price.in_blood > body.blood:
        short = f"That takes {price.in_blood} blood, and she has {body.blood}. Feed first."
        return replace(price, obstacle=short)
    if price.in_willpower > body.willpower:
        short = f"That takes {price.in_willpower} Willpower, and she has {body.willpower}."
        return replace(price, obstacle=short)
    return price


def per_turn(book: Rulebook, body: Body) -> int:
    return generation_row(book, body.sheet.generation).per_turn


def healing(book: Rulebook, kind: str) -> Healing:
    rule: Healing = getattr(book.blood, kind)
    return rule


def levels_healed(book: Rulebook, body: Body, kind: str) -> int:
    wounds: int = getattr(body.sheet.wounds, kind)
    return min(healing(book, kind).levels, wounds)


def price_of_healing(book: Rulebook, body: Body, kind: str) -> Price:
    rule, levels = healing(book, kind), levels_healed(book, body, kind)
    what = f"{counted(levels, 'level')} of {kind}"
    willpower = [Part(what, rule.willpower)]
    if rule.rest and body.rested.get(kind):
        willpower.append(Part("Another in the same day's rest", rule.further_willpower))
    price = Price(
        (Part(what, rule.blood),),
        tuple(part for part in willpower if part.amount),
        "" if levels else f"She has no {kind} damage.",
    )
    return _priced(body, price)


def healing_pool(book: Rulebook, body: Body, kind: str) -> Pool:
    """Her roll to heal in a turn in which she also acts."""
    rule, price = book.blood.acting, price_of_healing(book, body, kind)
    plain = pool(book, body.sheet, rule.attribute, rule.ability)
    dice = list(plain.dice)
    if raised := body.raised.get(rule.attribute):
        dice.insert(1, Part(f"{rule.attribute} raised with blood", raised))
    level = worst_level(book, body.sheet.wounds)
    if level and level.dice and body.frenzied and book.beast.frenzy.ignores_wounds:
        dice.append(Part("Frenzy ignores wounds", -level.dice))
    difficulty = [Part("Healing while acting", rule.difficulty), *plain.difficulty]
    if total(difficulty) > 10:
        difficulty.append(Part("Never above 10", 10 - total(difficulty)))
    obstacle = price.obstacle or plain.obstacle
    if not rule.rolled:
        obstacle = "Healing takes no roll in this chronicle."
    elif healing(book, kind).rest:
        obstacle = f"Healing {kind} damage takes a day's rest."
    elif price.in_blood > per_turn(book, body):
        obstacle = f"That is {price}, and she can spend {per_turn(book, body)} in a turn."
    elif not obstacle and total(dice) < 1:
        obstacle = "She has no dice left for this. She can still heal by doing nothing else."
    return Pool(tuple(dice), tuple(difficulty), obstacle)


def standing(book: Rulebook, body: Body, name: str) -> tuple[Part, ...]:
    """A trait that blood can raise, as it stands in this scene."""
    group = next((group for group in book.groups if group.title == name), None)
    own = body.sheet.total(group.key) if group else rating(book, body.sheet, name).amount
    raised = body.raised.get(name, 0)
    return (Part(name, own), *([Part("Blood", raised)] if raised else []))


def ceiling(book: Rulebook, body: Body) -> int:
    rule = book.blood.raising
    return generation_row(book, body.sheet.generation).trait_max * rule.times + rule.over


def price_of_raising(book: Rulebook, body: Body, name: str) -> Price:
    obstacle = ""
    if name not in book.blood.raising.traits:
        obstacle = "Blood cannot raise that."
    elif total(standing(book, body, name)) >= ceiling(book, body):
        obstacle = f"Blood takes her {name} no higher than {ceiling(book, body)}."
    return _priced(body, Price((Part(f"{name} +1", book.blood.raising.blood),), (), obstacle))


def price_of_blush(book: Rulebook, body: Body) -> Price:
    rule = book.blood.blush
    parts = [Part("The blush of health", rule.base), Part("Humanity", -body.humanity)]
    if total(parts) < 0:
        parts.append(Part("Never below nothing", -total(parts)))
    elif total(parts) and body.sheet.traits.get(("merits", rule.merit)):
        parts.append(Part(f"Merit: {rule.merit}", -total(parts)))
    obstacle = ""
    if not rule.offered:
        obstacle = "This chronicle has no blush of health."
    elif not body.sheet.vampire:
        obstacle = "The living need no blush of health."
    elif body.blushing:
        obstacle = "She has the blush of health until the scene ends."
    return _priced(body, Price(tuple(parts), (), obstacle))


def with_mortals(book: Rulebook, body: Body) -> tuple[Part, ...]:
    """The Traits that she is down in dealings with mortals."""
    rule = book.blood.mortals
    if not (rule.notice and body.sheet.vampire):
        return ()
    if body.on_a_path:
        return (Part("A Path, in friendly dealings", -rule.on_a_path),)
    down = min(max(rule.below - body.humanity, 0), rule.most)
    offset = min(body.offset, down)
    return (Part(f"Humanity {body.humanity}", -down), *([Part("Blood", offset)] if offset else []))


def price_of_offset(book: Rulebook, body: Body) -> Price:
    obstacle = ""
    if not total(with_mortals(book, body)):
        obstacle = "Mortals notice nothing amiss."
    elif body.on_a_path:
        obstacle = "Blood does not hide a Path from mortals."
    return _priced(body, Price((Part("One Trait", book.blood.mortals.blood),), (), obstacle))


def disciplines(sheet: Sheet) -> list[str]:
    return sorted(name for group, name in sheet.traits if group == "disciplines")


def price_of_discipline(body: Body, name: str) -> Price:
    obstacle = "" if name in disciplines(body.sheet) else "She does not have that Discipline."
    return _priced(body, Price((Part(name, 1),), (), obstacle))


@dataclass(frozen=True)
class Draught:
    kept: int
    fatal: bool
    obstacle: str = ""


def draught(holds: Decimal, points: int, *, room: int) -> Draught:
    """Taking `points` from vessels that hold so much between them."""
    fatal = points >= int(holds)
    obstacle = ""
    if points > holds:
        obstacle = f"There is only {int(holds)} blood to take from that."
    elif points > room and not fatal:
        obstacle = f"She has room for only {room} more blood." if room else "She is full."
    return Draught(min(points, room), fatal, obstacle)


def wakes(book: Rulebook, *, sleeper: int | None, donor: int | None) -> bool:
    usual = book.characters.usual_generation
    return (sleeper or usual) - (donor or usual) >= book.blood.waking_generations
