"""Starting a fight, and taking a step in it."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction

from chronicle import clock, deltas
from chronicle.calendar.services import close_hold, open_hold
from chronicle.journal.writing import lock, open_entry
from chronicle.models import Chronicle, Member
from chronicle.notices.services import tell_staff
from chronicle.push.publishing import end_streams
from chronicle.refusal import Refusal
from combat.fights import boards
from combat.fights.engines import KITS, engine_of, scene_of
from combat.fights.from_sheets import arrivals, bring_up_to_date
from combat.fights.models import Fight, Step
from combat.fights.reading import standing, viewer_of
from combat.fights.to_sheets import write_back
from combat.live.rules.claims import BREACH
from combat.tracker.rules.log import Viewer
from combat.tracker.rules.play import Chance, Command, Play, carry_out
from combat.tracker.rules.roster import End, Enter
from combat.tracker.rules.state import Scene
from sheets.models import Character

MOST_OPEN = 50
MOST_STEPS = 5000
# No rule looks further back than this from one scene into another.
REMEMBERED = timedelta(hours=1)


def start(member: Member, name: str) -> Fight:
    with transaction.atomic():
        chronicle, now = lock(member.chronicle_id), clock.now()
        if not member.runs_scenes:
            raise Refusal("Only a narrator starts a scene.")
        check_room(chronicle)
        engine = chronicle.book.fights.engine
        scene = KITS[engine].engine.scene(round_stamp=_token(), moment_stamp=_token())
        # Open ones too: a failed power keeps its challenge open until she has tried to notice it.
        for recent in Fight.objects.filter(chronicle=chronicle, changed_at__gte=now - REMEMBERED):
            scene.recall(scene_of(recent))
        return Fight.objects.create(
            chronicle=chronicle,
            name=name,
            engine=engine,
            code=secrets.token_urlsafe(9),
            state=scene.model_dump(mode="json"),
            started_by=member,
            started_at=now,
            changed_at=now,
        )


def check_room(chronicle: Chronicle) -> None:
    if Fight.objects.filter(chronicle=chronicle, over=False).count() >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} scenes are open. End one before you open another.")


def enter(
    member: Member, fight: Fight, characters: Sequence[Character], *, hidden: bool = False
) -> None:
    with transaction.atomic():
        chronicle = lock(member.chronicle_id)
        coming = arrivals(chronicle, fit_to_enter(member, characters))
        act(member, fight, Enter(arrivals=coming, hidden=hidden and member.runs_scenes))


def fit_to_enter(member: Member, characters: Sequence[Character]) -> list[Character]:
    """The same characters, read afresh under the lock."""
    rows = Character.rows_of(member.chronicle_id).in_bulk([each.pk for each in characters])
    for given in characters:
        her = rows.get(given.pk)
        if given.pk in member.shut_out_of:
            raise Refusal("You are shut out of her. Another narrator must run her scenes.")
        if not her or not (member.runs_scenes or her.player_id == member.pk):
            raise Refusal("You can bring only your own character into a scene.")
        if her.is_gone:
            raise Refusal(f"{her} has left play.")
    return [rows[each.pk] for each in characters]


def draw(sides: int) -> int:
    return secrets.randbelow(sides)


def act(member: Member, fight: Fight, command: Command[Any]) -> Play[Any]:
    do, viewer = type(command).__name__, viewer_of(member)
    with transaction.atomic():
        with open_entry(member, f"combat.{do.lower()}", command.title) as entry:
            chronicle = entry.chronicle
            fight = held(chronicle, fight)
            scene = scene_of(fight)
            if standing(fight).count() >= MOST_STEPS and not _winds_up(scene, viewer, command):
                raise Refusal(f"A scene holds {MOST_STEPS:,} steps. End it, and start another.")
            found = bring_up_to_date(chronicle, scene)
            _check_taking_part(scene, viewer, command)
            chance = Chance(token=_token(), seconds=int(clock.now().timestamp()))
            play = carry_out(chronicle.book, scene, command, viewer, chance, draw)
            engine_of(fight).after(play)
            if isinstance(command, End):
                _spare_those_still_fighting(fight, scene, play.scene)
            if play.departures:
                # Her words may name what the sheet's player must not know.
                entry.record.reason = "The narrator's ruling"
                entry.record.staff_note = command.overrule
                entry.depart_from(play.departures)
            write_back(entry, member, scene, play)
        state = play.scene.model_dump(mode="json")
        Step.objects.create(
            fight=fight,
            actor=member,
            as_staff=viewer.runs,
            at=clock.now(),
            do=do,
            command=command.model_dump(mode="json", exclude_defaults=True),
            chance=chance.model_dump(),
            found=[each.model_dump(mode="json", include={"id", "who", "body"}) for each in found],
            before=deltas.replaced(fight.state, state, "fighters"),
            events=[each.model_dump(exclude_defaults=True) for each in play.events],
            entry=entry.record if entry.record.pk else None,
        )
        for event in play.events:
            if event.kind == BREACH:
                told = Viewer(runs=True).reads(play.scene, event)
                tell_staff(
                    chronicle.pk,
                    told,
                    member.url("fight_log", fight.pk),
                    about=_characters_in(play.scene),
                )
        keep(member, fight, play.scene, state)
    return play


def held(chronicle: Chronicle, fight: Fight) -> Fight:
    """The fight as it stands now that the chronicle's lock is held."""
    found = Fight.objects.filter(chronicle=chronicle, pk=fight.pk).first()
    if not found:
        raise Refusal("That scene is not in this chronicle.")
    found.chronicle = chronicle
    return found


def _characters_in(scene: Scene) -> list[int]:
    return [each.who.character_id for each in scene.fighters if each.who.character_id]


def keep(member: Member, fight: Fight, scene: Scene, state: deltas.State) -> None:
    """Save the new state, with what lists and the schedule need of it, and tell every page."""
    was = fight.state
    ids = _characters_in(scene)
    if len(was["fighters"]) != len(scene.fighters):
        fight.characters.set(ids)
        # Before the new board goes out, since it goes to every narrator who is still listening.
        for each in Member.objects.filter(chronicle_id=fight.chronicle_id).exclude(
            shut_characters=[]
        ):
            if each.is_staff and not each.oversees(*ids):
                end_streams(each.pk)
    # The night waits for a fight, since turning it would end what blood has raised.
    raging = bool(scene.round and not scene.over)
    if raging and not (was["round"] and not was["over"]):
        fight.hold = open_hold(member, "A fight")
    elif fight.hold_id and not raging:
        close_hold(member, fight.hold_id)
        fight.hold = None
    fight.state, fight.over, fight.changed_at = state, scene.over, clock.now()
    fight.version += 1
    fight.save()
    boards.tell_everyone(fight)


def _winds_up(scene: Scene, viewer: Viewer, command: Command[Any]) -> bool:
    """However full a scene is, a narrator can settle what keeps it from ending, and end it."""
    try:
        scene.model_copy(deep=True).wind_up()
    except Refusal:
        return viewer.runs
    return isinstance(command, End)


def _spare_those_still_fighting(fight: Fight, before: Scene, after: Scene) -> None:
    """What lasts for a scene lasts until her last fight ends."""
    bodies = {each.who.character_id: each.body for each in before.fighters}
    ids = [
        each.who.character_id
        for each in after.fighters
        if each.body != before.fighter(each.id).body
    ]
    theirs = Fight.characters.through.objects.filter(character__in=ids).values("fight_id")
    others = Fight.objects.filter(over=False, pk__in=theirs).exclude(pk=fight.pk)
    raging = (scene for scene in map(scene_of, others) if scene.round)
    elsewhere = {each.who.character_id for scene in raging for each in scene.present}
    for each in after.fighters:
        if not each.is_extra and each.who.character_id in elsewhere:
            each.body = bodies[each.who.character_id]


def _check_taking_part(scene: Scene, viewer: Viewer, command: Command[Any]) -> None:
    if not (viewer.runs or isinstance(command, Enter) or any(map(viewer.plays, scene.fighters))):
        raise Refusal("You have no character in this scene.")


def _token() -> str:
    return secrets.token_hex(6)
