"""A challenge by itself, outside a fight."""

from combat.live.rules.attacking import BARE, Attack
from combat.live.rules.deeds import deed_of
from combat.live.rules.opening import Trial
from combat.live.rules.powers import Live
from combat.live.rules.state import LiveScene, Reach
from combat.tracker.rules.play import Command, Word
from combat.tracker.rules.roster import Enter
from combat.tracker.rules.state import Body, Identity


class ByItself(Command[LiveScene]):
    """Made by the service from sheets. The challenger comes first; alone, she faces a test."""

    staff_only = True
    arrivals: list[tuple[Identity, Body]]
    deed: Word
    against: int | None = None
    reach: Reach = "near"
    majesty: bool = False
    # Of the challenger.
    unseen: bool = False
    alias: Word = ""

    def apply(self, play: Live) -> None:
        Enter(arrivals=self.arrivals).apply(play)
        play.events.clear()
        her, *others = play.scene.fighters
        play.scene.alone, her.hidden, her.alias = True, self.unseen, self.alias or her.alias
        if others:
            play.scene.majestic += [others[0].id] * self.majesty
            attack = Attack(fighter=her.id, target=others[0].id, deed=self.deed, reach=self.reach)
            attack.apply(play)
            return
        deed = deed_of(play.book, self.deed)
        category = BARE.get(self.deed, deed.category)
        trial = Trial(fighter=her.id, category=category, ability=deed.ability, against=self.against)
        trial.apply(play)
