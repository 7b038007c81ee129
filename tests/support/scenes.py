"""A scene of challenges, played without a database."""

from contextlib import contextmanager
from hashlib import sha256

import pytest

from chronicle.figures import total
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from combat.live.rules.bouts import OnBout
from combat.live.rules.engine import CHALLENGES
from combat.live.rules.settling import OnChallenge
from combat.live.rules.state import LiveScene
from combat.live.rules.totals import parts_of
from combat.live.rules.traits import current
from combat.tracker.rules.engine import SHARED
from combat.tracker.rules.extras import place_of
from combat.tracker.rules.log import Viewer
from combat.tracker.rules.play import Chance, Ruled, Stale, carry_out
from combat.tracker.rules.roster import End, Enter
from combat.tracker.rules.state import Body, Identity
from sheets.vitals.rules import Wounds

NARRATOR, ONLOOKER = Viewer(runs=True), Viewer()
COMMANDS = {kind.__name__: kind for kind in (*SHARED, *CHALLENGES.commands)}
NAMING = ("fighter", "target", "riposte", "to")
USUAL = {"Physical": 7, "Social": 7, "Mental": 7, "Willpower": 3}
ADJECTIVES = {"Physical": "Quick", "Social": "Witty", "Mental": "Clever"}


@contextmanager
def refused(words="", kind=Refusal):
    with pytest.raises(kind) as caught:
        yield caught
    assert words in str(caught.value)


def ruled(words=""):
    return refused(words, Ruled)


def stale():
    return refused("", Stale)


class Fight:
    """Combatants go by name, and stamps are filled in as a fresh page would."""

    def __init__(self, **house_rules):
        self.book = rulebook("live", {"challenges": house_rules} if house_rules else None)
        self.scene, self.events = LiveScene(), []
        self.steps = self.seconds = 0
        # What a side with no player throws: an index into its signs.
        self.draws = 0

    def add(self, name, *, hidden=False, face=None, lethal=0, **figures):
        """Capitalised keywords are ratings, and the rest are fields of her body."""
        fields = {key: figures.pop(key) for key in list(figures) if key.islower()}
        usual = {"kind": "vampire", "generation": 8, "blood": 10, "wounds": Wounds(lethal=lethal)}
        body = Body(**usual | fields)
        for trait, rating in (USUAL | figures).items():
            group, key = place_of(self.book, ADJECTIVES.get(trait, trait.replace("_", " ")))
            if rating:
                body.traits.setdefault(group, {})[key] = rating
        body.willpower = fields.get("willpower", body.permanent_willpower)
        number, face = len(self.scene.fighters) + 1, name if face is None else face
        who = Identity(name=name, face=face, character_id=number, player_id=number)
        self.run(Enter(arrivals=[(who, body)], hidden=hidden))
        return self

    def __getitem__(self, name):
        return next(each for each in self.scene.fighters if each.who.name == name)

    def viewer(self, by):
        return Viewer(member_id=self[by].who.player_id) if isinstance(by, str) else by

    def run(self, command, by=NARRATOR):
        self.steps += 1
        chance = Chance(token=sha256(b"%d" % self.steps).hexdigest()[:12], seconds=self.seconds)
        play = carry_out(
            self.book, self.scene, command, self.viewer(by), chance, lambda n: self.draws % n
        )
        CHALLENGES.after(play)
        self.scene = play.scene
        self.events += play.events
        return play

    def do(self, do, by=NARRATOR, *, nth=0, **fields):
        """`nth` chooses among a mob's bouts."""
        ids = {each.who.name: each.id for each in self.scene.fighters}
        fields |= {key: ids.get(fields[key], fields[key]) for key in NAMING if key in fields}
        if "allies" in fields:
            fields["allies"] = [ids[name] for name in fields["allies"]]
        return self.run(CHALLENGES.read({"do": do, **self.stamps(do, nth), **fields}), by)

    def stamps(self, do, nth=0):
        kind, challenge = COMMANDS[do], self.scene.challenge
        if issubclass(kind, OnBout) and challenge:
            return {"bout": challenge.bouts[nth].id, "at": challenge.bouts[nth].stamp}
        if issubclass(kind, OnChallenge) and challenge:
            return {"at": challenge.stamp}
        return {"at": self.scene.moment_stamp if kind is End else self.scene.round_stamp}

    def round(self, **declared):
        """Down to the first moment. A declaration is an action's name, or a command's fields."""
        if not self.scene.round:
            self.do("Begin")
        for name, said in declared.items():
            self.do("Declare", fighter=name, **{"deed": said} if isinstance(said, str) else said)
        self.do("Countdown")
        return self

    def slot(self, name):
        return next(each for each in self.scene.pending if each.fighter == self[name].id)

    def attack(self, name, target, deed="", by=NARRATOR, **fields):
        """With her action if the countdown is running."""
        fields |= {"slot": self.slot(name).id} if self.scene.pending else {"fighter": name}
        deed = deed or ("" if self.scene.pending else "Weapon")
        self.do("Attack", by, target=target, deed=deed, **fields)
        return self

    def throw(self, won, nth=0):
        self.do("Thrown", won=won, nth=nth)
        return self

    def hit(self, name, target, deed="", **settled):
        self.attack(name, target, deed).throw("attacker").do("Settle", **settled)

    def miss(self, name, target, deed=""):
        self.attack(name, target, deed).throw("defender").do("Settle")

    def retest(self, source, name="", by=NARRATOR, role="attacker", **fields):
        self.do("Again", by, role=role, source=source, name=name, **fields)
        return self

    def pre_empt(self, name, whom, by=NARRATOR, **fields):
        self.do("PreEmpt", by, fighter=name, slot=self.slot(whom).id, **fields)

    def wait(self, *names):
        for name in names:
            self.do("Move", slot=self.slot(name).id, how="Wait")

    def finish_phase(self):
        moment = self.scene.moment_stamp
        while self.scene.moment_stamp == moment:
            self.do("Move", slot=self.scene.now[0].id, how="Wait")

    @property
    def order(self):
        return [(str(self.scene.fighter(s.fighter)), s.count) for s in self.scene.pending]

    @property
    def now(self):
        return [str(self.scene.fighter(slot.fighter)) for slot in self.scene.now]

    @property
    def bout(self):
        return self.scene.challenge.bouts[0]

    @property
    def outcome(self):
        return self.bout.outcome and (self.bout.outcome.winner, self.bout.outcome.how)

    def total(self, role="attacker", use="tie", nth=0, **options):
        challenge = self.scene.challenge
        bout = challenge.bouts[nth]
        return total(parts_of(self.book, self.scene, challenge, bout, role, use, **options))

    def traits(self, name, category="physical"):
        return current(self[name].body, category)

    def log(self, by=NARRATOR):
        lines = (self.viewer(by).reads(self.scene, event) for event in self.events)
        return "\n".join(line for line in lines if line)


def duel(ann=None, bea=None, **house_rules):
    """Ann and Bea, each with the usual figures and whatever is given."""
    return Fight(**house_rules).add("Ann", **ann or {}).add("Bea", **bea or {})
