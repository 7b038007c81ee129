"""The run, in Markdown."""

import re
from collections import Counter
from collections.abc import Sequence

from benchmarks.soak.faults import Blow
from benchmarks.soak.nights import Nights
from benchmarks.soak.record import Act, Kind, Outcome
from benchmarks.soak.rig import Rig
from benchmarks.soak.world import World

MOST_SHOWN = 30
PASSED = (
    "**Passed.** The audit agrees, every acknowledged act is there once, "
    "and every night has one card for each character."
)


def markdown(
    rig: Rig, world: World, nights: Nights, blows: list[Blow], seconds: float, wrong: list[str]
) -> str:
    record = nights.teller.record
    roles = Counter(role for _, role in nights.asked)
    by = " and ".join(f"{count} by the {role}" for role, count in roles.items())
    return "\n\n".join(
        [
            f"# Soak on {'PostgreSQL and Redis' if rig.hosted else 'SQLite'}",
            f"{len(world.players)} players for {seconds:.0f} s. {len(nights.asked)} nights of "
            f"{len(world.settled)} cards: {by or 'none'}. {len(record.waits)} requests answered, "
            f"{len(record.turned_away)} of them with word that the database was away or busy.",
            _table(["Act", *Outcome, "Sent again"], [_acts(kind, record.acts) for kind in Kind]),
            *_refusals(record.acts),
            _table(
                ["Fault", "Forms in flight", "Down", "Acknowledged meanwhile", "Slowest answer"],
                [_blow(blow) for blow in blows],
            ),
            _verdict(wrong),
        ]
    )


def _acts(kind: Kind, acts: list[Act]) -> list[object]:
    outcomes = Counter(act.outcome for act in acts if act.kind == kind)
    again = sum(act.sendings > 1 for act in acts if act.kind == kind)
    return [kind, *(outcomes[each] for each in Outcome), again]


def _refusals(acts: list[Act]) -> list[str]:
    refused = [act for act in acts if act.outcome == Outcome.REFUSED]
    whys = Counter((act.kind, re.sub(r"\d+", "N", act.why) or "Not read") for act in refused)
    rows: list[list[object]] = [[*each, times] for each, times in whys.most_common(MOST_SHOWN)]
    return [_table(["Refused", "Because", "Times"], rows)] if rows else []


def _blow(blow: Blow) -> list[object]:
    slowest = "none" if blow.slowest_answer is None else f"{blow.slowest_answer:.1f} s"
    down = f"{blow.seconds_down:.0f} s"
    return [blow.name, blow.in_flight, down, blow.acknowledged_meanwhile, slowest]


def _table(heads: Sequence[str], rows: list[list[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heads, *rows)]
    return "\n".join([lines[0], f"|{'---|' * len(heads)}", *lines[1:]])


def _verdict(wrong: list[str]) -> str:
    if not wrong:
        return PASSED
    shown = [f"- {each}" for each in wrong[:MOST_SHOWN]]
    more = [f"- And {len(wrong) - MOST_SHOWN} more."] * (len(wrong) > MOST_SHOWN)
    return "\n".join(["**Failed.**", "", *shown, *more])
