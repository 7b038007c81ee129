"""What the Blood tab shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Q
from django.utils.safestring import SafeString

from chronicle.figures import Part, counted, long_date, total
from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from sheets.blood import rules
from sheets.blood.ghouls import ON_HER_LIST
from sheets.blood.giving import may_answer, waiting_offers
from sheets.blood.models import Bond, Ghoul, Keeping
from sheets.blood.reading import LINGERING, body_of, cannot_spend, known_to
from sheets.blood.spans import torpor_ends, torpor_span
from sheets.characters.reading import may_tend
from sheets.conditions.services import conditions_of
from sheets.models import Character, Condition, State
from sheets.roster.naming import with_faces
from sheets.traits.display import marks
from sheets.vitals.display import vitals
from sheets.vitals.rules import DAMAGE, rising
from sheets.vitals.services import DYING

SHOWN = 100


@dataclass(frozen=True)
class Use:
    """One button that spends blood."""

    act: str
    on: str
    button: str
    price: rules.Price
    title: str = ""
    note: str = ""
    may_roll: bool = False


@dataclass(frozen=True)
class Tie:
    """One side of a bond, named as the reader may know her."""

    pk: int
    name: str
    steps: SafeString
    words: str


def blood_tab(reader: Member, character: Character) -> dict[str, Any]:
    chronicle = reader.chronicle
    book, conditions = chronicle.book, list(conditions_of(chronicle, character))
    body, why_not = body_of(character, conditions), cannot_spend(character, conditions)
    tends = may_tend(reader, character) and not character.is_gone
    return {
        "character": character,
        "vitals": vitals(reader, character, body.sheet.traits),
        "tends": tends,
        "why_not": why_not,
        "spends": tends and not why_not,
        "per_turn": rules.per_turn(book, body),
        "conditions": _conditions([c for c in conditions if c.kind != DYING], chronicle.night),
        "in_a_scene": any(each.for_the_scene for each in conditions),
        "dying": any(each.kind == DYING for each in conditions),
        "healing": _healing(book, body),
        "raising": [_raising(book, body, name) for name in book.blood.raising.traits],
        "ceiling": rules.ceiling(book, body),
        "disciplines": [
            Use("discipline", name, name, rules.price_of_discipline(body, name))
            for name in rules.disciplines(body.sheet)
        ],
        "blush": Use("blush", "", "Take on the blush", rules.price_of_blush(book, body))
        if book.blood.blush.offered and character.is_vampire
        else None,
        "mortals": rules.with_mortals(book, body),
        "offset": Use("offset", "", "Win back a Trait", rules.price_of_offset(book, body)),
        **_torpor(reader, character, body),
        **_ties(reader, character),
    }


def _healing(book: Rulebook, body: rules.Body) -> list[Use]:
    uses = []
    for kind in DAMAGE:
        if levels := getattr(body.sheet.wounds, kind):
            price, rest = rules.price_of_healing(book, body, kind), rules.healing(book, kind).rest
            turns = -(-price.in_blood // rules.per_turn(book, body))
            note = "After a day's rest." if rest else f"Takes {counted(turns or 1, 'turn')}."
            button = (
                f"{'Rest and heal' if rest else 'Heal'} {rules.levels_healed(book, body, kind)}"
            )
            may_roll = not rules.healing_pool(book, body, kind).obstacle
            uses.append(
                Use("heal", kind, f"{button} {kind}", price, f"{levels} {kind}", note, may_roll)
            )
    return uses


def _raising(book: Rulebook, body: rules.Body, name: str) -> Use:
    parts: Sequence[Part] = rules.standing(book, body, name)
    note = f"{parts[0].amount} + {parts[1].amount} from blood" if len(parts) > 1 else ""
    price = rules.price_of_raising(book, body, name)
    return Use("raise", name, f"Raise {name}", price, f"{name} {total(parts)}", note)


def _conditions(conditions: list[Condition], tonight: date) -> list[dict[str, Any]]:
    """Like conditions share a row."""

    def lasts(condition: Condition) -> str:
        if condition.for_the_scene:
            return "For the scene"
        if condition.until is None:
            return "Until it is ended"
        return "Tonight" if condition.until == tonight else f"Through {long_date(condition.until)}"

    rows = Counter((c.label, lasts(c), c.pk if c.kind in LINGERING else None) for c in conditions)
    return [
        {"label": label, "lasts": until, "carried": pk, "times": times}
        for (label, until, pk), times in rows.items()
    ]


def _torpor(reader: Member, character: Character, body: rules.Body) -> dict[str, Any]:
    book = reader.chronicle.book
    span = torpor_span(book, body.humanity) if character.is_vampire else None
    ends = torpor_ends(book, body.humanity, character.torpor_since)
    generation = character.generation or book.characters.usual_generation
    return {
        "torpid": character.state == State.TORPOR,
        "humanity": body.humanity,
        "torpor_span": counted(span.count, span.unit) if span else "",
        "torpor_ends": ends,
        "rising": rising(book, character.wounds, character.blood),
        "may_rise": bool(ends and ends <= reader.chronicle.night),
        "waking_generation": generation - book.blood.waking_generations,
    }


def _ties(reader: Member, character: Character) -> dict[str, Any]:
    full = reader.chronicle.book.blood.bond_drinks

    def tie(bond: Bond, other: Character) -> Tie:
        words = "Fully bound" if bond.steps >= full else f"{bond.steps} of {full} steps"
        if bond.last_drink:
            words += f"; last drink {long_date(bond.last_drink)}"
        steps = marks(bond.steps, max(full, bond.steps), "drops")
        return Tie(bond.pk, known_to(reader, other), steps, words)

    standing = Bond.objects.filter(steps__gt=0)
    if character.player_id != reader.pk:
        standing = reader.sift(standing, "thrall", "regnant")
    standing = standing.order_by("-steps", "pk")
    regnants = with_faces(standing.filter(thrall=character), "regnant")
    thralls = with_faces(standing.filter(regnant=character), "thrall")
    kept = Ghoul.objects.filter(Q(domitor=character) | Q(sheet=character), state__in=ON_HER_LIST)
    ghouls = list(with_faces(kept, "domitor", "sheet").order_by("due", "pk")[:SHOWN])
    waiting = waiting_offers(reader.chronicle_id).filter(Q(giver=character) | Q(taker=character))
    return {
        "regnants": [tie(b, b.regnant) for b in regnants[:SHOWN]],
        "thralls": [tie(b, b.thrall) for b in thralls[:SHOWN]],
        "ghouls": [ghoul for ghoul in ghouls if ghoul.domitor_id == character.pk],
        "domitors": [
            (known_to(reader, ghoul.domitor), ghoul.due)
            for ghoul in ghouls
            if ghoul.sheet_id == character.pk and ghoul.state == Keeping.KEPT
        ],
        "offers": [
            (offer, known_to(reader, offer.giver), known_to(reader, offer.taker))
            for offer in with_faces(waiting, "giver", "taker")[:SHOWN]
            if reader.is_staff or offer.giver_id == character.pk or may_answer(reader, character)
        ],
    }
