"""Her body as the rules want it, and other characters as the reader may know them."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast.models import FRENZY
from sheets.blood.rules import Body
from sheets.characters.models import GONE
from sheets.characters.reading import may_tend, refuse_unless, sheet_of
from sheets.characters.rules import TraitKey
from sheets.characters.staff import flag_own
from sheets.conditions.services import conditions_of
from sheets.models import Character, Condition, Creature, State
from sheets.roster.naming import face

# Kinds of condition.
BOOST, BLUSH, OFFSET, CARRIED, UNCONSCIOUS = "boost", "blush", "offset", "carried", "unconscious"
STAKED = "staked"
# Those that staff end by hand.
LINGERING = (CARRIED, STAKED)
RESTED = "rested_"  # and the kind of damage


def body_of(
    character: Character,
    conditions: Iterable[Condition],
    traits: dict[TraitKey, int] | None = None,
) -> Body:
    raised: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for condition in conditions:
        kinds[condition.kind] += 1
        if condition.kind == BOOST:
            raised[condition.trait] += condition.amount
    return Body(
        sheet=sheet_of(character, traits),
        blood=character.blood,
        willpower=character.willpower,
        on_a_path=bool(character.path),
        raised=raised,
        rested={k.removeprefix(RESTED): n for k, n in kinds.items() if k.startswith(RESTED)},
        blushing=BLUSH in kinds,
        offset=kinds[OFFSET],
        frenzied=FRENZY in kinds,
    )


def cannot_spend(character: Character, conditions: Iterable[Condition] = ()) -> str:
    if character.is_gone or character.state == State.TORPOR:
        return f"{character} is {character.get_state_display().lower()}, and spends no blood."
    if character.kind == Creature.MORTAL:
        return f"{character} is mortal. Only a vampire or a ghoul can put blood to use."
    if any(each.kind == STAKED for each in conditions):
        return f"{character} is staked, and spends no blood until it is drawn."
    return ""


def spender(entry: OpenEntry, member: Member, character: Character) -> Character:
    """The character under the lock, if this member may spend her blood now."""
    character = entry.load(character)
    refuse_unless(may_tend(member, character), character)
    if why_not := cannot_spend(character, conditions_of(entry.chronicle, character)):
        raise Refusal(why_not)
    return character


def depart(entry: OpenEntry, member: Member, character: Character, rule: str) -> None:
    """Refuse in the rule's words, unless staff have given a reason to set it aside."""
    if not (member.runs_scenes and entry.record.reason.strip()):
        raise Refusal(f"{rule} Give a reason to override that." if member.runs_scenes else rule)
    entry.record.override = True
    flag_own(entry, [character])


def known_to(reader: Member, character: Character) -> str:
    return (
        character.name
        if reader.oversees(character.pk) or character.player_id == reader.pk
        else face(character)
    )


def others(reader: Member, character: Character) -> QuerySet[Character]:
    """Those whom the reader can name. Until an end is announced, a player does not know of it."""
    found = Character.rows_of(reader.chronicle_id).exclude(pk=character.pk)
    if reader.is_staff:
        return found.exclude(state__in=GONE)
    return found.filter(revealed=True).exclude(state__in=GONE, announced=True)
