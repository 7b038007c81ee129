"""Mistakes in a card that its types alone do not catch, and that would be silent in play."""

import re
from collections.abc import Iterator, Sequence

from heritage.cards.rules.kinds import Box, Scheme
from heritage.cards.rules.vocabulary import HARMS, Count, Effect, Need, Star

# A key is stored in a column, and joined to others with a colon.
KEY = re.compile(r"[a-z0-9_-]{1,40}")
ENGINE_ONLY = ("bid", "clan", "oust", "boon", "react")
ON_A_CHARACTER = (*HARMS, "pick", "distribute", "absolve", "wake", "ready", "activate")
ON_THE_RIVAL = ("look", "discard", "forget", "compel", "forbid", "tempt")
_MEANINGLESS = {
    "that": "means `that` before any character is chosen",
    "rival": "means a rival before one is chosen",
    "coterie": "means a coterie, which only a scheme has",
    "self": "means `self`, but no character bears it",
    "childer": "means childer, but no character bears it",
}
_ALWAYS = frozenset({"mine", "rivals", "all"})
_BORNE = _ALWAYS | {"self", "childer"}


def chooses_a_character(effect: Effect) -> bool:
    """Whether later effects mean her by `that`."""
    return (
        effect.do in ON_A_CHARACTER and not effect.each and effect.who.side not in ("self", "that")
    )


def mistakes(box: Box) -> list[tuple[str, str]]:
    """Each is a card's key, and the rest of a sentence about it."""
    found = {key: [*_in_scheme(box, card)] for key, card in box.schemes.items()}
    for cards in (box.people, box.boons):
        for key, card in cards.items():
            found[key] = [*_in_effects(card.effects, _BORNE), *_in_stars(card.stars)]
    for key, person in box.characters.items():
        found[key] += [] if person.rank and person.origin else ["needs a rank and an origin"]
    for key, mission in box.missions.items():
        counts = _counts([*mission.fulfil, *(mission.claim or ())])
        found[key] = [*_in_effects(mission.reward, _ALWAYS), *_in_counts(counts, _ALWAYS)]
    for named in (box.clans, box.people, box.schemes, box.missions, box.boons):
        for key, each in named.items():
            found[key] += [] if each.name.strip() else ["has an empty name"]
    for key in filter(lambda key: not KEY.fullmatch(key), found):
        found[key].append("is no key: use up to 40 small letters, digits, hyphens and underscores")
    return [(key, why) for key, whys in found.items() for why in dict.fromkeys(whys)]


def _in_scheme(box: Box, scheme: Scheme) -> Iterator[str]:
    if scheme.clan and scheme.clan not in box.clans:
        yield f"belongs to {scheme.clan}, which is no clan"
    known = _BORNE | {"coterie"}
    if scheme.reacts_to:
        known |= {"rival"} if "mission" in scheme.reacts_to else {"rival", "that"}
    answers_harm = bool(scheme.reacts_to) and set(scheme.reacts_to) <= set(HARMS)
    yield from _in_effects(scheme.effects, known, threatened=answers_harm)


def _in_effects(
    effects: Sequence[Effect], known: frozenset[str], *, threatened: bool = False
) -> Iterator[str]:
    for effect in effects:
        side = effect.who.side
        if effect.do in ENGINE_ONLY:
            yield f"uses `{effect.do}`, which is the engine's own"
        if effect.n < 1:
            yield f"has an amount of {effect.n}; the least is 1"
        if effect.do == "cancel" and not threatened:
            yield "cancels, which only a reaction to harm can do"
        if side not in known:
            yield _MEANINGLESS[side]
        if effect.do in ON_THE_RIVAL and "rival" not in known:
            yield _MEANINGLESS["rival"]
        yield from _in_counts([effect.per] if effect.per else [], known)
        if chooses_a_character(effect):
            known |= {"that", "rival"} if side == "rivals" else {"that"}
        if effect.do in ("name", "spot"):
            known |= {"rival"}


def _in_stars(stars: Sequence[Star]) -> Iterator[str]:
    for star in stars:
        if star.every < 1:
            yield f"scores for every {star.every}; the least is 1"
        yield from _in_counts([*_counts(star.needs), *filter(None, [star.per])], _BORNE)


def _counts(needs: Sequence[Need]) -> list[Count]:
    return [need.count for need in needs]


def _in_counts(counts: Sequence[Count], known: frozenset[str]) -> Iterator[str]:
    return (_MEANINGLESS[each.who.side] for each in counts if each.who.side not in known)
