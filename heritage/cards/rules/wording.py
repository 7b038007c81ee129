"""Each card's text, made from its data so that the two cannot drift apart."""

from collections.abc import Sequence
from dataclasses import replace

from chronicle.figures import joined
from heritage.cards.rules.checking import chooses_a_character
from heritage.cards.rules.kinds import Boon, Mission, Person, Scheme
from heritage.cards.rules.phrases import (
    WORDS,
    counted,
    each_of,
    need_text,
    one_of,
    unit_of,
)
from heritage.cards.rules.vocabulary import HARMS, Effect, Need, Star, Who

# `{n}` is the amount, `{whom}` the characters, `{per}` what multiplies the amount, and `{s}`
# makes a plural.
SENTENCES = {
    "pick": "choose {whom}",
    "pay": "pay {n} Power{per}",
    "distribute": "put {n} Power on {whom}{per}",
    "steal": "steal {n} Power from {whom}{per}",
    "drain": "remove {n} Power from {whom}{per}",
    "infamy": "put {n} Infamy on {whom}{per}",
    "absolve": "remove {n} Infamy from {whom}{per}",
    "torpor": "send {whom} into torpor",
    "wake": "wake {whom} from torpor",
    "exhaust": "exhaust {whom}",
    "ready": "ready {whom}",
    "activate": "activate {whom} on the battlegrounds",
    "status": "have {whom} gain status",
    "reserve": "reserve {a} card{s} in the row{per}",
    "bury": "bury {a} card{s} from the row{per}",
    "hasten": "move a card in the row to its free end",
    "summon": "bring {pick_of_deck}{per} to the row's free end, "
    "and bury its leftmost unreserved card",
    "foresee": "look at the deck's {top}{per}",
    "shuffle": "bury the row's unreserved cards and deal new ones",
    "recruit": "recruit {an} extra character{s} from the row{per}, free",
    "name": "choose a rival",
    "spot": "choose the rival with the highest score",
    "draw": "draw {a} scheme{s}{per}",
    "look": "look at that rival's hand",
    "discard": "look at that rival's hand and discard {a} scheme{s} from it{per}",
    "forget": "make that rival discard {a} scheme{s} at random{per}",
    "compel": "compel that rival to recruit a card of your choice next",
    "forbid": "forbid that rival to start a scheme on their next turn",
    "cancel": "prevent it",
    "marker": "move the High and Low marker {n} space{s} either way{per}",
    "envoy": "move {an} envoy{s}{per}",
    "resist": "resist the Beast{times}{per}",
    "tempt": "make that rival slip toward the Beast{times}{per}",
    "flip": "flip your Beast token to its other temper",
}
_DEEDS = {"recruit": "recruits", "scheme": "starts a scheme", "mission": "fulfils a mission"}
_HARM_NOUNS = {
    "steal": "theft",
    "drain": "loss of Power",
    "infamy": "Infamy",
    "torpor": "torpor",
    "exhaust": "exhaustion",
}
# Whom `that` means as a reaction begins.
_FIRST_THAT: dict[tuple[str, ...], str] = {
    ("recruit",): "the recruit",
    ("scheme",): "that scheme's leader",
}
FOLLOWERS_ONLY = ("torpor", "activate", "status")
BEARER, COTERIE_LEADER = "this character", "the coterie leader"


def text_of(card: Person | Scheme | Boon | Mission) -> str:
    """For a character, her elevated side. The types that a scheme needs are not in it."""
    if isinstance(card, Mission):
        return mission_text(card)
    if isinstance(card, Scheme):
        that = _FIRST_THAT.get(card.reacts_to, "that character")
        effects = effects_text(card.effects, bearer=COTERIE_LEADER, that=that)
        return f"{trigger_text(card.reacts_to)} {effects}".strip()
    return " ".join([effects_text(card.effects), *map(star_text, card.stars)]).strip()


def mission_terms(mission: Mission) -> dict[str, str]:
    """By heading. Each begins in lower case."""
    price = [f"pay {mission.pay} Power"] if mission.pay else []
    wanted = [f"have {needs_text(mission.fulfil)}"] if mission.fulfil else []
    points = f"Score {_points(mission.points)}." if mission.points else ""
    reward = f"{effects_text(mission.reward, bearer='your clan leader')} {points}".strip()
    terms = {
        "To claim": f"have {needs_text(mission.claim)}." if mission.claim else "",
        "To fulfil": f"{', then '.join(wanted + price)}." if wanted or price else "",
        "Reward": reward[:1].lower() + reward[1:],
    }
    return {heading: text for heading, text in terms.items() if text}


def mission_text(mission: Mission) -> str:
    return " ".join(f"{heading}: {text}" for heading, text in mission_terms(mission).items())


def trigger_text(triggers: Sequence[str]) -> str:
    harms = [_HARM_NOUNS[each] for each in triggers if each in HARMS]
    deeds = [_DEEDS[each] for each in triggers if each not in HARMS]
    if len(harms) == len(HARMS):
        harms = ["any harm"]
    if harms:
        deeds.append(f"threatens one of your characters with {joined(harms, 'or')}")
    return f"React when a rival {joined(deeds, 'or')}." if deeds else ""


def effects_text(
    effects: Sequence[Effect], *, bearer: str = BEARER, that: str = "that character"
) -> str:
    # All that follows a cost hangs on it, and so shares one sentence.
    sentences: list[list[str]] = []
    hanging = False
    for index, effect in enumerate(effects):
        before = effects[index - 1] if index else None
        words = effect_text(effect, bearer=bearer, that=that)
        if effect in effects[:index]:
            words += " again"
        if before and (before.do, effect.do) == ("look", "discard"):
            words = words.replace("look at that rival's hand and ", "")
        if before and (before.cost or (before.do == "pay" and before.may)):
            sentences.append([f"if you do, {words}"])
            hanging = True
        elif hanging:
            sentences[-1].append(words)
        else:
            sentences.append([words])
        if chooses_a_character(effect):
            that = "that character"
    whole = (", then ".join(clauses) for clauses in sentences)
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in whole)


def effect_text(effect: Effect, *, bearer: str = BEARER, that: str = "that character") -> str:
    """Without a capital or a full stop."""
    n, per = effect.n, ""
    if effect.per:
        per = f" for each {unit_of(effect.per, bearer, that)}"
        per += f" (at most {effect.most})" if effect.most is not None else ""
    elif effect.most is not None:
        n = min(n, effect.most)
    words = SENTENCES[effect.do].format(
        n=n,
        a="a" if n == 1 else n,
        an="an" if n == 1 else n,
        s="" if n == 1 else "s",
        times={1: " once" if per else "", 2: " twice"}.get(n, f" {n} times"),
        top="top card" if n == 1 else f"top {n} cards",
        pick_of_deck="the deck's top character"
        if n == 1
        else f"one of the deck's top {n} characters",
        whom=(each_of if effect.each else one_of)(_within_reach(effect), bearer, that),
        per=per,
    )
    if effect.do == "cancel" and (effect.who.being or effect.who.side not in ("mine", "that")):
        words += f" if it is aimed at {one_of(effect.who, bearer, that)}"
    return f"you may {words}" if effect.may else words


def _within_reach(effect: Effect) -> Who:
    """A card does not offer a clan's leader what the engine never does to her."""
    who = effect.who
    if effect.do not in FOLLOWERS_ONLY or who.side in ("self", "that"):
        return who
    return replace(who, being=(*who.being, "follower"))


def needs_text(needs: Sequence[Need | str]) -> str:
    """What a mission or a star counts, or the qualities that a scheme or a boon asks for."""
    return joined([WORDS[n].lower() if isinstance(n, str) else need_text(n) for n in needs], "and")


def star_text(star: Star) -> str:
    words = f"At the end, score {_points(star.points)}"
    if star.per and star.every == 1:
        words += f" for each {unit_of(star.per, BEARER)}"
    elif star.per:
        words += f" for every {counted(star.per, star.every, BEARER)}"
    if star.most is not None:
        words += f" (at most {star.most})"
    return f"★ {words} if you have {needs_text(star.needs)}." if star.needs else f"★ {words}."


def _points(n: int) -> str:
    return f"{n} point{'' if abs(n) == 1 else 's'}".replace("-", "−")
