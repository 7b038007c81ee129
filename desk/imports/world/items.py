"""The catalogue, and the cards on each sheet."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from chronicle.figures import counted, plain
from chronicle.models import Line
from chronicle.web.forms import tidy
from desk.imports.cargo import Carried, Thing
from desk.imports.fitting import cut
from desk.imports.run import Run, folded
from desk.imports.world.keeping import Keeper, absent
from desk.imports.world.text import paragraphs
from sheets.items.catalogue import missing_from
from sheets.items.models import Conceal, Item, Listing, Shelf, Ware
from sheets.models import Character

WARES, CARDS = "Catalogue", "Item cards"
LONGEST_NAME, LONGEST_TEXT = 80, 2000
# More than this of one thing is a heap on one card.
MOST_COPIES = 10
SHELVES = {
    "melee": Shelf.MELEE,
    "ranged": Shelf.RANGED,
    "firearm": Shelf.RANGED,
    "ammunition": Shelf.RANGED,
    "armor": Shelf.ARMOUR,
    "armour": Shelf.ARMOUR,
    "shield": Shelf.ARMOUR,
    "weapon": Shelf.MELEE,
    "artifact": Shelf.EXOTICA,
    "fetish": Shelf.EXOTICA,
    "talen": Shelf.EXOTICA,
}
# The card has a figure of its own for these.
PRINTED = ("", "trenchcoat", *Conceal.values)
UNPRICED = "Under Withdrawn, until you give it a price and restore it"


def take_in(run: Run, keeper: Keeper, things: Sequence[Thing], carried: Sequence[Carried]) -> None:
    if not things and not carried:
        return
    had = Ware.rows_of(run.chronicle.pk).exclude(listing="")
    wares = {folded(ware.origin): ware for ware in had if ware.origin}
    wares |= {folded(ware.name): ware for ware in had}
    older = {ware.pk for ware in had}
    _stock(run, keeper, things, wares)
    cards = _cards(run, keeper, carried, wares)
    run.entry.create_all(cards)
    run.entry.rely_on_births(Ware, older.intersection(card.ware_id for card in cards))


def _stock(run: Run, keeper: Keeper, things: Sequence[Thing], wares: dict[str, Ware]) -> None:
    standard = {folded(each["name"]): each for each in missing_from(run.chronicle.pk)}
    new = []
    for thing in things:
        name, text = keeper.name("an item's name", thing.name, LONGEST_NAME), _described(thing)
        what, key = f"The catalogue entry {name}".strip(), folded(name)
        if not name:
            keeper.instead(what, "It has no name.", paragraphs(text, thing.secret))
            continue
        keeper.secret(what, thing.secret)
        ware, shown = wares.get(key), cut(text, LONGEST_TEXT)
        if (ware and shown in ("", ware.text)) or not run.is_new("ware", (key, text)):
            run.unchanged(WARES, name)
        elif ware:
            keeper.instead(what, "It reads differently here, and is left as it is.", text)
        else:
            values = _values(thing, standard.get(key))
            values["text"] = keeper.fit(what, text, LONGEST_TEXT) or values.get("text", "")
            wares[key] = Ware(**values | {"name": name})
            new.append(wares[key])
            priced = "With the standard list's price and figures"
            run.added(WARES, name, priced if key in standard else UNPRICED)
    with run.entry.routine():
        run.entry.create_all(new)


def _values(thing: Thing, standard: dict[str, Any] | None) -> dict[str, Any]:
    words, hides = folded(f"{thing.subtype} {thing.kind}"), folded(thing.conceal)
    conceal = next((each for each in Conceal.values if hides.startswith(each)), "")
    if standard:
        return {"origin": standard["name"], **standard, **({"conceal": conceal} if conceal else {})}
    return {
        # A file has no prices, and a listed entry without one would be free to every player.
        "listing": Listing.WITHDRAWN.value,
        "price": 0,
        "shelf": next((at for word, at in SHELVES.items() if word in words), Shelf.SUNDRIES).value,
        "conceal": conceal,
    }


def _described(thing: Thing) -> str:
    """Its figures count Traits and health levels, where ours count dice, so they stay words."""
    harm = " ".join(filter(None, [str(thing.damage or ""), thing.damage_type]))
    figures = (
        ": ".join(filter(None, [thing.kind, thing.subtype])),
        f"Bonus Traits: {plain(thing.bonus)}" if thing.bonus else "",
        f"Negative Traits: {', '.join(thing.negatives)}" if thing.negatives else "",
        harm if "armo" in folded(harm) else harm and f"Damage: {harm}",
        "" if folded(thing.conceal) in PRINTED else f"Conceal: {thing.conceal}",
    )
    return paragraphs(" · ".join(filter(None, figures)), thing.text)


def _cards(
    run: Run, keeper: Keeper, carried: Sequence[Carried], wares: dict[str, Ware]
) -> list[Item]:
    had, holds = _ever_held(run)
    wanted: Counter[tuple[int, str]] = Counter()
    cards = []
    for each in carried:
        if not (holder := _holder(run, keeper, each)):
            continue
        name, copies = keeper.name("an item's name", each.name, LONGEST_NAME), each.count
        ware = wares.get(folded(name))
        if copies > MOST_COPIES:
            heap = f" × {min(copies, 10**9):,}"
            name, copies = cut(name, LONGEST_NAME - len(heap)) + heap, 1
        what, key = f"{holder}: {name}", (holder.pk, folded(name))
        wanted[key] += copies
        if (lacking := min(copies, wanted[key] - had[key])) > 0:
            text = keeper.fit(what, each.text, LONGEST_TEXT, holder)
            secret = keeper.fit(f"{what}: for staff only", each.secret, LONGEST_TEXT)
            kind = {"sort": ware.sort, "work": ware.work} if ware else {}
            card = {"name": name, "text": text, "secret": secret, "since": run.chronicle.night}
            cards += [Item(character=holder, ware=ware, **card, **kind) for _ in range(lacking)]
            run.added(CARDS, what, counted(lacking, "card") if lacking > 1 else "")
        elif wanted[key] > holds[key]:
            run.skipped(what, "She has had it here, and has since used it or parted with it.")
        else:
            run.unchanged(CARDS, what)
    return cards


def _holder(run: Run, keeper: Keeper, each: Carried) -> Character | None:
    what = f"{each.holder} carries {tidy(each.name) or 'something'}"
    what += "" if each.count == 1 else f" × {each.count}"
    if keeper.shut_out(what, each.holder):
        return None
    holder = run.character(each.holder)
    if not holder:
        why = absent(each.holder)
    elif holder.is_gone:
        why = f"{holder} has left play, so she can hold no card."
    elif not each.name or each.count < 1:
        why = "A card needs a name, and a count of one or more."
    else:
        return holder
    keeper.instead(what, why, paragraphs(each.text, each.secret), holder, bool(each.secret))
    return None


def _ever_held(run: Run) -> tuple[Counter[tuple[int, str]], Counter[tuple[int, str]]]:
    """By holder and name: the cards that she has had, and of those the ones that she holds."""
    births = Line.objects.filter(
        chronicle=run.chronicle, subject=Item.subject, born__isnull=False, entry__reversal=None
    )
    cards = Item.rows_of(run.chronicle.pk).filter(
        Q(held=True) | Q(pk__in=births.values("subject_id"))
    )
    rows = list(cards.values_list("character_id", "name", "held"))
    return (
        Counter((pk, folded(name)) for pk, name, _ in rows),
        Counter((pk, folded(name)) for pk, name, held in rows if held),
    )
