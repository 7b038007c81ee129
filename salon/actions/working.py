"""The whole outcome with its working, for staff, in a form that can be stored."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from chronicle.figures import listed, load_parts, store_parts
from salon.actions import rules, telling
from salon.actions.models import Matter
from salon.actions.resolution import Contest, Standing
from salon.actions.rules import Funded, Verb
from salon.actions.sitting import Sitting
from sheets.models import Character

Stored = dict[str, Any]


def spheres(sitting: Sitting, only: str = "") -> list[Stored]:
    """Each sphere that anyone holds, with the holders to whom anything happened first."""
    within: dict[str, list[Standing]] = defaultdict(list)
    for standing in sitting.outcome.standings.values():
        if only in ("", standing.stake.sphere):
            within[standing.stake.sphere].append(standing)
    found = []
    for sphere, standings in within.items():
        standings.sort(key=lambda each: (-each.stake.paid, _name(sitting, each.stake.character_id)))
        rows = [_holder(sitting, each, standings) for each in standings]
        found.append(
            {
                "name": sphere,
                "busy": [row for row in rows if row["busy"]],
                "idle": [row for row in rows if not row["busy"] and row["holds"]],
                "actions": sum(len(each.deeds) for each in standings),
            }
        )
    return found


def index(stored: list[Stored], held: Iterable[str]) -> list[Stored]:
    """With the spheres that only bystanders hold."""
    others = ({"name": name, "actions": 0} for name in set(held) - {it["name"] for it in stored})
    return sorted([*stored, *others], key=lambda each: each["name"])


def loaded(stored: list[Stored]) -> list[Stored]:
    """Ready to draw: with each stored sum as parts again."""
    for sphere in stored:
        for row in sphere["busy"]:
            row["sums"] = [(label, load_parts(parts)) for label, parts in row["sums"]]
    return stored


def narrowed(stored: list[Stored], sphere: str, words: str) -> list[Stored]:
    """One sphere or all, with the holders whose names have every one of these words."""

    def matching(rows: list[Stored]) -> list[Stored]:
        wanted = words.casefold().split()
        return [row for row in rows if all(word in row["name"].casefold() for word in wanted)]

    found = (
        each | {"busy": matching(each["busy"]), "idle": matching(each["idle"])}
        for each in stored
        if sphere in ("", each["name"])
    )
    return [each for each in found if each["busy"] or each["idle"]]


def moves(stored: list[Stored]) -> list[tuple[str, Stored]]:
    """Each holder who falls or rises, with the sphere."""
    rows = ((each["name"], row) for each in stored for row in each["busy"])
    return [(name, row) for name, row in rows if row["fell_to"] is not None or row["rose_to"]]


def rivals(sitting: Sitting, contest: Contest) -> list[tuple[Character, int]]:
    """Each with her Grow bank before any rise is taken from it, the fullest first."""
    standings = (sitting.outcome.standings[pk, contest.sphere] for pk in contest.rivals)
    found = [
        (sitting.cast[each.stake.character_id], each.stake.grown + each.put_into(Verb.GROW))
        for each in standings
    ]
    return sorted(found, key=lambda each: (-each[1], each[0].name))


def _holder(sitting: Sitting, standing: Standing, sphere: list[Standing]) -> Stored:
    book, stake = sitting.chronicle.book, standing.stake
    rulings = [
        {"gist": each.gist, "reason": each.reason, "words": each.words}
        for each in sitting.rulings
        if (each.character_id, each.sphere) == stake.place and each.matter != Matter.ANSWER
    ]
    sums = telling.banks(book, standing)
    if rules.on_loan(standing.purse):
        sums.insert(0, ("Points", standing.purse))
    attackers = [f"{_name(sitting, a.deed.actor)} ({a.points})" for a in standing.attacks]
    moved = standing.fell_to is not None or standing.rose_to or standing.waits
    stirred = standing.attack_bank or standing.grown != stake.grown or rules.on_loan(standing.purse)
    return {
        "id": stake.character_id,
        "name": _name(sitting, stake.character_id),
        "paid": stake.paid,
        "earned": stake.earned,
        "grown": standing.grown,
        "holds": bool(stake.reach),
        "fell_to": standing.fell_to,
        "rose_to": standing.rose_to,
        "waits": standing.waits,
        "attacked_by": listed(attackers, most=len(attackers)),
        "deeds": [_deed(sitting, each, sphere) for each in standing.deeds],
        "sums": [(label, store_parts(parts)) for label, parts in sums],
        "rulings": rulings,
        "busy": bool(standing.deeds or stirred or rulings or moved),
    }


def _deed(sitting: Sitting, funded: Funded, sphere: list[Standing]) -> Stored:
    book, deed = sitting.chronicle.book, funded.deed
    text = telling.phrase(book, deed.verb, deed.points, _name(sitting, deed.target))
    answer = sitting.words.answers.get(deed.key, "")
    return {
        "id": deed.key,
        "text": text[0].upper() + text[1:],
        "cut": funded.why and f"Counts as {funded.points}. {funded.why}",
        "working": _working(sitting, funded, sphere) if funded.points else [],
        "asked": deed.words,
        "answer": answer,
        "unanswered": rules.needs_answer(book, funded) and not answer,
    }


def _working(sitting: Sitting, funded: Funded, sphere: list[Standing]) -> list[str]:
    book, deed = sitting.chronicle.book, funded.deed
    if deed.target:
        aimed = sitting.stakes.get((deed.target, deed.sphere))
        if not (aimed and (aimed.reach or (deed.verb == Verb.LEND and aimed.level))):
            return [f"Wasted: {_name(sitting, deed.target)} holds nothing in {deed.sphere}."]
    if trail := deed.trail:
        actor = sitting.cast[trail.actor]
        said = trail.text.replace("{whom}", _name(sitting, trail.whom))
        lines = [f"“{said}” That was {actor}, with Conceal {trail.conceal} at the time."]
        if deed.key in sitting.outcome.found:
            lines += ["She learns the name." if actor.revealed else "Unrevealed, so not named."]
        elif not book.influence.by_hand:
            lines += ["She learns nothing."]
        return lines
    if deed.verb != Verb.WATCH or book.influence.by_hand:
        return []
    seen: dict[bool, list[str]] = {True: [], False: []}
    for other in sphere:
        if other.stake.character_id != deed.actor and any(each.points for each in other.deeds):
            name = f"{_name(sitting, other.stake.character_id)} (Conceal {other.conceal})"
            seen[rules.beats(book, funded.points, other.conceal)].append(name)
    both = ("Sees", seen[True]), ("Misses", seen[False])
    return [f"{word} {listed(names, most=12)}." for word, names in both if names]


def _name(sitting: Sitting, pk: int | None) -> str:
    return sitting.cast[pk].name if pk else ""
