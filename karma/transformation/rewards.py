"""Potency and Elder Disciplines, which only the story gives."""

from collections.abc import Sequence

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from karma.transformation import rules
from karma.transformation.models import Reward, Share, Source
from karma.transformation.reading import share_in_words
from karma.transformation.rules import Portion
from karma.transformation.services import check_may_give
from salon.status.recording import Right, depart
from salon.status.services import grant
from sheets.characters.reading import sheet_of
from sheets.characters.rules import HIGHEST_RATING
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.supernatural.rules import POTENCY
from sheets.traits.services import set_traits

MOST_SHARES = 20
# The court's record is public, and what she did to earn it is not.
RENOWN = "Word of her deeds has spread."


def give_reward(
    storyteller: Member,
    source: Source,
    name: str,
    portions: Sequence[tuple[Character, Portion]],
    *,
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> Reward:
    with open_entry(
        storyteller, "reward.give", "Took a story reward", reason=reason, staff_note=staff_note
    ) as entry:
        ids = [character.pk for character, _ in portions]
        if not 0 < len(set(ids)) == len(ids) <= MOST_SHARES:
            raise Refusal(f"A reward is shared by 1 to {MOST_SHARES} characters, each once.")
        if not name.strip():
            raise Refusal("Name what the power came from.")
        reward = Reward(name=name, source=source.value, story=reason, night=entry.chronicle.night)
        entry.create(reward)
        right = Right(why=RENOWN, override=override)
        for character, portion in portions:
            _take(entry, storyteller, reward, entry.load(character), portion, right)
    return reward


def _take(
    entry: OpenEntry,
    storyteller: Member,
    reward: Reward,
    character: Character,
    portion: Portion,
    right: Right,
) -> None:
    check_may_give(entry, storyteller, character)
    book, sheet = entry.chronicle.book, sheet_of(character)
    if portion == Portion() or portion.potency < 0:
        raise Refusal(f"{character}'s share is empty. Give her something, or leave her out.")
    if closed := sorted(set(portion.elder) - set(rules.elder_open_to(book, sheet.traits))):
        raise Refusal(f"{closed[0]} is not an Elder Discipline that {character} has yet to learn.")
    gains = rules.gains_of(book, sheet, portion)
    if gains.get(POTENCY, 0) > HIGHEST_RATING:
        raise Refusal(f"No trait goes above {HIGHEST_RATING}.")
    depart(entry, rules.departures_of(book, character.name, sheet, portion), right)
    if portion.potency or portion.elder:
        # She must not be made mortal again while she holds it.
        entry.rely_on_value(character, "kind")
    share = Share(
        reward=reward,
        character=character,
        potency=portion.potency,
        elder=sorted(set(portion.elder)),
        respect=portion.respect,
        notoriety=portion.notoriety,
    )
    entry.create(share)
    set_traits(entry, character, gains)
    if portion.respect:
        grant(entry, character, right)
    flag_own(entry, [character])
    text = f"From {reward}, {character} gains {listed(share_in_words(share))}."
    tell_player(storyteller, character, text, storyteller.url("transformations"))
