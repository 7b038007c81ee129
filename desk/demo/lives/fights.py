"""A brawl that is over, and a scene that waits for its first round."""

from contextlib import suppress
from random import Random

from chronicle.refusal import Refusal
from combat.fights import services
from combat.fights.commands import obey
from combat.fights.engines import scene_of
from combat.fights.models import Fight
from combat.live.rules.state import LiveScene
from desk.demo.past import Troupe


def play(troupe: Troupe, rng: Random) -> None:
    narrator = troupe.narrator
    cast = list({her.pk: her for her in map(troupe.nth, range(3)) if not her.is_gone}.values())
    brawl = services.start(narrator, "The loading dock")
    services.enter(narrator, brawl, cast[:2])
    obey(narrator, brawl, {"do": "AddExtras", "who": "two guards"})
    if troupe.chronicle().book.challenges:
        # She may be in no state to fight, and the demo is none the worse.
        with suppress(Refusal):
            _a_round_of_challenges(troupe, brawl)
    brawl.refresh_from_db()
    obey(narrator, brawl, {"do": "Remark", "text": "Headlights on the road. Everyone scatters."})
    obey(narrator, brawl, {"do": "End", "at": scene_of(brawl).moment_stamp})
    # It has not begun, so the night does not wait for it.
    ambush = services.start(narrator, "Behind the chapel")
    services.enter(narrator, ambush, cast)
    services.enter(narrator, ambush, [troupe.lodger], hidden=True)
    obey(narrator, ambush, {"do": "AddExtras", "who": "two hunters"})
    if troupe.chronicle().book.combat:
        ambush.refresh_from_db()
        hunters = [each.id for each in scene_of(ambush).fighters if each.is_extra]
        for name in ("Crossbow", "Stake", "Kevlar vest"):
            obey(narrator, ambush, {"do": "Arm", "name": name, "fighters": hunters})


def _a_round_of_challenges(troupe: Troupe, fight: Fight) -> None:
    def do(command: str, **fields: object) -> LiveScene:
        obey(troupe.narrator, fight, {"do": command, **fields})
        fight.refresh_from_db()
        return LiveScene.model_validate(fight.state)

    scene = do("Begin", at=scene_of(fight).round_stamp)
    scene = do("Countdown", at=scene.round_stamp)
    while scene.now:
        slot = scene.now[0]
        extra = scene.fighter(slot.fighter).is_extra
        foe = next(each for each in scene.fighters if each.is_extra != extra)
        scene = do("Attack", slot=slot.id, target=foe.id)
        bout = scene.challenges[0].bouts[0]
        if not bout.outcome:
            won = "defender" if extra else "attacker"
            scene = do("Thrown", bout=bout.id, at=bout.stamp, won=won)
        scene = do("Settle", at=scene.challenges[0].stamp)
        while scene.blows:
            scene = do("Take", blow=scene.blows[0].id)
