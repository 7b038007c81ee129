"""What a step did to a character, written to her sheet through the journal."""

from typing import Any

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from combat.fights.from_sheets import MARKED
from combat.tracker.rules.play import Play
from combat.tracker.rules.state import Body, Fighter, Ratings, Scene
from salon.status.recording import Right
from salon.status.temporary import spend_temporary
from sheets.beast.models import FRENZY
from sheets.beast.outcomes import fall_into_frenzy
from sheets.beast.rules import FEAR, RAGE
from sheets.blood.bonds import count_drink
from sheets.blood.reading import BOOST, STAKED, UNCONSCIOUS
from sheets.blood.torpor import go_down
from sheets.characters.rules import TraitKey
from sheets.characters.staff import flag_own
from sheets.conditions.services import begin, conditions_of, end, end_all
from sheets.items.cards import let_go
from sheets.items.models import Item
from sheets.models import Character
from sheets.spent.services import METTLE, RENEWED, set_spent
from sheets.traits.services import set_traits
from sheets.vitals.services import blood_limit, set_wounds


def write_back(entry: OpenEntry, member: Member, before: Scene, play: Play[Any]) -> None:
    now = {each.id: each.body for each in play.scene.fighters}
    changed = {
        each.who.character_id: (each.body, now[each.id])
        for each in before.fighters
        if each.who.character_id and each.body != now[each.id]
    }
    characters = entry.load_all(Character, changed)
    for character in characters:
        # The end of the scene is the one thing that still reaches her.
        if character.is_gone and not _only_wears_off(*changed[character.pk]):
            raise Refusal("Someone in this has left play. The narrator must take her out first.")
        _write(entry, member, character, *changed[character.pk])
    for drinker, donor in play.drinks:
        _bind(entry, member, drinker, donor)
    if member.runs_scenes:
        flag_own(entry, characters)


def _bind(entry: OpenEntry, member: Member, drinker: Fighter, donor: Fighter) -> None:
    thrall, regnant = drinker.who.character_id, donor.who.character_id
    if not (thrall and regnant and donor.body.vampire):
        return
    if not (_would_unmask(drinker, to=donor) or _would_unmask(donor, to=drinker)):
        count_drink(entry, *entry.load_all(Character, [thrall, regnant]))
        return
    text = (
        f"{drinker} drank from {donor}, and one was hidden or under an alias. The step of the "
        "bond would name her, so it is left for a storyteller to set."
    )
    topic = f"bond:{thrall}:{regnant}:{entry.chronicle.night}"
    tell_staff(
        entry.chronicle.pk, text, member.url("blood", thrall), topic=topic, about=[thrall, regnant]
    )


def _would_unmask(her: Fighter, *, to: Fighter) -> bool:
    """A bond shows each one's public name on the other's Blood tab."""
    return bool(her.who.face and her.masked and to.who.player_id not in (None, her.who.player_id))


def _only_wears_off(was: Body, now: Body) -> bool:
    passing = {"raised", "frenzied", "fleeing", "marks"}
    return not now.raised and now.model_dump(exclude=passing) == was.model_dump(exclude=passing)


def _write(entry: OpenEntry, member: Member, her: Character, was: Body, now: Body) -> None:
    # She may have fed since she paid for what is now refunded.
    room = max(blood_limit(entry.chronicle.book, her) - her.blood, 0)
    entry.add(her, "blood", min(now.blood - was.blood, room))
    entry.add(her, "willpower", now.willpower - was.willpower)
    set_wounds(entry, her, now.wounds)
    set_spent(entry, her, _changed(was.spent, now.spent))
    if ratings := _changed(was.traits, now.traits):
        set_traits(entry, her, ratings)
    spend_temporary(entry, her, Right("a lost challenge"), was.status - now.status)
    kept = {each.key for each in now.gear}
    for item in entry.load_all(Item, [int(each.key) for each in was.gear if each.key not in kept]):
        let_go(entry, item)
    _write_conditions(entry, her, was, now)
    if was.down == "unconscious" and not now.down:
        end_all(entry, conditions_of(entry.chronicle, her).filter(kind=UNCONSCIOUS))
    elif now.down != was.down:
        go_down(entry, member, her, now.down)


def _write_conditions(entry: OpenEntry, her: Character, was: Body, now: Body) -> None:
    held = conditions_of(entry.chronicle, her)
    for name in sorted({*was.raised, *now.raised}):
        gain = now.raised.get(name, 0) - was.raised.get(name, 0)
        for _ in range(gain):
            begin(entry, her, BOOST, f"{name} +1", trait=name, amount=1, for_the_scene=True)
        for boost in held.filter(kind=BOOST, trait=name)[: max(-gain, 0)]:
            end(entry, boost)
    if lifted := [each for each in was.marks if each not in now.marks]:
        end_all(entry, held.filter(kind=MARKED, label__in=lifted))
    for label in (each for each in now.marks if each not in was.marks):
        begin(entry, her, MARKED, label, for_the_scene=True)
    if now.mettle != was.mettle:
        end_all(entry, held.filter(kind=METTLE))
        if now.mettle:
            begin(entry, her, METTLE, f"Mettle holds {now.mettle} damage", trait=now.mettle)
    if now.staked and not was.staked:
        begin(entry, her, STAKED, "Staked")
    elif was.staked and not now.staked:
        end_all(entry, held.filter(kind=STAKED))
    if was.frenzied and not now.frenzied:
        end_all(entry, held.filter(kind=FRENZY))
    elif (now.frenzied, now.fleeing, now.prolonged) != (was.frenzied, was.fleeing, was.prolonged):
        fall_into_frenzy(entry, her, FEAR if now.fleeing else RAGE, prolonged=now.prolonged)
    for what in now.renewed[len(was.renewed) :]:
        begin(entry, her, RENEWED, f"Renewal used: {what}", trait=what)


def _changed(was: Ratings, now: Ratings) -> dict[TraitKey, int]:
    old, new = (
        {(group, name): n for group, held in each.items() for name, n in held.items()}
        for each in (was, now)
    )
    return {key: new.get(key, 0) for key in old | new if old.get(key, 0) != new.get(key, 0)}
