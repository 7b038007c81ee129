"""The demo's characters. Their sheets are dealt from the rulebook, so one routine serves all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any

from chronicle.rulebooks.schema import Group, Rulebook
from sheets.characters.rules import RESOURCES, TraitKey, cap

FIRST = (
    "Ada", "Bram", "Cora", "Dov", "Edie", "Fausto", "Greer", "Hollis", "Inez", "Jory", "Kazimir",
    "Lupe", "Mabel", "Nils", "Odile", "Pilar", "Quentin", "Rosalind", "Silas", "Tamsin", "Ulla",
    "Vesna", "Wendell", "Xiomara", "Yancey", "Zelda", "Anselm", "Birdie", "Cosmo", "Delphine",
    "Emmett", "Freya", "Gideon", "Hester", "Ignacio", "Juno", "Kit", "Leander", "Marguerite",
    "Noor", "Oswin",
)  # fmt: skip
LAST = (
    "Quill", "Lantry", "Pell", "Abramov", "Strand", "Ibarra", "Mallory", "Teague", "Salcedo",
    "Penhale", "Novosel", "Arrieta", "Crane", "Hedlund", "Marchand", "Ochoa", "Rook", "Ferrar",
    "Whitlock", "Carne", "Sundberg", "Kosir", "Ames", "Duarte", "Fallon", "Garrity", "Hale",
    "Iverson", "Jessop", "Keane", "Lisle", "Mott", "Nash", "Orr", "Pryor", "Ransom", "Sayre",
    "Tolliver", "Urquhart", "Vane", "Wray", "Yardley", "Zeller",
)  # fmt: skip
CONCEPTS = (
    "Night-shift nurse who never clocked out",
    "Union organiser, dead since the strike of 1913",
    "Card counter barred from three casinos",
    "Widow with a long memory and a short lease",
    "Late-night radio voice",
    "Surveyor of things underground",
    "Repossession agent",
    "Failed seminarian",
    "Society photographer, retired by the flash",
    "Ski bum who missed the last lift",
    "Keeper of other people's books",
    "Long-haul driver on a short leash",
    "Rodeo queen of 1958",
)
ARCHETYPES = ("Architect", "Bravo", "Caregiver", "Conniver", "Judge", "Loner", "Rebel", "Survivor")
CLANS = ("Toreador", "Brujah", "Ventrue", "Nosferatu", "Gangrel", "Malkavian", "Tremere")
COTERIES = (
    "The Late Shift",
    "Tailings",
    "The Third Pew",
    "Last Call",
    "Cold Storage",
    "The Tenants",
)
BACKGROUNDS = ("Allies", "Contacts", "Fame", "Herd", "Mentor", "Retainers")

# Name, concept, clan, generation, and the sphere held at five.
ELDERS = (
    ("Augusta Thorne", "The Prince", "Ventrue", 8, "Politics"),
    ("Lucian Abernathy", "Keeper of the Book of Lineage", "Tremere", 9, "Finance"),
    ("Philippa Coyle", "Mistress of the Freight", "Brujah", 9, "Industry"),
)


def names() -> Iterator[str]:
    """Endless and all different: the two lists' lengths share no factor."""
    for number in count():
        lap = number // (len(FIRST) * len(LAST))
        suffix = f" {lap + 1}" if lap else ""
        yield f"{FIRST[number % len(FIRST)]} {LAST[number % len(LAST)]}{suffix}"


def neonate(number: int, name: str, rng: Random) -> dict[str, Any]:
    clan = CLANS[number % len(CLANS)]
    return {
        "name": name,
        "clan": clan,
        # Now and then the face is a lie.
        "claimed_clan": "Caitiff" if number % 9 == 6 else clan,
        "generation": rng.choice((10, 11, 12, 12, 13)),
        "concept": CONCEPTS[number % len(CONCEPTS)],
        "nature": rng.choice(ARCHETYPES),
        "demeanor": rng.choice(ARCHETYPES),
        "pronouns": ("she/her", "he/him", "she/her", "he/him", "she/her", "they/them")[number % 6],
        "sire": f"{rng.choice(FIRST)} {rng.choice(LAST)}",
        "acknowledged": number % 5 != 4,
    }


def deal_traits(
    book: Rulebook, details: dict[str, Any], rng: Random, *, extra: int = 0
) -> dict[TraitKey, int]:
    clan = book.clans.get(details.get("clan", ""))
    traits: dict[TraitKey, int] = {}

    def spread(group: Group, dots: int, among: Sequence[str], most: int) -> None:
        limit = cap(book, group, details.get("generation")) or most
        caps = {name: min(most, limit) for name in among} | (clan.caps if clan else {})
        held = Counter({name: min(group.start, caps[name]) for name in among})
        for _ in range(min(dots, limit) if group.cap_is_total else dots):
            if room := [name for name in among if held[name] < caps[name]]:
                held[rng.choice(room)] += 1
        traits.update({(group.key, name): rating for name, rating in held.items() if rating})

    attributes = [book.group[key] for key in ("physical", "social", "mental")]
    for group, dots in zip(rng.sample(attributes, 3), (8, 6, 4), strict=True):
        spread(group, dots + extra, group.names, 3 if group.style == "named" else 5)
    for group in book.groups:
        if "Brawl" in group.names or group.untrained != "free":
            chosen = rng.sample(group.names, 6 if group.fixed else 9)
            spread(group, (10 if group.fixed else 15) + extra, chosen, 4)
    if clan and clan.disciplines:
        spread(book.group["disciplines"], 4 + extra, clan.disciplines, 5)
    spread(book.group["backgrounds"], 3, rng.sample(BACKGROUNDS, 2), 3)
    spread(book.group["virtues"], 7, book.group["virtues"].names, 4)
    spread(book.group["morality"], rng.randint(0, 1), ["Humanity"], 10)
    spread(book.group["willpower"], rng.randint(1, 3), ["Willpower"], 10)
    spread(
        book.group["influence"], rng.randint(0, 2), [rng.choice(book.group["influence"].names)], 2
    )
    if details.get("acknowledged"):
        spread(book.group["status"], 1 + extra, book.group["status"].names, 5)
    for key in ("merits", "flaws", "negative_social", "negative_mental"):
        if key in book.group and rng.random() < 0.6:
            traits[key, rng.choice(book.group[key].names[:4])] = 1
    traits[RESOURCES] = min(rng.randint(0, 3) + extra, 5)
    return traits
