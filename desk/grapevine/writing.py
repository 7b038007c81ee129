"""Characters as a Grapevine exchange file."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from desk.grapevine import experience, extras, lists, to_xml
from desk.grapevine.characters import DETAILS_TITLE, PARTICULARS, RATINGS
from desk.grapevine.from_binary import MORTAL_LISTS, VAMPIRE_LISTS
from desk.grapevine.gathering import Card, Dossier, gather
from desk.grapevine.records import Record
from desk.grapevine.rows import Row
from desk.grapevine.to_xml import LONGEST, fit
from desk.grapevine.words import CLOSES, OPENS, coded, paragraphs
from sheets.characters.rules import blood_max, generation_row
from sheets.models import Character, Creature, State

STATES: dict[str, str] = {
    State.IN_PLAY: "Active",
    State.AWAY: "Inactive",
    State.TORPOR: "Torpor",
    State.RETIRED: "Retired",
    State.DESTROYED: "Dead",
}
# How Grapevine shows the lists in which each row is one thing: by its note, or by its cost.
ATOMIC = {
    **dict.fromkeys(("Derangements", "Disciplines", "Numina", "Rituals", "Locations"), "5"),
    **dict.fromkeys(("Merits", "Flaws"), "4"),
}
UNSORTED = ("Health Levels", "Miscellaneous", "Disciplines", "Numina", "Rituals")
# An attribute may hold two such texts, one of them between markers.
LONGEST_FIELD = LONGEST // 2 - 100


def exchange_file(reader: Member, characters: QuerySet[Character]) -> bytes:
    book = reader.chronicle.book
    if not lists.suits(book):
        raise Refusal("Grapevine's sheets have named Traits, so only a live chronicle's will fit.")
    sheets = [_sheet(book, each) for each in gather(reader, characters)]
    return to_xml.written(Record("grapevine", {"version": "3"}, sheets))


def _day(day: date | None) -> str:
    return f"{day.month}/{day.day}/{day.year}" if day else "12:00:00 AM"


def _xp(amount: Decimal) -> str:
    return f"{amount.normalize() + 0:f}"


def _text(text: str) -> str:
    return fit(coded(text), LONGEST_FIELD)


def _sheet(book: Rulebook, dossier: Dossier) -> Record:
    her, vampire = dossier.character, dossier.character.is_vampire
    traits = dict(dossier.traits)
    ratings = {
        name: str(traits.pop(trait, 0))
        for name, trait in RATINGS.items()
        if name != ("humanity" if vampire else "pathtraits")
    }
    rows, left = lists.written(book, traits, vampire=vampire)
    rows["Bonds"] = [Row(coded(name), str(steps)) for name, steps in dossier.bonds.items()]
    rows["Equipment"] = [_card(card, n) for card, n in Counter(dossier.cards).items()]
    lineage = {
        "clan": her.clan,
        "generation": her.generation or "",
        "sire": her.sire,
        "path": her.path,
        "coterie": her.coterie.name if her.coterie else "",
    }
    details: dict[str, Any] = {name: getattr(her, name) for name in extras.DETAILS}
    if her.acknowledged != (vampire and ("status", lists.ACKNOWLEDGED) in traits):
        details["acknowledged"] = her.acknowledged
    fields = {"name": her.name, "nature": her.nature, "demeanor": her.demeanor}
    if vampire:
        fields |= {name: str(value) for name, value in lineage.items()}
        fields["path"] = her.path or "Humanity"
    else:
        details |= {name: value for name, value in lineage.items() if value}
        fields["truefaith"] = "0"
        if her.kind == Creature.GHOUL:
            fields |= {"association": "Ghoul", "regnant": next(iter(dossier.bonds), "")}
    fields |= _particulars(dossier) | ratings
    fields["blood"] = str(blood_max(book, vampire=vampire, generation=her.generation))
    for name, points in (("blood", her.blood), ("willpower", her.willpower)):
        fields[f"temp{name}"] = "" if str(points) == fields[name] else str(points)
    fields |= {
        "physicalmax": str(generation_row(book, her.generation).trait_max),
        "player": dossier.player,
        "status": STATES[her.state],
        "npc": "" if dossier.player else "yes",
    }
    head = extras.write(details, left, {} if vampire else dossier.bonds)
    return Record(
        "vampire" if vampire else "mortal",
        {name: _text(value) for name, value in fields.items()} | _texts(dossier, head),
        [
            _experience(dossier),
            *(_list(n, rows.get(n, [])) for n in (VAMPIRE_LISTS if vampire else MORTAL_LISTS)),
            *(_boons(dossier) if vampire else ()),
        ],
    )


def _particulars(dossier: Dossier) -> dict[str, str]:
    """What an import kept as text goes back into Grapevine's own fields."""
    kept = dossier.passages.get(DETAILS_TITLE, "").split("\n")
    said = {label: text for label, _, text in (each.partition(": ") for each in kept)}
    own = ("sect", "aura", "aurabonus") if dossier.character.is_vampire else ("motivation",)
    names = (*own, "title", "id", "narrator", *(() if own[1:] else ("truefaith",)))
    return {name: said[PARTICULARS[name]] for name in names if PARTICULARS[name] in said}


def _card(card: Card, count: int) -> Row:
    secret = card.secret and f" {OPENS} {_text(card.secret)} {CLOSES}"
    return Row(coded(card.name), str(count), f"{_text(card.text)}{secret}".strip())


def _list(name: str, rows: list[Row]) -> Record:
    negative = name.startswith("Negative") or name in ("Derangements", "Flaws")
    fields = {
        "name": name,
        "abc": "no" if name in UNSORTED else "yes",
        "atomic": "yes" if name in ATOMIC else "",
        "negative": "yes" if negative else "",
        "display": ATOMIC.get(name, "1"),
    }
    traits = (row._replace(val="" if row.val == "1" else row.val)._asdict() for row in rows)
    return Record("traitlist", fields, [Record("trait", each) for each in traits])


def _experience(dossier: Dossier) -> Record:
    entries = [
        Record(
            "entry",
            {
                "date": _day(change.day),
                "change": _xp(amount),
                "type": str(kind),
                "reason": _text(change.reason),
                "earned": _xp(earned),
                "unspent": _xp(unspent),
            },
        )
        for change, kind, amount, earned, unspent in experience.entries(dossier.history)
    ]
    her = dossier.character
    totals = {"unspent": _xp(her.xp_unspent), "earned": _xp(her.xp_earned)}
    return Record("experience", totals, entries)


def _boons(dossier: Dossier) -> Iterator[Record]:
    for boon in sorted(dossier.boons):
        fields = {
            "type": coded(f"{boon.rank.title()} Boon"),
            "partner": coded(boon.partner),
            "owed": "yes" if boon.she_owes else "no",
            "date": _day(boon.since),
            "description": coded(boon.terms),
        }
        yield Record("boon", fields)


def _texts(dossier: Dossier, head: str) -> dict[str, str]:
    passages = dict(dossier.passages)
    own = ("other", "biography")[dossier.character.is_vampire :]
    texts = {name: coded(passages.pop(name.title(), "")) for name in own}
    public = paragraphs(head, *(extras.headed(*each) for each in passages.items()))
    secret = coded(paragraphs(*dossier.staff_notes))
    # Each is cut before the markers go on, so that a cut never loses one.
    public = fit(public, LONGEST - min(len(secret) + secret.count("\n"), LONGEST // 2) - 50)
    room = LONGEST - len(public) - public.count("\n") - 50
    return texts | {
        "notes": paragraphs(public, secret and f"{OPENS}\n{fit(secret, room)}\n{CLOSES}")
    }
