"""The nouns of a card's text: attributes, whom an effect finds, and what is counted."""

from chronicle.figures import joined, plain
from heritage.cards.rules.vocabulary import Count, Need, Who

# For a gem or a heading.
WORDS = {
    "warlike": "Warlike", "clandestine": "Clandestine", "wealthy": "Wealthy",
    "scholarly": "Scholarly", "high": "High", "low": "Low", "calm": "Calm", "cruel": "Cruel",
    "east": "East", "south": "South", "north": "North", "west": "West", "many": "Multicolour",
    "powerful": "With Power", "infamous": "Infamous", "blameless": "Without Infamy",
    "torpid": "In torpor", "awake": "Awake", "exhausted": "Exhausted", "ready": "Ready",
    "elevated": "Elevated", "plain": "Unelevated", "ally": "Ally", "leader": "Clan leader",
    "follower": "Follower", "childless": "Childless",
}  # fmt: skip
FACTION_NAMES = {
    "east": "The Voivodate",
    "south": "The Sea of Shadows",
    "north": "The Black Cross",
    "west": "The Courts of Love",
}
# A faction's home court goes by the faction's key.
COURT_NAMES = {
    "east": "Transylvania", "south": "Sicily", "north": "Magdeburg", "west": "Paris",
    "prague": "Prague", "venice": "Venice", "geneva": "Geneva",
}  # fmt: skip

_NOUNS = ("ally", "leader", "follower")
_AFTER = ("powerful", "blameless", "torpid")
_ADJECTIVES = {
    "high": "high-born", "low": "low-born",
    "east": "eastern", "south": "southern", "north": "northern", "west": "western",
}  # fmt: skip
_PLURALS = {"ally": "allies", "childe": "childer"}
_WHERE = {
    "mine": "in your bloodline",
    "coterie": "in the coterie",
    "rival": "in that rival's bloodline",
    "all": "in any bloodline",
}


def _a(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _kind(who: Who, *, plural: bool = False) -> str:
    """Such as "infamous rival characters with Power", without where they are."""
    noun = next((WORDS[each].lower() for each in _NOUNS if each in who.being), "character")
    noun = "childe" if who.side == "childer" else noun
    before = (each for each in who.being if each not in (*_NOUNS, *_AFTER))
    words = [_ADJECTIVES.get(each, WORDS[each].lower()) for each in before]
    words += ["rival"] * (who.side == "rivals")
    words += [_PLURALS.get(noun, f"{noun}s") if plural else noun]
    words += [WORDS[each][0].lower() + WORDS[each][1:] for each in who.being if each in _AFTER]
    return " ".join(words)


def _placed(who: Who, bearer: str, *, plural: bool = False) -> str:
    where = f"under {bearer}" if who.side == "childer" else _WHERE.get(who.side, "")
    return f"{_kind(who, plural=plural)} {where}".strip()


def _single(who: Who, bearer: str, that: str) -> str:
    """Empty unless it can only be one character."""
    if who == Who("mine", ("leader",)):
        return "your clan leader"
    if who == Who("rival", ("leader",)):
        return "that rival's clan leader"
    name = {"self": bearer, "that": that}.get(who.side, "")
    return f"{name} (if {_a(_kind(who))})" if name and who.being else name


def one_of(who: Who, bearer: str, that: str) -> str:
    if single := _single(who, bearer, that):
        return single
    if who.side == "mine":
        return f"one of your {_kind(who, plural=True)}"
    if who.side == "rival":
        return f"one of that rival's {_kind(who, plural=True)}"
    return _a(_placed(who, bearer))


def each_of(who: Who, bearer: str, that: str) -> str:
    if single := _single(who, bearer, that):
        return single
    if who.side == "mine":
        return f"each of your {_kind(who, plural=True)}"
    return f"each {_placed(who, bearer)}"


def _group(who: Who, bearer: str, that: str) -> str:
    mine = f"your {_kind(who, plural=True)}" if who.side == "mine" else ""
    return _single(who, bearer, that) or mine or _placed(who, bearer, plural=True)


def unit_of(
    count: Count, bearer: str, that: str = "that character", *, plural: bool = False
) -> str:
    """What follows "for each", or in the plural a number."""
    who, s = count.who, "s" * plural
    whose = "that rival's" if who.side == "rival" else "your"
    group = _group(who, bearer, that)
    within = "in your bloodline" if who == Who() else f"among {group}"
    on = within if who == Who() else f"on {group}"
    colour = f"the {WORDS[count.colour]}" if count.colour else ""
    return {
        "characters": _placed(who, bearer, plural=plural),
        "power": f"Power {on}",
        "infamy": f"Infamy {on}",
        "most_power": f"Power on the most powerful of {group}",
        "brood": f"{'childer' if plural else 'childe'} under a single sire {within}",
        "generations": f"generation{s} {within}",
        "types": f"{'different ' * plural}type{s} {within}",
        "origins": f"{'different ' * plural}faction{s} {within}",
        "beast": f"step{s} that {whose} Beast token stands above 0",
        "hand": f"scheme{s} in {whose} hand",
        "missions": f"mission{s} fulfilled by {whose} bloodline",
        "courts": f"court{s} controlled by {colour or f'the faction of {bearer}'}",
        "marker": f"space{s} of the marker toward {colour or f'the rank of {bearer}'}",
        "round": f"round{s} begun",
    }[count.of]


def counted(count: Count, n: int, bearer: str) -> str:
    return f"{n} {unit_of(count, bearer, plural=n != 1)}"


def need_text(need: Need, bearer: str = "this character") -> str:
    """What follows "have", which says whose bloodline is meant."""
    return _bounded(need, bearer).removesuffix(" in your bloodline")


def _bounded(need: Need, bearer: str) -> str:
    least, most, count = need.least, need.most, need.count
    if count.of == "beast":
        whose = "that rival's" if count.who.side == "rival" else "your"
        bounds = [f"{plain(least, signed=True)} or higher"] if least is not None else []
        bounds += [f"{plain(most, signed=True)} or lower"] if most is not None else []
        return f"{whose} Beast token at step {joined(bounds, 'and')}"
    if most == 0:
        return f"no {unit_of(count, bearer, plural=True)}"
    if most is None:
        return f"at least {counted(count, least or 0, bearer)}"
    if least is None:
        return f"at most {counted(count, most, bearer)}"
    return f"{'exactly' if least == most else f'{least} to'} {counted(count, most, bearer)}"
