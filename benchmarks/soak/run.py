"""The run from start to verdict."""

import sys
import time
from argparse import Namespace
from itertools import cycle
from threading import Timer

from django.core.management import call_command
from django.db import DatabaseError, connection

from benchmarks.soak import checks, summary
from benchmarks.soak.crowd import Crowd
from benchmarks.soak.faults import Faults
from benchmarks.soak.nights import Nights
from benchmarks.soak.record import Kind, Record
from benchmarks.soak.rig import Rig
from benchmarks.soak.waiting import Deadline, Stuck
from benchmarks.soak.world import build

NIGHT_SECONDS = 8


def run(rig: Rig, options: Namespace) -> bool:
    _tell("Building the chronicle")
    call_command("migrate", run_syncdb=True, verbosity=0)
    world, record = build(options.players), Record()
    connection.close()
    rig.start_nightledger()
    began, deadline = time.monotonic(), Deadline(options.limit, rig.check_alive)
    # A phone resends until it is answered, so it too must hear that time is up.
    alarm = Timer(options.limit, record.abandoned.set)
    alarm.daemon = True
    alarm.start()
    crowd = Crowd(world, rig.ports, record)
    nights = Nights(crowd.teller, deadline)
    faults = Faults(rig, world, nights)
    try:
        crowd.sign_in()
        with crowd.playing(options.pause, nights.truce, deadline):
            _play(rig, faults, options.seconds)
    except (Stuck, DatabaseError) as stuck:
        record.troubles.append(str(stuck))
    finally:
        record.closing.set()
        record.abandoned.set()
        rig.stop_nightledger()
    seconds = time.monotonic() - began
    wrong = list(dict.fromkeys(record.troubles))
    if rig.hosted and not rig.postgres.is_up:
        wrong.append("PostgreSQL was left down, so nothing was checked.")
    else:
        wrong += [
            *checks.audit(),
            *checks.each_once(record.acts),
            *checks.each_night(nights.asked, world.settled),
            *checks.every_kind(record.acts),
        ]
    print(summary.markdown(rig, world, nights, faults.landed, seconds, wrong))
    return not wrong


def _play(rig: Rig, faults: Faults, seconds: float) -> None:
    nights, record, planned = faults.nights, faults.record, faults.planned()
    ways = cycle([nights.order, nights.schedule])
    for fault in planned:
        calm = Deadline(seconds / len(planned))
        while not calm.has_passed:
            time.sleep(min(NIGHT_SECONDS, seconds / len(planned)))
            next(ways)()
            nights.wait()
        _tell(fault.__name__.replace("_", " ").capitalize())
        fault()
    faults.until("every kind of act succeeded", lambda: len(record.kinds_since(0)) == len(Kind))
    rig.check_alive()


def _tell(stage: str) -> None:
    print(f"{stage}…", file=sys.stderr, flush=True)
