from combat.fights import services
from sheets.models import Character
from tests.guards.house import MARKUP, mark
from tests.guards.routes.row import MEMBERS, OWNER, SCENE_RUNNERS, STAFF, Id, Route, Text
from tests.guards.routes.spent import Live
from tests.support.fights import Ring, brawler

OTHER = ("other_player",)
IN_IT = STAFF + OWNER
RUN = {"get": IN_IT, "post": SCENE_RUNNERS, "told_no": OWNER}


class Coded(Route):
    """An impossible code does not fit the address's pattern, so it is put in afterwards."""

    def url(self, house, swap=None, **query):
        code = house.id_of("fight_code", swap).replace("\0", "%00")
        return super().url(house, **query).replace(house.fight_code, code)


ROUTES = [
    # A scene needs no name, so its one field is left to what the page fills in.
    Route("fights", get=MEMBERS, post=SCENE_RUNNERS, reads=("page",)),
    Route("fight", ("fight",), form={"do": "Enter", "coterie": Id("coterie")}, **RUN),
    # The page's script keeps what was typed, so only the row above spoils `do`.
    Route("fight", ("fight",), case="remark", form={"do": ["Remark"], "text": Text("Rain")}, **RUN),
    Route(
        "fight_log",
        ("fight",),
        get=IN_IT,
        post=SCENE_RUNNERS,
        form={"step": Id("fight_step"), "latest": Id("fight_step")},
        reads=("page",),
    ),
    Route("fight_screen", ("fight",), get=IN_IT),
    Route("fight_stream", ("fight",), get=IN_IT, reads=("screen",)),
    Coded(
        "join_fight",
        ("fight_code",),
        get=MEMBERS,
        get_status=(200, 302),
        post=OTHER,
        told_no=IN_IT,
        form={"character": Id("bea")},
    ),
    Live(
        "lone_challenge",
        get=SCENE_RUNNERS,
        post=SCENE_RUNNERS,
        form={"challenger": "Duellist", "deed": "Strike", "against": 4, "reach": "near"},
    ),
    *(Live(name, ("duel",), case="live", get=MEMBERS) for name in ("fight_screen", "fight_stream")),
    Live(
        "fight",
        ("duel",),
        case="live",
        **RUN | {"get": MEMBERS, "told_no": OWNER + OTHER},
        form={"do": "Enter", "name": "Latecomer"},
        drawn=False,
    ),
    Live("fight_log", ("duel",), case="live", get=MEMBERS, post=SCENE_RUNNERS),
]
SECRETS = {
    "lurker": STAFF,
    "masked": STAFF,
    "staffremark": STAFF,
    "whisper": STAFF + OWNER,
    "bonus": STAFF + OWNER,
}


def _hide_things(ring, hers):
    ring.do("AddExtras", who=f"Mr {mark('lurker')}{MARKUP}", hidden=1)
    ring.do("AddExtras", who=f"Mr {mark('masked')}{MARKUP}")
    ring.do("Alias", fighter=ring.scene.fighters[-1].id, alias=f"A mask{MARKUP}")
    ring.do("Mark", fighter=hers, condition=f"Odd{MARKUP}")
    ring.do("Remark", text=mark("staffremark") + MARKUP, to="staff")
    ring.do("Remark", text=mark("whisper") + MARKUP, to=hers)


def furnish(house):
    Ring(house, house.ada, name=f"Over{MARKUP}").do("End")
    # It has no round, so it adds no hold to the night.
    ring = Ring(house, house.ada, name=f"The yard{MARKUP}")
    _hide_things(ring, house.ada)
    house.fight, house.fight_code, house.fight_step = ring.fight, ring.fight.code, ring.steps[0]

    live = house.live
    owner, other = (
        live.chronicle.members.get(user=each.user) for each in (house.owner, house.other_player)
    )
    hers, theirs = brawler(live, "Duellist", owner), brawler(live, f"Rival{MARKUP}", other)
    brawler(live, "Latecomer", None)
    duel = Ring(live, hers, theirs, name=f"The roof{MARKUP}")
    _hide_things(duel, hers)
    duel.do("Begin")
    duel.do("Countdown")
    duel.do("Attack", fighter=hers, target=theirs, deed="Strike")
    duel.do("AddBonus", role="attacker", label=mark("bonus") + MARKUP, amount=1)
    house.duel = duel.fight


def crowd(house):
    for game, fight in ((house, house.fight), (house.live, house.duel)):
        many = Character.objects.filter(chronicle=game.chronicle, name__regex="^(Extra|Brawler) ")
        for her in many:
            services.enter(game.narrator, fight, [her])
    for n in range(30):
        Ring(house, house.ada, name=f"Ended {n}").do("End")
        Ring(house, house.ada, name=f"Going {n}")
