"""Names that she writes herself."""

import unicodedata

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from karma.cards.rules.effects import Gift
from karma.cards.rules.places import SPECIALTIES, is_barred
from sheets.characters.rules import Sheet, TraitKey

LONGEST = 60


def own_name(book: Rulebook, sheet: Sheet, gift: Gift, group: str, typed: str) -> TraitKey:
    shape = book.cards.wiring.language if gift.what == "language" else "{}"
    before, _, after = shape.partition("{}")
    name = before + _fitted(typed, LONGEST - len(before + after), "its name") + after
    if gift.what == "background":
        _check_background(book, name)
    return _as_held(sheet, group, name)


def specialisation_name(sheet: Sheet, skill: str, typed: str) -> TraitKey:
    lead = f"{skill}: "
    key = _as_held(sheet, SPECIALTIES, lead + _fitted(typed, LONGEST - len(lead), "its field"))
    if sheet.traits.get(key):
        raise Refusal(f"She already has {key[1]}. Name another field.")
    return key


def _fitted(typed: str, room: int, what: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if not any(each.isalnum() for each in text):
        raise Refusal(f"Write {what}.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise Refusal(f"There is a control character in {what}. Type it afresh.")
    if len(text) > room:
        raise Refusal(f"The sheet has room for {room} characters of {what}, not {len(text)}.")
    return text


def _as_held(sheet: Sheet, group: str, name: str) -> TraitKey:
    hers = (key for key in sheet.traits if key[0] == group)
    return next((key for key in hers if key[1].casefold() == name.casefold()), (group, name))


def _check_background(book: Rulebook, name: str) -> None:
    if is_barred(name):
        raise Refusal(f"No card gives {name}. Choose another Background.")
    # A roll finds a rating by name alone, so it would take this Background for that trait.
    rolled = (each for group in book.groups if group.rated for each in group.names)
    if name.casefold() in {each.casefold() for each in (*rolled, *book.ratings)}:
        raise Refusal(f"{name} is already another trait's name. Call it something else.")
