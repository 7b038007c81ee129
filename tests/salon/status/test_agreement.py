"""After any acts and reversals, provenance and rating agree."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chronicle.models import Entry
from chronicle.refusal import Refusal
from salon.status import powers, reading, rulings, services
from salon.status.models import GAINS, Act, Hold, Honour, Lending, Loan
from salon.status.recording import Right
from salon.status.rulings import Ruling
from sheets.characters.services import Version, edit_character, version_of
from sheets.purchases.earning import CourtAct, earn
from tests.guards.house import undone
from tests.salon.status.steps import (
    STATUS,
    agrees,
    an_entry,
    grants,
    house_rule,
    kindred,
    strips,
    undo,
    uses,
)
from tests.sheets.purchases.steps import buys
from tests.support.game import fresh

WORD = Ruling("So it is")


def pick(things, n):
    things = list(things)
    if not things:
        raise Refusal("Nothing to pick.")
    return things[n % len(things)]


def token(her, n):
    return pick(reading.marks_of(her), n).token


def edit(game, her, other, n):
    seen = version_of(her)
    wanted = Version({**seen.details, "acknowledged": n % 2 == 0}, {**seen.traits, STATUS: n % 4})
    edit_character(game.storyteller, her, wanted, seen=seen, reason="By hand")


def office(game, her, other, n):
    with an_entry(game) as entry:
        if not services.divest(entry, her, "Harpy", Right()):
            services.invest(entry, her, "Harpy", ["Status"], Right())


def reversal(game, her, other, n):
    standing = Entry.objects.filter(reverses=None, reversal=None).order_by("-pk")
    undo(game, pick(standing[:4], n))


STEPS = [
    *[reversal] * 5,
    edit,
    office,
    lambda g, a, b, n: grants(g, a, "Status"),
    lambda g, a, b, n: grants(g, a, "Status", clan="Toreador"),
    lambda g, a, b, n: strips(g, a, token(a, n), override=True),
    lambda g, a, b, n: rulings.acknowledge(g.storyteller, a, WORD),
    lambda g, a, b, n: rulings.restore(g.storyteller, pick(services.restorable(a), n), WORD),
    lambda g, a, b, n: rulings.account_for(g.storyteller, a, WORD, token(a, n)),
    lambda g, a, b, n: rulings.begin(g.storyteller, new_story=True, refresh=True),
    lambda g, a, b, n: uses(g, a, powers.CEDE, b),
    lambda g, a, b, n: uses(g, a, powers.STRIP, b),
    lambda g, a, b, n: uses(g, a, powers.PLEDGE, b, amount=n % 3 + 1),
    lambda g, a, b, n: powers.lend(g.player, a, b),
    lambda g, a, b, n: powers.recall(g.player, pick(Loan.objects.filter(state=Lending.OUT), n)),
    lambda g, a, b, n: powers.spend(g.player, a, 1),
    lambda g, a, b, n: buys(g, a, STATUS),
    lambda g, a, b, n: earn(g.storyteller, a, STATUS, act=CourtAct(b, "ceded"), reason="Old way"),
]
MOVES = st.lists(
    st.tuples(st.integers(0, len(STEPS) - 1), st.booleans(), st.integers(0, 7)),
    min_size=8,
    max_size=20,
)


def test_provenance_and_rating_agree_after_any_acts_and_reversals(either):
    house_rule(either, gain_limit=0)
    ada = kindred(either, "Ada", xp=90)
    bea = kindred(either, "Bea", xp=90, acknowledged=False)
    for her, n in ((ada, 2), (bea, 1)):
        edit(either, her, None, n)

    @settings(max_examples=20, deadline=None, derandomize=True, suppress_health_check=HealthCheck)
    @given(MOVES)
    def holds(moves):
        with undone():
            for step, swapped, n in moves:
                her, other = (bea, ada) if swapped else (ada, bea)
                with suppress(Refusal):
                    STEPS[step](either, fresh(her), fresh(other), n)
            assert agrees(either)
            for honour in Honour.objects.all():
                last = Act.objects.filter(honour=honour, stands=True).order_by("pk").last()
                assert (honour.state == Hold.HELD) == bool(last and last.deed in GAINS)

    holds()
