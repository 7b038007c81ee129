"""Whatever is awarded, asked, answered and reversed, XP is spent once and the journal agrees."""

from contextlib import suppress
from decimal import Decimal

from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from chronicle.journal.reversal import trial
from chronicle.models import Entry
from chronicle.refusal import Refusal
from desk.audit.spent import leave_debt, reverse_chain, ways_round
from sheets.characters.reading import traits_of
from sheets.experience.holding import xp_held
from sheets.experience.services import award_xp
from sheets.purchases.earning import earn
from sheets.purchases.models import Purchase, Stage
from sheets.purchases.requests import decline, withdraw
from tests.sheets.purchases.steps import ALLIES, approves, asks, undo
from tests.support.game import fresh

KEYS = [ALLIES, ("virtues", "Courage"), ("disciplines", "Potence"), ("willpower", "Willpower")]
ACTS = ["award", "earn", *["ask", "approve", "reverse"] * 2, "decline", "withdraw", "chain", "debt"]
STEPS = st.lists(st.tuples(st.sampled_from(ACTS), st.integers(0, 7)), min_size=10, max_size=25)
# Awards, and enough bought and asked for that taking them back cuts into both.
SPREE = [("award", 7)] * 2 + [("ask", 2), ("approve", 1)] * 2 + [("ask", 3), ("ask", 1)]


def take(game, ada, since, act, n):
    def pick(rows):
        if not (rows := list(rows.order_by("-pk"))):
            raise Refusal("Nothing to pick.")
        return rows[n % len(rows)]

    waiting = Purchase.objects.filter(stage=Stage.PENDING)
    match act:
        case "award":
            award_xp(game.storyteller, [ada], Decimal(n) + Decimal("0.5"), category="", reason="So")
        case "earn":
            earn(game.storyteller, ada, ALLIES, reason="So")
        case "ask":
            asks(game, ada, KEYS[n % len(KEYS)])
        case "approve":
            approves(game, pick(waiting if n % 4 else Purchase.objects.all()))
        case "decline":
            decline(game.storyteller, pick(waiting), reason="So")
        case "withdraw":
            withdraw(game.player, pick(waiting))
        case "reverse":
            undo(game, pick(Entry.objects.filter(pk__gt=since, reverses=None)))
        case "chain" | "debt":
            awards = Entry.objects.filter(pk__gt=since, action="xp.award", reversal=None)
            take_back(game, pick(awards), act)


def take_back(game, award, way):
    teller = game.storyteller
    if not (ways := ways_round(teller, award, trial(teller, award))):
        undo(game, award)
    elif way == "chain":
        reverse_chain(teller, award, seen=ways.chain_seen, reason="So")
    else:
        leave_debt(teller, award, seen=ways.debts_seen, reason="So")


@settings(
    max_examples=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(steps=STEPS)
@example(steps=[("ask", 1), ("approve", 1), ("approve", 0), ("reverse", 0), ("approve", 1)])
@example(steps=[*SPREE, ("chain", 0), ("chain", 0), ("approve", 1)])
@example(steps=[*SPREE, ("debt", 0), ("debt", 0), ("award", 7), ("ask", 1)])
def test_xp_is_never_spent_twice(either, steps):
    with transaction.atomic():
        ada = either.character(xp=12, clan="Brujah", traits={"Courage": 1, "Potence": 1})
        since, began = either.last_entry().pk, traits_of(ada)
        for step in steps:
            with suppress(Refusal):
                take(either, ada, since, *step)
            now, paid = fresh(ada), Purchase.objects.filter(stage=Stage.APPROVED)
            assert now.xp_unspent == now.xp_earned - sum(each.price for each in paid)
            assert now.xp_unspent >= 0 or Entry.objects.filter(override=True, pk__gt=since).exists()
            assert xp_held(ada) <= max(now.xp_unspent, 0)
            waiting = Purchase.objects.filter(stage=Stage.PENDING).values_list("name")
            assert len(waiting) == len(set(waiting))
            assert sum(traits_of(ada).values()) == sum(began.values()) + len(paid)
        assert either.differences() == []
        transaction.set_rollback(True)
