"""Random fights, played with nothing but the buttons that the pages offer."""

import random
from collections import defaultdict
from contextlib import suppress
from html.parser import HTMLParser
from itertools import count
from urllib.parse import parse_qsl

import pytest

from chronicle.refusal import Refusal
from combat.dice.rules.readying import Arm
from combat.fights import services
from combat.fights.engines import engine_of
from combat.fights.reading import standing
from combat.tracker.rules.engine import SHARED
from combat.tracker.rules.log import Viewer
from combat.tracker.rules.play import Chance, carry_out
from combat.tracker.rules.roster import Enter
from combat.tracker.rules.state import Body, Identity
from sheets.blood.spending import raise_trait
from sheets.blood.torpor import take_damage
from tests.support.fights import Ring, brawler, hand_her, veteran
from tests.support.game import fresh

PRESSES = 45
DICE_ON = {"Begin", "EndTurn", "Defend", "RollDamage", "Confirm"}
LIVE_ON = {"Begin", "Countdown", "Attack", "Move", "Thrown", "Compare", "Settle", "Take"}
# The rest weigh 1 each. Without these, a walk would do little but fiddle with cards.
WEIGHTS = {"Attack": 60, "Undo": 4, "End": 0, "Leave": 0.2, "Hide": 0.5, "EndTurn": 8}
WEIGHTS |= dict.fromkeys(("Defend", "RollDamage", "Confirm", "Thrown", "Settle", "Accept"), 50)
WEIGHTS |= dict.fromkeys(("Face", "Resist", "Crush", "Drink", "BreakFree", "Declare"), 10)
WEIGHTS |= dict.fromkeys(("Begin", "Countdown"), 10)


class Buttons(HTMLParser):
    """By command, what each button would send once its form is filled in at random."""

    def __init__(self, html, rng):
        super().__init__()
        self.rng, self.found, self.fields = rng, defaultdict(list), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs, rng = dict(attrs), self.rng
        if tag == "form":
            self.fields, self.buttons, self.options = defaultdict(list), [], None
        elif self.fields is None or "disabled" in attrs:
            return
        elif tag == "button" and "name" in attrs:
            self.buttons.append((attrs["name"], attrs["value"]))
        elif tag == "select":
            self.select, self.options = attrs["name"], []
        elif tag == "option" and self.options is not None:
            self.options.append(attrs.get("value"))
        elif tag == "input" and "name" in attrs:
            value, kind = attrs.get("value") or "", attrs.get("type")
            if kind in ("checkbox", "radio") and rng.random() > 0.25:
                return
            if "required" in attrs and not value:
                value = str(rng.randint(1, 5)) if kind == "number" else "Brawl"
            self.fields[attrs["name"]].append(value)

    def handle_data(self, data):
        if self.fields is not None and self.options and self.options[-1] is None:
            self.options[-1] = data

    def handle_endtag(self, tag):
        if tag == "select" and self.options:
            self.fields[self.select], self.options = [self.rng.choice(self.options)], None
        elif tag == "form":
            for name, value in self.buttons:
                sent = {**self.fields, name: [value]}
                do = dict(parse_qsl(sent.get("with", [""])[0])).get("do") or sent["do"][0]
                self.found[do].append(sent)
            self.fields = None


class Walk:
    def __init__(self, ring, characters, seed, monkeypatch):
        self.ring, self.characters, self.rng = ring, characters, random.Random(seed)
        monkeypatch.setattr(services, "draw", self.rng.randrange)
        members = (ring.game.narrator, *(each.player for each in characters))
        self.narrator, *self.players = map(ring.game.client, members)
        self.page = self.look(self.narrator)

    def look(self, client):
        page = client.get(self.ring.url("fight"))
        assert page.status_code == 200
        board = page.text[page.text.index("data-live") :].split("</main>")[0]
        return Buttons(board, self.rng).found

    def press(self, client, fields):
        reply = self.ring.send(client, fields)
        if reply["overrule"] and self.rng.random() < 0.5:
            reply = self.ring.send(client, fields | {"overrule": "So be it"})
        # A page that has just been drawn has not fallen behind.
        assert "had moved on" not in reply["refusal"], fields
        hers = client is self.narrator
        self.page = Buttons(reply["html"], self.rng).found if hers else self.look(self.narrator)

    def meddle(self):
        her = self.rng.choice(self.characters)
        with suppress(Refusal):
            take_damage(her.player, her, "bashing", 1)
            raise_trait(her.player, her, self.ring.game.chronicle.book.blood.raising.traits[0])
        self.page = self.look(self.narrator)

    def play(self, ways_on):
        for n in range(PRESSES):
            if n % 15 == 7:
                self.meddle()
            assert ways_on & self.page.keys() or self.all_down(), sorted(self.page)
            client, offered = self.narrator, self.page
            if self.rng.random() < 0.4:
                player = self.rng.choice(self.players)
                if hers := self.look(player):
                    client, offered = player, hers
            do = self.rng.choices(list(offered), [WEIGHTS.get(each, 1) for each in offered])[0]
            if n % 15 == 14 and "Undo" in self.page:
                client, offered, do = self.narrator, self.page, "Undo"
            self.press(client, self.rng.choice(offered[do]))
        self.finish(ways_on)
        assert self.ring.game.differences() == []

    def all_down(self):
        return all(each.body.down or each.body.staked for each in self.ring.scene.present)

    def finish(self, ways_on):
        for tries in count():
            self.press(self.narrator, self.page["End"][0])
            if self.ring.scene.over:
                return
            assert tries < 30
            offered = sorted(ways_on & self.page.keys())
            self.press(self.narrator, self.rng.choice(self.page[self.rng.choice(offered)]))


def replayed(fight, first):
    engine, book = engine_of(fight), fight.chronicle.book
    kinds = {kind.__name__: kind for kind in (*SHARED, *engine.commands, Enter, Arm)}
    scene = engine.scene.model_validate(first)
    for step in standing(fight).reverse():
        for found in step.found:
            her = scene.fighter(found["id"])
            her.who, her.body = Identity(**found["who"]), Body(**found["body"])
        by = Viewer(runs=True) if step.as_staff else Viewer(member_id=step.actor_id)
        drawn, chance = list(step.chance["drawn"]), Chance(**step.chance | {"drawn": []})
        command = kinds[step.do].model_validate(step.command)
        play = carry_out(book, scene, command, by, chance, lambda _, left=drawn: left.pop(0))
        engine.after(play)
        assert not drawn
        assert [each.model_dump(exclude_defaults=True) for each in play.events] == step.events
        scene = play.scene
    return scene.model_dump(mode="json")


@pytest.mark.parametrize("seed", range(2))
def test_a_fight_with_dice_never_sticks_and_its_steps_replay(game, monkeypatch, seed):
    ada = veteran(game, "Ada", traits={"Celerity": 2, "Potence": 1})
    bea = veteran(game, "Bea", game.member("other"), {"Fortitude": 2, "Protean": 2})
    hand_her(game, ada, "Small SMG", "Stake", "Police handcuffs")
    hand_her(game, bea, "Knife", "Reinforced clothes", "Molotov cocktail")
    ring = Ring(game)
    first = fresh(ring.fight).state
    ring.enter(ada, bea)
    ring.do("AddExtras", who="a guard")
    Walk(ring, (ada, bea), seed, monkeypatch).play(DICE_ON)
    fight = fresh(ring.fight)
    assert fight.steps.exclude(undone_by=None) and any(step.found for step in fight.steps.all())
    assert replayed(fight, first) == fight.state


@pytest.mark.parametrize("seed", range(1))
def test_a_fight_with_challenges_never_sticks(live_game, monkeypatch, seed):
    ada = brawler(live_game, "Ada", traits={"Celerity": 2, "Potence": 1})
    bea = brawler(live_game, "Bea", live_game.member("other"), {"Fortitude": 2})
    ring = Ring(live_game, ada, bea)
    ring.do("AddExtras", who="a guard")
    Walk(ring, (ada, bea), seed, monkeypatch).play(LIVE_ON)
