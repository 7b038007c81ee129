"""A fight, driven through the real services with the fields that a page would send."""

from chronicle.models import Notice
from combat.fights import services, undoing
from combat.fights.commands import obey
from combat.fights.engines import scene_of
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
ON_THE_CHALLENGE = ("Settle", "CallOff")


def brawler(game, name, player=..., traits=None, **details):
    """For the live rulebook: five Physical Traits, three Social and three Mental."""
    return game.character(name, player=player, traits=TRAITS | (traits or {}), **details)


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
