"""The traits on a rulebook's sheet that a gift could go to, before any limit is asked."""

from collections.abc import Iterable

from chronicle.rulebooks.schema import Rulebook
from karma.cards.rules.effects import ADVANCED, BASIC, ELDER, SCHOOLS, UNIVERSAL, Gift, What
from sheets.characters.rules import Sheet, TraitKey
from sheets.purchases.tiers import DISCIPLINES

BACKGROUNDS, SPECIALTIES = "backgrounds", "specialties"
# Some sheets keep these among the Backgrounds.
NEVER = ("generation", "status", "clan status", "influence", "potency")


def within(book: Rulebook, sheet: Sheet, groups: Iterable[str]) -> list[TraitKey]:
    """All that these groups list, and whatever else she holds in them."""
    keys = [key for key in groups if key in book.group]
    listed = [(key, name) for key in keys for name in book.group[key].names]
    return list(dict.fromkeys([*listed, *sorted(key for key in sheet.traits if key[0] in keys)]))


def _called(keys: Iterable[TraitKey], names: Iterable[str]) -> list[TraitKey]:
    wanted = {name.casefold() for name in names}
    return [key for key in keys if key[1].casefold() in wanted]


def skills(book: Rulebook, sheet: Sheet, gift: Gift) -> list[TraitKey]:
    every = sorted(within(book, sheet, book.cards.wiring.skills), key=lambda key: key[1])
    if not gift.sphere:
        return every
    its = book.cards.skills[gift.sphere]
    named = _called(every, its.names)
    return [key for key in every if key[0] in its.groups or key in named]


def specialise_from(book: Rulebook) -> int:
    return book.cards.specialise_from or max(book.creation.specialty_rating, 1)


def school_of(book: Rulebook, name: str) -> str:
    if book.supernatural:
        return book.supernatural.disciplines[name].school
    schools = book.card_levels.schools if book.card_levels else {}
    found = (school for school, names in schools.items() if _called([("", name)], names))
    return next(found, UNIVERSAL)


def level_of(book: Rulebook, sheet: Sheet, key: TraitKey) -> str:
    """Of what a card would teach her: the Discipline itself, or her next level in it."""
    if book.supernatural:
        return book.supernatural.disciplines[key[1]].level
    levels, following = book.card_levels, sheet.traits.get(key, 0) + 1
    if not levels or following >= levels.elder_from:
        return ELDER
    return ADVANCED if following >= levels.advanced_from else BASIC


def disciplines(book: Rulebook, sheet: Sheet, gift: Gift) -> list[TraitKey]:
    if lore := book.supernatural:
        return [
            (lore.groups[its.level], name)
            for name, its in sorted(lore.disciplines.items())
            if gift.teaches(its.level, its.school)
        ]
    schools = {*gift.basic, *gift.advanced}
    return [key for key in within(book, sheet, [DISCIPLINES]) if school_of(book, key[1]) in schools]


def is_barred(name: str) -> bool:
    """Whether it is one that no card gives, even as "Status (Camarilla)"."""
    return name.partition("(")[0].partition(":")[0].strip().casefold() in NEVER


def candidates(book: Rulebook, sheet: Sheet, gift: Gift) -> list[TraitKey]:
    """For a specialisation, these are the skills that it could be in."""
    wiring = book.cards.wiring
    if gift.name:
        groups = wiring.skills if gift.what == "skill" else (*wiring.attributes, *wiring.others)
        return _called(within(book, sheet, groups), book.cards.traits[gift.name])
    match gift.what:
        case "attribute":
            return within(book, sheet, wiring.attributes)
        case "skill" | "specialisation":
            return skills(book, sheet, gift)
        case "background":
            return [key for key in within(book, sheet, [BACKGROUNDS]) if not is_barred(key[1])]
        case "quality":
            return within(book, Sheet(), [wiring.qualities])
        case "discipline":
            return disciplines(book, sheet, gift)
    return []


def open_group(book: Rulebook, gift: Gift) -> str:
    """The group in which she may write a name of her own, if there is one."""
    wiring = book.cards.wiring
    if gift.what == "language":
        return wiring.languages
    if gift.what == "quality" and book.group[wiring.qualities].style != "points":
        return wiring.qualities
    is_new = gift.what == "background" and gift.holding == "new"
    return BACKGROUNDS if is_new and book.cards.own_backgrounds else ""


def usable(book: Rulebook, sheet: Sheet) -> dict[What, list[TraitKey]]:
    """All that a card might ask whether she used, by kind. She need not know a Discipline yet."""
    backgrounds = candidates(book, sheet, Gift("background"))
    return {
        "skill": skills(book, sheet, Gift("skill")),
        "background": [key for key in backgrounds if sheet.traits.get(key)],
        "discipline": disciplines(book, sheet, Gift("discipline", basic=SCHOOLS, advanced=SCHOOLS)),
    }
