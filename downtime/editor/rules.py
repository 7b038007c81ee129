"""What a card may say, by the rulebook."""

from chronicle.rulebooks.schema import Rulebook

# Each kind of edge: its name on the form, and what its condition names.
KINDS = {
    "clan": ("Clan", "Clan"),
    "trait": ("Trait", "Trait"),
    "discipline": ("Discipline", "Discipline"),
    "background": ("Background", "Background"),
    "influence": ("Influence", "Sphere"),
    "merit": ("Merit", "Merit"),
    "flaw": ("Flaw", "Flaw"),
    "acknowledged": ("Acknowledged", ""),
    "unacknowledged": ("Unacknowledged", ""),
}
RATED = ("trait", "discipline", "background", "influence")
GROUPS = {
    "discipline": "disciplines",
    "background": "backgrounds",
    "influence": "influence",
    "merit": "merits",
    "flaw": "flaws",
}
MOST_EDGES = 12


def attributes(book: Rulebook) -> list[str]:
    return _rollable(book, book.rolls.attribute_groups)


def abilities(book: Rulebook) -> list[str]:
    return sorted(_rollable(book, book.rolls.ability_groups))


def edge_names(book: Rulebook, when: str) -> list[str]:
    if when == "clan":
        return book.clan_names
    if when == "discipline" and book.supernatural:
        return sorted(book.supernatural.disciplines)
    if when == "trait":
        rest = [g for g in book.groups if g.rated and g.key not in GROUPS.values()]
        names = [*attributes(book), *abilities(book), *(n for g in rest for n in g.names)]
        return list(dict.fromkeys([*names, *book.ratings]))
    group = book.group.get(GROUPS.get(when, ""))
    if when == "background" and (paying := book.group[book.sources.income[0]]).qualified:
        return [name for name, at in book.ratings.items() if at.group == paying.key]
    return list(group.names) if group else []


def security_departure(book: Rulebook, renown: int, security: int) -> str:
    most = book.rounds.most_obscure_security if renown == 1 else book.rounds.most_security
    return f"Security is at most {most} at Renown {renown}." if security > most else ""


def _rollable(book: Rulebook, keys: tuple[str, ...]) -> list[str]:
    groups = [book.group[key] for key in keys if key in book.group]
    own = [name for group in groups if group.rated for name in group.names]
    return list(dict.fromkeys([*own, *(n for n, at in book.ratings.items() if at.group in keys)]))
