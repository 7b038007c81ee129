"""A fight, driven through the real services with the fields that a page would send."""

import secrets
from contextlib import contextmanager

from django.test.client import BOUNDARY

from chronicle.models import Notice
from combat.dice.rules.exchanges import OnMark, to_be_rolled
from combat.dice.rules.gear import owned
from combat.dice.rules.results import OnExchange
from combat.dice.rules.turns import InMoment
from combat.fights import services, undoing
from combat.fights.commands import obey
from combat.fights.engines import engine_of, scene_of
from combat.fights.from_sheets import arrivals
from combat.fights.reading import standing
from sheets.conditions.services import conditions_of
from sheets.items.cards import issue
from sheets.items.catalogue import missing_from, stock
from sheets.items.models import Ware
from sheets.models import Character, Trait
from tests.support.game import fresh, post

TRAITS = {
    ("physical", "Brawny"): 3,
    ("physical", "Tough"): 2,
    ("social", "Charming"): 3,
    ("mental", "Alert"): 3,
    "Brawl": 2,
}
# Every pool of an Attribute and an Ability is six dice.
DOTS = {
    **dict.fromkeys(("Strength", "Dexterity", "Stamina", "Wits", "Perception"), 3),
    **dict.fromkeys(("Athletics", "Brawl", "Firearms", "Melee", "Survival"), 3),
    **{"Courage": 3, "Self-Control": 3, "Humanity": 7},
}
HIT, MISS = 9, 2
ON_THE_CHALLENGE = ("Settle", "CallOff")


def brawler(game, name, player=..., traits=None, **details):
    """For the live rulebook: five Physical Traits, three Social and three Mental."""
    return game.character(name, player=player, traits=TRAITS | (traits or {}), **details)


def veteran(game, name, player=..., traits=None, **details):
    """For the table rulebook."""
    return game.character(name, player=player, traits=DOTS | (traits or {}), **details)


def hand_her(game, character, *names):
    """Item cards, from the standard list."""
    if missing_from(game.chronicle.pk):
        stock(game.storyteller)
    for name in names:
        ware = Ware.objects.get(chronicle=game.chronicle, name=name)
        issue(game.storyteller, character, name=name, ware=ware, reason="Test")


def spent(character):
    rows = Trait.objects.filter(character=character, spent__gt=0)
    return dict(rows.values_list("name", "spent"))


def conditions(game, character):
    return list(conditions_of(game.chronicle, character).values_list("kind", "trait"))


def inbox(member):
    return [each.text for each in Notice.objects.filter(member=member).order_by("pk")]


def post_raw(client, url, fields):
    """UTF-7 can spell a lone surrogate, and a multipart form may name its own charset."""
    parts = [
        f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n'.encode()
        + str(value).encode("utf-7")
        + b"\r\n"
        for name, value in ({"once": secrets.token_hex(16)} | fields).items()
    ]
    kind = f"multipart/form-data; boundary={BOUNDARY}; charset=utf-7"
    return client.generic("POST", url, b"".join([*parts, f"--{BOUNDARY}--\r\n".encode()]), kind)


class Ring:
    def __init__(self, game, *characters, name="The yard", fight=None):
        self.game = game
        self.fight = fight or services.start(game.narrator, name)
        self.pk = self.fight.pk
        if characters:
            self.enter(*characters)

    @property
    def scene(self):
        return scene_of(fresh(self.fight))

    @property
    def steps(self):
        """Their ids, newest first."""
        return list(standing(self.fight).values_list("pk", flat=True))

    def url(self, name="fight"):
        return self.game.url(name, self.pk)

    def enter(self, *characters, hidden=False):
        services.enter(self.game.narrator, self.fight, characters, hidden=hidden)

    def fighter(self, who):
        name = getattr(who, "name", who)
        return next(each for each in self.scene.fighters if each.who.name == name)

    def fields(self, do, /, **given):
        """With the stamps of the scene as it stands. A character stands for her fighter."""
        scene = self.scene
        fields = {"do": do, "at": scene.moment_stamp if do == "End" else scene.round_stamp}
        challenge = getattr(scene, "challenge", None)
        if challenge and do in ON_THE_CHALLENGE:
            fields["at"] = challenge.stamp
        elif challenge and {"role", "won"} & given.keys():
            fields |= {"bout": challenge.bouts[0].id, "at": challenge.bouts[0].stamp}
        return fields | {
            name: self.fighter(value).id if isinstance(value, Character) else str(value)
            for name, value in given.items()
        }

    def do(self, do, /, by=None, **given):
        obey(by or self.game.narrator, self.fight, self.fields(do, **given))

    def send(self, client, fields):
        """As the page's script sends it. Returns the reply."""
        return post(client, self.url(), fields, headers={"X-Live": "1"}).json()

    def throw(self, attacker, defender, won, deed="Strike"):
        self.do("Attack", fighter=attacker, target=defender, deed=deed)
        self.do("Thrown", won=won)

    def challenge(self, attacker, defender, won, deed="Strike", **settling):
        self.throw(attacker, defender, won, deed)
        self.do("Settle", **settling)

    def undo(self, count=1):
        steps = self.steps
        return undoing.undo(self.game.narrator, self.fight, step=steps[count - 1], latest=steps[0])


def sheets(ring):
    characters = ring.fight.characters.order_by("pk")
    found = arrivals(ring.game.chronicle, list(characters))
    return found, list(characters.values_list("state", "torpor_since"))


@contextmanager
def undoable(ring):
    """Whatever is done inside is in the journal, and is then taken back without a trace."""
    before, count = sheets(ring), len(ring.steps)
    yield
    assert sheets(ring) != before
    assert ring.game.differences() == []
    ring.undo(len(ring.steps) - count)
    assert sheets(ring) == before
    assert ring.game.differences() == []


class Cup:
    """Stands in for `services.draw`. The dice show the faces in `loaded`, and then all fail."""

    def __init__(self):
        self.loaded = []

    def __call__(self, sides):
        return (self.loaded.pop(0) if self.loaded else MISS) - 1


def faces(roll, successes):
    return ([HIT] * successes + [MISS] * roll.plan.count)[: roll.plan.count] if roll else []


class DiceRing(Ring):
    """To script its dice, a test takes the `cup` fixture."""

    def fields(self, do, /, **given):
        scene, stamps = self.scene, {}
        kind = next((c for c in engine_of(self.fight).commands if c.__name__ == do), object)
        if issubclass(kind, InMoment):
            stamps = {"at": scene.moment_stamp}
        elif issubclass(kind, OnMark | OnExchange) and scene.exchange:
            stamps = {"at": scene.exchange.stamp, "mark": scene.exchange.marks[0].id}
        lists = {
            name: [self.fighter(each).id for each in given.pop(name)]
            for name in ("fighters", "others")
            if name in given
        }
        return super().fields(do, **stamps | given) | lists

    def roll(self, do, shown, /, **given):
        services.draw.loaded = list(shown)
        self.do(do, **given)

    def begin(self):
        """With like ratings, they act in the order in which they entered."""
        self.roll("Begin", [10, 5, 1])

    def gear(self, who):
        return {each.name: each for each in owned(self.scene, self.fighter(who))}

    def attack(self, her, them, manoeuvre="Strike", gear="", **given):
        key = gear and self.gear(her)[gear].key
        ids = {"fighter": self.fighter(her).id, "target": self.fighter(them).id}
        self.do("Attack", manoeuvre=manoeuvre, gear=key, **ids, **given)

    def damage(self, dealt=0, soaked=0, **given):
        scene = self.scene
        book, exchange = self.game.chronicle.book, scene.exchange
        damage, soak, _ = to_be_rolled(book, scene, exchange, exchange.marks[0])
        self.roll("RollDamage", faces(damage, dealt) + faces(soak, soaked), **given)

    def land(self, her, them, manoeuvre="Strike", gear="", *, net=1, dealt=0, soaked=0):
        """An attack that meets no defence, as far as the narrator's confirming it."""
        services.draw.loaded = [HIT] * net
        self.attack(her, them, manoeuvre, gear)
        if self.scene.exchange.stage == "defence":
            self.do("Defend")
        if self.scene.exchange.stage == "damage":
            self.damage(dealt, soaked)

    def hit(self, *args, **options):
        self.land(*args, **options)
        self.do("Confirm")
