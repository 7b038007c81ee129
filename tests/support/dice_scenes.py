"""A fight with dice, played without a database."""

from hashlib import sha256

from chronicle.rulebooks.shelf import rulebook
from combat.dice.rules import attacks
from combat.dice.rules.defences import defences
from combat.dice.rules.engine import DICE
from combat.dice.rules.exchanges import OnMark, to_be_rolled
from combat.dice.rules.gear import rounds_in
from combat.dice.rules.results import OnExchange
from combat.dice.rules.state import DiceScene
from combat.dice.rules.turns import InMoment
from combat.tracker.rules.engine import SHARED
from combat.tracker.rules.extras import place_of
from combat.tracker.rules.play import Chance, carry_out
from combat.tracker.rules.roster import End, Enter
from combat.tracker.rules.state import Body, Gear, Identity
from sheets.items.catalogue import standard_list
from sheets.vitals.rules import Wounds
from tests.support.scenes import NARRATOR, Fight

COMMANDS = {kind.__name__: kind for kind in (*SHARED, *DICE.commands)}
# Every pool of an Attribute and an Ability is six dice.
USUAL = {
    **dict.fromkeys(("Strength", "Dexterity", "Stamina", "Wits", "Perception"), 3),
    **dict.fromkeys(("Athletics", "Brawl", "Firearms", "Melee", "Survival"), 3),
    **{"Courage": 3, "Self-Control": 3, "Humanity": 7, "Willpower": 5},
}
HIT, MISS = 9, 2
WARES = {entry["name"]: entry for entry in standard_list()}


def ware(name, **figures):
    """From the standard list, keyed by its name."""
    listed = {k: v for k, v in WARES.get(name, {}).items() if k in Gear.model_fields}
    return Gear(**{"key": name, "name": name} | listed | figures)


def faces(plan, successes):
    assert successes <= plan.count
    return [HIT] * successes + [MISS] * (plan.count - successes)


def terms(plan):
    return plan.count, plan.target


class DiceFight(Fight):
    """The server's dice show the faces in `loaded`, and then all fail."""

    def __init__(self, house_rules=None):
        self.book = rulebook("table", house_rules)
        self.scene, self.events, self.history, self.loaded = DiceScene(), [], [], []

    def add(self, name, *, hidden=False, face=None, lethal=0, gear=(), has=None, **figures):
        """Capitalised keywords are ratings, and the rest are fields of her body."""
        fields = {key: figures.pop(key) for key in list(figures) if key.islower()}
        usual = {"kind": "vampire", "generation": 8, "blood": 10, "wounds": Wounds(lethal=lethal)}
        carried = [ware(each) if isinstance(each, str) else each for each in gear]
        body = Body(**usual | fields, gear=carried, traits=has or {})
        for trait, rating in (USUAL | figures).items():
            group, key = place_of(self.book, trait)
            if rating:
                body.traits.setdefault(group, {})[key] = rating
        body.willpower = fields.get("willpower", body.permanent_willpower)
        number, face = len(self.scene.fighters) + 1, name if face is None else face
        who = Identity(name=name, face=face, character_id=number, player_id=number)
        self.run(Enter(arrivals=[(who, body)], hidden=hidden))
        return self

    def source(self, sides):
        return (self.loaded.pop(0) if self.loaded else MISS) - 1

    def run(self, command, by=NARRATOR):
        chance = Chance(token=sha256(b"%d" % len(self.history)).hexdigest()[:12])
        play = carry_out(self.book, self.scene, command, self.viewer(by), chance, self.source)
        DICE.after(play)
        self.scene = play.scene
        self.events += play.events
        self.history.append((command, play.by, chance))
        return play

    def do(self, do, by=NARRATOR, *, nth=0, **fields):
        """`nth` chooses among a strafe's targets."""
        ids = {each.who.name: each.id for each in self.scene.fighters}
        named = (key for key in ("fighter", "target", "to") if key in fields)
        fields |= {key: ids.get(fields[key], fields[key]) for key in named}
        if "others" in fields:
            fields["others"] = [ids[name] for name in fields["others"]]
        self.run(DICE.read({"do": do, **self.stamps(do, nth), **fields}), by)
        return self

    def stamps(self, do, nth=0):
        kind, scene = COMMANDS[do], self.scene
        if issubclass(kind, OnMark | OnExchange):
            if not (exchange := scene.exchange):
                return {"mark": "gone"}
            return {"at": exchange.stamp, "mark": exchange.marks[nth].id}
        return {"at": scene.moment_stamp if issubclass(kind, InMoment | End) else scene.round_stamp}

    def begin(self):
        """With equal ratings, they act in the order in which they were added."""
        self.loaded = [max(10 - 4 * n, 1) for n in range(len(self.scene.present))]
        return self.do("Begin")

    def turn_of(self, name):
        """On to her next turn."""
        for _ in range(2 * len(self.scene.fighters)):
            if self.do("EndTurn").turn == name:
                return self
        raise AssertionError(f"{name} has no turn.")

    def footing(self, name):
        return self.scene.footing(self[name])

    def offers(self, name, target):
        found = attacks.open_to(self.book, self.scene, self[name], self[target])
        return {each.title: each.plan for each in found}

    def defences(self, name):
        return defences(self.book, self.scene, self.scene.exchange, self[name])

    def attack(self, name, target, manoeuvre="Strike", gear="", by=NARRATOR, **fields):
        return self.do(
            "Attack", by, fighter=name, target=target, manoeuvre=manoeuvre, gear=gear, **fields
        )

    def defend(self, attack=0, defence="", successes=0, by=NARRATOR, **fields):
        """Answer, and let the attack and the defence come to these successes."""
        self.loaded = faces(self.scene.exchange.attack.plan, attack) + [HIT] * successes
        return self.do("Defend", by, defence=defence, **fields)

    def damage(self, dealt=0, soaked=0, by=NARRATOR, then=(), **fields):
        rolls = self.to_roll(fields.get("nth", 0), braced=fields.get("braced", False))
        self.loaded = []
        for roll, successes in zip(rolls, (dealt, soaked), strict=False):
            self.loaded += faces(roll.plan, successes) if roll else []
        self.loaded += then
        return self.do("RollDamage", by, **fields)

    def to_roll(self, nth=0, **options):
        exchange = self.scene.exchange
        return to_be_rolled(self.book, self.scene, exchange, exchange.marks[nth], **options)

    def land(self, name, target, manoeuvre="Strike", gear="", *, net=1, **fields):
        """An attack that meets no defence, as far as its damage."""
        self.loaded = [HIT] * net
        self.attack(name, target, manoeuvre, gear, **fields)
        return self.defend(net) if self.stage == "defence" else self

    def hit(self, name, target, manoeuvre="Strike", gear="", *, dealt=0, soaked=0, then=(), **more):
        if self.land(name, target, manoeuvre, gear, **more).stage == "damage":
            self.damage(dealt, soaked, then=then)
        return self.do("Confirm")

    def miss(self, name, target, manoeuvre="Strike", gear="", **fields):
        return self.land(name, target, manoeuvre, gear, net=0, **fields).do("Confirm")

    def roll(self, do, shown, by=NARRATOR, **fields):
        self.loaded = list(shown)
        return self.do(do, by, **fields)

    def rounds(self, name, key):
        gun = next(each for each in self[name].body.gear if each.key == key)
        return rounds_in(self.scene, self[name], gun)

    def wounds(self, name):
        wounds = self[name].body.wounds
        return wounds.bashing, wounds.lethal, wounds.aggravated

    @property
    def turn(self):
        return self.scene.turn and str(self.scene.fighter(self.scene.turn))

    @property
    def order(self):
        return [str(each) for each in self.scene.order]

    @property
    def stage(self):
        return self.scene.exchange and self.scene.exchange.stage

    @property
    def mark(self):
        return self.scene.exchange.marks[0]

    @property
    def damage_plan(self):
        return self.to_roll()[0].plan

    @property
    def soak_plan(self):
        return self.to_roll()[1].plan


def pair(ann=None, bea=None, house_rules=None):
    """Ann and Bea, before the first round."""
    return DiceFight(house_rules).add("Ann", **ann or {}).add("Bea", **bea or {})


def duel(ann=None, bea=None, house_rules=None):
    """Ann and Bea, on Ann's first turn."""
    return pair(ann, bea, house_rules).begin()


def trio(ann=None, bea=None, cat=None):
    return pair(ann, bea).add("Cat", **cat or {}).begin()
