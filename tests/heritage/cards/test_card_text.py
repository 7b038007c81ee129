import re
from typing import get_args, get_type_hints

import pytest

from heritage.cards.box import the_box
from heritage.cards.rules.checking import ENGINE_ONLY
from heritage.cards.rules.kinds import Boon, Mission, Scheme
from heritage.cards.rules.vocabulary import Count, Effect, Need, Quality, Star, Trigger, Verb, Who
from heritage.cards.rules.wording import effects_text, needs_text, text_of, trigger_text

BOX = the_box()
SELF, THAT = Who("self"), Who("that")
INFAMOUS = Who("rivals", ("infamous",))


def reads_well(text):
    flaws = re.search(r"[{}_]|None|  | [.,]|\ba [aeiou]|\b(\w+) \1\b", text)
    return not flaws and re.fullmatch(r"[A-Z★].*\.", text)


def test_every_card_has_a_text_in_whole_sentences():
    kinds = (BOX.characters, BOX.schemes, BOX.missions, BOX.boons)
    texts = [text_of(card) for cards in kinds for card in cards.values()]
    assert [text for text in texts if not reads_well(text)] == []


def test_every_word_of_the_vocabulary_reads_differently():
    verbs = [verb for verb in get_args(Verb) if verb not in ENGINE_ONLY]
    sides = [Who(side) for side in get_args(get_type_hints(Who)["side"])]
    qualities = [Who("rivals", (each,)) for each in get_args(Quality)]
    counts = [Count(of) for of in get_args(get_type_hints(Count)["of"])]
    effects = {Effect(verb) for verb in verbs}
    effects |= {Effect("infamy", who=who) for who in sides + qualities}
    effects |= {Effect("draw", per=count) for count in counts}
    texts = [effects_text([each]) for each in effects]
    texts += [trigger_text([each]) for each in get_args(Trigger)]
    assert len(set(texts)) == len(texts)
    assert [text for text in texts if not reads_well(text)] == []


@pytest.mark.parametrize(
    ("effects", "text"),
    [
        ([Effect("steal", 2, INFAMOUS)], "Steal 2 Power from an infamous rival character."),
        # The engine does none of these three to a clan's leader.
        ([Effect("torpor", who=INFAMOUS)], "Send an infamous rival follower into torpor."),
        ([Effect("activate")], "Activate one of your followers on the battlegrounds."),
        ([Effect("status", who=Who("coterie"))], "Have a follower in the coterie gain status."),
        (
            [Effect("summon")],
            "Bring the deck's top character to the row's free end, "
            "and bury its leftmost unreserved card.",
        ),
        ([Effect("draw"), Effect("draw")], "Draw a scheme. Draw a scheme again."),
        (
            [Effect("look"), Effect("discard", 2)],
            "Look at that rival's hand. Discard 2 schemes from it.",
        ),
        ([Effect("draw"), Effect("envoy", 2)], "Draw a scheme. Move 2 envoys."),
        (
            [Effect("distribute", who=Who("mine", ("east", "torpid")), each=True)],
            "Put 1 Power on each of your eastern characters in torpor.",
        ),
        (
            [Effect("distribute", 2, SELF, per=Count("hand", Who("rival")), most=4)],
            "Put 2 Power on this character for each scheme in that rival's hand (at most 4).",
        ),
        (
            [Effect("pay", 2, may=True), Effect("draw"), Effect("resist", 2)],
            "You may pay 2 Power. If you do, draw a scheme, then resist the Beast twice.",
        ),
        (
            [Effect("cancel", who=Who("coterie"))],
            "Prevent it if it is aimed at a character in the coterie.",
        ),
    ],
)
def test_effects_read_as_plain_english(effects, text):
    assert effects_text(effects) == text


def test_a_reaction_says_what_it_answers_and_whom_it_means():
    card = Scheme("Ambush", ("warlike",), (Effect("infamy", who=THAT),), reacts_to=("recruit",))
    assert text_of(card) == "React when a rival recruits. Put 1 Infamy on the recruit."


def test_a_star_gives_its_rate_its_limit_and_its_condition():
    star = Star(1, Count("power"), every=3, most=4, needs=(Need(Count("infamy"), most=0),))
    assert text_of(Boon("Hoard", stars=(star,))) == (
        "★ At the end, score 1 point for every 3 Power in your bloodline (at most 4) "
        "if you have no Infamy."
    )


@pytest.mark.parametrize(
    ("need", "text"),
    [
        (Need(Count(who=Who("mine", ("ally",))), 2), "at least 2 allies"),
        (Need(Count("generations"), 2, 3), "2 to 3 generations"),
        (Need(Count("hand"), 1, 1), "exactly 1 scheme in your hand"),
        (Need(Count("beast"), most=-1), "your Beast token at step −1 or lower"),
        (Need(Count("courts", colour="west"), most=2), "at most 2 courts controlled by the West"),
    ],
)
def test_a_need_gives_its_bounds(need, text):
    assert needs_text([need]) == text


def test_a_mission_says_how_it_is_claimed_fulfilled_and_rewarded():
    needs = {"claim": (Need(Count("power"), 4),), "fulfil": (Need(Count("types"), 4),)}
    assert text_of(Mission("Siege", pay=2, points=3, **needs)) == (
        "To claim: have at least 4 Power. "
        "To fulfil: have at least 4 different types, then pay 2 Power. "
        "Reward: you may have one of your followers gain status. Score 3 points."
    )
