"""What is printed on a card."""

from dataclasses import dataclass

from chronicle.figures import plain
from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Rulebook
from sheets.items import rules
from sheets.items.models import TOOLS, Item, Legality, Sort, Ware

KINDS = {
    Sort.THING: "One of a kind",
    Sort.KIT: "Kit",
    Sort.WORKSPACE: "Workspace",
    Sort.TRUE_NAME: "True name",
    Sort.CONFIRMATION: "True name, confirmed in writing",
}


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    text: str
    # Each with the class that colours it.
    tags: list[tuple[str, str]]
    figures: list[tuple[str, str]]
    notes: list[str]
    sealed: bool = False


def ware_card(chronicle: Chronicle, ware: Ware) -> Card:
    book = chronicle.book
    tags = _tags(ware) + ([(f"Access {ware.access}", "gold")] if ware.access else [])
    notes = _notes(book, ware.sort, ware.work, ware)
    kind = KINDS[Sort(ware.sort)] if ware.sort in TOOLS else ware.get_shelf_display()
    return Card(ware.name, kind, ware.text, tags, _figures(book, ware), notes)


def item_card(chronicle: Chronicle, item: Item) -> Card:
    book, ware = chronicle.book, item.ware
    notes, kind = _notes(book, item.sort, item.work, ware), KINDS[Sort(item.sort)]
    if not ware:
        return Card(item.name, kind, item.text, [], [], notes, sealed=item.is_a_name)
    if item.sort == Sort.THING:
        kind = ware.get_shelf_display() if item.name == ware.name else ware.name
    text = item.text or ware.text
    return Card(item.name, kind, text, _tags(ware), _figures(book, ware), notes, item.is_a_name)


def _tags(ware: Ware) -> list[tuple[str, str]]:
    tags = [(ware.get_legality_display(), "alarm" if ware.legality == Legality.ILLEGAL else "")]
    tags += [("HEAVY", "alarm")] if ware.heavy else []
    return tags + ([("Exotica", "gold")] if ware.exotica else [])


def _notes(book: Rulebook, sort: str, work: str, ware: Ware | None) -> list[str]:
    notes = []
    if sort in TOOLS and (eased := rules.tool(book, "", sort, work).amount):
        notes.append(f"{plain(eased)} difficulty for {work}.")
    if sort == Sort.WORKSPACE:
        notes.append("It does not travel.")
    if sort in (Sort.TRUE_NAME, Sort.CONFIRMATION):
        notes.append("It cannot be transferred.")
    if ware and ware.fire:
        notes.append("Fire: Rötschreck for all Kindred in sight of it, its user too.")
    return notes


def _figures(book: Rulebook, ware: Ware) -> list[tuple[str, str]]:
    hidden = ("Conceal", ware.get_conceal_display())
    if not book.equipment.show_figures:
        return [hidden] if ware.conceal else []
    damage = breaks = ""
    if ware.damage is not None:
        dice = f"Strength + {ware.damage}" if ware.adds_strength else str(ware.damage)
        damage = f"{dice}, {ware.get_harm_display().lower()}" if ware.harm else dice
    if ware.break_difficulty:
        needed = f", {ware.break_successes} successes" if ware.break_successes else ""
        breaks = f"Strength at difficulty {ware.break_difficulty}{needed}"
    rate = [str(ware.rate or ""), "automatic" if ware.automatic else ""]
    figures = (
        ("Damage", damage),
        ("Range", f"{ware.yards} yards" if ware.yards else ""),
        ("Rate", ", ".join(filter(None, rate))),
        ("Clip", f"{ware.clip}{' + 1' if ware.chambered else ''}" if ware.clip else ""),
        ("Armour", str(ware.armour or "")),
        ("Dexterity", plain(-ware.penalty) if ware.penalty else ""),
        ("To break", breaks),
        hidden,
    )
    return [(label, value) for label, value in figures if value]
